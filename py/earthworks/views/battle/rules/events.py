"""What the rules report, for whoever wants to show it or sound it."""

from typing import Literal, NamedTuple

from earthworks.core.arrays import Bytes
from earthworks.core.rect import Point

EffectName = Literal[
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


class Effect(NamedTuple):
    """Something brief that needs no more than a name."""

    name: EffectName
    at: Point
    radius: float = 20


class TerrainRemoved(NamedTuple):
    at: Point
    radius: float
    materials: Bytes
    fiery: bool


class Ray(NamedTuple):
    start: Point
    end: Point
    radius: float
    lightning: bool = False


class Damaged(NamedTuple):
    seat: int
    amount: int
    """Below 0 for a repair."""
    shielded: bool = False


class Message(NamedTuple):
    text: str


Event = Effect | TerrainRemoved | Ray | Damaged | Message
