"""Shapes for the stones of a texture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Point, Rect, between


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
        return _rounded([across, down], self.radius)


class Stone(NamedTuple):
    """A convex outline whose points go clockwise on the screen, drawn in by `inset`, with round corners."""

    points: Sequence[Point]
    inset: float
    radius: float
    offset: Point = (0, 0)

    @property
    def bounds(self) -> Rect:
        xs, ys = zip(*self.points, strict=True)
        x, y = self.offset
        return Rect.covering(min(xs) + x, min(ys) + y, max(xs) + x, max(ys) + y)

    def distance(self, x: Floats, y: Floats) -> Floats:
        sides = []
        for (ax, ay), (bx, by) in zip(self.points, [*self.points[1:], self.points[0]], strict=True):
            length = math.sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))
            across, down = (by - ay) / length, (ax - bx) / length
            start = (ax + self.offset[0]) * across + (ay + self.offset[1]) * down
            sides.append((x * across + (self.inset + self.radius - start)) + y * down)
        return _rounded(sides, self.radius)


def _rounded(sides: list[Floats], radius: float) -> Floats:
    """Combine the distances from the sides of a convex shape, and grow it by `radius`."""
    furthest, squares = sides[0], np.square(np.maximum(sides[0], 0))
    for side in sides[1:]:
        furthest, squares = np.maximum(furthest, side), squares + np.square(np.maximum(side, 0))
    distance: Floats = np.sqrt(squares) + np.minimum(furthest, 0) - radius
    return distance


def voronoi(sites: Sequence[Point], period: float) -> list[list[Point]]:
    """Compute the Voronoi cell of each site in a pattern that repeats, by clipping a square around it."""
    steps = (-period, 0, period)
    everywhere = [(x + across, y + down) for x, y in sites for across in steps for down in steps]
    cells = []
    for x, y in sites:
        cell = [
            (x - period, y - period),
            (x + period, y - period),
            (x + period, y + period),
            (x - period, y + period),
        ]
        for other in everywhere:
            if other != (x, y):
                cell = _nearer(cell, (x, y), other)
        cells.append(cell)
    return cells


def _nearer(outline: list[Point], site: Point, other: Point) -> list[Point]:
    """Keep the part of a convex outline that is nearer to `site` than to `other`."""
    (x, y), run, rise = between(site, other, 0.5), other[0] - site[0], other[1] - site[1]
    past = [(point[0] - x) * run + (point[1] - y) * rise for point in outline]
    kept = []
    for index, point in enumerate(outline):
        if past[index - 1] * past[index] < 0:
            kept.append(between(outline[index - 1], point, past[index - 1] / (past[index - 1] - past[index])))
        if past[index] <= 0:
            kept.append(point)
    return kept
