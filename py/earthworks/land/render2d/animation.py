"""Which frame each animated tile shows at a given time."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

import numpy as np

from earthworks.core.arrays import Array, Mask
from earthworks.land.tilesets import NUMBER_BITS, Tileset


@lru_cache(maxsize=4)
def animations_of(tilesets: tuple[Tileset, ...]) -> "Animations":
    return Animations(tilesets)


class Animations:
    """The animated tiles of some tilesets. They all start together, at 0 milliseconds."""

    def __init__(self, tilesets: Iterable[Tileset]) -> None:
        self._frames: dict[int, tuple[list[int], list[int]]] = {
            tileset.first + number: (
                [tileset.first + frame.tile for frame in tile.animation],
                list(accumulate(max(frame.milliseconds, 1) for frame in tile.animation)),
            )
            for tileset in tilesets
            for number, tile in tileset.tiles.items()
            if tile.animation
        }
        """For each gid, those of its frames and the times at which they end."""
        self._numbers: Array = np.array(sorted(self._frames), np.uint32)

    def __bool__(self) -> bool:
        return bool(self._frames)

    def __contains__(self, gid: int) -> bool:
        return gid & NUMBER_BITS in self._frames

    def among(self, gids: Array) -> Mask:
        """Mask the gids that are animated."""
        numbers = gids & np.uint32(NUMBER_BITS)
        found: Mask = self._numbers.take(self._numbers.searchsorted(numbers), mode="clip") == numbers
        return found

    def frame(self, gid: int, milliseconds: int) -> int:
        """Return the gid that shows in place of one, with the same flips."""
        if not (animation := self._frames.get(gid & NUMBER_BITS)):
            return gid
        frames, ends = animation
        return frames[bisect_right(ends, milliseconds % ends[-1])] | gid & ~NUMBER_BITS

    def shown(self, gids: Array, milliseconds: int) -> Array:
        """Put each animated gid's frame in its place, and return the same array."""
        if self and (animated := self.among(gids)).any():
            chosen = gids[animated]
            distinct = sorted(set(chosen.tolist()))
            frames = np.array([self.frame(gid, milliseconds) for gid in distinct], np.uint32)
            gids[animated] = frames[np.array(distinct, np.uint32).searchsorted(chosen)]
        return gids

    def wait(self, gid: int, milliseconds: int) -> int:
        """Return the milliseconds until an animated tile's next frame."""
        ends = self._frames[gid & NUMBER_BITS][1]
        return ends[bisect_right(ends, milliseconds % ends[-1])] - milliseconds % ends[-1]
