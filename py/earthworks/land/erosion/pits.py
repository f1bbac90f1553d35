"""Finds and fills the small hollows that cutting valleys on a grid leaves behind."""

import numpy as np

from earthworks.core.arrays import Floats, Indices, Mask, indices
from earthworks.core.work import Work
from earthworks.land.grids.filters import border, reduce_3x3
from earthworks.land.grids.strips import strips_of

_RADIUS = 6
_PITS_AT_ONCE = 256


def find_pits(height: Floats) -> Work[Mask]:
    """Mark the cells that have a higher neighbour and no lower one, but for those on the grid's edge."""
    pits = np.zeros(height.shape, np.bool_)
    for rows, progress in strips_of(height):
        top = max(rows.start - 1, 0)
        patch = height[top : rows.stop + 1]
        inner = patch[1:-1, 1:-1]
        lowest, highest = reduce_3x3(patch, np.minimum), reduce_3x3(patch, np.maximum)
        pits[top + 1 : top + 1 + len(inner), 1:-1] = (inner == lowest) & (inner < highest)
        yield progress
    return pits


def fill_pits(height: Floats, sea_level: float, spared: Mask) -> Work[None]:
    """Fill each hollow on land to where it spills, in place, but for those whose bottom is `spared`.

    `spared` may be a coarser grid. Only the cells near a hollow's bottom are raised.
    """
    rows, columns = np.nonzero((yield from find_pits(height)))
    wanted = ~spared[rows * len(spared) // len(height), columns * spared.shape[1] // height.shape[1]]
    wanted &= height[rows, columns] > sea_level
    rows, columns = rows[wanted], columns[wanted]
    for first in range(0, len(rows), _PITS_AT_ONCE):
        some = slice(first, first + _PITS_AT_ONCE)
        _fill_around(height, rows[some], columns[some])
        yield first / len(rows)


def _fill_around(height: Floats, rows: Indices, columns: Indices) -> None:
    """Flood a window around each of these cells, and let it drain over its edge (Planchon and Darboux)."""
    steps = indices(-_RADIUS, _RADIUS + 1)
    rows = (rows + steps[:, None, None]).clip(0, len(height) - 1)
    columns = (columns + steps[:, None]).clip(0, height.shape[1] - 1)
    ground = height[rows, columns]
    level = np.where(border(ground.shape[:2])[..., None], ground, np.float32(np.inf))
    # Just enough of a slope to survive rounding.
    tilt = np.abs(ground[_RADIUS, _RADIUS]) * 3e-7
    for _ in range(2 * _RADIUS):
        spill = np.maximum(ground[1:-1, 1:-1], reduce_3x3(level, np.minimum) + tilt)
        level[1:-1, 1:-1] = np.minimum(level[1:-1, 1:-1], spill)
    raised = np.nonzero(level > ground)
    rows, columns = np.broadcast_arrays(rows, columns)
    np.maximum.at(height, (rows[raised], columns[raised]), level[raised])
