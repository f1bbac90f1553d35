"""Passes over a large grid that take a strip of rows at a time, so that the page stays responsive."""

import math
from collections.abc import Callable

import numpy as np

from earthworks.core.arrays import Array, Floats
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.land.model import CELLS_AT_ONCE

RowFilter = Callable[[Array], Array]
"""Turns some whole rows into as many new ones."""


def size_of(grid: Array) -> Size:
    """Return a grid's width and height, which is its shape reversed."""
    return grid.shape[1], grid.shape[0]


def strips_of(grid: Array) -> list[tuple[slice, float]]:
    """Split a grid's rows into slices of work, each paired with the progress after it."""
    strips = Rect(0, 0, *size_of(grid)).strips(CELLS_AT_ONCE)
    return [(strip.slices[0], strip.bottom / len(grid)) for strip in strips]


def value_range(grid: Floats) -> Work[tuple[float, float]]:
    """Find a grid's lowest and highest value."""
    lowest, highest = math.inf, -math.inf
    for rows, progress in strips_of(grid):
        lowest, highest = min(lowest, float(grid[rows].min())), max(highest, float(grid[rows].max()))
        yield progress
    return lowest, highest


def clip_in_place(grid: Floats, lowest: float, highest: float) -> Work[None]:
    for rows, progress in strips_of(grid):
        grid[rows] = grid[rows].clip(lowest, highest)
        yield progress


def filter_separably(grid: Array, size: Size, across: RowFilter, down: RowFilter, dtype: type) -> Work[Array]:
    """Pass each row through `across` and then each column through `down`, giving a grid of `size`."""
    for turn, (row_filter, length) in enumerate(zip((across, down), size, strict=True)):
        turned: Array = np.empty((length, len(grid)), dtype)
        for strip in Rect(0, 0, max(length, grid.shape[1]), len(grid)).strips(CELLS_AT_ONCE):
            turned[:, strip.top : strip.bottom] = row_filter(grid[strip.top : strip.bottom]).T
            yield (turn + strip.bottom / len(grid)) / 2
        grid = turned
    return grid
