"""Gives a landscape its sea: drowned valleys, cliffs, beaches and a shelf."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import smoothstep
from earthworks.core.work import Work
from earthworks.land.generators.valleys import Valleys, sketch_grid
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import enlarge

_DEEPEST = 0.24
"""The depth of the open sea, in shares of the relief."""
_BEACH = 0.04
"""About how high sand reaches, in shares of the relief."""


def flood(valleys: Valleys, sketched: Valleys, height: Floats, drowning: float) -> Work[Floats]:
    """Raise the sea by about `drowning` into the valleys, and shape the coast and the sea bed.

    `sketched` is the landscape on the sketch's grid. Heights are in shares of the relief.
    """
    size, coarse = valleys.grid.size, sketch_grid(valleys.grid)
    ashore = sketched.land > 0
    offshore = smoothstep(1 - blur(ashore, 12) * 1.6)
    far = smoothstep(1 - blur(ashore, 45) * 2.2 + coarse.noise("shelf", 4, 3) * 0.3 - 0.1)
    bed = (
        0.012
        + offshore * 0.025
        + far * far * offshore * (_DEEPEST * 0.7 + coarse.noise("deeps", 3, 3) * 0.04)
    )
    yield 1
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
    return height - np.maximum(enlarge(bed, size), 0) * depth * depth * (height < 0)
