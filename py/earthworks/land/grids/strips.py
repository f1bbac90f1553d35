"""Passes over a large grid that take a strip of rows at a time, so that the page stays responsive."""

import math
from collections.abc import Callable
from itertools import pairwise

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


def slices_of(start: int, stop: int, length: int = CELLS_AT_ONCE) -> list[tuple[slice, float]]:
    """Split a range into slices of work, each paired with the progress after it."""
    ends = ((at, min(at + length, stop)) for at in range(start, stop, length))
    return [(slice(first, last), last / stop) for first, last in ends]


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


def overlapping_chunks(grid: Array, side: int, halo: int) -> list[tuple[Rect, Rect, float]]:
    """Split a grid into even chunks of at most `side`, each with its area in a `halo` and the progress."""
    bounds = Rect(0, 0, *size_of(grid))
    across, down = (_even_cuts(length, math.ceil(length / side)) for length in size_of(grid))
    chunks = [
        Rect(left, top, right, bottom) for top, bottom in pairwise(down) for left, right in pairwise(across)
    ]
    return [(chunk, chunk.grown(halo) & bounds, done / len(chunks)) for done, chunk in enumerate(chunks, 1)]


def _even_cuts(length: int, parts: int) -> list[int]:
    return [length * part // parts for part in range(parts + 1)]
