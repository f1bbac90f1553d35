"""What decorations and their habitats are."""

from collections.abc import Callable
from typing import NamedTuple

from earthworks.core.raster import Drawing
from earthworks.land.themes import LandStyle

CELL = 64
"""The width of a cell in a drawing, whose origin is the cell's centre, with y down."""


class Decoration(NamedTuple):
    name: str
    weight: int
    """How often it appears, against the others of its habitat."""
    draw: Callable[[LandStyle], Drawing]


class Habitat(NamedTuple):
    cover: int
    """The percentage of its cells that are decorated at the usual density."""
    decorations: tuple[Decoration, ...]
