"""Shapes that know their distance from any point: negative inside. The arithmetic is exact."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from earthworks.core.angles import cos, sin
from earthworks.core.arrays import Floats, Mask, floats
from earthworks.core.rect import Point, Rect


class Shape(Protocol):
    """Anything with bounds and a signed distance function."""

    @property
    def bounds(self) -> Rect: ...

    def distance(self, x: Floats, y: Floats) -> Floats: ...


class Disc(NamedTuple):
    """A filled circle."""

    x: float
    y: float
    radius: float

    @property
    def bounds(self) -> Rect:
        return Rect.around(self.x, self.y, self.radius)

    def distance(self, x: Floats, y: Floats) -> Floats:
        return _length(x - self.x, y - self.y) - self.radius


class Oval(NamedTuple):
    """A filled ellipse with these two radii, tilted in degrees. Its distance is a first-order estimate."""

    x: float
    y: float
    across: float
    down: float
    tilt: int = 0

    @property
    def bounds(self) -> Rect:
        if self.tilt:
            return Rect.around(self.x, self.y, max(self.across, self.down))
        return Rect.covering(
            self.x - self.across, self.y - self.down, self.x + self.across, self.y + self.down
        )

    def distance(self, x: Floats, y: Floats) -> Floats:
        x, y = turned(x - self.x, y - self.y, -self.tilt)
        u, v = x / self.across, y / self.down
        reach = _length(u, v) + 1e-6
        distance: Floats = (reach - 1) * reach / (_length(u / self.across, v / self.down) + 1e-7)
        return distance


class Line(NamedTuple):
    """A stroke with round ends, which may taper to `end_radius`."""

    start: Point
    end: Point
    radius: float
    end_radius: float | None = None

    @property
    def bounds(self) -> Rect:
        reach = max(self.radius, self.end_radius or 0)
        return Rect.around(*self.start, reach) | Rect.around(*self.end, reach)

    def distance(self, x: Floats, y: Floats) -> Floats:
        run, rise = self.end[0] - self.start[0], self.end[1] - self.start[1]
        x, y = x - self.start[0], y - self.start[1]
        squared = run * run + rise * rise or 1
        along = x * (run / squared) + y * (rise / squared)
        along = np.minimum(np.maximum(along, 0), 1)
        radius = (
            self.radius if self.end_radius is None else self.radius + (self.end_radius - self.radius) * along
        )
        return _length(x - along * run, y - along * rise) - radius


class Polygon(NamedTuple):
    """A filled outline that does not cross itself, grown by `rounding`."""

    points: Sequence[Point]
    rounding: float = 0

    @property
    def bounds(self) -> Rect:
        xs, ys = zip(*self.points, strict=True)
        return Rect.covering(min(xs), min(ys), max(xs), max(ys)).grown(int(self.rounding) + 1)

    def distance(self, x: Floats, y: Floats) -> Floats:
        nearest = np.full(np.broadcast(x, y).shape, np.inf, np.float32)
        inside = np.zeros(nearest.shape, np.bool_)
        for (ax, ay), (bx, by) in zip(self.points, [*self.points[1:], self.points[0]], strict=True):
            nearest = np.minimum(nearest, Line((ax, ay), (bx, by), 0).distance(x, y))
            if ay != by:
                inside ^= ((y < ay) != (y < by)) & (x < ax + (y - ay) * ((bx - ax) / (by - ay)))
        return np.where(inside, -nearest, nearest) - self.rounding


class Box(NamedTuple):
    """A filled rectangle of whole pixels. Outside its corners, its distance is too small."""

    bounds: Rect

    def distance(self, x: Floats, y: Floats) -> Floats:
        left, top, right, bottom = self.bounds
        return np.maximum(np.maximum(left - x, x - right), np.maximum(top - y, y - bottom))


class Clipped(NamedTuple):
    """The part of `shape` that lies inside `window`."""

    shape: Shape
    window: Shape

    @property
    def bounds(self) -> Rect:
        return self.shape.bounds & self.window.bounds

    def distance(self, x: Floats, y: Floats) -> Floats:
        return np.maximum(self.shape.distance(x, y), self.window.distance(x, y))


class Placed(NamedTuple):
    """A shape scaled, mirrored and turned about the origin, then moved."""

    shape: Shape
    x: float = 0
    y: float = 0
    scale: float = 1
    tilt: int = 0
    mirrored: bool = False

    @property
    def bounds(self) -> Rect:
        inner, c, s = self.shape.bounds, cos(self.tilt) * self.scale, sin(self.tilt) * self.scale
        sides = (-inner.right, -inner.left) if self.mirrored else (inner.left, inner.right)
        if not self.tilt and c > 0 and inner:
            x, y = self.x, self.y
            return Rect.covering(x + sides[0] * c, y + inner.top * c, x + sides[1] * c, y + inner.bottom * c)
        corners = [(x, y) for x in sides for y in (inner.top, inner.bottom)]
        xs = [self.x + x * c - y * s for x, y in corners]
        ys = [self.y + x * s + y * c for x, y in corners]
        return Rect.covering(min(xs), min(ys), max(xs), max(ys))

    def distance(self, x: Floats, y: Floats) -> Floats:
        x, y = turned((x - self.x) / self.scale, (y - self.y) / self.scale, -self.tilt)
        return self.shape.distance(-x if self.mirrored else x, y) * self.scale


def box(left: float, top: float, right: float, bottom: float, rounding: float = 0) -> Polygon:
    """Make a rectangle with rounded corners."""
    left, top, right, bottom = left + rounding, top + rounding, right - rounding, bottom - rounding
    return Polygon([(left, top), (right, top), (right, bottom), (left, bottom)], rounding)


def path(points: Sequence[Point], radius: float, end_radius: float | None = None) -> list[Line]:
    """Make a stroke through several points, which may taper to `end_radius`."""
    taper = 0 if end_radius is None else (end_radius - radius) / (len(points) - 1)
    return [
        Line(points[i], points[i + 1], radius + taper * i, radius + taper * (i + 1))
        for i in range(len(points) - 1)
    ]


def centres(rect: Rect) -> tuple[Floats, Floats]:
    """Return the centres of a rectangle's pixels, as a row of x and a column of y."""
    return floats(rect.left, rect.right) + 0.5, floats(rect.top, rect.bottom)[:, None] + 0.5


def distances(shape: Shape, rect: Rect) -> Floats:
    """Compute the signed distance from a shape of each pixel in a rectangle."""
    return shape.distance(*centres(rect))


def covered(shape: Shape, rect: Rect) -> Mask:
    """Mask the pixels of a rectangle whose centres lie inside a shape."""
    return distances(shape, rect) < 0


def covered_among(shape: Shape, area: Rect, chosen: Mask) -> Mask:
    """Mask those of the `chosen` pixels of an area that a shape covers. It may write into `chosen`.

    If they are few, as they are under a moving brush, only they are measured.
    """
    if np.count_nonzero(chosen) > area.area // 4:
        return chosen & covered(shape, area)
    flat = chosen.reshape(-1)
    places = flat.nonzero()[0]
    rows = places // area.width
    columns = places - rows * area.width
    x, y = columns.astype(np.float32) + (area.left + 0.5), rows.astype(np.float32) + (area.top + 0.5)
    flat[places] = shape.distance(x, y) < 0
    return flat.reshape(chosen.shape)


def turned(x: Floats, y: Floats, degrees: int) -> tuple[Floats, Floats]:
    """Rotate points about the origin."""
    if not degrees:
        return x, y
    c, s = cos(degrees), sin(degrees)
    return x * c - y * s, x * s + y * c


def _length(x: Floats, y: Floats) -> Floats:
    length: Floats = np.sqrt(x * x + y * y)
    return length
