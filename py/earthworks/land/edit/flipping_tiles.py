"""Flips and rotates arrays of gids, so that each tile's picture turns along with its place."""

import numpy as np

from earthworks.core.arrays import Array
from earthworks.land.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y

FLIP_ALONG = FLIP_Y, FLIP_X
"""The flag that mirrors a tile along each axis of an array."""


def flipped_gids(gids: Array, axis: int) -> Array:
    """Mirror some tiles from top to bottom (axis 0) or from left to right (axis 1)."""
    return np.flip(np.where(gids, gids ^ np.uint32(FLIP_ALONG[axis]), gids), axis)


def rotated_gids(gids: Array) -> Array:
    """Rotate some tiles a quarter turn clockwise, which is a diagonal flip and then one across."""
    # The diagonal flip comes first in a gid, so on its way there it swaps the two other flips.
    swapped = (gids & np.uint32(FLIP_X)) >> 1 | (gids & np.uint32(FLIP_Y)) << 1
    turned = (gids & ~np.uint32(FLIP_X | FLIP_Y) | swapped) ^ np.uint32(FLIP_DIAGONAL | FLIP_X)
    return np.rot90(np.where(gids, turned, gids), -1)
