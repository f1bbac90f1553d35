"""Chooses the rectangles of a world that must be awake. The rest of it costs nothing."""

import numpy as np

from earthworks.core.arrays import Indices, looked_up
from earthworks.core.rect import Rect
from earthworks.ground.flow.grid import Grid
from earthworks.ground.flow.region import REACH
from earthworks.ground.squares import MATERIAL_OF

_STEP = 8
"""Regions begin and end at multiples of this many squares."""
_MARGIN = REACH + 12
_IS_LIQUID = np.array([code in MATERIAL_OF and MATERIAL_OF[code].state == "liquid" for code in range(256)])


def clusters(rows: Indices, columns: Indices) -> list[Rect]:
    """Bound each group of squares that lies well apart from the next. They must be sorted by column."""
    if not len(rows):
        return []
    starts = np.concatenate([[0], (np.diff(columns) > 2 * _MARGIN).nonzero()[0] + 1]).astype(np.intp)
    sides = [
        bound.reduceat(line, starts).tolist()
        for bound in (np.minimum, np.maximum)
        for line in (columns, rows)
    ]
    return [Rect(left, top, right + 1, bottom + 1) for left, top, right, bottom in zip(*sides, strict=True)]


def enclose(grid: Grid, active: list[Rect], fixed: list[Rect]) -> list[Rect]:
    """Return separate rectangles that hold the `fixed` ones, and the active ones with a margin.

    Pressure acts through all of a body, so a region must never cut one.
    """
    done = list(fixed)
    for rect in active:
        rect = rect.grown(_MARGIN).divided(_STEP).scaled(_STEP) & grid.bounds
        while rect:
            rect = _with_whole_liquids(grid, rect)
            overlapping = [other for other in done if other & rect]
            for other in overlapping:
                done.remove(other)
                rect |= other
            if not overlapping:
                done.append(rect)
                break
    return sorted(done)


def _with_whole_liquids(grid: Grid, rect: Rect) -> Rect:
    """Move each side of a rectangle outwards until no liquid touches it."""
    while True:
        codes, (left, top, right, bottom) = grid.get(rect), rect
        lines = codes[:, 0], codes[0], codes[:, -1], codes[-1]
        west, north, east, south = (2 * _STEP * bool(looked_up(_IS_LIQUID, line).any()) for line in lines)
        wider = Rect(left - west, top - north, right + east, bottom + south) & grid.bounds
        if wider == rect:
            return rect
        rect = wider
