"""The rule that gives a cell its kind from its height, moisture and water."""

import math
from dataclasses import dataclass, replace

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER

# In shares of the span. The driest cells have the widest beaches and the highest snow.
_NARROWEST_BEACH, _WIDEST_BEACH, _SNOW_DRIFT = 0.008, 0.04, 0.03
_LEAST_SPAN = 1e-6  # metres
_SHARE_BELOW_SNOW = 0.75


@dataclass(frozen=True)
class Climate:
    """The sea level, snow line and forest cover of a Land. Heights are in metres."""

    lowest: float = -400
    highest: float = 600
    """The ends of the controls for sea level and snow line. Sculpting may go past them."""
    sea_level: float = 0
    snow_line: float = 400
    forest: int = 40
    """The percentage of the range of moisture, from the wet end, that grows trees."""
    desert: int = 0
    """The percentage of the range of moisture, from the dry end, that is sand at any height."""

    @property
    def span(self) -> float:
        """The range of heights, `highest` less `lowest`. Many thresholds are given in shares of it."""
        return self.highest - self.lowest

    def level(self, percent: int) -> float:
        """Convert a slider's percentage of the span to metres."""
        return self.lowest + self.span * percent / 100

    def percent(self, level: float) -> int:
        """Convert metres to the nearest whole percentage of the span, from 0 to 100."""
        return min(max(round(100 * (level - self.lowest) / self.span), 0), 100)

    def fitted_to(self, other: "Climate") -> "Climate":
        """Return this climate in another's range of heights, with its levels at the same percentages."""
        if (self.lowest, self.highest) == (other.lowest, other.highest):
            return self
        sea, snow = (other.level(self.percent(level)) for level in (self.sea_level, self.snow_line))
        return replace(self, lowest=other.lowest, highest=other.highest, sea_level=sea, snow_line=snow)

    def kinds(self, height: Floats, moisture: Bytes, water: Array) -> Bytes:
        """Classify cells as water, snow, sand, forest or grass, in that order of priority."""
        dryness = (255 - moisture) * np.float32(self.span / 255)
        kinds = np.where(moisture >= 256 - self.forest * 256 // 100, np.uint8(FOREST), np.uint8(GRASS))
        beach = dryness * (_WIDEST_BEACH - _NARROWEST_BEACH) + (self.sea_level + self.span * _NARROWEST_BEACH)
        np.copyto(kinds, np.uint8(SAND), where=height < beach)
        if self.desert:
            np.copyto(kinds, np.uint8(SAND), where=(moisture < self.desert * 256 // 100) & (kinds == GRASS))
        np.copyto(kinds, np.uint8(SNOW), where=height > dryness * _SNOW_DRIFT + self.snow_line)
        np.copyto(kinds, np.uint8(WATER), where=(height < self.sea_level) | (water > 0))
        return kinds


def climate_for(low: float, high: float) -> Climate:
    """Make a climate whose span just holds these heights and the sea, at 0 m and on a whole percent."""
    span = max(high, 0) - min(low, 0)
    if span < _LEAST_SPAN:
        return Climate()
    # A percent has few binary digits, so that its multiples are exact.
    fraction, exponent = math.frexp(span / 99)
    percent = math.ldexp(math.ceil(fraction * 64), exponent - 6)
    lowest = math.floor(min(low, 0) / percent) * percent
    foot, top = max(low, 0), max(high, 0)
    snow_line = math.ceil((foot + (top - foot) * _SHARE_BELOW_SNOW) / percent) * percent
    return Climate(lowest, lowest + 100 * percent, 0, snow_line)
