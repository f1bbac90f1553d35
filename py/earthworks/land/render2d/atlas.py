"""The cache of tile images, and the keys that name them."""

import numpy as np

from earthworks.core.arrays import Bytes, Indices, Pixels
from earthworks.land.kinds.natural import WATER
from earthworks.land.render2d.contours import VARIANTS
from earthworks.land.render2d.tile_variants import FACES, FRESH, palette
from earthworks.land.render2d.tiles import draw_tiles
from earthworks.land.themes import LandStyle

_SHIFTS = np.arange(0, 12, 3, dtype=np.intp)
_ALL_CORNERS = 0o1111
KEYS = FACES**4 * len(VARIANTS)
_PIXELS_KEPT = 6 << 20


def keys_between(faces: Bytes, variants: Indices) -> Indices:
    """Pack the faces of each four cells and a variant into a key, which determines a tile's art."""
    wide = np.where(faces == FRESH, np.uint8(WATER), faces).astype(np.intp)
    pairs = wide[:, :-1] | wide[:, 1:] << 3
    return pairs[:-1] | pairs[1:] << 6 | variants << 12


def corners_of(keys: Indices) -> Bytes:
    """Unpack each key's four faces: top left, top right, bottom left and bottom right."""
    return (keys[..., None] >> _SHIFTS & 7).astype(np.uint8)


class Atlas:
    """The tiles of one size and style, each drawn when it is first wanted."""

    def __init__(self, side: int, style: LandStyle) -> None:
        self._side, self._look = side, style
        self._tiles: Pixels = np.empty((FACES, side, side), np.uint32)
        self._tiles[:] = palette(style)[:, None, None]
        self._slots: Indices = np.empty(KEYS, np.intp)
        self._evict()

    def find(self, keys: Indices) -> tuple[Pixels, Indices]:
        """Draw any missing tiles, and return the array of all tiles with the index of each key in it."""
        if self._count * self._side**2 > _PIXELS_KEPT:
            self._evict()
        slots = self._slots[keys]
        if (missing := slots < 0).any():
            self._add(np.array(sorted(set(keys[missing].tolist())), np.intp))
            slots = self._slots[keys]
        return self._tiles, slots

    def _evict(self) -> None:
        """Drop all but the plain tiles, which have one face at every corner."""
        self._count, self._slots[:] = FACES, -1
        self._slots.reshape(len(VARIANTS), -1)[:, ::_ALL_CORNERS] = np.arange(FACES, dtype=np.intp)

    def _add(self, keys: Indices) -> None:
        """Draw these tiles and append them, growing the array by half when it is full."""
        start, self._count = self._count, self._count + len(keys)
        if self._count > len(self._tiles):
            roomier = np.empty((self._count * 3 // 2, self._side, self._side), np.uint32)
            roomier[:start] = self._tiles[:start]
            self._tiles = roomier
        self._tiles[start : self._count] = draw_tiles(corners_of(keys), keys >> 12, self._side, self._look)
        self._slots[keys] = np.arange(start, self._count, dtype=np.intp)
