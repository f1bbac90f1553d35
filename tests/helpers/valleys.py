"""A valley whose river can be dammed."""

from dataclasses import replace

import numpy as np

from earthworks.core.work import finish
from earthworks.land.hydrology.live import with_live_water
from tests.helpers.relief_harness import shaped


def valley(side=64, amount=50):
    """It is 3.2 km across, and runs east along its middle row into the sea."""
    z, x = np.mgrid[:side, :side] / np.float32(side)
    land = shaped(np.abs(z - 0.5) * 500 + (0.9 - x) * 150)
    return finish(with_live_water(replace(land, cell_size=(3200 / side,) * 2, live_rivers=amount)))


def lake_area(water):
    """Count the cells that are deeper than any river."""
    return np.count_nonzero(water > 1300)
