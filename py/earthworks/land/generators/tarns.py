"""Hollows out the basins of a landscape's lakes, as a glacier deepens a valley."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import smoothstep
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.generators.streams import find_streams
from earthworks.land.generators.valleys import Valleys
from earthworks.land.grids.filters import blur, border, steepness
from earthworks.land.grids.levels import quantiles

_LOWEST_BED = 0.01
"""In shares of the relief."""


def choose_lakes(valleys: Valleys, count: int, radius: float) -> Work[list[tuple[float, float, float]]]:
    """List the place and radius of up to `count` lakes, in gentle valleys well above the sea."""
    grid, height, rng = valleys.grid, valleys.height, valleys.grid.rng("lakes")
    if not count:
        return []
    streams = yield from find_streams(grid, height, height <= 0)
    slope = blur(steepness(height), 2) * grid.cells_per_unit
    score = np.minimum(height, 0.11) * 55 - slope * 0.45 + np.minimum(streams.basin, 0.15) * 14
    score += grid.noise("lakes", 6) * 0.7
    reach = radius * grid.cells_per_unit
    inland = blur(height > 0, round(reach * reach * 0.55)) > 0.985
    score[(streams.basin < 0.05) | ~inland | border(height.shape, min(height.shape) // 6 + 1)] = -np.inf
    lakes = []
    for _ in range(count):
        row, column = divmod(int(score.argmax()), grid.size[0])
        if score[row, column] == -np.inf:
            break
        size = rng.between(0.75, 1.1)
        lakes.append((float(grid.x[column]), float(grid.y[row, 0]), radius * size))
        score[(Rect.around(column, row, reach * size * 2) & grid.bounds).slices] = -np.inf
    return lakes


def deepen(valleys: Valleys, height: Floats, lakes: list[tuple[float, float, float]]) -> Work[None]:
    """Lower the ground round each lake, in place, so that its water follows the valley's contours."""
    grid = valleys.grid
    for number, (x, y, radius) in enumerate(lakes):
        middle = x / grid.width * grid.size[0], y / grid.height * grid.size[1]
        area = Rect.around(*middle, radius * grid.cells_per_unit + 1) & grid.bounds
        ground = height[area.slices]
        across, down = grid.x[area.slices[1]] - x, grid.y[area.slices[0]] - y
        away = np.sqrt(across * across + down * down) / radius
        if not (away < 0.8).any():
            continue
        outlet, shore = quantiles(ground[away < 0.8], (0, 0.4))
        depth = smoothstep((1 - away) * 2) * min((shore - outlet) * 1.2 + 0.008, 0.2)
        room = np.maximum(ground - _LOWEST_BED, 0)
        ground -= depth * room / np.sqrt(depth * depth + room * room + 1e-9)
        yield number / len(lakes)
