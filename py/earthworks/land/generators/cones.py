"""Shapes made of many cones, such as the valleys along some streams or the lobes of a lava flow."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.work import Work
from earthworks.land.generators.grid import LandGrid

_AT_ONCE = 1 << 17


def lowest_cone(grid: LandGrid, tips: Floats) -> Work[Floats]:
    """Give each place the least, over all `tips`, of the tip's level plus the distance to it.

    `tips` has three rows: x, y and the level. It compares every pair, so it suits only a coarse grid.
    """
    lowest, count = np.full(grid.size[::-1], np.inf, np.float32), max(_AT_ONCE // grid.bounds.area, 1)
    for first in range(0, tips.shape[1], count):
        tip_x, tip_y, level = tips[:, first : first + count, None, None]
        across, down = grid.x - tip_x, grid.y - tip_y
        np.minimum(lowest, (np.sqrt(across * across + down * down) + level).min(axis=0), out=lowest)
        yield first / tips.shape[1]
    return lowest
