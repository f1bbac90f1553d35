"""What happened on the board, for whoever wants to show it. A duel's own events are on its field."""

from typing import NamedTuple

from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.units import Unit


class Moved(NamedTuple):
    unit: Unit
    path: tuple[Cell, ...]


class Bought(NamedTuple):
    unit: Unit


class Captured(NamedTuple):
    cell: Cell
    side: int
    base: bool
    """Or else a flag."""


class Dug(NamedTuple):
    """By an engineer."""

    cell: Cell
    raised: bool


class Crater(NamedTuple):
    cell: Cell


class Flooded(NamedTuple):
    cell: Cell


class Damaged(NamedTuple):
    unit: Unit
    amount: int
    """Below 0 for a repair."""


class Destroyed(NamedTuple):
    unit: Unit


class Defeated(NamedTuple):
    """It has lost its last base, and its pieces are destroyed."""

    side: int
    by: int


class Paid(NamedTuple):
    """At the start of its turn."""

    side: int
    money: int


class Undone(NamedTuple):
    """Anything may have gone back. Pieces that are still there are the same objects."""


Event = Moved | Bought | Captured | Dug | Crater | Flooded | Damaged | Destroyed | Defeated | Paid | Undone
