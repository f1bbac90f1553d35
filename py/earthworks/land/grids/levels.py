"""Quantiles and piecewise linear curves, which together match a grid's values to a histogram."""

from collections.abc import Sequence

import numpy as np

from earthworks.core.arrays import Floats


def quantiles(values: Floats, shares: Sequence[float]) -> list[float]:
    """The values that these shares of all lie below, judged from a sample."""
    ranked = np.sort(values.ravel()[:: values.size // 4096 | 1], kind="stable")
    ranked[0], ranked[-1] = values.min(), values.max()
    return [float(ranked[round(share * (len(ranked) - 1))]) for share in shares]


def remap(grid: Floats, old: Sequence[float], new: Sequence[float]) -> Floats:
    """Through the broken line that takes each of `old` to its `new`. `np.interp` is not exact everywhere."""
    starts, levels = np.array(old, np.float32), np.array(new, np.float32)
    slopes = np.diff(levels) / np.maximum(np.diff(starts), np.float32(1e-6))
    piece = np.searchsorted(starts[1:-1], grid, side="right")
    result: Floats = levels[piece] + (grid - starts[piece]) * slopes[piece]
    return result.clip(levels[0], levels[-1])
