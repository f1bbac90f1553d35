"""Powders as fixed ground: their heaps without the steps of their squares."""

import numpy as np

from earthworks.core.arrays import Bytes, looked_up, repeat_in_squares
from earthworks.core.masks import box_counts, window
from earthworks.core.work import Work
from earthworks.ground.model import Ground
from earthworks.ground.squares import FIRST_POWDER, FIRST_SOLID, SIDE, reduce_squares

_CHUNK = 256
_REACH = 4
_MARGIN = 2 * SIDE


def smooth_powders(ground: Ground) -> Work[Bytes]:
    """Return a Ground's cells with each heap smoothed by a majority filter, and joined to the solid under it.

    Only powder and air change, and lone grains go. Battle plays on the result, so replays depend on it.
    """
    codes, cells = ground.cell_codes, ground.cells.copy()
    powders = np.arange(256, dtype=np.uint8) * ((codes >= FIRST_POWDER) & (codes < FIRST_SOLID))
    numbers = [number for number in powders.tolist() if number]
    for chunk in ground.bounds.chunks(_CHUNK):
        around = window(ground.cells, *chunk.grown(_MARGIN))
        if any(map(around.tobytes().__contains__, numbers)):
            inside = chunk & ground.bounds
            cells[inside.slices] = _smoothed(around, looked_up(powders, around))[inside.within(chunk)]
            yield chunk.top / ground.bounds.height
    return cells


def _smoothed(cells: Bytes, powder: Bytes) -> Bytes:
    """Smooth some cells, given the powder in each. The result lacks their margin."""
    squares = reduce_squares(np.maximum, powder)
    rows = np.maximum(np.maximum(squares[:-2], squares[2:]), squares[1:-1])
    nearby = np.maximum(np.maximum(rows[:, :-2], rows[:, 2:]), rows[:, 1:-1])
    # A square with any solid pixel holds no powder, which leaves a gap between a heap and a slope.
    occupied = reduce_squares(np.maximum, cells)[1:-1, 1:-1] != 0
    filled = (cells[SIDE:-SIDE, SIDE:-SIDE] != 0) | repeat_in_squares(occupied & (nearby != 0), SIDE)
    inner = slice(_MARGIN, -_MARGIN), slice(_MARGIN, -_MARGIN)
    majority = box_counts(filled, _REACH) * 2 > (2 * _REACH + 1) ** 2
    cells, powder = cells[inner], powder[inner]
    heaps = np.where(powder != 0, powder, repeat_in_squares(nearby[1:-1, 1:-1], SIDE)) * majority
    smoothed: Bytes = np.where(cells == powder, heaps, cells)
    return smoothed
