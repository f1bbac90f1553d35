"""The moisture of generated landscapes, which decides where trees grow."""

import numpy as np

from earthworks.core.arrays import Floats, Mask
from earthworks.land.climate import Climate
from earthworks.land.generators.grid import LandGrid
from earthworks.land.grids.filters import blur
from earthworks.land.grids.levels import equalise
from earthworks.land.grids.resampling import enlarge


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
