"""Shapes that take few array operations, since every drawing is rasterised again at every zoom."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Clipped, Disc, Oval, Shape


class Without(NamedTuple):
    """The part of `shape` that lies outside `hole`."""

    shape: Shape
    hole: Shape

    @property
    def bounds(self) -> Rect:
        return self.shape.bounds

    def distance(self, x: Floats, y: Floats) -> Floats:
        return np.maximum(self.shape.distance(x, y), -self.hole.distance(x, y))


class Slab(NamedTuple):
    """An upright rectangle with sharp corners."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def bounds(self) -> Rect:
        return Rect.covering(*self)

    def distance(self, x: Floats, y: Floats) -> Floats:
        across, down = np.maximum(self.left - x, x - self.right), np.maximum(self.top - y, y - self.bottom)
        distance: Floats = np.maximum(across, down)
        return distance


class Block(NamedTuple):
    """An upright rectangle with round corners."""

    left: float
    top: float
    right: float
    bottom: float
    radius: float

    @property
    def bounds(self) -> Rect:
        return Rect.covering(self.left, self.top, self.right, self.bottom)

    def distance(self, x: Floats, y: Floats) -> Floats:
        across = np.maximum(self.left - x, x - self.right) + self.radius
        down = np.maximum(self.top - y, y - self.bottom) + self.radius
        outside = np.sqrt(np.square(np.maximum(across, 0)) + np.square(np.maximum(down, 0)))
        distance: Floats = outside + np.minimum(np.maximum(across, down), 0) - self.radius
        return distance


class Facet(NamedTuple):
    """A convex outline with sharp corners, whose points go clockwise on the screen."""

    points: Sequence[Point]

    @property
    def bounds(self) -> Rect:
        xs, ys = zip(*self.points, strict=True)
        return Rect.covering(min(xs), min(ys), max(xs), max(ys))

    def distance(self, x: Floats, y: Floats) -> Floats:
        sides = []
        for (ax, ay), (bx, by) in zip(self.points, [*self.points[1:], self.points[0]], strict=True):
            run, rise = bx - ax, by - ay
            length = math.sqrt(run * run + rise * rise)
            sides.append((x - ax) * (rise / length) - (y - ay) * (run / length))
        return reduce(np.maximum, sides)


class Blade(NamedTuple):
    """A shape pointed at both ends: a sickle, or a leaf if `thickness` is more than `bow`."""

    start: Point
    end: Point
    bow: float
    """How far it bends to the left of its way."""
    thickness: float
    """It must differ from `bow`, or one edge would be straight and lie on no disc."""

    @property
    def bounds(self) -> Rect:
        reach = max(abs(self.bow), self.thickness - abs(self.bow))
        return Rect.around(*self.start, reach) | Rect.around(*self.end, reach)

    def distance(self, x: Floats, y: Floats) -> Floats:
        back = _disc_through(self.start, self.end, self.bow)
        edge = _disc_through(self.start, self.end, self.bow - math.copysign(self.thickness, self.bow))
        return (Clipped if self.thickness > abs(self.bow) else Without)(back, edge).distance(x, y)


def dome(x: float, foot: float, across: float, tall: float) -> Shape:
    """Make the upper half of an oval."""
    return Clipped(Oval(x, foot, across, tall), Slab(x - across - 1, foot - tall - 1, x + across + 1, foot))


def _disc_through(start: Point, end: Point, bow: float) -> Disc:
    """Find the disc whose rim passes through both points, and `bow` to the side of their middle."""
    run, rise = end[0] - start[0], end[1] - start[1]
    squared = run * run + rise * rise
    radius = squared / (8 * bow) + bow / 2
    back = (radius - bow) / math.sqrt(squared)
    return Disc(start[0] + run / 2 - rise * back, start[1] + rise / 2 + run * back, abs(radius))
