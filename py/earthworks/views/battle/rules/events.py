"""The events that a match reports, for a view to show and sound."""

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
    """A brief sight or sound, which the view looks up by name."""

    name: EffectName
    at: Point
    radius: float = 20


class TerrainRemoved(NamedTuple):
    """Earth was blasted or dug away. `materials` has the material of each removed pixel."""

    at: Point
    radius: float
    materials: Bytes
    fiery: bool


class Ray(NamedTuple):
    """A beam or a lightning bolt was fired."""

    start: Point
    end: Point
    radius: float
    lightning: bool = False


class Damaged(NamedTuple):
    """A tank or its shield took damage, or the tank was repaired."""

    seat: int
    amount: int
    """Below 0 for a repair."""
    shielded: bool = False


class Message(NamedTuple):
    """A line of news for the players, such as that a tank is destroyed."""

    text: str


Event = Effect | TerrainRemoved | Ray | Damaged | Message
