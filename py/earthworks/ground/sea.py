"""The sea: the water that the water level puts into a Ground."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Mask, repeat_in_squares
from earthworks.core.components import connected_to
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.model import Ground
from earthworks.ground.squares import CODES, SIDE, pixels_of, whole_squares


def with_sea(ground: Ground, water_level: int) -> Ground:
    """Return a Ground with its sea at another level. It shares every layer but `flow`."""
    if water_level == ground.water_level:
        return ground
    new = replace(ground, water_level=water_level, flow=ground.flow.copy())
    for world, number in (
        (replace(new, water_level=ground.water_level), 0),
        (new, MATERIALS["water"].number),
    ):
        squares = whole_squares(world.bounds)._replace(top=world.sea_row)
        if squares:
            area = pixels_of(squares).slices
            codes = world.squares(squares)
            sea = _open_to_the_outside(
                (codes == 0) | (codes == CODES["water"]), world.wall[area][::SIDE, ::SIDE] == 0
            )
            np.copyto(new.flow[area], np.uint8(number), where=repeat_in_squares(sea, SIDE))
    return new


def _open_to_the_outside(hollow: Mask, sky: Mask) -> Mask:
    """Mask the hollows that join the world's sides, or that have the sky behind their top row."""
    seeds = np.zeros_like(hollow)
    seeds[0], seeds[:, [0, -1]] = sky[0], True
    return connected_to(hollow, seeds)
