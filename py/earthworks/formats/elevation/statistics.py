"""Statistics of a grid from a sample of its cells, so that checks cost the same at any size."""

import numpy as np

from earthworks.core.arrays import Array, Floats

_LINES = 48
_SPIKY_SHARE = 0.01


def subsample(cells: Array) -> Array:
    """Take evenly spaced rows and columns."""
    return cells[:: len(cells) // (4 * _LINES) + 1, :: cells.shape[1] // (4 * _LINES) + 1]


def neighbours(cells: Array) -> tuple[Array, Array]:
    """List pairs of cells that touch, along some of the rows and some of the columns."""
    rows, columns = cells[:: len(cells) // _LINES + 1], cells[:, :: cells.shape[1] // _LINES + 1].T
    return (
        np.concatenate([rows[:, :-1].ravel(), columns[:, :-1].ravel()]),
        np.concatenate([rows[:, 1:].ravel(), columns[:, 1:].ravel()]),
    )


def known(values: Floats) -> Floats:
    found: Floats = values[~np.isnan(values)]
    return found


def quantiles(values: Floats, *shares: float) -> list[float]:
    """Return quantiles of the values that are not NaN, or zeros if there are none."""
    ordered = np.sort(known(values))
    return [float(ordered[round(share * (len(ordered) - 1))]) if len(ordered) else 0 for share in shares]


def usual_range(height: Floats) -> list[float]:
    """Return the lowest and the highest height, leaving out any spikes."""
    return quantiles(subsample(height), _SPIKY_SHARE, 1 - _SPIKY_SHARE)


def usual_step(height: Floats, without: float = np.nan) -> float:
    """Return the median difference between neighbours that differ, neither of which is `without`."""
    one, other = neighbours(height)
    return quantiles(np.abs(one - other)[(one != other) & (one != without) & (other != without)], 0.5)[0]
