"""Hydraulic erosion of a whole Land, at its full size."""

import math
from functools import partial
from itertools import pairwise

import numpy as np

from earthworks.core.arrays import Floats, Mask, floats
from earthworks.core.noise import gradient_noise
from earthworks.core.rect import Size
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.erosion.detail import Refiner, doublings
from earthworks.land.erosion.pits import fill_pits, find_pits
from earthworks.land.erosion.ruggedness import is_smooth, ruggedness
from earthworks.land.erosion.valleys import interpolated
from earthworks.land.grids.filters import blur, crests, dilate
from earthworks.land.grids.resampling import pool, resample
from earthworks.land.grids.strips import overlapping_chunks, size_of, strips_of, value_range
from earthworks.land.hydrology.add_water import reshape_under_water, survey_water
from earthworks.land.model import SMALLEST, Land

_SEED = 0
_FEWEST_CELLS, _MOST_CELLS = 14, 256
"""Along a side of the coarsest grid, at the largest scale and at the smallest."""
_SKETCH_CELLS = 24
"""Along a side of the coarsest grid on which smooth ground is carved as it is enlarged."""
_LAKE_CELLS = 300
_RUGGED_SHARE, _LEAST_SHARE = 0.4, 0.04
"""How much rugged ground erodes on the finest grid, and on the coarsest, against smooth ground."""
_SHARPENING, _JAGGEDNESS = 0.7, 1.0
_SUMMITS = 0.8
"""The top share of the relief, which is squeezed if crests have risen past the old summit."""


def erode_hydraulically(land: Land, strength: int, *, scale: int = 50, sediment: int = 50) -> Work[Land]:
    """Return the Land with valleys carved by rain.

    All are percentages: `strength` is their depth, `scale` the size of the largest, and `sediment` how much
    settles in fans and on valley floors.
    """
    coarsest = _square_grid(land, _coarsest_side(land, scale))
    erode = partial(_erode_grids, land=land, coarsest=coarsest, depth=strength / 100, sediment=sediment / 100)
    return reshape_under_water(land, erode)


def enlarge_with_detail(ground: Floats, land: Land, size: Size, detail: int) -> Work[Floats]:
    """Enlarge a Land's `ground`, and carve the valleys that it is too coarse or too smooth to show."""
    cells = math.sqrt(ground.size)
    while cells > _SKETCH_CELLS and (yield from is_smooth(ground, _square_grid(land, cells))):
        cells = max(cells / 2, _SKETCH_CELLS)
    ground = yield from resample(ground, size)
    return (yield from _erode_grids(ground, land, _square_grid(land, cells), detail / 100, 0.5))


def _coarsest_side(land: Land, scale: int) -> float:
    """Choose how many cells the coarsest grid has along a side. Most scales give large valleys."""
    most = min(max(math.sqrt(land.bounds.area) / 2, _FEWEST_CELLS), _MOST_CELLS)
    fewest, fineness = min(_FEWEST_CELLS, most / 2), 1 - scale / 100
    # Nearly a geometric series, without a power, whose last bit would differ between machines.
    factor = 1 + (math.sqrt(math.sqrt(math.sqrt(most / fewest))) - 1) * fineness * fineness
    return fewest * math.prod([factor] * 8)


def _erode_grids(ground: Floats, land: Land, coarsest: Size, depth: float, sediment: float) -> Work[Floats]:
    """Erode `ground`, which may have more cells than the Land, from the `coarsest` grid to its own."""
    sea_level, size = land.climate.sea_level, size_of(ground)
    lowest, highest = yield from value_range(ground)
    columns, rows = (min(few, max(SMALLEST, many * 3 // 4)) for few, many in zip(coarsest, size, strict=True))
    if highest <= max(lowest, sea_level):
        return ground
    grids = [ground]
    for coarser in doublings((columns, rows), size)[-2::-1]:
        grids.insert(0, (yield from resample(grids[0], coarser)))
    side = math.sqrt(land.cell_size[0] * land.cell_size[1] * land.bounds.area / ground.size)
    height, refiner = grids[0], Refiner(grids[0], size, side, sea_level, _SEED, sediment)
    lakes, _ = yield from survey_water(land)
    lakes = yield from pool(lakes, (min(size[0], _LAKE_CELLS), min(size[1], _LAKE_CELLS)), np.maximum)
    for step, (coarse, fine) in enumerate(pairwise(grids)):
        roughness = yield from _exposure(grids[step:], land.bounds.area, lakes)
        yield from _sharpen(height, roughness, depth)
        height = yield from refiner.refine(height, roughness * (depth * 2), size_of(fine))
        yield from _restore_detail(height, coarse, fine, sea_level, lowest)
        yield from fill_pits(height, sea_level, (yield from find_pits(fine)))
    yield from _keep_under(height, max(lowest, sea_level), highest)
    return height


def _exposure(grids: list[Floats], true_cells: int, lakes: Mask) -> Work[Floats]:
    """Compute how much each cell of the first grid erodes, from 0 to 1. The others are the finer ones.

    Lakes keep their rims. Rugged ground has its valleys already, so the larger the scale, the less is cut.
    """
    size = size_of(grids[0])
    # A grid with many more cells than the Land is interpolated, and hides how rugged that is.
    finer = [grid for grid in grids[1:3] if grid.size <= true_cells * 2] or grids[1:3]
    exposure = yield from ruggedness(finer[-1], size)
    share = max(_RUGGED_SHARE / (1 << len(grids) - 2), _LEAST_SHARE)
    wet = yield from resample(lakes, size)
    for chunk, area, progress in overlapping_chunks(exposure, 256, 2):
        shelter = blur(dilate(np.minimum(wet[area.slices] * 3, 1)))[chunk.within(area)]
        exposure[chunk.slices] = (1 - exposure[chunk.slices] * (1 - share)) * (1 - shelter)
        yield progress
    return exposure


def _sharpen(height: Floats, exposure: Floats, depth: float) -> Work[None]:
    """Turn rounded ridges into crests with peaks and passes, in place. Gullies do not reach their tops."""
    before, seed = height.copy(), Rng(len(height), "crests").word()
    for chunk, area, progress in overlapping_chunks(height, 192, 3):
        patch = before[area.slices]
        bulge = np.maximum(patch - blur(patch), 0)
        # A plateau's brink bulges too, but is no crest.
        bulge *= dilate(crests(patch) > 0)
        x, y = floats(area.left, area.right), floats(area.top, area.bottom)[:, None]
        change = bulge * (_SHARPENING + gradient_noise(seed, x / 2.3, y / 2.3) * _JAGGEDNESS)
        height[chunk.slices] += change[chunk.within(area)] * exposure[chunk.slices] * min(depth * 2, 1)
        yield progress


def _restore_detail(
    height: Floats, coarse: Floats, fine: Floats, sea_level: float, lowest: float
) -> Work[None]:
    """Add to `height` what the `fine` grid shows and the `coarse` one lacks, and keep its coast."""
    plain = yield from interpolated(coarse, size_of(fine))
    base = max(lowest, sea_level)
    for rows, progress in strips_of(height):
        old, new = fine[rows], height[rows] + (fine[rows] - plain[rows])
        on_land = np.maximum(new, base + (old - base) / 8)
        at_sea = np.minimum(np.maximum(new, lowest), sea_level + (old - sea_level) / 2)
        height[rows] = np.where(old < sea_level, at_sea, on_land)
        yield progress


def _keep_under(height: Floats, base: float, highest: float) -> Work[None]:
    """Squeeze the summits, if sharpened crests have risen past `highest`."""
    _, top = yield from value_range(height)
    shoulder = highest - (highest - base) * _SUMMITS
    if top > highest:
        for rows, progress in strips_of(height):
            excess = np.maximum(height[rows] - shoulder, 0) * ((top - highest) / (top - shoulder))
            height[rows] = np.minimum(height[rows] - excess, highest)
            yield progress


def _square_grid(land: Land, side: float) -> Size:
    """Choose a grid of about `side` by `side` cells in all, which are square on the ground."""
    scale, (width, depth) = side / math.sqrt(land.bounds.area), land.cell_shape
    columns, rows = round(land.size[0] * width * scale), round(land.size[1] * depth * scale)
    return max(columns, SMALLEST), max(rows, SMALLEST)
