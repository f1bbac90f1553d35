"""What it takes to declare something that the shop sells."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ShopItem:
    label: str
    price: int
    """0 for what everyone has without end."""
    icon: str
    help: str
    category: str

    @property
    def name(self) -> str:
        return self.label.lower().replace(" ", "-")
