"""Cuts a generator's winding rivers into heights, on the grid that they were chosen on or a finer one."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, floats, indices
from earthworks.core.noise import fractal_noise_2d
from earthworks.core.rect import Rect
from earthworks.core.rng import scramble
from earthworks.core.work import Work
from earthworks.land.hydrology.drainage import Drainage
from earthworks.land.model import CELLS_AT_ONCE
from earthworks.migrations.generators.first_landscapes.rivers import Rivers

# In cells of the rivers' own grid.
_BEND_LENGTH, _POND_RADIUS = 5, 1.2
RADIUS_BY_ROOT_OF_FLOW = 1 / 60
_BANK_RISE = 9
"""A bank's height in metres, one cell of the rivers' grid from the water."""
RIVER_DEPTH = 150
"""The depth of a generated river, in centimetres."""


class _Centreline(NamedTuple):
    """Points along the rivers, less than a cell apart: a row for each stretch between two of their cells."""

    x: Floats
    y: Floats
    level: Floats
    radius: Floats
    points: Indices
    """Where each stretch starts, among the rivers' points."""


def cut_channels(height: Floats, water: Array, rivers: Rivers, seed: int) -> Work[None]:
    """Cut rivers into `height` and `water`, in place, leaving the lakes that are there alone.

    A cell takes the lowest level of all the points that wet it, so the surface can never rise downstream.
    """
    if not len(rivers.cells):
        return
    scale = math.sqrt(height.size / (rivers.grid[0] * rivers.grid[1]))
    rivers = yield from _back_up_from_lakes(rivers, height, water, scale, seed)
    surface = np.full(height.shape, np.inf, np.float32)
    for line in _centrelines(rivers, height.shape, scale, seed):
        cells, level = _centre_cells(line, height.shape[1])
        np.minimum.at(surface.ravel(), cells.ravel(), level.ravel())
        for _ in _widen(surface, height, water, line, scale):
            yield int(line.points[0]) / len(rivers.cells)
    yield from _fill(surface, height, water)


def _centrelines(rivers: Rivers, shape: tuple[int, ...], scale: float, seed: int) -> Iterator[_Centreline]:
    """Yield the rivers' centrelines in batches, bent by noise and scaled to a grid of `shape`."""
    (width, depth), below, count = rivers.grid, rivers.below, len(rivers.cells)
    above = main_upstream(rivers)
    x, y = (
        smooth_course(place.astype(np.float32) + 0.5, above, below)
        for place in np.divmod(rivers.cells, width)[::-1]
    )
    radius = np.sqrt(rivers.flow) * RADIUS_BY_ROOT_OF_FLOW
    ponds = below == indices(0, count)
    radius[ponds] = np.maximum(radius[ponds], _POND_RADIUS)
    # A bend must be wider to show in few cells.
    swing = 1.1 + 1 / scale
    steps = math.ceil(5 * scale)
    t = floats(0, steps + 1) / steps
    at_once = max(1, 8000 // steps)
    for first in range(0, count, at_once):
        points = indices(first, min(first + at_once, count))
        along, down, level = (
            values[points, None] * (1 - t) + values[below[points], None] * t
            for values in (x, y, rivers.level)
        )
        # Bends depend only on the place, so a tributary still meets its river.
        east, south = (
            fractal_noise_2d(
                scramble(seed + side), along / _BEND_LENGTH, down / _BEND_LENGTH, 1 + (scale > 2), 0.35
            )
            for side in range(2)
        )
        columns = _keep_inside(along + east * swing, width) * (shape[1] / width)
        rows = _keep_inside(down + south * swing, depth) * (shape[0] / depth)
        yield _Centreline(columns, rows, level, radius[points] * scale, points)


def _keep_inside(places: Floats, side: int) -> Floats:
    margin = min(1.25, side / 2)
    return places.clip(margin, side - margin)


def main_upstream(rivers: Rivers) -> Indices:
    """Find, for each point, the one upstream that brings it the most water. A spring has itself."""
    above, below = list(range(len(rivers.cells))), rivers.below.tolist()
    for point in np.argsort(rivers.flow, kind="stable").tolist():
        if below[point] != point:
            above[below[point]] = point
    return np.array(above, np.intp)


def smooth_course(places: Floats, above: Indices, below: Indices) -> Floats:
    """Average a coordinate of each point with its neighbours along the river. Mouths stay put."""
    ends = below == indices(0, len(below))
    for _ in range(2):
        places = np.where(ends, places, (places[above] + places[below] + places * 2) / 4)
    return places


def _centre_cells(line: _Centreline, width: int) -> tuple[Indices, Floats]:
    """Rasterise a centreline, and return its cells and their levels.

    A step goes across and then down, so that no two cells touch only at a corner.
    """
    columns, rows = (np.repeat(places.astype(np.intp), 2, axis=1) for places in (line.x, line.y))
    return rows[:, :-1] * width + columns[:, 1:], np.repeat(line.level, 2, axis=1)[:, 1:]


def _back_up_from_lakes(
    rivers: Rivers, height: Floats, water: Array, scale: float, seed: int
) -> Work[Rivers]:
    """Raise a river to the level of any higher lake that a bend strays into, or it would end in a pit."""
    levels = rivers.level.copy()
    for line in _centrelines(rivers, height.shape, scale, seed):
        cells, level = _centre_cells(line, height.shape[1])
        depth = water.ravel()[cells]
        lake = height.ravel()[cells] + depth.astype(np.float32) / 100
        strays = (depth[:, 1:] > 0) & (depth[:, :-1] == 0) & (lake[:, 1:] > level[:, 1:] + 0.001)
        stretch, step = np.nonzero(strays)
        np.maximum.at(levels, rivers.below[line.points[stretch]], lake[stretch, step + 1])
        yield int(line.points[-1]) / len(levels)
    return rivers._replace(level=Drainage(rivers.below, levels.shape).greatest_downstream(levels))


def _widen(surface: Floats, height: Floats, water: Array, line: _Centreline, scale: float) -> Iterator[None]:
    """Stamp discs of water along the line, and pare the banks around them."""
    rows, columns = surface.shape
    reaches = (line.radius * 1.5 + scale * 0.7).astype(np.intp)
    for reach in sorted(set(reaches.tolist()) - {0}):
        chosen, stride = reaches == reach, max(2, reach // 2)
        x, y, level = (values[chosen, :-1:stride].reshape(-1, 1, 1) for values in line[:3])
        radius = np.repeat(line.radius[chosen], len(x) // np.count_nonzero(chosen)).reshape(-1, 1, 1)
        offsets = indices(-reach, reach + 1)
        at_once = max(1, CELLS_AT_ONCE // 2 // (len(offsets) * len(offsets)))
        for first in range(0, len(x), at_once):
            some = slice(first, first + at_once)
            column = (x[some].astype(np.intp) + offsets).clip(1, columns - 2)
            row = (y[some].astype(np.intp) + offsets[:, None]).clip(1, rows - 2)
            across, down = column.astype(np.float32) + 0.5 - x[some], row.astype(np.float32) + 0.5 - y[some]
            ashore = (np.sqrt(across * across + down * down) - radius[some]) / scale
            cells = row * columns + column
            ground = level[some] + np.maximum(ashore, 0) * (1 + ashore * ashore * 8) * _BANK_RISE
            wet = ashore < 0
            np.minimum.at(surface.ravel(), cells[wet], ground[wet])
            bank = ~wet & (water.ravel()[cells] == 0)
            np.minimum.at(height.ravel(), cells[bank], ground[bank])
            yield


def _fill(surface: Floats, height: Floats, water: Array) -> Work[None]:
    """Put river water wherever `surface` is finite, and raise the banks to hold it."""
    rows, columns = surface.shape
    for strip in Rect(0, 0, columns, rows).strips(4 * CELLS_AT_ONCE):
        wet = (surface[strip.slices] < np.inf) & (water[strip.slices] == 0)
        cells = np.flatnonzero(wet) + strip.top * columns
        level = surface.take(cells)
        height.put(cells, level - RIVER_DEPTH / 100)
        water.put(cells, RIVER_DEPTH)
        # Water must not stand above the ground beside it.
        for step in (1, -1, columns, -columns):
            beside = (cells + step).clip(0, surface.size - 1)
            dry = (surface.take(beside) == np.inf) & (water.take(beside) == 0)
            np.maximum.at(height.ravel(), beside[dry], level[dry])
        yield strip.bottom / rows
