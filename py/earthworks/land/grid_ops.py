"""Exact arithmetic on grids of numbers: blurring, slopes, enlarging and regrading."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, floats, indices
from earthworks.core.rect import Rect, Size


def framed(field: Array) -> Array:
    """With a border of one cell that repeats its edge."""
    field = np.concatenate((field[:1], field, field[-1:]))
    return np.concatenate((field[:, :1], field, field[:, -1:]), axis=1)


def border(shape: tuple[int, ...], width: int = 1) -> Mask:
    outer = np.ones(shape, np.bool_)
    outer[width:-width, width:-width] = False
    return outer


def blurred(field: Array, times: int = 1) -> Floats:
    field = field.astype(np.float32)
    for _ in range(times):
        field = framed(field)
        field = field[:-2] + field[2:] + field[1:-1] * 2
        field = (field[:, :-2] + field[:, 2:] + field[:, 1:-1] * 2) / 16
    return field


def spread(field: Array, times: int = 1) -> Array:
    """The greatest value within so many cells. It grows a mask."""
    for _ in range(times):
        field = framed(field)
        field = np.maximum(np.maximum(field[:-2], field[2:]), field[1:-1])
        field = np.maximum(np.maximum(field[:, :-2], field[:, 2:]), field[:, 1:-1])
    return field


def steepness(height: Floats) -> Floats:
    """The rise over one cell."""
    height = framed(height)
    across, down = height[1:-1, 2:] - height[1:-1, :-2], height[2:, 1:-1] - height[:-2, 1:-1]
    rise: Floats = np.sqrt(across * across + down * down) / 2
    return rise


def enlarged(field: Floats, size: Size, strip: Rect | None = None) -> Floats:
    """Stretched to `size` along cubic curves: all of it, or one strip of whole rows."""
    rows = strip or Rect(0, 0, *size)
    if field.shape == (size[1], size[0]):
        return field[rows.slices].copy()
    taps, weights = (each[:, rows.top : rows.bottom] for each in cubic_taps(len(field), size[1]))
    first, last = taps[0, 0], taps[-1, -1]
    wide = _blend(field[first : last + 1].T, *cubic_taps(field.shape[1], size[0])).T
    return _blend(np.ascontiguousarray(wide), taps - first, weights)


def enlarged_in_blocks(field: Array, size: Size, strip: Rect) -> Array:
    """One strip of it stretched to `size`, with each cell taking the nearest value."""
    rows = (indices(strip.top, strip.bottom) * 2 + 1) * len(field) // (2 * size[1])
    columns = (indices(0, size[0]) * 2 + 1) * field.shape[1] // (2 * size[0])
    return field[rows][:, columns]


@lru_cache(4)
def cubic_taps(old_count: int, new_count: int) -> tuple[Indices, Floats]:
    """The four old rows that make each new one, and their Catmull-Rom weights."""
    return taps_at((floats(0, new_count) + 0.5) * (old_count / new_count) - 0.5, old_count)


def taps_at(places: Floats, old_count: int) -> tuple[Indices, Floats]:
    """The same for any places among the old rows. The weights are as precise as the places."""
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


def _blend(field: Floats, taps: Array, weights: Array) -> Floats:
    total: Floats = field[taps[0]] * weights[0][:, None]
    for tap, weight in zip(taps[1:], weights[1:], strict=True):
        total += field[tap] * weight[:, None]
    return total


def quantiles(values: Floats, shares: Sequence[float]) -> list[float]:
    """The values that these shares of all lie below, judged from a sample."""
    ranked = np.sort(values.ravel()[:: values.size // 4096 | 1], kind="stable")
    ranked[0], ranked[-1] = values.min(), values.max()
    return [float(ranked[round(share * (len(ranked) - 1))]) for share in shares]


def regraded(field: Floats, old: Sequence[float], new: Sequence[float]) -> Floats:
    """Through the broken line that takes each of `old` to its `new`. `np.interp` is not exact everywhere."""
    starts, levels = np.array(old, np.float32), np.array(new, np.float32)
    slopes = np.diff(levels) / np.maximum(np.diff(starts), np.float32(1e-6))
    piece = np.searchsorted(starts[1:-1], field, side="right")
    result: Floats = levels[piece] + (field - starts[piece]) * slopes[piece]
    return result.clip(levels[0], levels[-1])
