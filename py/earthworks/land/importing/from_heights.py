"""Invents what imported heights lack: moisture, a climate and a cell size."""

import math
from dataclasses import replace

import numpy as np

from earthworks.core import angles
from earthworks.core.arrays import Bytes, Floats
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.climate import Climate, climate_for
from earthworks.land.generators.grid import LandGrid
from earthworks.land.grids.filters import blur, steepness
from earthworks.land.grids.levels import equalise
from earthworks.land.grids.resampling import enlarge, enlarge_bytes, resample_nearest
from earthworks.land.model import Land

METRES_PER_DEGREE = 111_200
_LARGEST_WHOLE, _SAMPLE_CELLS, _PATCHES = 150_000, 80_000, 12_000
"""Counts of cells. A larger map is judged from a sample, and patches of noise need fewer cells still."""
_LOWEST_SNOW, _SHARE_BELOW_SNOW = 2600, 0.72  # metres; of the relief
_MEADOWS = 0.12  # how far below the snow the woods begin to thin, in shares of the span
_ABOVE_THE_BEACH = 0.06  # of the relief
_LEAST_RELIEF = 0.01  # metres
_LEAST_SEA = 0.002  # of the map
_FOREST, _LOWLAND_FOREST, _LOWLAND_DRIEST = 55, 11, 204
_USUAL_SLOPE = 0.25
_FINEST_CELL = 0.001  # metres


def cell_in_metres(across: float, down: float, latitude: float) -> tuple[float, float]:
    """Convert a cell's size from degrees to metres, at a latitude."""
    whole, rest = divmod(min(abs(latitude), 89.5), 1)
    narrowing = angles.cos(int(whole)) * (1 - rest) + angles.cos(int(whole) + 1) * rest
    return _round_metres(across * narrowing * METRES_PER_DEGREE), _round_metres(down * METRES_PER_DEGREE)


def _round_metres(metres: float) -> float:
    return round(metres, 1) if metres >= 10 else float(f"{metres:.3g}")


def plausible_cell_size(height: Floats, sea_level: float) -> float:
    """Choose a round cell size in metres that gives the land the slopes of hill country."""
    rows = Rect(0, 0, height.shape[1], len(height) - 1)
    tops = np.arange(0, rows.bottom, rows.area // _SAMPLE_CELLS + 1, dtype=np.intp)
    here = height[tops, :-1]
    across, down = height[tops, 1:] - here, height[tops + 1, :-1] - here
    rise, dry = np.sqrt(across * across + down * down), here >= sea_level
    cell = float((rise[dry] if dry.any() else rise).mean(dtype=np.float64)) / _USUAL_SLOPE
    return max(float(f"{cell:.1g}"), _FINEST_CELL) if cell else Land.cell_size[0]


def infer_climate(
    height: Floats, low: float, high: float, sea_level: float | None = None
) -> tuple[Climate, int]:
    """Choose a climate for heights from `low` to `high`, and the moisture of their driest land."""
    sample, relief = _subsample(height), high - low
    if sea_level is None and relief < _LEAST_RELIEF and abs(high) < _LEAST_RELIEF:
        usual = Climate(forest=_FOREST)
        return replace(usual, sea_level=usual.level(usual.percent(0) - 5)), 0
    # Far above the sea, a span that reached down to it would leave the sliders and brushes too coarse.
    sea = float(math.floor(low - relief * _ABOVE_THE_BEACH)) if low > relief > _LEAST_RELIEF else 0.0
    level = sample == 0
    if (level[1:, 1:] & level[:-1, 1:] & level[1:, :-1]).mean() > _LEAST_SEA:
        # Surveys give the sea's surface as exactly 0, and only what lies below the sea level is water.
        sea = min(0.5, 2.0 ** math.floor(math.log2(max(relief, _LEAST_RELIEF) / 1000)))
    sea = sea if sea_level is None else sea_level
    usual = climate_for(low - sea, high - sea)
    climate = Climate(usual.lowest + sea, usual.highest + sea, sea)
    foot = max(low, 0)
    snow = max(foot + (high - foot) * _SHARE_BELOW_SNOW, _LOWEST_SNOW)
    climate = replace(
        climate, snow_line=climate.level(climate.percent(snow)) if snow < high else climate.highest
    )
    # Dry land has wide beaches, which would cover a coastal plain.
    ashore = sample[sample >= sea]
    if (ashore < sea + climate.span * 0.04).sum() > len(ashore) / 8:
        return replace(climate, forest=_LOWLAND_FOREST), _LOWLAND_DRIEST
    return replace(climate, forest=_FOREST), 0


def infer_moisture(height: Floats, climate: Climate, driest: int, *, meadows: bool = False) -> Work[Bytes]:
    """Invent moisture, so that slopes and uplands are wooded and flat lowlands are fields.

    With `meadows`, the woods thin out below the snow.
    """
    sample = _subsample(height)
    above_sea, dry = np.maximum(sample, climate.sea_level), sample >= climate.sea_level
    grid = LandGrid((sample.shape[1], sample.shape[0]), 1)
    patches = enlarge(grid.at_most(_PATCHES).noise("fields", 16, 2), grid.size)
    yield 1
    # On an even slope, ranking alone would make stripes of the rounding errors.
    damp = equalise(blur(steepness(above_sea), 2) * (1 + patches * 0.02), dry)
    yield 1
    damp += equalise(blur(above_sea, 2), dry) * 0.7 + patches * 0.12
    yield 1
    if meadows and climate.snow_line < climate.highest:
        damp -= ((sample - climate.snow_line) / (climate.span * _MEADOWS) + 1).clip(0, 1)
    levels = (driest + equalise(damp, dry) * (255 - driest)).astype(np.uint8)
    yield 1
    return levels if sample is height else (yield from enlarge_bytes(levels, height.shape))


def _subsample(height: Floats) -> Floats:
    """Shrink a large map by nearest neighbour. A small one is returned as it is."""
    if height.size <= _LARGEST_WHOLE:
        return height
    size = LandGrid((height.shape[1], height.shape[0]), 1).at_most(_SAMPLE_CELLS).size
    return resample_nearest(height, size)
