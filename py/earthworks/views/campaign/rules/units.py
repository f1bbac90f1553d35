"""The table of unit types, and a unit on the board."""

from dataclasses import dataclass

from earthworks.views.campaign.rules.board import Cell


@dataclass(frozen=True)
class UnitType:
    """What all units of one sort share."""

    name: str
    """The id that states and rulesets store. It never changes."""
    label: str
    help: str
    price: int
    health: int
    moves: int
    """What the steps of one move may cost together."""
    weapon: str = ""
    """The id of one of Battle's weapons. A type that has none digs and repairs instead."""
    nearest: int = 0
    farthest: int = 0
    """The unit's range in cells, on level ground."""


SCOUT = UnitType("scout", "Scout", "Fast and cheap. It takes flags.", 3, 40, 8, "shell", 1, 2)
TANK = UnitType("tank", "Tank", "Tough, and hits hard at close range.", 5, 100, 5, "heavy-shell", 1, 3)
HOWITZER = UnitType(
    "howitzer", "Howitzer", "Hits from afar, and is helpless up close.", 6, 50, 4, "blockbuster", 3, 6
)
ENGINEER = UnitType(
    "engineer", "Engineer", "The only piece that digs. It also mends the pieces beside it.", 2, 60, 6
)
UNIT_TYPES = {kind.name: kind for kind in (SCOUT, TANK, HOWITZER, ENGINEER)}
"""What new campaigns get. A campaign under way has its own, in `rules.unit_types`."""


@dataclass(eq=False)
class Unit:
    """One unit on the board. The page calls it a piece."""

    id: int
    """Unique within its campaign."""
    side: int
    kind: UnitType
    cell: Cell
    health: int
    moved: bool = False
    acted: bool = False
    """Whether it has fired or dug in this turn, or was bought in it, and so can do no more."""
