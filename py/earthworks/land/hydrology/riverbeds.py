"""Lays rivers on ground that someone has shaped.

Unlike a generator's channels, a river here takes its level from the ground under it and cuts only what rises
in its way. Where it finds an old bed it keeps to it, so laying it again digs no deeper.
"""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, floats, indices
from earthworks.core.work import Work
from earthworks.land.grids.resampling import block_starts
from earthworks.land.hydrology.channels import RADIUS_BY_ROOT_OF_FLOW, main_upstream, smooth_course
from earthworks.land.hydrology.drainage import Drainage
from earthworks.land.hydrology.remove_water import is_river
from earthworks.land.hydrology.rivers import Rivers
from earthworks.land.model import CELLS_AT_ONCE

_FRONT_AT_ONCE = 1 << 14


class BedSettings(NamedTuple):
    """How deep river beds are cut, and where the old ones are."""

    depth: int
    """The water's depth in centimetres."""
    lowest: float
    """No bed is cut below this."""
    sea_level: float
    old_water: Array | None
    """The water that lay on this very ground, or None if the ground has changed since."""

    def is_old(self, cells: Indices) -> Mask:
        """Mark which of these cells were river before."""
        if self.old_water is None:
            return np.zeros(cells.shape, np.bool_)
        return is_river(self.old_water.ravel()[cells], self.depth)


class _Centreline(NamedTuple):
    """The cells along the middle of the rivers."""

    cells: Indices
    level: Floats
    radius: Floats
    fall: Floats
    """How far the river drops in about its own width."""


def lay_rivers(height: Floats, water: Array, rivers: Rivers, bed: BedSettings) -> Work[None]:
    """Cut rivers into `height` and `water`, in place, leaving the lakes that are there alone."""
    if not len(rivers.cells):
        return
    scale = math.sqrt(height.size / (rivers.grid[0] * rivers.grid[1]))
    points = yield from _crossing_points(height, rivers, bed)
    y, x = np.divmod(points, height.shape[1])
    if scale > 1:
        above = main_upstream(rivers)
        fixed = (above == indices(0, len(above))) | (water[y, x] > 0) | bed.is_old(points)
        x, y = (
            np.where(
                fixed,
                each,
                np.rint(smooth_course(each.astype(np.float32), above, rivers.below)).astype(np.intp),
            )
            for each in (x, y)
        )
    cells = _join_points(height, x, y, rivers.below, bed)
    yield 1
    level = np.maximum(_water_levels(height, water, cells, rivers.below), bed.lowest + bed.depth / 100)
    yield 1
    radius = (np.sqrt(rivers.flow) * RADIUS_BY_ROOT_OF_FLOW + 0.2) * scale
    fall = level[:, 0] - level[rivers.below, -1]
    # Where courses share a cell, the lowest counts.
    order = np.argsort(level, axis=None, kind="stable")
    yield 1
    distinct, first = np.unique(cells.ravel()[order], return_index=True)
    stretch = order[first] // cells.shape[1]
    centre = _Centreline(distinct, level.ravel()[order[first]], radius[stretch], fall[stretch])
    yield from _widen(height, water, centre, bed)


def _crossing_points(height: Floats, rivers: Rivers, bed: BedSettings) -> Work[Indices]:
    """Pick the cell that a river passes in each block: the middle of an old bed, or else the lowest."""
    block_rows, block_columns = np.divmod(rivers.cells, rivers.grid[0])
    rows = _spans(block_rows, rivers.grid[1], height.shape[0])[:, :, None]
    columns = _spans(block_columns, rivers.grid[0], height.shape[1])[:, None]
    points = np.empty(len(rows), np.intp)
    at_once = max(1, CELLS_AT_ONCE // 2 // (rows.shape[1] * columns.shape[2]))
    for first in range(0, len(rows), at_once):
        some = slice(first, first + at_once)
        cells = (rows[some] * height.shape[1] + columns[some]).reshape(len(rows[some]), -1)
        old = bed.is_old(cells)
        count = old.sum(axis=1, keepdims=True, dtype=np.float64)
        off_centre = sum(
            (places - (places * old).sum(axis=1, keepdims=True) / np.maximum(count, 1)) ** 2
            for places in np.divmod(cells, height.shape[1])
        )
        cost = np.where(count > 0, np.where(old, off_centre, math.inf), height.ravel()[cells])
        points[some] = cells[indices(0, len(cells)), cost.argmin(axis=1)]
        yield first / len(rows)
    return points


def _spans(blocks: Indices, count: int, side: int) -> Indices:
    """List the rows of each block.

    One at the map's edge has only the edge, so that a river goes all the way.
    """
    starts = np.append(block_starts(side, count), np.intp(side))
    spans: Indices = np.minimum(
        starts[blocks, None] + indices(0, -(-side // count)), starts[blocks + 1, None] - 1
    )
    spans[blocks == 0], spans[blocks == count - 1] = 0, side - 1
    return spans


def _join_points(height: Floats, x: Indices, y: Indices, below: Indices, bed: BedSettings) -> Indices:
    """List the cells from each point to the next, side to side. A diagonal step takes its easier corner."""
    steps = int(max(np.abs(x[below] - x).max(), np.abs(y[below] - y).max(), 1))
    along = floats(0, steps + 1) / steps
    columns, rows = (
        places[:, None] + np.rint((places[below] - places)[:, None] * along).astype(np.intp)
        for places in (x, y)
    )
    rows *= height.shape[1]
    cells = np.repeat(rows + columns, 2, axis=1)[:, :-1]
    across, down = rows[:, :-1] + columns[:, 1:], rows[:, 1:] + columns[:, :-1]
    old, lower = bed.is_old(across), height.ravel()[across] <= height.ravel()[down]
    cells[:, 1::2] = np.where(np.where(old == bed.is_old(down), lower, old), across, down)
    return cells


def _water_levels(height: Floats, water: Array, cells: Indices, below: Indices) -> Floats:
    """Give each river cell the lowest ground upstream of it, but no less than any lake downstream."""
    courses, depth = Drainage(below, below.shape), water.ravel()[cells]
    surface = height.ravel()[cells] + depth / np.float32(100)
    falling = np.minimum.accumulate(surface, axis=1)
    arriving = np.full(len(below), math.inf, np.float32)
    np.minimum.at(arriving, below, falling[:, -1])
    falling = np.minimum(falling, courses.least_upstream(arriving)[:, None])
    lakes = np.where(depth > 0, surface, np.float32(-math.inf))
    backed_up = np.maximum.accumulate(lakes[:, ::-1], axis=1)[:, ::-1]
    backed_up = np.maximum(backed_up, courses.greatest_downstream(backed_up[:, 0])[below, None])
    levels: Floats = np.maximum(falling, backed_up)
    return levels


def _widen(height: Floats, water: Array, centre: _Centreline, bed: BedSettings) -> Work[None]:
    """Widen the rivers ring by ring. No cell is lower than the one that wetted it, so all of them drain."""
    ground, depth, (rows, columns) = height.ravel(), water.ravel(), height.shape
    centre_y, centre_x = np.divmod(centre.cells, columns)
    in_old_bed, sunk = bed.is_old(centre.cells), np.float32(bed.depth / 100)
    sources = np.flatnonzero(depth[centre.cells] == 0)
    front = centre.cells[sources]
    ground[front], depth[front] = centre.level[sources] - sunk, bed.depth
    ring = 0
    while len(front):
        ring += 1
        fronts, their_sources = [], []
        for first in range(0, len(front), _FRONT_AT_ONCE):
            source, wetting = sources[first : first + _FRONT_AT_ONCE], front[first : first + _FRONT_AT_ONCE]
            (front_y, front_x), level = np.divmod(wetting, columns), ground[wetting] + sunk
            for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                y, x = (front_y + down).clip(0, rows - 1), (front_x + across).clip(0, columns - 1)
                cells = y * columns + x
                own, dry = ground[cells], depth[cells] == 0
                away = (y - centre_y[source]) ** 2 + (x - centre_x[source]) ** 2
                # From an old bed the water only spreads back over that bed, and cuts nothing.
                regained = bed.is_old(cells) & (own <= centre.level[source] + centre.fall[source] + sunk)
                wet = dry & (away <= centre.radius[source] ** 2)
                wet &= ~in_old_bed[source] | regained | (own <= level + sunk)
                surface = np.where(in_old_bed[source] & regained, np.maximum(own, level), level)
                # Water must not stand above the ground beside it.
                bank = dry & ~wet & (own >= bed.sea_level)
                ground[cells[bank]] = np.maximum(own, level)[bank]
                ground[cells[wet]], depth[cells[wet]] = surface[wet] - sunk, bed.depth
                fronts.append(cells[wet])
                their_sources.append(source[wet])
            yield ring / (ring + 4)
        front, sources = np.concatenate(fronts), np.concatenate(their_sources)
