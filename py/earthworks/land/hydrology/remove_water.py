"""Takes the fresh water off a Land, and records where it was."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import pool, resample
from earthworks.land.grids.strips import strips_of
from earthworks.land.hydrology.channels import RIVER_DEPTH
from earthworks.land.model import Land


class WaterMap(NamedTuple):
    """Where a Land's rivers and lakes are, on a grid of any size."""

    rivers: Floats
    """How much river each cell has, from 0 up to 1 in the middle of one."""
    lakes: Floats
    """The level of the lake in each cell, and minus infinity elsewhere."""


def river_depth(land: Land) -> int:
    """Return the depth of a Land's rivers in centimetres: `RIVER_DEPTH`, or less on a low map."""
    return min(max(round(land.climate.span * RIVER_DEPTH / 1000), 1), RIVER_DEPTH)


def is_river(water: Array, depth: int) -> Mask:
    """Mark the cells of rivers. They are known by their depth, which no lake that we fill has."""
    river: Mask = (water == depth) | (water == RIVER_DEPTH)
    return river


def has_water(land: Land) -> Work[bool]:
    for rows, progress in strips_of(land.water):
        if land.water[rows].any():
            return True
        yield progress
    return False


def dry_ground(land: Land) -> Work[Floats]:
    """Return new heights in which the river beds are filled in and the lakes are empty."""
    ground, depth = np.empty(land.height.shape, np.float32), river_depth(land)
    for rows, progress in strips_of(ground):
        water = land.water[rows]
        ground[rows] = land.height[rows] + water * is_river(water, depth) / np.float32(100)
        yield progress
    return ground


def map_water(land: Land, size: Size) -> Work[WaterMap]:
    """Record a Land's rivers and lakes on a grid of `size`."""
    rivers, lakes = np.empty(land.water.shape, np.bool_), np.empty(land.water.shape, np.float32)
    for rows, progress in strips_of(lakes):
        water = land.water[rows]
        rivers[rows] = is_river(water, river_depth(land))
        level = land.height[rows] + water / np.float32(100)
        lakes[rows] = np.where((water > 0) & ~rivers[rows], level, np.float32(-math.inf))
        yield progress
    lakes = yield from pool(lakes, size, np.maximum)
    no_finer = min(size[0], land.size[0]), min(size[1], land.size[1])
    rivers = yield from pool(rivers, no_finer, np.maximum)
    if no_finer == size:
        return WaterMap(rivers.astype(np.float32), lakes)
    # Blurred, a staircase of cells becomes a smooth line.
    return WaterMap((yield from resample(np.minimum(blur(rivers) * 1.5, 1), size)), lakes)
