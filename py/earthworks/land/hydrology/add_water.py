"""Gives a whole Land new rivers and lakes, or lays those that it had on ground that has changed."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.grids.resampling import resample_nearest
from earthworks.land.grids.strips import size_of, strips_of
from earthworks.land.hydrology.lakes import centimetres
from earthworks.land.hydrology.surface_water import AMOUNT, find_water
from earthworks.land.model import CELLS_AT_ONCE, Land

_LEVEL = 2
"""Two surfaces that differ by less than so many centimetres are level."""
_LEAST_RIVER = 3
"""How many sloping cells of water make a river."""


def add_rivers(land: Land, strength: int) -> Work[Land]:
    """Return the Land with the rivers and lakes that its heights hold. `strength` is their amount."""
    water = yield from find_water(land.height, land.cell_size, land.climate.sea_level, strength)
    if land.live_rivers is None:
        yield from _keep_edge_lakes(land, land.height, water)
    else:
        land = replace(land, live_rivers=strength)
    return (yield from _replace_layers(land, land.height, water))


def reshape_under_water(land: Land, change: Callable[[Floats], Work[Floats]]) -> Work[Land]:
    """Apply `change` to a copy of a Land's heights, and lay its water on the result."""
    height, water = yield from restore_water(land, (yield from change(land.height.copy())))
    return (yield from _replace_layers(land, height, water))


def restore_water(land: Land, ground: Floats) -> Work[tuple[Floats, Array]]:
    """Find the water for new `ground` of any size, which covers the same place, and return both.

    A Land whose rivers are not live gets rivers only if it had some, and keeps the lakes that it can.
    """
    size, sea_level = size_of(ground), land.climate.sea_level
    cell_size = land.cell_size
    if size != land.size:
        cell_size = cell_size[0] * land.size[0] / size[0], cell_size[1] * land.size[1] / size[1]
    if land.live_rivers is not None:
        return ground, (yield from find_water(ground, cell_size, sea_level, land.live_rivers))
    lakes, has_rivers = yield from survey_water(land)
    if not (has_rivers or lakes.any()):
        return ground, np.zeros(ground.shape, np.uint16)
    asked = AMOUNT.read(land.origin.settings.get(AMOUNT.name)) if land.origin else None
    amount = (asked or AMOUNT.default) * has_rivers
    lakes = lakes if size == land.size else resample_nearest(lakes, size)
    water = yield from find_water(ground, cell_size, sea_level, amount, lakes)
    yield from _keep_edge_lakes(land, ground, water)
    return ground, water


def _keep_edge_lakes(land: Land, ground: Floats, water: Array) -> Work[None]:
    """Add a Land's lakes that reach its edge to `water`. No hollow holds them: their dam is off the map."""
    levels = []
    for outer, inner in ((0, 1), (-1, -2)):
        for side, inside in ((np.s_[outer], np.s_[inner]), (np.s_[:, outer], np.s_[:, inner])):
            edge, behind = (_surface(land.height[cells], land.water[cells]) for cells in (side, inside))
            levels.append(edge[1:][(edge[1:] == edge[:-1]) & (edge[1:] == behind[1:])])
    lakes, size = np.concatenate(levels), size_of(ground)
    for strip in Rect(0, 0, *size).strips(CELLS_AT_ONCE) if len(lakes) else ():
        level = _surface(*(resample_nearest(layer, size, strip) for layer in (land.height, land.water)))
        depth = level / 100 - ground[strip.slices]
        wet = np.isin(level, lakes) & (depth > 0)
        water[strip.slices][wet] = centimetres(depth[wet])
        yield strip.bottom / len(ground)


def _surface(height: Floats, water: Array) -> Floats:
    """Compute the level of water in whole centimetres, which is NaN where there is none."""
    return np.where(water, np.rint(height * 100 + water), np.float32(np.nan))


def survey_water(land: Land) -> Work[tuple[Mask, bool]]:
    """Mark the water that is level with that to its east and south, and say whether other water slopes."""
    lakes, sloping = np.zeros(land.water.shape, np.bool_), 0
    for rows, progress in strips_of(lakes[:-1]):
        around = slice(rows.start, rows.stop + 1)
        if (water := land.water[around]).any():
            surface = _surface(land.height[around], water)
            east, south = (abs(beside - surface[:-1, :-1]) for beside in (surface[:-1, 1:], surface[1:, :-1]))
            lakes[rows, :-1] = (east < _LEVEL) & (south < _LEVEL)
            sloping += int(np.count_nonzero((east >= _LEVEL) | (south >= _LEVEL)))
        yield progress
    return lakes, sloping >= _LEAST_RIVER


def _replace_layers(land: Land, height: Floats, water: Array) -> Work[Land]:
    """Return the Land with new heights and water, sharing either array if it has not changed."""
    same_height = same_water = True
    for rows, progress in strips_of(height):
        same_height = same_height and np.array_equal(height[rows], land.height[rows])
        same_water = same_water and np.array_equal(water[rows], land.water[rows])
        yield progress
    return replace(
        land, height=land.height if same_height else height, water=land.water if same_water else water
    )
