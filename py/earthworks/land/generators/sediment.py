"""Lays sediment in a landscape's valleys: flat floors that widen downstream, fans and scree."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import smoothstep
from earthworks.core.work import Work
from earthworks.land.generators.streams import find_streams, step_lengths, sum_downstream
from earthworks.land.generators.valleys import Valleys
from earthworks.land.grids.filters import blur, pad_edges

_FILL = 0.2
"""The depth of the fill under a river, in shares of the relief for each unit of its basin's breadth."""
_CONES = ((0.016, 0.07, 1.7), (0.007, 0.016, 4.8))
"""For fans and then scree: the breadths of the basins that feed them, and their slope in reliefs a unit."""


def fill_valleys(valleys: Valleys) -> Work[tuple[Floats, Floats]]:
    """Return the heights with their sediment, and how fully it covers each cell, from 0 to 1."""
    grid, height = valleys.grid, valleys.height
    sea = height <= 0
    _, drainage, height, basin = yield from find_streams(grid, height, sea)
    yield 1
    depth = np.minimum(np.maximum(basin - 0.025, 0) * _FILL, np.minimum(height * 0.9, 0.04))
    # On a plain, far less would bury every hill.
    depth *= 0.22 + np.minimum(valleys.hardness * 2.2, 0.9)
    # A floor rises gently from its river, and a side stream's fan more steeply.
    rise = (
        step_lengths(drainage)
        * (0.02 + 0.012 / (basin + 0.02))
        * (0.3 + valleys.hardness)
        / grid.cells_per_unit
    )
    climb = sum_downstream(drainage, rise * smoothstep(1.3 - basin * 12))
    yield 1
    fill = drainage.greatest_downstream(height + depth - climb) + climb
    cover = blur(smoothstep((fill - height) / 0.004))
    yield 1
    # Without this, the floor would show the way that each cell's water takes.
    for _ in range(max(round(grid.cells_per_unit / 80), 1)):
        fill += (blur(fill) - fill) * cover * ~sea
    # Debris spreads from the mouths of side streams and gullies, but the rivers carry it off.
    cells = grid.cells_per_unit
    near = blur(cover, max(round(cells / 50), 1))
    free = 1 - smoothstep(blur(basin > 0.08, 2) * 3)
    for smallest, largest, slope in _CONES:
        mouths = (basin > smallest) & (basin < largest) & (near > 0.06) & (cover < 0.7) & ~sea
        apexes = np.where(mouths, fill + np.minimum(basin * 0.12, fill * 0.1), np.float32(-1))
        cones = yield from _heap(apexes, slope / cells, round(cells * 0.024))
        heap = blur(np.maximum(cones - fill, 0)) * free * ~sea
        heap *= 0.025 / (0.025 + heap)
        fill, cover = fill + heap, np.maximum(cover, smoothstep(heap / 0.004))
    return fill, cover


def _heap(apexes: Floats, fall: float, reach: int) -> Work[Floats]:
    """Spread a cone from each apex, for `reach` cells. Its sides drop by `fall` over a cell."""
    for ring in range(reach):
        rim = pad_edges(apexes)
        upright, level = np.maximum(rim[:-2], rim[2:]), np.maximum(rim[1:-1, :-2], rim[1:-1, 2:])
        beside = np.maximum(upright[:, 1:-1], level) - fall
        corner = np.maximum(upright[:, :-2], upright[:, 2:]) - fall * 1.4142
        apexes = np.maximum(apexes, np.maximum(beside, corner))
        yield ring / reach
    return apexes
