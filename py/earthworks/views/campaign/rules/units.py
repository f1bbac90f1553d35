"""The four kinds of piece. Stored campaigns and their hashes depend on these numbers: see `war.RULES`."""

from dataclasses import dataclass

from earthworks.views.campaign.rules.board import Cell

MOST_UNITS = 8
"""Of one side."""
REPAIR = 30
"""The health that an engineer gives each friend beside it, at the start of its side's turn."""


@dataclass(frozen=True)
class UnitType:
    label: str
    help: str
    price: int
    health: int
    moves: int
    """What the steps of one move may cost together."""
    weapon: str = ""
    """One of Battle's. A kind that has none digs instead."""
    nearest: int = 0
    farthest: int = 0
    """Its range in cells, on level ground."""

    @property
    def name(self) -> str:
        return self.label.lower()


SCOUT = UnitType("Scout", "Fast and cheap. It takes flags.", 3, 40, 8, "shell", 1, 2)
TANK = UnitType("Tank", "Tough, and hits hard at close range.", 5, 100, 5, "heavy-shell", 1, 3)
HOWITZER = UnitType("Howitzer", "Hits from afar, and is helpless up close.", 6, 50, 4, "blockbuster", 3, 6)
ENGINEER = UnitType("Engineer", "Raises and lowers land, and mends the pieces beside it.", 2, 60, 6)
KINDS = {kind.name: kind for kind in (SCOUT, TANK, HOWITZER, ENGINEER)}


@dataclass(eq=False)
class Unit:
    id: int
    """No other piece of the campaign has it."""
    side: int
    kind: UnitType
    cell: Cell
    health: int
    moved: bool = False
    acted: bool = False
    """It has fired or dug in this turn, or was bought in it, and can do no more."""
