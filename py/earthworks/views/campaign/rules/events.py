"""The events of the board, for a view to animate. A duel's own events are on its field."""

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
    """Whether it is a base, and not a flag."""


class Dug(NamedTuple):
    """An engineer raised or lowered a cell."""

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
    """A side lost its last base, and its units are destroyed."""

    side: int
    by: int


class Paid(NamedTuple):
    """A side got its income, at the start of its turn."""

    side: int
    money: int


class Undone(NamedTuple):
    """A command was taken back, so anything may have changed. Units that remain are the same objects."""


Event = Moved | Bought | Captured | Dug | Crater | Flooded | Damaged | Destroyed | Defeated | Paid | Undone
