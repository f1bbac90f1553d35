"""Cuts outlines with holes into monotone polygons, which have none, by sweeping from left to right."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from earthworks.core.work import Work
from earthworks.formats.levels.tracing import Rings

MOST_POINTS = 64
"""A polygon is cut once it has so many points, because an engine decomposes a long one slowly."""
_PRECISION = 256
"""Cuts end on this fraction of a pixel, which a 32-bit float holds exactly anywhere in a Ground."""
_EDGES_AT_ONCE = 2000

Point = tuple[float, float]
Polygon = list[Point]


class _Edge(NamedTuple):
    """A side of a ring that is not upright, from its left end to its right."""

    left: Point
    right: Point

    def y_at(self, x: float) -> float:
        (x0, y0), (x1, y1) = self
        return y0 + (y1 - y0) * (x - x0) / (x1 - x0)

    def point_at(self, x: float) -> Point:
        return x, round(self.y_at(x) * _PRECISION) / _PRECISION


class _Piece:
    """A polygon that is still open at the right, where it lies between two edges."""

    def __init__(self, x: float, edges: tuple[_Edge, _Edge]) -> None:
        self._edges = edges
        self._chains = [[edge.point_at(x)] for edge in edges]

    def follow(self, x: float, edges: tuple[_Edge, _Edge]) -> bool:
        """Go on from `x` between these edges, if they adjoin this piece and it has room."""
        if edges == self._edges:
            return True
        tops, bottoms = zip(self._edges, edges, strict=True)
        top, bottom = max(edge.point_at(x) for edge in tops), min(edge.point_at(x) for edge in bottoms)
        if top >= bottom or sum(map(len, self._chains)) >= MOST_POINTS:
            return False
        for chain, (old, new) in zip(self._chains, (tops, bottoms), strict=True):
            if old != new:
                chain += dict.fromkeys((old.point_at(x), new.point_at(x)))
        self._edges = edges
        return True

    def ends_above(self, x: float, edge: _Edge) -> bool:
        return self._edges[1].y_at(x) <= edge.y_at(x)

    def closed(self, x: float) -> Polygon:
        (top, bottom), ends = self._chains, [edge.point_at(x) for edge in self._edges]
        return list(dict.fromkeys([*top, *ends, *reversed(bottom)]))


def monotone_polygons(rings: Rings) -> Work[list[Polygon]]:
    """Cut what some rings enclose into simple polygons that run clockwise, and meet along upright lines.

    The rings must neither cross nor touch.
    """
    starting: dict[float, list[_Edge]] = {}
    for count, edge in enumerate(_edges(rings)):
        starting.setdefault(edge.left[0], []).append(edge)
        starting.setdefault(edge.right[0], [])
        if count % _EDGES_AT_ONCE == 0:
            yield count / len(rings.points)
    stops, polygons, swept = sorted(starting), [], 0
    crossing: list[_Edge] = []
    pieces: list[_Piece] = []
    for index, (x, next_x) in enumerate(pairwise(stops)):
        crossing = [edge for edge in crossing if edge.right[0] > x] + starting[x]
        middle = (x + next_x) / 2
        crossing.sort(key=lambda edge: edge.y_at(middle))
        pieces, ended = _advance(pieces, x, crossing)
        polygons += [piece.closed(x) for piece in ended]
        if (swept := swept + len(crossing)) > _EDGES_AT_ONCE:
            swept = 0
            yield index / len(stops)
    polygons += [piece.closed(stops[-1]) for piece in pieces]
    return [polygon for polygon in polygons if len(polygon) > 2]


def _edges(rings: Rings) -> Iterator[_Edge]:
    for start, stop in pairwise(rings.starts.tolist()):
        ring = [(x, y) for x, y in rings.points[start:stop].tolist()]
        for one, other in pairwise([*ring, ring[0]]):
            if one[0] != other[0]:
                yield _Edge(min(one, other), max(one, other))


def _advance(pieces: list[_Piece], x: float, crossing: list[_Edge]) -> tuple[list[_Piece], list[_Piece]]:
    """Give each pair of edges, from the top, a piece. Return those, and the pieces that end at `x`."""
    waiting, going_on, ended = pieces[::-1], [], []
    for edges in zip(crossing[::2], crossing[1::2], strict=True):
        while waiting and waiting[-1].ends_above(x, edges[0]):
            ended.append(waiting.pop())
        going_on.append(waiting.pop() if waiting and waiting[-1].follow(x, edges) else _Piece(x, edges))
    return going_on, ended + waiting
