"""What Dig can suggest to a new user about the open world."""

import numpy as np

from earthworks.ground.model import Ground
from earthworks.ground.squares import CODES, SIDE, fluid_codes, pixels_of, whole_squares

_LAKE_SQUARES, _LAVA_SQUARES = 200, 50
"""With less than this, there is only a puddle."""


def has_lake_and_lava(ground: Ground) -> bool:
    """Return whether there is open water above the sea, and lava that is under the ground."""
    area = pixels_of(whole_squares(ground.bounds)).slices
    codes, outdoors = fluid_codes(ground.flow[area]), ground.wall[area][::SIDE, ::SIDE] == 0
    lake, lava = (
        ((codes == CODES["water"]) & outdoors)[: ground.sea_row],
        (codes == CODES["lava"]) & ~outdoors,
    )
    return bool(np.count_nonzero(lake) >= _LAKE_SQUARES and np.count_nonzero(lava) >= _LAVA_SQUARES)
