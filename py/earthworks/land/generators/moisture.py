"""The moisture of generated landscapes, which decides where trees grow."""

import numpy as np

from earthworks.core.arrays import Bytes, Floats, Mask
from earthworks.core.noise import smoothstep
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.streams import Streams
from earthworks.land.grids.filters import blur, pad_edges, steepness
from earthworks.land.grids.levels import equalise
from earthworks.land.grids.resampling import enlarge
from earthworks.land.model import CELLS_AT_ONCE


def generate_moisture(grid: LandGrid, climate: Climate, height: Floats, fresh_water: Mask) -> Floats:
    """Make moisture from 0 to 255, which is higher by fresh water and on hills.

    It is spread evenly over the land, so that the forest's percentage is a share of it.
    """
    coarse = grid.at_most(128 * 128)
    patches = min(max(grid.cells_per_unit / 11, 1), 7)
    damp = enlarge(coarse.noise("moisture", patches, 2 + int(coarse.cells_per_unit / 120), 0.45), grid.size)
    damp += np.minimum(blur(fresh_water, 4), 0.25) * 0.9
    # Open coasts, and woods on the hills.
    damp += (blur(height) / (climate.span * 0.12)).clip(0, 1) * 0.45
    return equalise(damp, (height >= climate.sea_level) & ~fresh_water, 255)


def moisten_valleys(grid: LandGrid, climate: Climate, height: Floats, streams: Streams) -> Work[Bytes]:
    """Make moisture for the full grid that is highest along streams, in hollows and on shaded slopes."""
    coarse, level = streams.grid, np.maximum(streams.level, climate.sea_level)
    small = coarse.at_most(72 * 72)
    patches = min(max(grid.cells_per_unit / 11, 1), 6)
    damp = enlarge(small.noise("moisture", patches, 3, 0.5), coarse.size) * 0.8
    yield 1
    reach = max(round(coarse.cells_per_unit / 90), 1)
    damp += blur(smoothstep(streams.basin * 22 - 25 / coarse.cells_per_unit), reach + 1) * 1.1
    yield 1
    broad = pad_edges(blur(level, reach))
    rise = blur(steepness(level), 2) + climate.span * 0.3 / coarse.cells_per_unit
    damp += ((broad[1:-1, 1:-1] - level) * 0.6 + (broad[2:, 1:-1] - broad[:-2, 1:-1]) * 0.08) / rise
    yield 1
    # Plains are open, woods climb the hills, and they end below the snow.
    altitude = level / climate.snow_line
    damp += smoothstep(altitude * 5) * 0.5 - smoothstep(altitude * 2.6 - 1.45) * 1.3
    damp = equalise(blur(damp), streams.level >= climate.sea_level, 255)
    moisture = np.empty(height.shape, np.uint8)
    finer = grid.bounds.area > 2 * coarse.bounds.area
    for strip in grid.bounds.strips(CELLS_AT_ONCE // 2):
        yield strip.top / grid.size[1]
        part = enlarge(damp, grid.size, strip)
        if finer:
            # Woods reach up the gullies that are too small for the streams' grid.
            sunk = enlarge(level, grid.size, strip) - height[strip.slices]
            part += (sunk / np.maximum(enlarge(rise, grid.size, strip), 1e-6)).clip(-1, 1) * 50
        moisture[strip.slices] = (part + 0.5).clip(0, 255).astype(np.uint8)
    return moisture
