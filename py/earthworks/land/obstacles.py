"""The size and speed of a figure that walks, the walls near it, and the places where it can stand."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.polygons import Segment, distance_to, encloses, sides_of
from earthworks.core.rect import Point, Rect
from earthworks.land.collision import CHAMFER, open_corners, solid_cells, solid_objects, solid_outline
from earthworks.land.edit.painting.patches import Cell, cell_at
from earthworks.land.model import Land

RADIUS = 0.2
"""The radius of the figure's feet, in cells."""
SPEED = 3.5
"""The figure's speed in cells a second, where the cost is 1."""
LEAST_COST, MOST_COST = 0.5, 10
"""The costs that its speed follows. Beyond them it could not be steered, or would seem stuck."""
_MOST_TRIED = 2000  # free cells that objects turn out to cover


class _Near(NamedTuple):
    polygons: list[list[Point]]
    walls: list[Segment]


class Obstacles:
    """What blocks the way on one Land, worked out a cell at a time. The map's edge is a wall too."""

    def __init__(self, land: Land) -> None:
        self._land = land
        self._near = lru_cache(maxsize=64)(self._find_near)

    def walls_near(self, point: Point) -> list[Segment]:
        """List the sides of obstacles that a figure in this point's cell can touch."""
        return self._near(cell_at(point)).walls

    def is_inside(self, point: Point) -> bool:
        """Return whether a point is in something solid, or off the map."""
        if not self._land.bounds.holds(*point):
            return True
        return any(encloses(polygon, point) for polygon in self._near(cell_at(point)).polygons)

    def is_free(self, point: Point) -> bool:
        return not self.is_inside(point) and distance_to(self.walls_near(point), point) >= RADIUS

    def nearest_free(self, point: Point) -> Point | None:
        """Return the point if the figure fits there, or else the middle of the nearest cell where it does."""
        if self.is_free(point):
            return point
        bounds = self._land.bounds
        x, y = min(max(point[0], 0), bounds.width), min(max(point[1], 0), bounds.height)
        reach, searched, tried = 4, -1.0, 0
        while searched < bounds.width + bounds.height and tried < _MOST_TRIED:
            window = Rect.around(x, y, reach) & bounds
            rows, columns = (~solid_cells(self._land, window)).nonzero()
            xs, ys = columns + (window.left + 0.5), rows + (window.top + 0.5)
            distances = np.sqrt((xs - x) ** 2 + (ys - y) ** 2)
            ring = ((distances > searched) & (distances <= reach)).nonzero()[0]
            for index in ring[distances[ring].argsort(kind="stable")][:_MOST_TRIED].tolist():
                tried += 1
                if self.is_free(middle := (float(xs[index]), float(ys[index]))):
                    return middle
            searched, reach = reach, reach * 2
        return None

    def _find_near(self, cell: Cell) -> _Near:
        land, (x, y) = self._land, cell
        around = Rect(x, y, x + 1, y + 1).grown(1)
        polygons = [solid_outline(land, item) for item in solid_objects(land, around)]
        if cells := around & land.bounds:
            opened = set(open_corners(land, cells.grown(1) & land.bounds))
            rows, columns = solid_cells(land, cells).nonzero()
            places = zip(columns.tolist(), rows.tolist(), strict=True)
            polygons += [cell_outline(cells.left + column, cells.top + row, opened) for column, row in places]
        width, height = land.size
        edge: list[Point] = [(0, 0), (width, 0), (width, height), (0, height)]
        sides = (side for polygon in (*polygons, edge) for side in sides_of(polygon))
        reach = math.sqrt(0.5) + 2 * RADIUS
        return _Near(polygons, [side for side in sides if distance_to([side], (x + 0.5, y + 0.5)) < reach])


def cell_outline(x: int, y: int, opened: set[Cell]) -> list[Point]:
    """Trace a solid cell clockwise, cutting off its open corners."""
    points: list[Point] = []
    for right, down in ((0, 0), (1, 0), (1, 1), (0, 1)):
        corner = x + right, y + down
        if corner in opened:
            beside = corner[0] + CHAMFER * (1 - 2 * right), corner[1]
            below = corner[0], corner[1] + CHAMFER * (1 - 2 * down)
            points += [below, beside] if right == down else [beside, below]
        else:
            points.append(corner)
    return points
