"""The money and stock with which a seat starts, in a match that gives each seat its own."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from earthworks.core.serialization import checked_int


class Kit(NamedTuple):
    """Some money, and counts of weapons and items by their ids."""

    money: int
    stock: Mapping[str, int]

    @classmethod
    def read(cls, stored: Any) -> Self:
        """Check a stored kit. The match's ruleset checks the ids."""
        money, stock = stored
        counts = {str(name): checked_int(str(name)[:40], count, 1) for name, count in stock.items()}
        return cls(checked_int("money", money), counts)
