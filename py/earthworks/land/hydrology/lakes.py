"""Decides which hollows hold lakes, and fills them."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, indices
from earthworks.core.work import Work
from earthworks.land.grids.resampling import block_of_each
from earthworks.land.grids.strips import strips_of
from earthworks.land.hydrology.drainage import Drainage
from earthworks.land.hydrology.remove_water import is_river

_SHALLOWEST, _SMALLEST = 0.008, 1 / 3000
"""A new lake's depth and area, in shares of the map's relief and area."""
_DEEPEST = np.iinfo(np.uint16).max


class Lakes(NamedTuple):
    """The lakes planned on a coarse grid."""

    level: Floats
    """The water's level in each cell, and minus infinity where there is no lake."""
    cells: list[Indices]
    """The flat indices of each lake, the largest first."""


def find_lakes(ground: Floats, brim: Floats, drainage: Drainage, old: Floats, fed: Mask) -> Lakes:
    """Choose the hollows that hold lakes, and their levels.

    A hollow that had a lake fills to its `old` level at most, and a large `fed` one to the `brim`.
    """
    sunken = (brim > ground).ravel()
    cells = np.flatnonzero(sunken)
    everywhere = indices(0, ground.size)
    # A hollow is named after the cell that it spills over.
    spills = Drainage(np.where(sunken, drainage.receivers, everywhere), sunken.shape).at_sink(everywhere)
    _, hollow, areas = np.unique(spills[cells], return_inverse=True, return_counts=True)

    def greatest(field: Array) -> Floats:
        values = np.full(len(areas), -math.inf, np.float32)
        np.maximum.at(values, hollow, field.ravel()[cells].astype(np.float32))
        return values

    large = areas >= max(4, ground.size * _SMALLEST)
    deep = greatest(brim - ground) > np.ptp(ground) * _SHALLOWEST
    brims, levels = greatest(brim), greatest(old)
    new = large & deep & (greatest(fed) > 0) & np.isinf(levels)
    levels = np.where(new, brims, np.minimum(levels, brims))
    wet = levels[hollow] > ground.ravel()[cells]
    cells, hollow = cells[wet], hollow[wet]
    level = np.full(ground.shape, -math.inf, np.float32)
    level.put(cells, levels[hollow])
    order = np.argsort(hollow, kind="stable")
    lakes = np.split(cells[order], np.flatnonzero(np.diff(hollow[order])) + 1) if len(cells) else []
    return Lakes(level, sorted(lakes, key=len, reverse=True))


def border_lakes(old: Floats, edge: Mask) -> Floats:
    """Keep the `old` levels of the lakes that reach the edge.

    No hollow holds them: their dam is off the map.
    """
    centimetres = np.rint(old * 100)
    return np.where(np.isin(centimetres, centimetres[edge]), old, np.float32(-math.inf))


def fill_lakes(height: Floats, water: Array, level: Floats, river_depth: int) -> Work[None]:
    """Flood `height` and `water` up to `level`, in place. `level` is on a coarser grid of blocks."""
    block_rows, block_columns = map(block_of_each, height.shape, level.shape)
    for rows, progress in strips_of(height):
        surface = level[block_rows[rows]][:, block_columns]
        wet = surface - height[rows] > 0.005
        depth = np.rint((surface[wet] - height[rows][wet]) * 100).clip(1, _DEEPEST).astype(np.uint16)
        while (mistakable := is_river(depth, river_depth)).any():
            depth += mistakable
        # The bed gives way by under a centimetre, so that the surface is level.
        height[rows][wet] = surface[wet] - depth / np.float32(100)
        water[rows][wet] = depth
        yield progress
