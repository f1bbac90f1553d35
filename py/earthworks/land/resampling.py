"""Moving a field of any size to another grid, in slices."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, indices
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work, part
from earthworks.land.grid_ops import cubic_taps, taps_at
from earthworks.land.model import CELLS_AT_ONCE, LARGEST, SMALLEST, Land

RowFilter = Callable[[Array], Array]
"""Turns some whole rows into as many new ones."""

_LONGEST_CELL = 4
"""A cell that is longer than this many times its width is treated as if it were not."""


def size_of(field: Array) -> Size:
    return field.shape[1], field.shape[0]


def strips_of(field: Array) -> list[tuple[slice, float]]:
    """Its rows, a slice of work at a time, each with the progress after it."""
    strips = Rect(0, 0, *size_of(field)).strips(CELLS_AT_ONCE)
    return [(strip.slices[0], strip.bottom / len(field)) for strip in strips]


def extremes(field: Floats) -> Work[tuple[float, float]]:
    lowest, highest = math.inf, -math.inf
    for rows, progress in strips_of(field):
        lowest, highest = min(lowest, float(field[rows].min())), max(highest, float(field[rows].max()))
        yield progress
    return lowest, highest


def confine(field: Floats, lowest: float, highest: float) -> Work[None]:
    for rows, progress in strips_of(field):
        field[rows] = field[rows].clip(lowest, highest)
        yield progress


def cell_shape(land: Land) -> tuple[float, float]:
    """The width and the depth of a cell, scaled so that its area is 1."""
    across, down = land.cell_size
    width = math.sqrt(min(max(across / down, 1 / _LONGEST_CELL), _LONGEST_CELL))
    return width, 1 / width


def square_grid(land: Land, cells: int) -> Size:
    """A grid of about so many cells that are square on the ground."""
    scale, (width, depth) = math.sqrt(cells / land.bounds.area), cell_shape(land)
    columns, rows = round(land.size[0] * width * scale), round(land.size[1] * depth * scale)
    return min(max(columns, SMALLEST), LARGEST), min(max(rows, SMALLEST), LARGEST)


def filtered(field: Array, size: Size, across: RowFilter, down: RowFilter, dtype: type) -> Work[Array]:
    """Each row through `across`, and then each column through `down`, which makes it of `size`."""
    for turn, (row_filter, length) in enumerate(zip((across, down), size, strict=True)):
        turned: Array = np.empty((length, len(field)), dtype)
        for strip in Rect(0, 0, max(length, field.shape[1]), len(field)).strips(CELLS_AT_ONCE):
            turned[:, strip.top : strip.bottom] = row_filter(field[strip.top : strip.bottom]).T
            yield (turn + strip.bottom / len(field)) / 2
        field = turned
    return field


def rescaled(field: Array, size: Size) -> Work[Floats]:
    """Stretched along cubic curves, or shrunk by averaging. It never leaves its range."""
    lowest, highest = yield from part(extremes(field), 0, 0.05)
    across, down = (partial(_rescaled_rows, length=length) for length in size)
    result = yield from part(filtered(field, size, across, down, np.float32), 0.05, 0.95)
    yield from part(confine(result, lowest, highest), 0.95, 1)
    return result


def _rescaled_rows(rows: Array, length: int) -> Array:
    old_length = rows.shape[1]
    if length == old_length:
        return rows
    if length > old_length:
        return _interpolated(rows.astype(np.float32), *cubic_taps(old_length, length))
    # Averages are differences of running totals. Reading those along a curve keeps a ramp free of steps.
    totals = np.cumsum(np.pad(rows, ((0, 0), (2, 1)), "edge"), axis=1, dtype=np.float64)
    step = old_length / length
    edges = np.arange(length + 1, dtype=np.float64) * step + 1
    means: Floats = np.diff(_interpolated(totals, *taps_at(edges, old_length + 3))) / step
    return means


def _interpolated(rows: Floats, taps: Indices, weights: Floats) -> Floats:
    # Counting from one of the taps keeps level ground exactly level.
    base: Floats = rows[:, taps[1]]
    return base + sum((rows[:, taps[tap]] - base) * weights[tap] for tap in (0, 2, 3))


def block_starts(old_count: int, new_count: int) -> Indices:
    """The first old row of each new one."""
    return indices(0, new_count) * old_count // new_count


def pooled(field: Array, size: Size, choose: np.ufunc) -> Work[Array]:
    """The `np.minimum` or `np.maximum` of the block under each cell of a grid."""
    across, down = (
        partial(choose.reduceat, indices=block_starts(old, new), axis=1)
        for old, new in zip(size_of(field), size, strict=True)
    )
    return filtered(field, size, across, down, field.dtype.type)


def blocks_over(old_count: int, new_count: int) -> Indices:
    """For each old row, the block that `pooled` puts it in."""
    return np.searchsorted(block_starts(old_count, new_count), indices(0, old_count), side="right") - 1
