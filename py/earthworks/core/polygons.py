"""Points against segments and polygons, in plain Python, for the few that a pointer or a figure is near."""

import math
from collections.abc import Sequence

from earthworks.core.rect import Point

Segment = tuple[Point, Point]


def sides_of(polygon: Sequence[Point]) -> list[Segment]:
    return list(zip(polygon, [*polygon[1:], *polygon[:1]], strict=True))


def nearest_on(segment: Segment, point: Point) -> Point:
    (ax, ay), (bx, by) = segment
    run, rise = bx - ax, by - ay
    along = ((point[0] - ax) * run + (point[1] - ay) * rise) / (run * run + rise * rise or 1)
    along = min(max(along, 0), 1)
    return ax + run * along, ay + rise * along


def distance_to(segments: Sequence[Segment], point: Point) -> float:
    return min((math.dist(nearest_on(segment, point), point) for segment in segments), default=math.inf)


def encloses(polygon: Sequence[Point], point: Point) -> bool:
    """Return whether a point is inside a polygon, by the even-odd rule."""
    x, y = point
    crossed = (
        (y < ay) != (y < by) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in sides_of(polygon)
    )
    return sum(crossed) % 2 == 1


def box_round(points: Sequence[Point]) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom of some points."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
