"""Hydraulic erosion. Large valleys are cut on a coarse grid, and their branches on finer ones."""

import math
from functools import partial

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Size
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.erosion.stream_power import ErosionSettings, erode_grid
from earthworks.land.grids.filters import dilate
from earthworks.land.grids.resampling import pool, resample
from earthworks.land.grids.strips import size_of, strips_of, value_range
from earthworks.land.hydrology.add_water import reshape_under_water
from earthworks.land.hydrology.remove_water import map_water
from earthworks.land.model import LARGEST, SMALLEST, Land

_FIRST_CELLS, _FEWEST_CELLS, _MOST_CELLS = 38 * 38, 76 * 76, 480 * 480
_GRID_SETTINGS = (
    ErosionSettings(rounds=4, force=0.09, wander=3, sediment=0.12),
    ErosionSettings(rounds=5, force=0.12, wander=2.4, sediment=0.25),
    ErosionSettings(rounds=4, force=0.15, wander=1.9, sediment=0.2),
    ErosionSettings(rounds=4, force=0.15, wander=1.5, sediment=0.1),
    ErosionSettings(rounds=3, force=0.2, wander=1.2, sediment=0.1),
)
"""The settings for each grid from the coarsest, at full strength."""


def erode_hydraulically(land: Land, strength: int, *, scale: int = 50, sediment: int = 50) -> Work[Land]:
    """Return the Land with valleys carved by rain. `strength` is up to 100."""
    return reshape_under_water(land, partial(_erode, land=land, share=strength / 100))


def _erode(ground: Floats, land: Land, share: float) -> Work[Floats]:
    """Erode `ground` in place, on a series of ever finer grids."""
    sea_level, sizes = land.climate.sea_level, _grids(land)
    lowest, highest = yield from value_range(ground)
    if highest <= max(lowest, sea_level):
        return ground
    finest = yield from resample(ground, sizes[-1])
    old_water = yield from map_water(land, sizes[-1])
    # A small map has fewer grids to be cut on.
    gain = share**0.8 * (1.9 if len(sizes) < 3 else 1)
    rng, before, change = Rng(0, "rain"), None, np.zeros(sizes[0][::-1], np.float32)
    for size, settings in zip(sizes, _GRID_SETTINGS, strict=False):
        coarser, before = before, (yield from resample(finest, size))
        if coarser is not None:
            change = yield from _transfer_change(change, coarser, before)
        lakes = yield from pool(old_water.lakes > -math.inf, size, np.maximum)
        settings = settings._replace(force=settings.force * gain)
        change = yield from erode_grid(before, change, sea_level, lakes, settings, rng)
    change = yield from _transfer_change(change, finest, ground)
    for rows, progress in strips_of(ground):
        # A fine cell may be lower than the coarse one that was cut, and must not become a pit in the coast.
        floor = np.minimum(ground[rows], (ground[rows] + 3 * max(lowest, sea_level)) / 4)
        ground[rows] = (ground[rows] + change[rows]).clip(floor, highest)
        yield progress
    return ground


def _transfer_change(change: Floats, coarse: Floats, fine: Floats) -> Work[Floats]:
    """Turn the `change` made to the `coarse` grid into one for the `fine` grid."""
    size = size_of(fine)
    if size == size_of(coarse):
        return change
    carried = yield from resample(change, size)
    # A cliff's brink goes down with the ground behind it, and its foot goes up with the ground before it.
    # Else they would be left as a wall and a moat.
    for side in (1, -1):
        extreme = yield from resample(dilate(coarse * side), size)
        changed = yield from resample(dilate((coarse + change) * side), size)
        for rows, progress in strips_of(fine):
            limit = changed[rows] - np.minimum(fine[rows] * side, extreme[rows])
            carried[rows] = np.minimum(carried[rows] * side, limit) * side
            yield progress
    return carried


def _grids(land: Land) -> list[Size]:
    """List the sizes of the grids to erode on. Each has about four times the cells of the one before."""
    growth = min(max(land.bounds.area, _FEWEST_CELLS), _MOST_CELLS) / _FIRST_CELLS
    steps = round(math.log(growth, 4))
    return [_square_grid(land, round(_FIRST_CELLS * growth ** (step / steps))) for step in range(steps + 1)]


def _square_grid(land: Land, cells: int) -> Size:
    """Choose a grid of about so many cells that are square on the ground."""
    scale, (width, depth) = math.sqrt(cells / land.bounds.area), land.cell_shape
    columns, rows = round(land.size[0] * width * scale), round(land.size[1] * depth * scale)
    return min(max(columns, SMALLEST), LARGEST), min(max(rows, SMALLEST), LARGEST)
