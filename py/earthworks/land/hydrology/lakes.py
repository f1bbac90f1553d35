"""Decides which hollows hold lakes, and fills them. A hollow is all the basins that lie under one surface."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, indices
from earthworks.core.work import Work
from earthworks.land.hydrology.basins import Basins
from earthworks.land.hydrology.routing import accumulate, follow_to_ends, spans

_DEEPEST = 65535
"""The greatest depth that a Land can store, in centimetres."""
# A hollow is only rough ground if it has many pits of few cells each, and nearly all of it is shore.
_MANY_PITS, _CELLS_A_PIT, _OPEN_SHARE = 4, 12, 0.3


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
    """The cell from which each lake spills."""
    closed: Mask
    """The basins of the lakes that stop short of their pass, because no greater depth can be stored."""


class _Measures(NamedTuple):
    """The size of each hollow, under the number of its last basin. Areas are in cells."""

    depth: Floats
    area: Array
    open_water: Array
    """The part of the area that is not on the shore."""
    known: Array


def find_lakes(height: Floats, basins: Basins, runoff: Array, rules: LakeRules) -> Work[Lakes]:
    """Choose the hollows that hold lakes, and their levels. `runoff` is the water that each cell gives."""
    count = len(basins.below)
    level = yield from _spill_levels(basins)
    # A hollow is named after its last basin, whose pass is the one that holds the water back.
    hollow = np.where(level > level[basins.below], indices(0, count), basins.below)
    yield from follow_to_ends(hollow)
    flow, catchment, pits = (np.zeros(count, np.int32) for _ in range(3))
    for span, progress in spans(height.size):
        cells = np.flatnonzero(basins.of_cell[span]) + span.start
        np.add.at(flow, basins.of_cell[cells], runoff[cells])
        yield progress
    for span, progress in spans(count):
        np.add.at(catchment, hollow[span], flow[span])
        np.add.at(pits, hollow[span], np.int32(1))
        yield progress
    yield from accumulate(basins.below, flow)
    depth, area, open_water, known = yield from _measure(height, basins, level, hollow, rules.known)
    large = area >= rules.area
    rough = (pits >= _MANY_PITS) & (area < pits * _CELLS_A_PIT) & (open_water < area * _OPEN_SHARE)
    fed = (flow >= rules.river) | large & (catchment >= rules.catchment)
    wet = (depth >= rules.depth) & ~rough & fed | (known * 4 > area) & (area >= rules.area / 2)
    yield 1
    excess = np.maximum(depth - np.float32(_DEEPEST / 100), 0) * wet
    level = np.where(wet[hollow], level - excess[hollow], np.float32(-np.inf))
    return Lakes(level, basins.exit[wet & large & (excess == 0)], excess[hollow] > 0)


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
    found = _Measures(np.zeros(len(level), np.float32), *(np.zeros(len(level), np.int32) for _ in range(3)))
    for span, progress in spans(height.size):
        cells, under, neighbours = _submerged(height, basins, level, span)
        hollows = hollow[basins.of_cell[cells]]
        np.maximum.at(found.depth, hollows, under)
        np.add.at(found.area, hollows, np.int32(1))
        np.add.at(found.open_water, hollows[neighbours == 4], np.int32(1))
        if known is not None:
            np.add.at(found.known, hollows[known.ravel()[cells]], np.int32(1))
        yield progress
    return found


def _submerged(height: Floats, basins: Basins, level: Floats, span: slice) -> tuple[Indices, Floats, Array]:
    """List the cells below their basin's level, with their depths and how many of 4 neighbours are too."""
    heights, columns = height.ravel(), height.shape[1]
    surface = level[basins.of_cell[span]]
    cells = np.flatnonzero(surface > heights[span])
    surface, cells = surface[cells], cells + span.start
    neighbours = np.zeros(len(cells), np.uint8)
    for step in (1, -1, columns, -columns):
        neighbours += heights[cells + step] < surface
    return cells, surface - heights[cells], neighbours


def fill_lakes(height: Floats, basins: Basins, lakes: Lakes) -> Work[Array]:
    """Return the depths of the lakes in centimetres, for cells that are numbered row by row."""
    water = np.zeros(height.size, np.uint16)
    for span, progress in spans(height.size):
        cells, under, neighbours = _submerged(height, basins, lakes.level, span)
        water[cells] = centimetres(under) * (neighbours > 0)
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
