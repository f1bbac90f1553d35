"""The events that a match reports, for a view to show and sound."""

from typing import Literal, NamedTuple

from earthworks.core.arrays import Bytes
from earthworks.core.rect import Point, Rect
from earthworks.ground.flow.report import Report
from earthworks.ground.flow.simulation import Flow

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
    "spill",
    "cloud",
    "saw",
    "wake",
    "pump",
]

Cause = Literal["blast", "fall", "lightning", "drowning", "fire", "lava", "acid", "crushing", "gunpowder"]
"""What did some damage. "blast" stands for anything that a weapon does directly."""


class Effect(NamedTuple):
    """A brief sight or sound, which the view looks up by name."""

    name: EffectName
    at: Point
    radius: float = 20
    material: str = ""
    """The material that gives it its colour and its sound, if any."""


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
    cause: Cause = "blast"
    fatal: bool = False


class Message(NamedTuple):
    """A line of news for the players, such as that a tank is destroyed."""

    text: str


class Flowed(NamedTuple):
    """The living earth has moved. `written` bounds the pixels that it changed."""

    flow: Flow
    report: Report
    written: Rect


Event = Flowed | Effect | TerrainRemoved | Ray | Damaged | Message
