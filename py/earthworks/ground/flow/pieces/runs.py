"""A mask as its vertical runs. Ground has few of them, so work on runs costs far less than on pixels."""

from functools import cached_property

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, Mask
from earthworks.core.components import label_runs
from earthworks.core.rect import Rect

_ROW_BITS = 13
STRIDE = 1 << _ROW_BITS
"""The key of a pixel is its row plus its column times this, which is more than any world's height."""
WORD = 8
"""Pixels are compared and copied this many at a time."""
EVERY_BYTE = np.uint64(0x0101010101010101)


class Runs:
    """Runs down the columns of a grid, in order: the key of each one's first pixel, and of the one after."""

    def __init__(self, starts: Indices, ends: Indices) -> None:
        self.starts, self.ends = starts, ends

    @staticmethod
    def of(mask: Mask | Bytes) -> "Runs":
        """Find the runs of a mask, or of the odd numbers in a grid."""
        height, width = mask.shape
        padded = np.zeros((height + 2, in_words(width)), np.uint8)
        padded[1:-1, :width] = mask.view(np.uint8)
        words = padded.view(np.uint64)
        edges = ((words[1:] ^ words[:-1]) & EVERY_BYTE).reshape(-1)
        used = edges.astype(np.bool_).nonzero()[0]
        inside = edges[used].view(np.bool_).nonzero()[0]
        rows, columns = np.divmod(used[inside >> 3] << 3 | inside & 7, padded.shape[1])
        keys = columns << _ROW_BITS | rows
        keys.sort()
        return Runs(keys[::2].copy(), keys[1::2].copy())

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Mask | Indices) -> "Runs":
        return Runs(self.starts[chosen], self.ends[chosen])

    @cached_property
    def columns(self) -> Indices:
        return self.starts >> _ROW_BITS

    @cached_property
    def tops(self) -> Indices:
        return self.starts & STRIDE - 1

    @cached_property
    def bottoms(self) -> Indices:
        """The row under each run."""
        return self.ends & STRIDE - 1

    @cached_property
    def lengths(self) -> Indices:
        return self.ends - self.starts

    @property
    def bounds(self) -> Rect:
        left, right = int(self.columns[0]), int(self.columns[-1]) + 1
        return Rect(left, int(self.tops.min()), right, int(self.bottoms.max()))

    def label(self) -> Indices:
        """Give each run the index of the first run of its connected component."""
        return label_runs(self.starts, self.ends, STRIDE)

    def holding(self, parts: "Runs") -> Indices:
        """Find the run in which each of some others begins."""
        return self.starts.searchsorted(parts.starts, "right") - 1

    def lowered(self, rows: Indices | int) -> "Runs":
        return Runs(self.starts + rows, self.ends + rows)

    def paint(self, shape: tuple[int, ...], values: Array | int = 255) -> Bytes:
        """Make a grid in which the runs hold a value, or one each. They must not overlap."""
        height, width = shape
        edges = np.zeros((height + 1, in_words(width)), np.uint8)
        edges[self.tops, self.columns] = values
        edges[self.bottoms, self.columns] ^= np.asarray(values, np.uint8)
        return np.bitwise_xor.accumulate(edges.view(np.uint64), axis=0).view(np.uint8)[:height, :width]


def in_words(pixels: int) -> int:
    """Round a width up to whole words."""
    return -(-pixels // WORD) * WORD


def totals(labels: Indices, values: Array, count: int) -> Indices:
    """Add up the values that have each label."""
    return np.bincount(labels, values, count).astype(np.intp)


def flagged(labels: Indices, count: int) -> Mask:
    """Mask the labels that occur."""
    found = np.zeros(count, np.bool_)
    found[labels] = True
    return found
