"""A player, who lasts for the match, and a tank, which lasts for a round."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from earthworks.core.rect import Point
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.commands import ANGLE, POWER

FULL_HEALTH = 100
SHIELDS = ("plain", "deflector", "repulsor")
# A tank's measures, in pixels on a field of the usual size.
HALF_TRACK, PIVOT_HEIGHT, BARREL = 26, 24, 38
_BODY_HEIGHT, _BODY_RADIUS, SHIELD_RADIUS = 16, 28, 50


@dataclass(eq=False)
class Player:
    """One seat's money, stock and score."""

    index: int
    seat: PlayerSlot
    money: int
    stock: dict[str, int]
    grudges: list[int]
    """The damage taken from each seat."""
    wins: int = 0
    kills: int = 0
    damage: int = 0
    earned: int = 0
    """The pay for the latest round, without the interest."""
    interest: int = 0

    @property
    def side(self) -> int:
        """A number that teammates share, and that differs between foes."""
        return -self.seat.team or self.index

    def spend(self, item: str) -> None:
        """Take one of a weapon or an item out of the stock."""
        self.stock[item] -= 1
        if not self.stock[item]:
            del self.stock[item]

    def earn(self, money: int) -> None:
        """Add pay, or take a fine of at most what the player has."""
        money = max(money, -self.money)
        self.money += money
        self.earned += money


class Shield(NamedTuple):
    """A tank's raised shield, and how much more damage it can take."""

    kind: str
    """One of `SHIELDS`."""
    strength: int


@dataclass
class Motion:
    """The state of a tank that is falling, sliding or being shoved."""

    speed: float = 0
    fallen: float = 0
    sliding: int = 0
    shoved: int = 0
    parachute: bool = False
    rose: bool = False
    sank: bool = False
    """Whether it fell after it rose in a liquid. It then rises no more, or it might bob for ever."""


@dataclass(eq=False)
class Tank:
    """A player's tank in one round."""

    player: Player
    size: float
    x: int
    y: float
    """Where the middle of its track meets the ground."""
    slope: float = 0
    health: int = FULL_HEALTH
    least_health: int = 0
    """The health below which nothing can take it. It is 0 once its first turn has come."""
    fuel: int = 0
    shield: Shield | None = None
    plated: bool = False
    anchored: bool = False
    """Whether nothing can shove it, throw it or sweep it along."""
    weapon: str = "shell"
    angle: int = ANGLE.default
    power: int = POWER.default
    last_impact: int | None = None
    """The column where its latest shot first came down."""
    floats: bool = False
    """Whether it rides on liquids."""
    heatproof: bool = False
    """Whether fire and lava do it no harm."""
    endured: dict[str, int] = field(default_factory=dict)
    """The damage that each cause in the flow has done to it since it last fired."""
    blamed: int | None = None
    """The seat that set off the flow that it stands in."""
    motion: Motion | None = field(default=None, repr=False)

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def centre(self) -> Point:
        return self.above(_BODY_HEIGHT)

    @property
    def pivot(self) -> Point:
        """The point about which the barrel turns."""
        return self.above(PIVOT_HEIGHT)

    @property
    def radius(self) -> float:
        """The radius of the circle that a shell can hit: the shield's, or else the body's."""
        return (SHIELD_RADIUS if self.shield else _BODY_RADIUS) * self.size

    def through_plating(self, damage: int) -> int:
        return damage - damage // 3 * self.plated

    def above(self, height: float) -> Point:
        """Return the point at a height above the track, along the tank's tilted upright."""
        height *= self.size / length(1, self.slope)
        return self.x + self.slope * height, self.y - height

    def gap(self, point: Point) -> float:
        """Return the distance from a point to the tank's body or shield, or 0 inside it."""
        x, y = self.centre
        return max(0, length(x - point[0], y - point[1]) - self.radius)


def length(x: float, y: float) -> float:
    """Return the length of a vector. `math.hypot` would round differently in different Pythons."""
    return math.sqrt(x * x + y * y)
