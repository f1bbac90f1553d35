"""A puzzle: a Ground with seedlings to water, gems to collect and limits."""

from dataclasses import dataclass
from typing import NamedTuple

from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.ground.model import Ground
from earthworks.views.puzzles.rules.strokes import Stroke

PIXELS_A_SCOOP = 100
"""Earth is counted in scoops."""
USUAL_THIRST = 200
GEM_REACH = 18


class Seedling(NamedTuple):
    """A plant that must be watered, by the pixel at its foot."""

    x: int
    y: int
    thirst: int = USUAL_THIRST
    """How many squares of water make it a tree."""

    @property
    def roots(self) -> Disc:
        """Where it drinks."""
        return Disc(self.x, self.y - 14, 32)

    @property
    def body(self) -> Disc:
        """Where it can be killed."""
        return Disc(self.x, self.y - 16, 20)


class Gem(NamedTuple):
    """A prize that water collects, by its middle."""

    x: int
    y: int


@dataclass(frozen=True, eq=False)
class Puzzle:
    """What a player is given. Every place is in the pixels of its Ground, which play never changes."""

    name: str
    ground: Ground
    area: Rect
    """The part that the window shows and the brush reaches. The rest is scenery."""
    seedlings: tuple[Seedling, ...] = ()
    gems: tuple[Gem, ...] = ()
    earth: int = 0
    """The scoops that the player may build with."""
    par: int = 0
    """The scoops that a good solution digs."""
    solution: tuple[Stroke, ...] = ()
    lifts_water: bool = False
    """Whether water must be raised, as steam or by displacing it. Water that lies low then still counts."""
