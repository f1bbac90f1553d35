"""Draws a patch of cells as SVG paths, in cells from its corner."""

import numpy as np

from earthworks.core.arrays import Array, Mask

_MOST_PIECES = 4000  # a longer path would hold up the frame


def area(mask: Mask) -> str:
    """Return a path that fills the marked cells, or "" if it would be too long."""
    return _path("M%d %dH%dv1H%dz", _runs(mask)[:, (1, 0, 2, 1)])


def border(mask: Mask) -> str:
    """Return a path along the edges of the marked cells, or "" if it would be too long."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.bool_)
    padded[1:-1, 1:-1] = mask
    level, upright = padded[1:, 1:-1] != padded[:-1, 1:-1], padded[1:-1, 1:] != padded[1:-1, :-1]
    across, down = _path("M%d %dH%d", _runs(level)[:, (1, 0, 2)]), _path("M%d %dV%d", _runs(upright.T))
    return across + down if across and down else ""


def _runs(mask: Mask) -> Array:
    """Find the horizontal runs of marked cells, and return the row, the start and the end of each."""
    padded = np.zeros((mask.shape[0], mask.shape[1] + 2), np.bool_)
    padded[:, 1:-1] = mask
    rows, columns = (padded[:, 1:] != padded[:, :-1]).nonzero()
    return np.stack([rows[::2], columns[::2], columns[1::2]], axis=1)


def _path(piece: str, numbers: Array) -> str:
    return piece * len(numbers) % tuple(numbers.ravel().tolist()) if len(numbers) <= _MOST_PIECES else ""
