"""What weapons and items have in common."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ShopItem:
    """A weapon or an item, as the shop shows it."""

    name: str
    """The id that commands, stocks and rulesets store. It never changes."""
    label: str
    price: int
    """0 for what everyone has without end."""
    icon: str
    help: str
    category: str
