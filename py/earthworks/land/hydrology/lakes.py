"""Decides which hollows hold lakes, and fills them. A hollow is all the basins that lie under one surface."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, indices
from earthworks.core.work import Work
from earthworks.land.hydrology.basins import Basins
from earthworks.land.hydrology.routing import accumulate, follow_to_ends, spans

_DEEPEST = 65535
"""The greatest depth that a Land can store, in centimetres."""
_BARELY_JOINED = 0.45
"""A hollow is only rough ground if the passes between its pits are less than this share of their depth."""
_FEW_PITS, _MANY_PITS = 3, 8
"""How many such pits keep a hollow dry, and how many do though a river runs through it."""


class LakeRules(NamedTuple):
    """What a hollow needs to hold a lake. Areas are in cells."""

    depth: float
    area: float
    catchment: float
    """The land that must drain straight into it, unless a river does."""
    river: float
    """The flow of a river. A hollow that has one needs no area."""
    known: Mask | None = None
    """Where there were lakes before. A hollow that is partly among them needs no catchment."""


class Lakes(NamedTuple):
    """The lakes that were chosen."""

    level: Floats
    """The level of the lake in each basin, and minus infinity where there is none."""
    outflows: Indices
    """For each lake, a cell of its bed from which a course leads out."""
    closed: Mask
    """The basins of the lakes that stop short of their pass, because no greater depth can be stored."""


class _Measures(NamedTuple):
    """The size of each hollow, under the number of its last basin. Areas are in cells."""

    depth: Floats
    area: Array
    known: Array


def find_lakes(height: Floats, basins: Basins, runoff: Array, rules: LakeRules) -> Work[Lakes]:
    """Choose the hollows that hold lakes, and their levels. `runoff` is the water that each cell gives."""
    count = len(basins.below)
    level = yield from _spill_levels(basins)
    # A hollow is named after its last basin, whose pass is the one that holds the water back.
    hollow = np.where(level > level[basins.below], indices(0, count), basins.below)
    yield from follow_to_ends(hollow)
    flow, catchment = np.zeros(count, np.int32), np.zeros(count, np.int32)
    for span, progress in spans(height.size):
        cells = np.flatnonzero(basins.of_cell[span]) + span.start
        np.add.at(flow, basins.of_cell[cells], runoff[cells])
        yield progress
    for span, progress in spans(count):
        np.add.at(catchment, hollow[span], flow[span])
        yield progress
    yield from accumulate(basins.below, flow)
    depth, area, known = yield from _measure(height, basins, level, hollow, rules.known)
    large = area >= rules.area
    rough = yield from _count_separate_pits(height, basins, level, hollow)
    on_river = (flow >= rules.river) & (rough < _MANY_PITS)
    fed = on_river | large & (catchment >= rules.catchment) & (rough < _FEW_PITS)
    wet = (depth >= rules.depth) & fed | (known * 4 > area) & (area >= rules.area / 2)
    yield 1
    excess = np.maximum(depth - np.float32(_DEEPEST / 100), 0) * wet
    level = np.where(wet[hollow], level - excess[hollow], np.float32(-np.inf))
    return Lakes(level, basins.pit[wet & large & (excess == 0)], excess[hollow] > 0)


def _spill_levels(basins: Basins) -> Work[Floats]:
    """Find the highest pass between each basin and the sea, by pointer jumping."""
    level, below = basins.sill.copy(), basins.below.copy()
    while below.any():
        for span, progress in spans(len(below)):
            np.maximum(level[span], level[below[span]], out=level[span])
            below[span] = below[below[span]]
            yield progress
    return level


def _measure(
    height: Floats, basins: Basins, level: Floats, hollow: Indices, known: Mask | None
) -> Work[_Measures]:
    found = _Measures(np.zeros(len(level), np.float32), *(np.zeros(len(level), np.int32) for _ in range(2)))
    for span, progress in spans(height.size):
        cells, under = _submerged(height, basins, level, span)
        hollows = hollow[basins.of_cell[cells]]
        np.maximum.at(found.depth, hollows, under)
        np.add.at(found.area, hollows, np.int32(1))
        if known is not None:
            np.add.at(found.known, hollows[known.ravel()[cells]], np.int32(1))
        yield progress
    return found


def _count_separate_pits(height: Floats, basins: Basins, level: Floats, hollow: Indices) -> Work[Array]:
    """Count the pits of each hollow whose water would barely join them, as between dunes. Others get 0."""
    pits, over_pits, over_passes = (np.zeros(len(level), np.int64) for _ in range(3))
    for span, progress in spans(len(level)):
        inner = np.flatnonzero(hollow[span] != indices(span.start, span.stop)) + span.start
        np.add.at(pits, hollow[inner], np.int64(1))
        for total, bed in ((over_pits, height.ravel()[basins.pit[inner]]), (over_passes, basins.sill[inner])):
            np.add.at(total, hollow[inner], centimetres(level[inner] - bed).astype(np.int64))
        yield progress
    return np.where(over_passes < over_pits * _BARELY_JOINED, pits + 1, 0)


def _submerged(height: Floats, basins: Basins, level: Floats, span: slice) -> tuple[Indices, Floats]:
    """List the cells that are below their basin's level, with their depths."""
    under = level[basins.of_cell[span]] - height.ravel()[span]
    cells = np.flatnonzero(under > 0)
    return cells + span.start, under[cells]


def fill_lakes(height: Floats, basins: Basins, lakes: Lakes) -> Work[Array]:
    """Return the depths of the lakes in centimetres, for cells that are numbered row by row."""
    heights, columns, water = height.ravel(), height.shape[1], np.zeros(height.size, np.uint16)
    for span, progress in spans(height.size):
        cells, under = _submerged(height, basins, lakes.level, span)
        # A cell that touches its lake only at a corner stays dry.
        beside = np.minimum.reduce([heights[cells + step] for step in (1, -1, columns, -columns)])
        water[cells] = centimetres(under) * (beside < lakes.level[basins.of_cell[cells]])
        yield progress
    return water


def end_in_closed_lakes(receivers: Indices, water: Array, basins: Basins, lakes: Lakes) -> Work[None]:
    """Make sinks of the cells of the lakes that have no outflow, in place."""
    for span, progress in spans(len(water) * bool(lakes.closed.any())):
        cells = np.flatnonzero(lakes.closed[basins.of_cell[span]] & (water[span] > 0)) + span.start
        receivers[cells] = cells
        yield progress


def centimetres(metres: Floats) -> Array:
    """Turn depths into what a Land stores for cells that are wet."""
    depths: Array = np.rint(metres * np.float32(100)).clip(1, _DEEPEST).astype(np.uint16)
    return depths
