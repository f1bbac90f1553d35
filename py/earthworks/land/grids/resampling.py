"""Changes the size of a grid.

`resample` suits any numbers and any size. `enlarge` and `enlarge_bytes` are quicker where a grid only grows.
They round differently, so one cannot replace another without changing what seeds and files give.
"""

from functools import lru_cache, partial

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Indices, floats, indices, nearest_indices
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.land.grids.strips import clip_in_place, filter_separably, size_of, value_range
from earthworks.land.model import CELLS_AT_ONCE


def resample(grid: Array, size: Size) -> Work[Floats]:
    """Resize a grid, by Catmull-Rom interpolation where it grows and by area averaging where it shrinks.

    The result never leaves the grid's range of values.
    """
    lowest, highest = yield from value_range(grid)
    across, down = (partial(_resample_rows, length=length) for length in size)
    result = yield from filter_separably(grid, size, across, down, np.float32)
    yield from clip_in_place(result, lowest, highest)
    return result


def _resample_rows(rows: Array, length: int) -> Array:
    """Give each row a new length."""
    old_length = rows.shape[1]
    if length == old_length:
        return rows
    if length > old_length:
        return _interpolate_columns(rows.astype(np.float32), *_cubic_taps(old_length, length))
    # Averages are differences of running totals. Reading those along a curve keeps a ramp free of steps.
    totals = np.cumsum(np.pad(rows, ((0, 0), (2, 1)), "edge"), axis=1, dtype=np.float64)
    step = old_length / length
    edges = np.arange(length + 1, dtype=np.float64) * step + 1
    means: Floats = np.diff(_interpolate_columns(totals, *_taps_at(edges, old_length + 3))) / step
    return means


def _interpolate_columns(rows: Floats, taps: Indices, weights: Floats) -> Floats:
    """Make each new column from four old ones. Summing differences keeps level ground exactly level."""
    base: Floats = rows[:, taps[1]]
    return base + sum((rows[:, taps[tap]] - base) * weights[tap] for tap in (0, 2, 3))


def enlarge(grid: Floats, size: Size, strip: Rect | None = None) -> Floats:
    """Stretch a grid to `size` by Catmull-Rom interpolation: all of it, or one strip of whole rows."""
    rows = strip or Rect(0, 0, *size)
    if grid.shape == (size[1], size[0]):
        return grid[rows.slices].copy()
    taps, weights = (each[:, rows.top : rows.bottom] for each in _cubic_taps(len(grid), size[1]))
    first, last = taps[0, 0], taps[-1, -1]
    wide = _interpolate_rows(grid[first : last + 1].T, *_cubic_taps(grid.shape[1], size[0])).T
    return _interpolate_rows(np.ascontiguousarray(wide), taps - first, weights)


def _interpolate_rows(grid: Floats, taps: Array, weights: Array) -> Floats:
    """Make each new row as the weighted sum of four old ones."""
    total: Floats = grid[taps[0]] * weights[0][:, None]
    for tap, weight in zip(taps[1:], weights[1:], strict=True):
        total += grid[tap] * weight[:, None]
    return total


@lru_cache(4)
def _cubic_taps(old_count: int, new_count: int) -> tuple[Indices, Floats]:
    """Return the four old rows that make each new one, and their Catmull-Rom weights."""
    return _taps_at((floats(0, new_count) + 0.5) * (old_count / new_count) - 0.5, old_count)


def _taps_at(places: Floats, old_count: int) -> tuple[Indices, Floats]:
    """Return taps and weights for any places among the old rows. The weights are as precise as the places."""
    whole = np.floor(places)
    t, rest = places - whole, 1 - (places - whole)
    taps = [(whole.astype(np.intp) + step).clip(0, old_count - 1) for step in range(-1, 3)]
    weights = [
        t * rest * rest * -0.5,
        1 + t * t * (1.5 * t - 2.5),
        1 + rest * rest * (1.5 * rest - 2.5),
        rest * t * t * -0.5,
    ]
    return np.array(taps, np.intp), np.array(weights, places.dtype)


def enlarge_bytes(levels: Bytes, shape: tuple[int, ...]) -> Work[Bytes]:
    """Stretch a grid of bytes bilinearly, in fixed point, which is several times quicker than `enlarge`."""
    for turn, (rows, columns) in enumerate([(shape[1], len(levels)), shape]):
        old, levels = levels.T.astype(np.uint16, order="C"), np.empty((rows, columns), np.uint8)
        places = ((floats(0, rows) + 0.5) * (len(old) / rows) - 0.5).clip(0, len(old) - 1)
        before = places.astype(np.intp).clip(0, len(old) - 2)
        share = ((places - before) * 256).astype(np.uint16)[:, None]
        for strip in Rect(0, 0, columns, rows).strips(2 * CELLS_AT_ONCE):
            these, weight = before[strip.slices[0]], share[strip.slices[0]]
            levels[strip.slices] = (old[these] * (256 - weight) + old[these + 1] * weight) >> 8
            yield (turn + strip.bottom / rows) / 2
    return levels


def resample_nearest(grid: Array, size: Size, strip: Rect | None = None) -> Array:
    """Resize a grid by nearest neighbour, and return all of it or one strip of whole rows."""
    rows = nearest_indices(len(grid), size[1])
    return grid[rows[strip.slices[0]] if strip else rows][:, nearest_indices(grid.shape[1], size[0])]


def pool(grid: Array, size: Size, choose: np.ufunc) -> Work[Array]:
    """Resize a grid by taking the `np.minimum` or `np.maximum` of the block under each new cell."""
    across, down = (
        partial(choose.reduceat, indices=_block_starts(old, new), axis=1)
        for old, new in zip(size_of(grid), size, strict=True)
    )
    return filter_separably(grid, size, across, down, grid.dtype.type)


def _block_starts(old_count: int, new_count: int) -> Indices:
    """Return the first old row in the block of each new row."""
    return indices(0, new_count) * old_count // new_count


def taps_in_margin(old_count: int, new_count: int, margin: int) -> tuple[Floats, Indices, Floats]:
    """Return the places, taps and weights that stretch a grid whose edges have been padded by `margin`."""
    places = (floats(0, new_count) + 0.5) * (old_count / new_count) + (margin - 0.5)
    return places, *_taps_at(places, old_count + 2 * margin)


def interpolate(grid: Floats, across: tuple[Indices, Floats], down: tuple[Indices, Floats]) -> Floats:
    """Read a grid through the taps and weights of some columns and rows. Level ground stays exactly level."""
    wide = np.ascontiguousarray(_interpolate_columns(grid, *across))
    taps, weights = down
    base: Floats = wide[taps[1]]
    return base + sum((wide[taps[tap]] - base) * weights[tap][:, None] for tap in (0, 2, 3))
