"""Converts a Land's metres to the rows of a Ground that is cut from it."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.model import DEFAULT_SIZE
from earthworks.land.cut.line import Profile
from earthworks.land.grids.levels import quantiles
from earthworks.land.model import Land

WIDTH, HEIGHT = DEFAULT_SIZE
# In pixels. They leave sky for shells above the highest peak, and earth to dig below the deepest sea.
_TALLEST, _PLAIN_ROW, _DEEPEST = 480, 620, 200
_BLURS = (9, 13, 18, 24)
"""The blurs to try.

The first hides what is much narrower than a tank. Rugged land takes more, and so keeps its height.
"""
_STEEPEST = 1.05
"""The slope that nine tenths of the land stay under."""


class Scale(NamedTuple):
    """The vertical scale of a cut.

    Heights above the datum are in proportion. Depths below it shrink more the deeper they are.
    """

    rows_per_metre: float
    datum: float
    """The reference height in metres: the sea if the line crosses it, or else the line's lowest place."""
    datum_row: int
    sea: bool
    blur: int

    def rows(self, metres: Floats) -> Floats:
        rise = (metres - self.datum) * self.rows_per_metre
        return self.datum_row - rise / (1 - np.minimum(rise, 0) / _DEEPEST)


def scale_of(land: Land, line: Profile) -> Scale:
    """Choose a scale and a blur at which a profile fits a Ground and is not too steep.

    The profile must have some length, and a sample for each column.
    """
    climate, (across, down) = land.climate, land.cell_size
    sea = bool((line.bed < np.float32(climate.sea_level)).any())
    datum = climate.sea_level if sea else float(line.top.min())
    ashore = (line.top > np.float32(climate.sea_level))[1:]

    # The whole map's heights set the scale, so that a plain stays a plain. A shorter line looks closer.
    headroom = max(climate.highest - climate.sea_level, climate.span / 4)
    breadth = max(land.bounds.width * across, land.bounds.height * down)
    wanted = max(_TALLEST * 1.25 / headroom * math.sqrt(breadth / line.length), WIDTH / line.length)
    wanted /= max(1, wanted * (float(line.top.max()) - datum) / _TALLEST)
    for blur in _BLURS:
        heights = blur_columns(line.top - datum, blur)
        slopes = np.abs(np.diff(heights))[ashore]
        excess = wanted * quantiles(slopes, [0.9])[0] / _STEEPEST if len(slopes) else 0
        if excess < 1.3:
            break
    rows_per_metre = wanted / max(1, excess)
    datum_row = _PLAIN_ROW + int(float(heights.max()) * rows_per_metre * 0.3)
    return Scale(rows_per_metre, datum, datum_row, sea, blur)
