"""Taking the fresh water off a Land, and remembering where it was."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask
from earthworks.core.rect import Size
from earthworks.core.work import Work, part
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import pool, resample
from earthworks.land.grids.strips import strips_of
from earthworks.land.hydrology.channels import RIVER_DEPTH
from earthworks.land.model import Land


class WaterMap(NamedTuple):
    """Of the water that there was, on some grid."""

    rivers: Floats
    """From 0 up to 1 in the middle of a river."""
    lakes: Floats
    """Their levels, and minus infinity elsewhere."""


def river_depth(land: Land) -> int:
    """In centimetres. It is the generators', unless the map is too low for that."""
    return min(max(round(land.climate.span * RIVER_DEPTH / 1000), 1), RIVER_DEPTH)


def is_river(water: Array, depth: int) -> Mask:
    """A river is known by its depth, which no lake that we fill has."""
    river: Mask = (water == depth) | (water == RIVER_DEPTH)
    return river


def has_water(land: Land) -> Work[bool]:
    for rows, progress in strips_of(land.water):
        if land.water[rows].any():
            return True
        yield progress
    return False


def dry_ground(land: Land) -> Work[Floats]:
    """New heights in which the river beds are filled in and the lakes are empty."""
    ground, depth = np.empty(land.height.shape, np.float32), river_depth(land)
    for rows, progress in strips_of(ground):
        water = land.water[rows]
        ground[rows] = land.height[rows] + water * is_river(water, depth) / np.float32(100)
        yield progress
    return ground


def map_water(land: Land, size: Size) -> Work[WaterMap]:
    rivers, lakes = np.empty(land.water.shape, np.bool_), np.empty(land.water.shape, np.float32)
    for rows, progress in strips_of(lakes):
        water = land.water[rows]
        rivers[rows] = is_river(water, river_depth(land))
        level = land.height[rows] + water / np.float32(100)
        lakes[rows] = np.where((water > 0) & ~rivers[rows], level, np.float32(-math.inf))
        yield 0.3 * progress
    lakes = yield from part(pool(lakes, size, np.maximum), 0.3, 0.6)
    no_finer = min(size[0], land.size[0]), min(size[1], land.size[1])
    rivers = yield from part(pool(rivers, no_finer, np.maximum), 0.6, 0.9)
    if no_finer == size:
        return WaterMap(rivers.astype(np.float32), lakes)
    # Blurred, a staircase of cells becomes a smooth line.
    return WaterMap((yield from part(resample(np.minimum(blur(rivers) * 1.5, 1), size), 0.9, 1)), lakes)
