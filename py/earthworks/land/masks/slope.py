"""The true slope of a grid of heights, whose cells need not be square."""

import numpy as np

from earthworks.core.arrays import Floats, Indices, indices
from earthworks.core.noise import smoothstep
from earthworks.core.work import Work
from earthworks.land.grids.strips import strips_of

Spacing = tuple[float, float]
"""The metres between cells, across and down."""


def slope_at(height: Floats, spacing: Spacing, rows: slice, columns: slice = slice(None)) -> Floats:
    """Measure rise over run by central differences, which are one-sided at the grid's edge."""
    (north, south), (west, east) = _sides(height.shape[0], rows), _sides(height.shape[1], columns)
    across = height[rows][:, east] - height[rows][:, west]
    down = height[south, columns] - height[north, columns]
    across /= ((east - west) * spacing[0]).astype(np.float32)
    down /= ((south - north) * spacing[1]).astype(np.float32)[:, None]
    slope: Floats = np.sqrt(across * across + down * down)
    return slope


def _sides(count: int, chosen: slice) -> tuple[Indices, Indices]:
    places = indices(0, count)[chosen]
    return np.maximum(places - 1, 0), np.minimum(places + 1, count - 1)


def all_slopes(height: Floats, spacing: Spacing) -> Work[Floats]:
    """Compute `slope_at` for the whole grid, a strip at a time."""
    slope = np.empty_like(height)
    for rows, progress in strips_of(height):
        slope[rows] = slope_at(height, spacing, rows)
        yield progress
    return slope


def smoothstep_between(values: Floats, start: float, end: float) -> Floats:
    """Go smoothly from 0 at `start` to 1 at `end`, which may be the lower of the two."""
    return smoothstep((values - start) / (end - start))
