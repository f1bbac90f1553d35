"""The outlines that a level's parts take: rounded ones that look grown, and straight ones that look built."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import gradient_noise
from earthworks.core.rect import Point, Rect, between, bounding
from earthworks.core.shapes import Oval, Polygon, Shape, box, path

_COARSE = 4
"""Distances are computed at every so many pixels and interpolated, which is ten times as fast."""
_ROUGHNESS, _BUMP = 3.5, 46


class Outline(NamedTuple):
    """The union of some shapes. A rough one has its edge moved by up to a few pixels."""

    shapes: Sequence[Shape]
    rough: bool = True

    def distances(self, margin: int, origin: int) -> tuple[Rect, Floats]:
        """Compute the signed distance of the pixels within a margin. `origin` is the level's first column."""
        reach = margin + 2 * _COARSE
        boxes = [shape.bounds.grown(reach).divided(_COARSE).widened(1, 1, 1) for shape in self.shapes]
        whole = bounding(boxes)
        field = np.full((whole.height, whole.width), reach, np.float32)
        for shape, each in zip(self.shapes, boxes, strict=True):
            part = field[each.within(whole)]
            np.minimum(part, shape.distance(*_points(each)), out=part)
        if self.rough:
            x, y = _points(whole)
            near = np.abs(field - margin / 2) < margin / 2 + 2 * _COARSE
            rows, columns = near.nonzero()
            field[near] += gradient_noise(7, x[columns] / _BUMP, y[rows, 0] / _BUMP) * _ROUGHNESS
        rect = whole._replace(right=whole.right - 1, bottom=whole.bottom - 1).scaled(_COARSE)
        return rect.moved(origin, 0), _enlarged(_enlarged(field.T).T)


def blob(*corners: Point) -> Outline:
    """Outline a rounded mass. Like a B-spline, it passes through the middle of each side."""
    points = list(corners)
    for _ in range(2):
        points = _cut_corners([*points, points[0]])
    return Outline([Polygon(points)])


def oval(x: float, y: float, across: float, down: float | None = None, tilt: int = 0) -> Outline:
    """Outline a boulder or a pocket, by its middle and its radii."""
    return Outline([Oval(x, y, across, down or across, tilt)])


def vein(*points: Point, radius: float = 16, end_radius: float | None = None) -> Outline:
    """Outline a curved band from the first point to the last, which cuts the corners between them."""
    line = list(points)
    for _ in range(2 if len(line) > 2 else 0):
        line = [points[0], *_cut_corners(line)[1:-1], points[-1]]
    return Outline(path(line, radius, end_radius))


def slab(left: float, top: float, right: float, bottom: float, rounding: float = 4) -> Outline:
    """Outline an upright rectangle with exact sides."""
    return Outline([box(left, top, right, bottom, rounding)], rough=False)


def beam(*points: Point, radius: float = 9) -> Outline:
    """Outline straight lines with exact sides, as of timber."""
    return Outline(path(points, radius), rough=False)


def facet(*corners: Point) -> Outline:
    """Outline a polygon with straight sides, grown by 3 pixels to round its corners."""
    return Outline([Polygon(corners, 3)], rough=False)


def _cut_corners(points: Sequence[Point]) -> list[Point]:
    """Take one step of Chaikin's algorithm."""
    return [between(start, end, share) for start, end in pairwise(points) for share in (0.25, 0.75)]


def _points(coarse: Rect) -> tuple[Floats, Floats]:
    return floats(coarse.left, coarse.right) * _COARSE, floats(coarse.top, coarse.bottom)[:, None] * _COARSE


def _enlarged(field: Floats) -> Floats:
    """Interpolate between the rows of a field, at the middles of pixels."""
    shares = ((floats(0, _COARSE) + 0.5) / _COARSE)[:, None]
    rows: Floats = field[:-1, None] + (field[1:] - field[:-1])[:, None] * shares
    return rows.reshape(-1, field.shape[1])
