"""The coarse picture of a Land that shows while the Land itself is being generated."""

import math
from dataclasses import replace

import numpy as np

from earthworks.core.rect import Size
from earthworks.land.grids.resampling import enlarge, resample_nearest
from earthworks.land.model import SMALLEST, Land

_CELLS = 64 * 64
_LEAST_SAVING, _LEEWAY, _NARROWEST = 2, 4, 16


def preview_size(size: Size) -> Size | None:
    """Choose a small size of the same shape, or None if this one is about as quick to generate."""
    if size[0] * size[1] < _CELLS * _LEAST_SAVING or min(size) < _NARROWEST:
        return None
    aspect = size[0] / size[1]
    middle = round(math.sqrt(_CELLS / aspect))
    depths = range(max(middle - _LEEWAY, SMALLEST), middle + _LEEWAY)
    near = [(max(round(depth * aspect), SMALLEST), depth) for depth in depths]
    # A seed is only quite the same place on a map of the same shape.
    return min(near, key=lambda each: (abs(each[0] / each[1] - aspect), abs(each[1] - middle)))


def enlarged(land: Land, times: int) -> Land:
    """Give a small Land so many times the cells each way, so that its coasts and woods have smooth edges."""
    size = land.size[0] * times, land.size[1] * times
    wet = enlarge((land.water > 0).astype(np.float32), size) > 0.55
    return replace(
        land,
        height=enlarge(land.height, size),
        moisture=enlarge(land.moisture.astype(np.float32), size).clip(0, 255).astype(np.uint8),
        water=resample_nearest(land.water, size) * wet,
        paint=resample_nearest(land.paint, size),
        cell_size=(land.cell_size[0] / times, land.cell_size[1] / times),
    )
