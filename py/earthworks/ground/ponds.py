"""Where the ponds of a cut stood before water could flow. Old worlds and old matches need it."""

from itertools import pairwise

import numpy as np

from earthworks.core.arrays import indices
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground, Pond, skyline

_REACH = 240
"""How far past its first banks a pond may spread."""


def pools_of(ground: Ground) -> list[Pond]:
    """List each level stretch of water that the cells trap of a cut's ponds, above the sea."""
    made = ground.cut.ponds if ground.cut else ()
    pools = (pool for pond in made if pond.row < ground.water_line for pool in _trapped(ground, pond))
    return [pool for pool in pools if pool.row < ground.water_line]


def _trapped(ground: Ground, pond: Pond) -> list[Pond]:
    """Find a pond's pools: water stands as high as the lower of the highest ground to each side.

    The world's sides hold it.
    """
    area = Rect(pond.left - _REACH, pond.row, pond.right + _REACH, ground.bounds.height) & ground.bounds
    if not area:
        return []
    floor = skyline(ground.cells[area.slices])
    west = np.minimum.accumulate(floor) * (pond.left > 0)
    east = np.minimum.accumulate(floor[::-1])[::-1] * (pond.right < ground.bounds.width)
    level = np.maximum(west, east)
    level = np.where(level < floor, level, -1)
    steps = indices(1, area.width)[level[1:] != level[:-1]].tolist()
    pools = (
        Pond(area.left + start, area.left + end, area.top + int(level[start]))
        for start, end in pairwise([0, *steps, area.width])
        if level[start] >= 0
    )
    return [pool for pool in pools if pool.left < pond.right and pool.right > pond.left]
