"""Samples a Land's heights for an export, on a grid of any size."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.grids.resampling import resample
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.surface import surface


def heights_at(land: Land, size: Size, *, water: bool = False) -> Work[Floats]:
    """Resample the heights to `size`, in metres with the north row first.

    They are those of the solid ground or, with `water`, of whatever lies on top.
    """
    heights = np.empty_like(land.height)
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        shape = surface(land, strip.slices)
        heights[strip.slices] = shape.top if water else shape.bed
        yield strip.bottom / land.bounds.height
    return heights if size == land.size else (yield from resample(heights, size))
