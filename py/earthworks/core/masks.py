"""Growing and blurring masks."""

import math
from functools import cache

import numpy as np

from earthworks.core.arrays import Array, Mask

_GATHER = np.uint64(0x0102040810204080)


def pack_bits(mask: Mask) -> int:
    """Pack a mask into an integer, from its lowest bit up.

    One multiplication gathers eight pixels, which in the browser is twice as fast as `np.packbits`.
    """
    words = np.frombuffer(mask.tobytes() + bytes(-mask.size % 8), np.uint64)
    return int.from_bytes((words * _GATHER).view(np.uint8)[7::8].tobytes(), "little")


class BitMask:
    """A mask as one long Python integer, for speed: its shifts move 30 pixels at a time."""

    __slots__ = ("_bits", "_shape")

    def __init__(self, bits: int, shape: tuple[int, ...]) -> None:
        self._bits, self._shape = bits, shape

    @staticmethod
    def of(mask: Mask) -> "BitMask":
        return BitMask(pack_bits(mask), mask.shape)

    @property
    def mask(self) -> Mask:
        size = self._shape[0] * self._shape[1]
        packed = np.frombuffer(
            self._bits.to_bytes(max(size, self._bits.bit_length()) // 8 + 1, "little"), np.uint8
        )
        return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_).reshape(self._shape)

    def __invert__(self) -> "BitMask":
        return BitMask(self._bits ^ ((1 << self._shape[0] * self._shape[1]) - 1), self._shape)

    def __and__(self, other: "BitMask") -> "BitMask":
        return BitMask(self._bits & other._bits, self._shape)

    def __or__(self, other: "BitMask") -> "BitMask":
        return BitMask(self._bits | other._bits, self._shape)

    def grown(self, radius: int, down: int = 0) -> "BitMask":
        """Dilate by a disc, and shift `down`. Pixels within `radius` of a side are spoiled."""
        bits, width = self._bits, self._shape[1]
        widened = [bits]
        for reach in range(1, radius + 1):
            widened.append(widened[-1] | bits << reach | bits >> reach)
        grown = 0
        for row, reach in _disc_rows(radius):
            shift = (row + down) * width
            grown |= widened[reach] << shift if shift > 0 else widened[reach] >> -shift
        return BitMask(grown, self._shape)

    def corners(self) -> "BitMask":
        """Mask the clear pixels that have a set one beside them, and also one above or below."""
        bits, width = self._bits, self._shape[1]
        return BitMask((bits << 1 | bits >> 1) & (bits << width | bits >> width), self._shape) & ~self

    def is_surely_connected(self) -> bool:
        """Return True if only one run has no set pixel above it, or only one has none below it.

        Every other run then leads to that one. The last column must be clear.
        """
        bits, width = self._bits, self._shape[1]
        starts = bits & ~(bits << 1)
        # Adding 1 at the start of a run carries past its end only if none of its pixels was taken out.
        return any(
            ((bits & ~beside) + starts & ~bits).bit_count() == 1 for beside in (bits << width, bits >> width)
        )

    def flooded(self, passable: "BitMask", steps: int, sideways: int = 0) -> "BitMask":
        """Spread by some steps through passable pixels, and then by some more along the rows only."""
        free, width = passable._bits, self._shape[1]
        bits = self._bits & free
        for _ in range(steps):
            bits = (bits | bits << 1 | bits >> 1 | bits << width | bits >> width) & free
        for _ in range(sideways):
            bits = (bits | bits << 1 | bits >> 1) & free
        return BitMask(bits, self._shape)


@cache
def _disc_rows(radius: int) -> list[tuple[int, int]]:
    """List each row of a disc with its half width."""
    return [(row, math.isqrt(radius * radius + radius - row * row)) for row in range(-radius, radius + 1)]


def box_counts(mask: Mask, reach: int) -> Array:
    """Count the set pixels within `reach` of each, by a summed-area table.

    The result lacks a border of that width.
    """
    side = 2 * reach + 1
    sums = np.zeros((mask.shape[0] + 1, mask.shape[1] + 1), np.int32)
    sums[1:, 1:] = mask.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    counts: Array = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
    return counts


def window(layer: Array, left: int, top: int, right: int, bottom: int) -> Array:
    """Return part of a layer, with its edge pixels repeated beyond its sides. It may be a view."""
    height, width = layer.shape
    if top >= 0 and left >= 0 and bottom <= height and right <= width:
        return layer[top:bottom, left:right]
    if top < 0 or bottom > height:
        first, last = min(max(left, 0), width - 1), max(min(right, width), 1)
        layer = layer[np.arange(top, bottom, dtype=np.intp).clip(0, height - 1), first:last]
        left, right, width = left - first, right - first, last - first
    else:
        layer = layer[top:bottom]
    if left < 0 or right > width:
        return layer[:, np.arange(left, right, dtype=np.intp).clip(0, width - 1)]
    return layer[:, left:right]
