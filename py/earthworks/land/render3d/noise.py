"""The tiling textures from which the shaders make detail that is finer than a cell."""

from functools import cache

import numpy as np

from earthworks.core.arrays import Bytes, Floats
from earthworks.core.rng import Rng

_WAYS = ((0, 1), (1, 1), (1, 0), (1, -1))  # rows and columns: east, south-east, south and south-west
_GULLIES_SIDE = 128


def white_noise() -> Bytes:
    """Make four channels of random bytes, 64 a side."""
    return Rng(1, "relief").array(64 * 64 * 4, 0, 256).astype(np.uint8).reshape(64, 64, 4)


@cache
def gullies() -> Bytes:
    """Make noise that is streaked in four directions, one to a channel.

    A shader takes the channel that runs down a slope, as the sideways tilt of its ribs and gullies.
    """
    side, found = _GULLIES_SIDE, []
    for down, across in _WAYS:
        field: Floats = Rng(down * 3 + across, "gullies").array(side * side, -1, 1).astype(np.float32)
        field = field.reshape(side, side)
        for step in (1, 1, 2, 2, 3) if down and across else (1, 1, 2, 3, 4):
            field = field + np.roll(field, (down * step, across * step), (0, 1))
        for axis in (0, 1, 0, 1):
            field = field + np.roll(field, 1, axis)
        field = np.roll(field, (across, -down), (0, 1)) - np.roll(field, (-across, down), (0, 1))
        found.append(field * (36 / np.abs(field).mean()) + 128)
    return np.stack(found, axis=-1).clip(0, 255).astype(np.uint8)
