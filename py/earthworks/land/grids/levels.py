"""Quantiles and piecewise linear curves, which together match a grid's values to a histogram."""

from collections.abc import Sequence

import numpy as np

from earthworks.core.arrays import Floats, Mask

_TWELFTHS = [step / 12 for step in range(13)]


def quantiles(values: Floats, shares: Sequence[float]) -> list[float]:
    """Estimate, from an even sample, the values below which these shares of all values lie."""
    ranked = np.sort(values.ravel()[:: values.size // 4096 | 1], kind="stable")
    ranked[0], ranked[-1] = values.min(), values.max()
    return [float(ranked[round(share * (len(ranked) - 1))]) for share in shares]


def remap(grid: Floats, old: Sequence[float], new: Sequence[float]) -> Floats:
    """Map values through the piecewise linear curve that takes each of `old` to its `new`.

    `np.interp` does not give the same bits on every machine.
    """
    starts, levels = np.array(old, np.float32), np.array(new, np.float32)
    slopes = np.diff(levels) / np.maximum(np.diff(starts), np.float32(1e-6))
    piece = np.searchsorted(starts[1:-1], grid, side="right")
    result: Floats = levels[piece] + (grid - starts[piece]) * slopes[piece]
    return result.clip(levels[0], levels[-1])


def equalise(grid: Floats, counted: Mask, top: float = 1) -> Floats:
    """Remap a grid so that its `counted` cells, or all if there are none, spread evenly from 0 to `top`."""
    old = quantiles(grid[counted] if counted.any() else grid, _TWELFTHS)
    return remap(grid, old, [share * top for share in _TWELFTHS])
