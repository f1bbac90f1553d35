"""A puzzle: a Ground with seedlings to water, gems to collect and limits."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.core.world import header
from earthworks.ground.model import Ground
from earthworks.views.puzzles.rules.strokes import Stroke, within_limits

PIXELS_A_SCOOP = 100
"""Earth is counted in scoops."""
USUAL_THIRST = 200
GEM_REACH = 18
MOST_SEEDLINGS, MOST_GEMS, MOST_THIRST, MOST_EARTH = 4, 3, 10_000, 10_000
"""A stored puzzle that passes one of these is refused. Its size is limited as any Ground's is."""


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
    """What a player is given. Every place is in the pixels of its Ground, which play never changes.

    It is a `World`, whose arrays are its Ground's.
    """

    kind: ClassVar[str] = "puzzle"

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
    received: bool = False
    """Whether it was shared, and so opens to be played. The user's own opens to be edited."""

    @property
    def bounds(self) -> Rect:
        return self.ground.bounds

    @property
    def layers(self) -> dict[str, Array]:
        return self.ground.layers

    @property
    def tables(self) -> dict[str, Array]:
        return self.ground.tables

    @property
    def metadata(self) -> dict[str, Any]:
        """A solution is cut where it passes a limit, so that whatever is stored opens again."""
        return {
            "ground": {key: value for key, value in header(self.ground).items() if key != "name"},
            "area": list(self.area),
            "seedlings": [list(seedling) for seedling in self.seedlings],
            "gems": [list(gem) for gem in self.gems],
            "earth": self.earth,
            "par": self.par,
            "lifts_water": self.lifts_water,
            "received": self.received,
            "solution": [stroke.metadata for stroke in within_limits(self.solution)],
        }
