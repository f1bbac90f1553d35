"""Invents heights and moisture for a map that arrives as tile kinds alone."""

import numpy as np

from earthworks.core.arrays import Array, Bytes, indices, looked_up
from earthworks.core.work import Work
from earthworks.core.world import tidy_name
from earthworks.land.climate import Climate
from earthworks.land.content import Content
from earthworks.land.grids.filters import reduce_3x3
from earthworks.land.kinds.natural import FOREST, GRASS, NATURAL, SAND, SNOW, WATER
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.model import CELLS_AT_ONCE, Land, check_size

# A low span keeps the slope gentle even where snow lies beside water.
_CLIMATE = Climate(lowest=-80, highest=120, sea_level=0, snow_line=80)
# Each kind's least, usual and greatest value. Anywhere in these ranges, the climate gives that kind.
_CENTIMETRES = {
    WATER: (-900, -900, -100),
    SAND: (60, 300, 500),
    GRASS: (840, 2200, 7600),
    FOREST: (840, 3600, 7600),
    SNOW: (8700, 11000, 11000),
}
_MOISTURE = {
    WATER: (0, 150, 255),
    SAND: (0, 50, 100),
    GRASS: (0, 110, 145),
    FOREST: (165, 215, 255),
    SNOW: (0, 120, 255),
}
_REACH = 3
"""The radius of the blur, in cells."""


def land_from_kinds(kinds: Bytes, name: str, table: KindTable = CLASSIC) -> Work[Land]:
    """Make a Land of these kinds. Its heights and moisture give the natural ones, and the rest are paint."""
    rows, columns = kinds.shape
    check_size((columns, rows))
    land = Land(
        name=tidy_name(name),
        height=np.empty(kinds.shape, np.float32),
        moisture=np.empty(kinds.shape, np.uint8),
        water=np.zeros(kinds.shape, np.uint16),
        paint=np.empty(kinds.shape, np.uint8),
        climate=_CLIMATE,
        content=Content(table),
    )
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        near_rows = indices(strip.top - _REACH, strip.bottom + _REACH).clip(0, rows - 1)
        near = np.pad(
            looked_up(table.beneath, kinds[near_rows]), ((0, 0), (_REACH, _REACH)), mode="edge"
        ).astype(np.intp)
        land.height[strip.slices] = _blend_kinds(near, _CENTIMETRES).astype(np.float32) / np.float32(100)
        land.moisture[strip.slices] = _blend_kinds(near, _MOISTURE)
        wanted = kinds[strip.slices]
        land.paint[strip.slices] = wanted * (land.natural_kinds(strip.slices) != wanted)
        yield strip.bottom / rows
    return land


def _blend_kinds(near: Array, ranges: dict[int, tuple[int, int, int]]) -> Array:
    """Box-blur each kind's usual value, then clamp every cell to its own kind's range.

    `near` holds the kinds, with a border of `_REACH`.
    """
    least, usual, greatest = np.array([(0, 0, 0), *(ranges[kind] for kind in NATURAL)], np.int32).T
    sums = usual[near]
    for _ in range(_REACH):
        sums = reduce_3x3(sums, np.add)
    own = near[_REACH:-_REACH, _REACH:-_REACH]
    blended: Array = (sums // np.int32(9**_REACH)).clip(least[own], greatest[own])
    return blended
