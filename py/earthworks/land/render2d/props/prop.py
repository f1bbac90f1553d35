"""The type that declares a built-in sprite."""

from typing import NamedTuple

from earthworks.core.rect import Point
from earthworks.land.render2d.decorations.habitat import Design

Outline = tuple[Point, ...]
"""The corners of a polygon, in cells."""


class Prop(NamedTuple):
    """A drawing that can stand anywhere. Its origin is its foot: the middle of where it meets the ground."""

    name: str
    """What `MapObject.sprite` stores. It never changes."""
    draw: Design
    """It has `CELL` units to a cell. Its shadow may reach half a cell past `size`."""
    size: tuple[float, float]
    """Its usual width, and its height above the foot, in cells. Objects are scaled against it."""
    footprint: Outline
    """What it blocks if it is solid, from its foot."""
    solid: bool = True
    """Whether it is solid when it is placed."""

    @property
    def label(self) -> str:
        return self.name.partition(":")[0].capitalize()


def base(width: float, depth: float, front: float = 0) -> Outline:
    """Make a rectangular footprint, whose near side is `front` below the foot."""
    half, back = width / 2, front - depth
    return (-half, back), (half, back), (half, front), (-half, front)
