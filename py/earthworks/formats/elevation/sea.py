"""Decides where the sea is."""

import math

import numpy as np

from earthworks.core.arrays import Floats, Mask
from earthworks.core.components import connected_component
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.elevation.settings import AUTO, SEA_LEVEL
from earthworks.formats.elevation.statistics import known, quantiles, subsample, usual_range, usual_step
from earthworks.formats.source import Question, RetryOption, Source
from earthworks.land.grids.filters import blur, dilate
from earthworks.land.grids.resampling import enlarge, resample_nearest
from earthworks.land.importing.voids import fill_voids
from earthworks.land.model import CELLS_AT_ONCE

_SHALLOWEST, _DEEPEST_POLDER = -1.5, -30
_MOSTLY, _PARTLY = 0.6, 0.15
_HIGHEST_SHORE, _LARGEST_SKETCH = 50, 512
_SHORE_DEPTH, _OPEN_DEPTH = 0.01, 0.3
_SHELF_SKETCH, _SHELF_WIDTH = 96, 6


def sea_level_of(source: Source, height: Floats, stated: float | None) -> float | None:
    """Return the user's level or the file's, or None for the usual one. Asks if low ground could be dry."""
    if (chosen := source.settings[SEA_LEVEL.name]) != AUTO:
        return float(chosen)
    if stated is not None and SEA_LEVEL.read(stated) is not None:
        return stated
    sample = known(subsample(height))
    below, (low, high) = np.count_nonzero(sample < 0) / max(len(sample), 1), quantiles(sample, 0, 1)
    dry = RetryOption("Dry land below sea level", {SEA_LEVEL.name: math.floor(low - (high - low) * 0.06)})
    text = f"{below:.0%} of it lies below 0 m, down to {low:,.0f} m."
    if _DEEPEST_POLDER < low < _SHALLOWEST and below > _MOSTLY and low < high:
        raise Question(text, [dry, RetryOption("Sea bed, under water", {SEA_LEVEL.name: 0})])
    if high < 0 or (_DEEPEST_POLDER < low < _SHALLOWEST and below > _PARTLY):
        source.note(f"{text} That was taken as sea.", dry)
    return None


def flood_voids(height: Floats, level: float) -> Work[int]:
    """Make sea bed of the voids that reach the border beside ground near `level`, and count them."""
    if not any(np.isnan(edge).any() for edge in (height[0], height[-1], height[:, 0], height[:, -1])):
        return 0
    step = max(height.shape) // _LARGEST_SKETCH + 1
    sketch, (low, high) = height[::step, ::step].copy(), usual_range(height)
    near = min(max(3 * usual_step(sketch), 0.05 * (high - low)), _HIGHEST_SHORE * step)
    if low > level + 2 * near:
        return 0
    sea = connected_component(np.pad(np.isnan(sketch), 1, constant_values=True), 0, 0)[1:-1, 1:-1]
    shore = known(sketch[dilate(sea) & ~sea])
    share = np.count_nonzero(shore <= level + near) / max(len(shore), 1)
    if share < _PARTLY or quantiles(shore, 0.5)[0] < level - 2 * near:
        return 0
    if share < _MOSTLY:
        # A country has both a coast and a land border, so each void goes by the ground nearest to it.
        yield from fill_voids(sketch)
        sea &= sketch <= level + 2 * near
    bed = min(low, level) - max(high - low, 1) * _depths(sea)
    reach, flooded, bounds = dilate(sea), 0, Rect(0, 0, height.shape[1], len(height))
    for strip in bounds.strips(CELLS_AT_ONCE):
        size = bounds.width, bounds.height
        voids = np.isnan(height[strip.slices]) & resample_nearest(reach, size, strip)
        if count := int(np.count_nonzero(voids)):
            np.copyto(height[strip.slices], np.minimum(enlarge(bed, size, strip), bed.max()), where=voids)
            flooded += count
        yield strip.bottom / bounds.height
    return flooded


def _depths(sea: Mask) -> Floats:
    """Invent a bed that falls away from the shore, in shares of the relief."""
    step = max(sea.shape) // _SHELF_SKETCH + 1
    offshore = (2 * blur(sea[::step, ::step], _SHELF_WIDTH) - 1).clip(0, 1) ** 2
    depths: Floats = _SHORE_DEPTH + _OPEN_DEPTH * offshore
    return depths
