"""Placing and removing single plants."""

import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Disc, Oval, covered
from earthworks.ground.edit.placing import lay_turf
from earthworks.ground.materials import GREENS, LAWN, TURF
from earthworks.ground.model import Ground
from earthworks.ground.plant_marks import MARK_DEPTH, Mark, takes_marks
from earthworks.ground.topsoil import from_the_top, is_soil, numbers_among

_PATCH, _MOUND = 22, 8
"""The half width of the turf that a plant brings with it, and its height where it cannot be dug in."""


def foothold(ground: Ground, point: Point) -> tuple[int, int] | None:
    """Find the column and row where a plant would stand: on the ground under a point, or around it."""
    x, y = int(point[0]), max(int(point[1]), 0)
    if not (takes_marks(ground) and ground.bounds.holds(point[0], y)):
        return None
    column = (ground.cells[:, x] != 0).tobytes()
    row = column.rfind(0, 0, y) + 1 if column[y] else column.find(1, y)
    if row <= 0:
        return None
    if np.count_nonzero(is_soil(ground, ground.cells[row : row + MARK_DEPTH, x])) == MARK_DEPTH:
        return x, row
    return None if row <= _MOUND or 1 in column[row - _MOUND - 1 : row] else (x, row - _MOUND)


def plant(edit: Edit[Ground], foot: tuple[int, int], mark: Mark) -> Rect:
    """Stand a plant at a `foothold`, with turf if there is none, and return the area that changed."""
    ground, (x, row) = edit.world, foot
    area = Rect(x, row, x + 1, row + MARK_DEPTH)
    if not ground.cells[row, x]:
        mound = Oval(x + 0.5, row + _MOUND + 2, _PATCH, _MOUND + 2)
        area = mound.bounds._replace(bottom=row + _MOUND + MARK_DEPTH) & ground.bounds
        edit.touch(area, "cells")
        cells = ground.cells[area.slices]
        cells[covered(mound, area) & (cells == 0)] = LAWN
    elif ground.cells[row, x] not in (TURF, *GREENS):
        area |= lay_turf(edit, Disc(x + 0.5, row, _PATCH), LAWN)
    edit.touch(Rect(x, row, x + 1, row + MARK_DEPTH), "cells")
    ground.cells[row : row + MARK_DEPTH, x] = mark.numbers
    return area


def uproot(edit: Edit[Ground], x: int, row: int) -> Rect:
    """Remove the plant that stands at a column and row, wild or not, and return the area that changed."""
    ground = edit.world
    column = ground.cells[row:, x]
    green = from_the_top(numbers_among(ground, (TURF, *GREENS))[column] & takes_marks(ground))
    area = Rect(x, row, x + 1, row + max(int(np.count_nonzero(green)), 1))
    edit.touch(area, "cells")
    # The number of any other topsoil is followed by that of its shade, on which nothing grows.
    column[: area.height] = LAWN if green[0] else column[0] + 1
    return area
