"""Digs the basins of a generated landscape's lakes, in its valleys."""

import math

import numpy as np

from earthworks.core.angles import cos, sin
from earthworks.core.arrays import Floats, Indices, indices
from earthworks.core.noise import fractal_noise_2d, smoothstep
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.grid import LandGrid
from earthworks.land.grids.filters import blur, dilate, steepness

SHORE = 3
"""The cells around a lake that no other lake comes into."""
_TRIES_PER_LAKE = 8


def dig_basins(
    grid: LandGrid, climate: Climate, height: Floats, count: int, radius: float
) -> Work[list[Indices]]:
    """Dig `count` basins into `height`, or as many as fit, and return the flat indices of each."""
    basins: list[Indices] = []
    if not count:
        return basins
    rng = grid.rng("lakes")
    lowest = climate.span * 0.035
    smooth = blur(height, 2)
    # Gentle valley floors well above the beach are best.
    slope = blur(steepness(height), 2) * (grid.cells_per_unit / climate.span)
    score = (smooth - height).clip(-2, 2) * 0.3 - slope + grid.noise("lakes", 5)
    score[(height < lowest * 1.9) | (height > climate.snow_line * 0.6)] = -np.inf
    taken = np.zeros(height.shape, np.bool_)
    for attempt in range(count * _TRIES_PER_LAKE):
        yield attempt / (count * _TRIES_PER_LAKE)
        y, x = divmod(int(score.argmax()), grid.size[0])
        if len(basins) == count or score[y, x] == -np.inf:
            break
        reach = max(radius * rng.between(0.65, 1.2) * grid.cells_per_unit, 2.2)
        score[(Rect.around(x, y, reach * 0.7) & grid.bounds).slices] = -np.inf
        area = Rect.around(x, y, reach * 3 + SHORE) & grid.bounds
        ground = height[area.slices]
        away = _distances(area.moved(-x, -y), reach, rng)
        # The water reaches farther along the valley than up its sides.
        away += np.abs(ground - height[y, x]) / (climate.span * 0.16)
        basin = blur(away < 1) > 0.5
        rim = dilate(basin) & ~basin
        if np.count_nonzero(basin) < max(6, reach * reach * 0.7) or not rim.any():
            continue
        level = float(ground[rim].min())
        clear = area.grown(-2).within(area)
        if level < lowest or np.count_nonzero(basin[clear]) < np.count_nonzero(basin):
            continue
        if (taken[area.slices] & dilate(basin, SHORE)).any():
            continue
        kept = np.where(taken[area.slices], np.float32(1), 0.1 + smoothstep((away - 0.9) / 0.9) * 0.9)
        ground -= np.maximum(ground - level, 0) * (1 - kept)
        ground[basin] = (level - 2 - np.maximum(1 - away, 0) * math.sqrt(climate.span))[basin]
        taken[area.slices] |= dilate(basin, SHORE)
        score[(Rect.around(x, y, reach * 2.2) & grid.bounds).slices] = -np.inf
        cells = indices(area.top, area.bottom)[:, None] * grid.size[0] + indices(area.left, area.right)
        basins.append(cells[basin])
    return basins


def _distances(area: Rect, reach: float, rng: Rng) -> Floats:
    """Measure distances from the origin in reaches, distorted so that a lake is long and has bays."""
    x = indices(area.left, area.right).astype(np.float32) / reach
    y = indices(area.top, area.bottom).astype(np.float32)[:, None] / reach
    turn = rng.integer(0, 179)
    along, across = (x * cos(turn) + y * sin(turn)) * 0.6, (y * cos(turn) - x * sin(turn)) * 1.05
    away: Floats = (
        np.sqrt(along * along + across * across) + fractal_noise_2d(rng.word(), x * 0.8, y * 0.8, 3) * 0.4
    )
    return away
