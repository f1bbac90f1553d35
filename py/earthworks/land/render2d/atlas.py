"""The cache of tile images."""

import numpy as np

from earthworks.core.arrays import Array, Indices, Pixels
from earthworks.land.render2d.palette import Palette
from earthworks.land.render2d.tile_variants import corner_faces, variants_of
from earthworks.land.render2d.tiles import draw_tiles

_PIXELS_KEPT = 6 << 20
_PIXELS_AT_ONCE = 1 << 19
_HASH_BITS = 16
_NO_KEY = -1


class Atlas:
    """The tiles of one size, palette and span of ranks, each drawn when it is first wanted.

    There are too many keys for a table, so a direct-mapped cache stands before the dictionary of their slots.
    """

    def __init__(self, side: int, palette: Palette, ranks: range) -> None:
        self._side, self._palette, self._ranks = side, palette, ranks
        self._tiles: Pixels = np.empty((8, side, side), np.uint32)
        self._slots: dict[int, int] = {}
        self._cached_keys: Indices = np.full(1 << _HASH_BITS, _NO_KEY, np.intp)
        self._cached_slots: Indices = np.zeros(1 << _HASH_BITS, np.intp)

    def find(self, keys: Indices) -> tuple[Pixels, Indices]:
        """Draw any missing tiles, and return the array of all tiles with the index of each key in it."""
        if len(self._slots) * self._side**2 > _PIXELS_KEPT:
            self._slots, self._cached_keys[:] = {}, _NO_KEY
        places = _hashed(keys)
        slots = self._cached_slots.take(places)
        if (missed := self._cached_keys.take(places) != keys).any():
            wanted = keys[missed]
            distinct = sorted(set(wanted.tolist()))
            self._add([key for key in distinct if key not in self._slots])
            known = np.array(distinct, np.intp)
            found = np.array([self._slots[key] for key in distinct], np.intp)
            slots[missed] = found[known.searchsorted(wanted)]
            places = _hashed(known)
            self._cached_keys[places], self._cached_slots[places] = known, found
        return self._tiles, slots

    def _add(self, keys: list[int]) -> None:
        """Draw these tiles and append them, growing the array by half when it is full."""
        start, side = len(self._slots), self._side
        if start + len(keys) > len(self._tiles):
            roomier = np.empty(((start + len(keys)) * 3 // 2, side, side), np.uint32)
            roomier[:start] = self._tiles[:start]
            self._tiles = roomier
        step = max(1, _PIXELS_AT_ONCE // max(side, 16) ** 2)
        for first in range(0, len(keys), step):
            some = np.array(keys[first : first + step], np.intp)
            drawn = draw_tiles(corner_faces(some), variants_of(some), side, self._palette, self._ranks)
            self._tiles[start + first : start + first + len(some)] = drawn
        self._slots.update(zip(keys, range(start, start + len(keys)), strict=True))


def _hashed(keys: Indices) -> Array:
    """Spread keys over the cache, by Fibonacci hashing."""
    return (keys.astype(np.uint32) * np.uint32(0x9E3779B1) >> 32 - _HASH_BITS).astype(np.intp)
