"""Tells ground that has valleys already from ground that is smooth, such as a brush leaves."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import smoothstep
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.grids.filters import blur, steepness
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import overlapping_chunks

_SMOOTH, _RUGGED = 0.03, 0.09
"""The height of a grid's smallest bumps, in shares of its rise over a cell."""
_CHUNK, _HALO = 256, 8


def ruggedness(height: Floats, size: Size) -> Work[Floats]:
    """Map how bumpy the heights are at the scale of their cells, from 0 to 1, on a grid of `size`."""
    rugged = np.empty_like(height)
    for chunk, area, progress in overlapping_chunks(height, _CHUNK, _HALO):
        bumps, rise = (blur(each, 4) for each in _bumps_and_rise(height[area.slices]))
        share = bumps / (rise + 1e-12)
        rugged[chunk.slices] = smoothstep((share - _SMOOTH) / (_RUGGED - _SMOOTH))[chunk.within(area)]
        yield progress
    return (yield from resample(rugged, size))


def is_smooth(height: Floats, size: Size) -> Work[bool]:
    """Tell whether the heights as a whole, on a grid of `size`, are nearer to smooth than to rugged."""
    height = yield from resample(height, size)
    bumps = rise = 0.0
    for chunk, _, progress in overlapping_chunks(height, _CHUNK, 0):
        # Running totals are added in order, and so give the same bits on every machine.
        more = [
            float(np.cumsum(each, dtype=np.float64)[-1]) for each in _bumps_and_rise(height[chunk.slices])
        ]
        bumps, rise = bumps + more[0], rise + more[1]
        yield progress
    return bumps < rise * (_SMOOTH + _RUGGED) / 2


def _bumps_and_rise(height: Floats) -> tuple[Floats, Floats]:
    """Measure each cell's bump, which is nothing on a plane or an even curve, and its rise."""
    wide = np.pad(height, 2, "reflect", reflect_type="odd")
    curve = wide - blur(wide)
    return np.abs(curve - blur(curve))[2:-2, 2:-2], steepness(height)
