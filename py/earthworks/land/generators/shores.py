"""Gives a landscape its sea: drowned valleys, cliffs, beaches and a shelf."""

import numpy as np

from earthworks.core.arrays import Floats, Mask, indices
from earthworks.core.noise import smoothstep
from earthworks.core.work import Work
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.valleys import Valleys, sketch_grid
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import enlarge

_DEEPEST = 0.24
"""The depth of the open sea, in shares of the relief."""
_BEACH = 0.04
"""About how high sand reaches, in shares of the relief."""
_MARGIN = 12


def flood(valleys: Valleys, sketched: Valleys, height: Floats, drowning: float) -> Work[Floats]:
    """Raise the sea by about `drowning` into the valleys, and shape the coast and the sea bed.

    `sketched` is the landscape on the sketch's grid. Heights are in shares of the relief.
    """
    size, coarse = valleys.grid.size, sketch_grid(valleys.grid)
    bed = yield from _sea_bed(valleys.grid, coarse, sketched.land > 0)
    # Mountains sink under their own weight, and so their valleys are drowned deepest.
    sunk = blur(sketched.hardness, 30) * smoothstep(coarse.noise("sinking", 2.5) + 0.6)
    height = height - enlarge(1 + sunk * 2.5, size) * drowning
    # The land has risen a little since the waves cut it: steeply at cliffs, and gently behind beaches.
    exposure = smoothstep(coarse.noise("cliffs", 4) * 1.1 + sketched.hardness * 0.8 + 0.1)
    width = enlarge(0.022 - exposure * 0.018, size)
    above = np.maximum(height, 0)
    height = height * (1 - _BEACH * 1.3) + above / (above + width) * (_BEACH * 1.3)
    # The bed takes over as the drowned land ends, and so never cuts into the shore.
    depth = blur(smoothstep(-height / drowning), max(size[0] // 96, 1))
    return height - bed * depth * depth * (height < 0)


def _sea_bed(grid: LandGrid, coarse: LandGrid, ashore: Mask) -> Work[Floats]:
    """Return the depth of the sea on `grid`: a shelf of uneven width round the land, and then the deep."""
    # A blur flattens slopes at a grid's edge, which would show as a band, so it is done on a wider grid.
    columns, rows = coarse.size
    wider = ashore[indices(-_MARGIN, rows + _MARGIN).clip(0, rows - 1)]
    wider = wider[:, indices(-_MARGIN, columns + _MARGIN).clip(0, columns - 1)]
    scale = grid.size[0] // columns
    size = wider.shape[1] * scale, len(wider) * scale
    inner = (slice(_MARGIN * scale, -_MARGIN * scale),) * 2
    near, wide = (enlarge(blur(wider, times), size)[inner] for times in (12, 70))
    yield 1
    offshore = smoothstep(1 - near * 1.6)
    far = smoothstep(0.8 - wide * 1.5 + grid.noise("shelf", 3.3, 3, 0.42) * 0.6)
    yield 1
    return (
        0.012 + offshore * 0.025 + far * far * offshore * (_DEEPEST * 0.7 + grid.noise("deeps", 3, 2) * 0.04)
    )
