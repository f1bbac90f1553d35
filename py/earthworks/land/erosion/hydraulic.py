"""Hydraulic erosion of a whole Land, at its full size."""

import math
from functools import partial

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.erosion.detail import erode
from earthworks.land.grids.filters import blur, steepness
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import size_of, strips_of, value_range
from earthworks.land.hydrology.add_water import reshape_under_water
from earthworks.land.hydrology.remove_water import map_water
from earthworks.land.model import SMALLEST, Land

_SEED = 0
_FEWEST_CELLS, _MOST_CELLS = 14, 256
"""Along a side of the coarsest grid, at the largest scale and at the smallest."""
_SKETCH_CELLS, _SKETCH_BUMPS = 20, 0.1
_SUMMITS = 0.25
"""The top share of the relief, which is squeezed if crests have risen past the old summit."""


def erode_hydraulically(land: Land, strength: int, *, scale: int = 50, sediment: int = 50) -> Work[Land]:
    """Return the Land with valleys carved by rain.

    All are percentages: `strength` is their depth, `scale` the size of the largest, and `sediment` how much
    settles in fans and on valley floors.
    """
    finest = min(max(math.sqrt(land.bounds.area) / 2, _FEWEST_CELLS), _MOST_CELLS)
    fewest = min(_FEWEST_CELLS, finest / 2)
    coarsest = _square_grid(land, fewest * (finest / fewest) ** (1 - scale / 100) ** 1.5)
    wear = partial(_wear, land=land, coarsest=coarsest, depth=strength / 100, sediment=sediment / 100)
    return reshape_under_water(land, wear)


def enlarge_with_detail(ground: Floats, land: Land, size: Size, detail: int) -> Work[Floats]:
    """Enlarge a Land's dry `ground`, and carve the valleys that it is too coarse or too smooth to show."""
    cells = math.sqrt(ground.size)
    while cells > _SKETCH_CELLS and (yield from _is_smooth(ground, _square_grid(land, cells))):
        cells = max(cells / 2, _SKETCH_CELLS)
    ground = yield from resample(ground, size)
    return (yield from _wear(ground, land, _square_grid(land, cells), detail / 100, 0.5))


def _is_smooth(ground: Floats, size: Size) -> Work[bool]:
    """Tell whether the ground, on a grid of this size, has hardly any bumps as small as its cells."""
    grid = yield from resample(ground, size)
    bumps = rise = 0.0
    for rows, progress in strips_of(grid):
        change = grid[rows] - blur(grid[rows])
        bumps += float(np.abs(change - blur(change))[2:-2, 2:-2].sum(dtype=np.float64))
        rise += float(steepness(grid[rows])[2:-2, 2:-2].sum(dtype=np.float64))
        yield progress
    return bumps < rise * _SKETCH_BUMPS


def _wear(ground: Floats, land: Land, coarsest: Size, depth: float, sediment: float) -> Work[Floats]:
    """Erode `ground`, which may have more cells than the Land, within its range of heights and its coast."""
    sea_level, size = land.climate.sea_level, size_of(ground)
    lowest, highest = yield from value_range(ground)
    if highest <= max(lowest, sea_level):
        return ground
    coarsest = min(coarsest[0], max(SMALLEST, size[0] * 3 // 4)), min(coarsest[1], max(SMALLEST, size[1] * 3 // 4))
    side = math.sqrt(land.cell_size[0] * land.cell_size[1] * land.bounds.area / ground.size)
    worn = yield from erode(ground, coarsest, side, sea_level, _SEED, roughness=depth * 2, sediment=sediment)
    _, top = yield from value_range(worn)
    base = max(lowest, sea_level)
    shoulder = highest - (highest - base) * _SUMMITS
    squeeze = max(top - highest, 0) / (max(top, highest) - shoulder)
    for rows, progress in strips_of(worn):
        old, new = ground[rows], worn[rows] - np.maximum(worn[rows] - shoulder, 0) * squeeze
        on_land = np.maximum(new, base + (old - base) / 64)
        at_sea = np.minimum(new, sea_level + (old - sea_level) / 2)
        worn[rows] = np.where(old < sea_level, at_sea, on_land).clip(lowest, highest)
        yield progress
    return worn


def _square_grid(land: Land, side: float) -> Size:
    """Choose a grid of about `side` by `side` cells in all, which are square on the ground."""
    scale, (width, depth) = side / math.sqrt(land.bounds.area), land.cell_shape
    columns, rows = round(land.size[0] * width * scale), round(land.size[1] * depth * scale)
    return max(columns, SMALLEST), max(rows, SMALLEST)
