"""Measures of how real a generated landscape is."""

import numpy as np

from earthworks.land.generators import GENERATORS
from earthworks.land.generators.landscape import Landscape
from earthworks.land.grids.filters import blur

LANDSCAPES = [name for name, generator in GENERATORS.items() if isinstance(generator, Landscape)]


def steep_slope(land):
    """The 99th percentile of the slope on land, in degrees."""
    rise = np.hypot(*np.gradient(land.height, land.cell_size[0]))
    return np.degrees(np.arctan(np.percentile(rise[land.height > 0], 99)))


def worst_step(land):
    """The greatest difference between neighbours, in cell widths."""
    return max(np.abs(np.diff(land.height, axis=axis)).max() for axis in (0, 1)) / land.cell_size[0]


def grid_bias(land, smoothing=1):
    """From 1 if all slopes face along the axes to -1 if all face along the diagonals."""
    down, across = np.gradient(blur(land.height, smoothing))
    weights = np.hypot(down, across) * (land.height > 0)
    return float(np.average(np.cos(4 * np.arctan2(down, across)), weights=weights))
