"""Finds spikes that touch each other, in lines and clumps, by grey-scale opening and reconstruction."""

from collections.abc import Callable

import numpy as np

from earthworks.core.arrays import Floats, Mask

_LONGEST_SPUR = 8
"""A thin ridge is kept if so few cells lead from it to wider ground."""
_AROUND = 9
MARGIN = 24
"""How many cells around a cell `find_clumps` must see to decide about it."""


def find_clumps(height: Floats, width: int, least: float) -> Mask:
    """Mark features under `width` cells wide that a jump of over `least` parts from all other ground."""
    peaks, opened = _narrow_peaks(height, width, least)
    pits, _ = _narrow_peaks(-np.where(peaks, opened, height), width, least)
    return peaks | pits


def _narrow_peaks(height: Floats, width: int, least: float) -> tuple[Mask, Floats]:
    """Mark narrow peaks, and return the ground without them too."""
    ground = np.where(np.isnan(height), np.float32("-inf"), height)
    eroded = _reduce_windows(_pad(ground, width - 1), width, np.minimum)
    opened = _reduce_windows(eroded, width, np.maximum)
    opened = np.where(np.isinf(opened), height, opened)
    peaks: Mask = height - opened > least
    if not peaks.any():
        return peaks, opened
    # A summit has slopes that lead up to it, and the steeper they are, the larger its last step may be.
    foot = _reduce_windows(_pad(opened, _AROUND // 2, np.inf), _AROUND, np.fmin)
    for _ in range(_LONGEST_SPUR):
        rest = np.where(peaks, np.float32("-inf"), ground)
        beside, top = (_reduce_windows(_pad(rest, side // 2), side, np.maximum) for side in (3, _AROUND))
        supported = peaks & (height - beside <= np.fmax(top - foot, least))
        if not supported.any():
            break
        peaks &= ~supported
    return peaks, opened


def _pad(grid: Floats, width: int, value: float = -np.inf) -> Floats:
    """Add a border, several times quicker than `np.pad` does for a small grid."""
    padded = np.full((len(grid) + 2 * width, grid.shape[1] + 2 * width), value, np.float32)
    padded[width:-width, width:-width] = grid
    return padded


def _reduce_windows(grid: Floats, width: int, combine: Callable[[Floats, Floats], Floats]) -> Floats:
    """Take the minimum or maximum of every square of `width` that lies within the grid."""
    covered = 1
    while step := min(covered, width - covered):
        grid = combine(grid[step:], grid[:-step])
        grid = combine(grid[:, step:], grid[:, :-step])
        covered += step
    return grid
