"""Lays sediment in a landscape's valleys: flat floors that widen downstream, fans and scree."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import smoothstep
from earthworks.core.work import Work
from earthworks.land.generators.streams import find_streams, step_lengths, sum_downstream
from earthworks.land.generators.valleys import Valleys
from earthworks.land.grids.filters import blur

_FILL = 0.2
"""The depth of the fill under a river, in shares of the relief for each unit of its basin's breadth."""


def fill_valleys(valleys: Valleys) -> Work[tuple[Floats, Floats]]:
    """Return the heights with their sediment, and how fully it covers each cell, from 0 to 1."""
    grid, height = valleys.grid, valleys.height
    sea = height <= 0
    _, drainage, height, basin = yield from find_streams(grid, height, sea)
    yield 1
    depth = np.minimum(np.maximum(basin - 0.025, 0) * _FILL, np.minimum(height * 0.9, 0.04))
    # A floor rises gently from its river, and a side stream's fan more steeply.
    rise = step_lengths(drainage) * (0.02 + 0.012 / (basin + 0.02)) / grid.cells_per_unit
    climb = sum_downstream(drainage, rise * smoothstep(1.3 - basin * 12))
    yield 1
    fill = drainage.greatest_downstream(height + depth - climb) + climb
    cover = blur(smoothstep((fill - height) / 0.004))
    yield 1
    # Without this, the floor would show the way that each cell's water takes.
    for _ in range(max(round(grid.cells_per_unit / 80), 1)):
        fill += (blur(fill) - fill) * cover * ~sea
    return fill, cover
