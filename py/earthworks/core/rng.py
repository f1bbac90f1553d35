"""Seeded chance from our own integer hash, so a seed means the same on every machine, for ever."""

import zlib
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from earthworks.core.arrays import Array, Floats

T = TypeVar("T")

LARGEST_SEED = 2**32 - 1
_STRIDE = 0x9E3779B9


def scramble(word: Any) -> Any:
    """Spread every bit of a 32-bit word, or of each in an array, over all the others."""
    for multiplier in (0x2C1B3C6D, 0x297A2D39, 0x1B56C4E9):
        word = ((word ^ (word >> 15)) * multiplier) & LARGEST_SEED
    return word ^ (word >> 16)


def chance_at(seed: int, places: Array) -> Floats:
    """Hash each whole-numbered place to a number from 0 up to 1."""
    words: Array = scramble(places.astype(np.uint32) * np.uint32(_STRIDE) + np.uint32(seed))
    return (words >> 8).astype(np.float32) / np.float32(1 << 24)


class Rng:
    """A stream of random numbers. Streams of one seed with different purposes are independent."""

    def __init__(self, seed: int, purpose: str = "") -> None:
        self.state = scramble((seed ^ zlib.crc32(purpose.encode())) & LARGEST_SEED)

    def word(self) -> int:
        """Draw a 32-bit number, such as the seed for some noise."""
        self.state = (self.state + _STRIDE) & LARGEST_SEED
        return int(scramble(self.state))

    def integer(self, low: int, high: int) -> int:
        """Draw a whole number from `low` to `high`, both included."""
        return low + (self.word() * (high - low + 1) >> 32)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * (self.word() / 2**32)

    def chance(self, probability: float) -> bool:
        return self.between(0, 1) < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def array(self, count: int, low: float = 0, high: float = 1) -> Floats:
        """Draw `count` numbers from `low` up to `high`, which uses one word of the stream."""
        return low + (high - low) * chance_at(self.word(), np.arange(count, dtype=np.uint32))
