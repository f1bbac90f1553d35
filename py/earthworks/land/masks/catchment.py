"""The land that drains through each cell, by multiple flow directions (Freeman, 1991).

A cell shares its water among all its lower neighbours, so courses do not follow the grid as D8's do. Cells
are numbered row by row, on a grid with a rim of outlets around it.
"""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask
from earthworks.core.work import Work
from earthworks.land.grids.filters import D8, border
from earthworks.land.grids.strips import slices_of
from earthworks.land.masks.filling import fill_hollows, shifted
from earthworks.land.masks.slope import Spacing

_FRONT = 1 << 13
"""The most cells of a wavefront that are taken at once."""
_TILT = 1e-13
"""The fall over one cell of a flat, as a share of the greatest height: far less than float32 can hold."""
_SHALLOW_COST = 6
"""How much further it counts as to cross a filled hollow where it is shallow, so courses follow its bed."""


class Catchment(NamedTuple):
    """What lies upstream of each cell, itself included."""

    cells: Floats
    """The area, in cells."""
    slopes: Floats
    """The sum of those cells' slopes."""


class _Neighbours(NamedTuple):
    """A column each of the steps to a cell's eight neighbours, and of their lengths in cells."""

    steps: Indices
    lengths: Floats


def catchment(height: Floats, slope: Floats, spacing: Spacing, sea_level: float) -> Work[Catchment]:
    """Route water over filled hollows to the sea or the edge, and total what passes through each cell."""
    # The rim goes on as the land does, so that water neither runs along it nor is drawn to it.
    height = np.pad(height, 1, "reflect", reflect_type="odd")
    yield 0
    shape, outlets = height.shape, (height < sea_level) | border(height.shape)
    yield 0
    aspect = math.sqrt(spacing[0] / spacing[1])
    around = _Neighbours(
        np.array([[down * shape[1] + across] for down, across in D8], np.intp),
        np.array([[math.hypot(down / aspect, across * aspect)] for down, across in D8], np.float32),
    )
    level = yield from fill_hollows(height, outlets)
    surface = yield from _tilt_flats(level.ravel(), height.ravel(), outlets.ravel(), around)
    del level, height
    totals = Catchment(np.ones(shape, np.float32), np.pad(slope, 1))
    yield from _accumulate(surface, outlets.ravel(), around, [total.ravel() for total in totals])
    return Catchment(*(total[1:-1, 1:-1] for total in totals))


def _inner(count: int, around: _Neighbours) -> list[tuple[slice, float]]:
    """Split the cells that have eight neighbours into slices of work."""
    reach = int(around.steps.max())
    return slices_of(reach, count - reach)


def _tilt_flats(level: Floats, height: Floats, outlets: Mask, around: _Neighbours) -> Work[Array]:
    """Return the levels as float64, with each flat rising a very little with the distance from its exits."""
    distance, flats, depths, highest = np.zeros(len(level), np.float32), [], 0.0, 1.0
    steps = around.steps.ravel().tolist()
    for span, progress in _inner(len(level), around):
        flat = ~outlets[span]
        for step in steps:
            flat &= level[shifted(span, step)] >= level[span]
        distance[span][flat] = np.inf
        flats.append(np.flatnonzero(flat) + span.start)
        depths += float((level[span] - height[span]).sum())
        highest = max(highest, float(np.abs(level[span]).max()))
        yield progress
    count = sum(map(len, flats))
    usual_depth, front, done = depths / max(count, 1) + 1e-6, [], 0
    for cells in flats:
        for span, _ in slices_of(0, len(cells), 2 * _FRONT):
            beside = cells[span] + around.steps
            front.append(np.unique(beside[(distance[beside] == 0) & (level[beside] == level[cells[span]])]))
            yield 0
    del flats
    while front:
        cells = _take_some(front)
        beside = cells + around.steps
        # An exit may lie on the rim, and its neighbours beyond the grid.
        beside = np.minimum(np.maximum(beside, 0), len(level) - 1)
        depth = (level[cells] - height[cells]) / usual_depth
        further = distance[cells] + around.lengths * (1 + _SHALLOW_COST / (1 + depth * depth))
        nearer = (further < distance[beside]) & (level[beside] == level[cells])
        if len(reached := beside[nearer]):
            np.minimum.at(distance, reached, further[nearer])
            front.append(np.unique(reached))
        done += len(cells)
        yield done / (done + count)
    surface = np.empty(len(level), np.float64)
    for span, progress in slices_of(0, len(level)):
        surface[span] = level[span] + distance[span].astype(np.float64) * (highest * _TILT)
        yield progress
    return surface


def _take_some(front: list[Indices]) -> Indices:
    """Remove the oldest cells from a queue of arrays, up to about `_FRONT` of them."""
    taken = [front.pop(0)]
    while front and sum(map(len, taken)) + len(front[0]) <= _FRONT:
        taken.append(front.pop(0))
    if len(cells := np.concatenate(taken)) > _FRONT:
        front.insert(0, cells[_FRONT:])
    return cells[:_FRONT]


def _accumulate(surface: Array, outlets: Mask, around: _Neighbours, totals: list[Floats]) -> Work[None]:
    """Pass each total downhill, in place. A cell's turn comes after all that drain to it (Kahn's order)."""
    waiting, front, done = np.zeros(len(surface), np.int8), [], 0
    steps = around.steps.ravel().tolist()
    for span, progress in _inner(len(surface), around):
        for step in steps:
            waiting[span] += (surface[shifted(span, step)] > surface[span]) & ~outlets[shifted(span, step)]
        front.append(np.flatnonzero((waiting[span] == 0) & ~outlets[span]) + span.start)
        yield progress
    while front:
        cells = _take_some(front)
        beside = cells + around.steps
        drop = surface[cells] - surface[beside]
        lower = np.flatnonzero(drop > 0)
        givers, takers = lower % max(len(cells), 1), beside.ravel()[lower]
        fall = (drop / around.lengths).ravel()[lower]
        pull = fall * np.sqrt(fall)
        shares = (pull / np.bincount(givers, pull)[givers]).astype(np.float32)
        givers = cells[givers]
        for total in totals:
            np.add.at(total, takers, total[givers] * shares)
        np.subtract.at(waiting, takers, np.int8(1))
        if len(ready := takers[(waiting[takers] == 0) & ~outlets[takers]]):
            front.append(np.unique(ready))
        done += len(cells)
        yield done / len(surface)
