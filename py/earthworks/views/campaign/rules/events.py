"""The events of the board, for a view to animate. A duel's own events are on its field."""

from typing import NamedTuple

from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.units import Unit


class Moved(NamedTuple):
    """A unit moved along a path."""

    unit: Unit
    path: tuple[Cell, ...]


class Bought(NamedTuple):
    """A side bought a unit."""

    unit: Unit


class Captured(NamedTuple):
    """A side took a flag or a base."""

    cell: Cell
    side: int
    base: bool
    """Whether it is a base, and not a flag."""


class Dug(NamedTuple):
    """An engineer raised or lowered a cell."""

    cell: Cell
    raised: bool


class Crater(NamedTuple):
    """A duel's blast left a crater around a cell."""

    cell: Cell


class Flooded(NamedTuple):
    """A cell went under water, because it was lowered or a lake was breached."""

    cell: Cell


class Shelled(NamedTuple):
    """A unit fired at a lake's bank."""

    unit: Unit
    cell: Cell


class Breached(NamedTuple):
    """A lake broke through its bank."""

    flood: tuple[Cell, ...]
    """The cells that the water runs over, from the bank on."""


class Swept(NamedTuple):
    """A flood carried a unit to dry land."""

    unit: Unit
    path: tuple[Cell, ...]


class Receded(NamedTuple):
    """A flood has drained away."""


class Damaged(NamedTuple):
    """A unit's health changed."""

    unit: Unit
    amount: int
    """Below 0 for a repair."""


class Destroyed(NamedTuple):
    """A unit was destroyed, and has left the board."""

    unit: Unit


class Defeated(NamedTuple):
    """A side lost its last base, and its units are destroyed."""

    side: int


class Paid(NamedTuple):
    """A side got its income, at the start of its turn."""

    side: int
    money: int


class Undone(NamedTuple):
    """A command was taken back, so anything may have changed. Units that remain are the same objects."""


Event = (
    Moved
    | Bought
    | Captured
    | Dug
    | Crater
    | Flooded
    | Damaged
    | Destroyed
    | Defeated
    | Paid
    | Undone
    | Shelled
    | Breached
    | Swept
    | Receded
)
