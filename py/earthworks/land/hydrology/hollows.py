"""Decides which hollows hold lakes, and fills them."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, indices
from earthworks.core.work import Work
from earthworks.land.hydrology.basins import Basins
from earthworks.land.hydrology.routing import accumulate, follow_to_ends, spans

DEEPEST = 65535
"""The greatest depth that a Land can store, in centimetres."""


class LakeRules(NamedTuple):
    """What a hollow needs to hold a lake. Areas are in cells."""

    depth: float
    area: float
    catchment: float
    """The land that must drain straight into it, unless a river does."""
    river: float
    """The flow of a river. A hollow that has one needs no area."""


class Lakes(NamedTuple):
    level: Floats
    """The level of the lake in each basin, and minus infinity where there is none."""
    outflows: Indices
    """The cell from which each lake spills."""


def find_lakes(height: Floats, basins: Basins, rules: LakeRules) -> Work[Lakes]:
    """Choose the hollows that hold lakes. A hollow is all the basins that lie under one surface."""
    count, heights = len(basins.below), height.ravel()
    level = yield from _spill_levels(basins)
    # A hollow is named after its last basin, whose pass is the one that holds the water back.
    hollow = np.where(level > level[basins.below], indices(0, count), basins.below)
    yield from follow_to_ends(hollow)
    flow, catchment, area = (np.zeros(count, np.int32) for _ in range(3))
    depth = np.zeros(count, np.float32)
    for span, progress in spans(height.size):
        cells = np.flatnonzero(basins.of_cell[span]) + span.start
        basin = basins.of_cell[cells]
        np.add.at(flow, basin, np.int32(1))
        under = level[basin] - heights[cells]
        sunken = np.flatnonzero(under > 0)
        np.add.at(area, hollows := hollow[basin[sunken]], np.int32(1))
        np.maximum.at(depth, hollows, under[sunken])
        yield progress
    for span, progress in spans(count):
        np.add.at(catchment, hollow[span], flow[span])
        yield progress
    yield from accumulate(basins.below, flow)
    large = area >= rules.area
    wet = (depth >= rules.depth) & ((flow >= rules.river) | large & (catchment >= rules.catchment))
    yield 1
    return Lakes(np.where(wet[hollow], level, np.float32(-np.inf)), basins.exit[wet & large])


def _spill_levels(basins: Basins) -> Work[Floats]:
    """Find the highest pass between each basin and the sea, by pointer jumping."""
    level, below = basins.sill.copy(), basins.below.copy()
    while below.any():
        for span, progress in spans(len(below)):
            np.maximum(level[span], level[below[span]], out=level[span])
            below[span] = below[below[span]]
            yield progress
    return level


def fill_lakes(height: Floats, basins: Basins, lakes: Lakes) -> Work[Array]:
    """Return the depths of the lakes in centimetres, for cells that are numbered row by row."""
    water = np.zeros(height.size, np.uint16)
    for span, progress in spans(height.size):
        under = lakes.level[basins.of_cell[span]] - height.ravel()[span]
        cells = np.flatnonzero(under > 0)
        water[span][cells] = centimetres(under[cells])
        yield progress
    return water


def centimetres(metres: Floats) -> Array:
    """Turn depths into what a Land stores for cells that are wet."""
    depths: Array = np.rint(metres * np.float32(100)).clip(1, DEEPEST).astype(np.uint16)
    return depths
