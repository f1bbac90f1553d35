"""What the rules report, for whoever wants to show it or sound it."""

from typing import Literal, NamedTuple

from earthworks.core.arrays import Bytes
from earthworks.core.rect import Point

CueName = Literal[
    "fire",
    "bounce",
    "split",
    "splash",
    "deflect",
    "quake",
    "ignite",
    "heap",
    "gust",
    "land",
    "plane",
    "engine",
    "equip",
    "vanish",
    "wreck",
]


class Cue(NamedTuple):
    """Something brief that needs no more than a name."""

    name: CueName
    at: Point
    radius: float = 20


class Cut(NamedTuple):
    at: Point
    radius: float
    materials: Bytes
    fiery: bool


class Ray(NamedTuple):
    start: Point
    end: Point
    radius: float
    lightning: bool = False


class Hurt(NamedTuple):
    seat: int
    amount: int
    """Below 0 for a repair."""
    shielded: bool = False


class News(NamedTuple):
    text: str


Event = Cue | Cut | Ray | Hurt | News
