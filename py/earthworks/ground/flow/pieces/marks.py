"""The high bits of `Ground.flow`, which mark the pixels of a piece and hold its gear.

Marked pixels that touch are one piece. A gear stands for a speed, and 0 is fixed ground.
"""

import numpy as np

from earthworks.core.arrays import Bytes, Mask
from earthworks.core.rect import Rect
from earthworks.ground.squares import FLUID_BITS

SHIFT = FLUID_BITS.bit_length()
RESTING = 1
"""The gear of a piece that lies on a powder, and so has not joined the fixed ground."""
FREED = 2
"""The gear in which a piece starts to fall."""
SPEEDS = np.array([0, 0, 1, 2, 4, 7, 10, 14], np.intp)
"""Pixels a tick, for each gear."""

_SEARCHED_SIDE = 128


def marked(flow: Bytes) -> Mask:
    """Mask the pixels of pieces in part of `Ground.flow`."""
    return flow > FLUID_BITS


def find_marks(flow: Bytes) -> list[Rect]:
    """Bound the marks in each chunk of `Ground.flow`. It is quick where there are none."""
    flat = flow.reshape(-1)
    whole = len(flat) // 8 * 8
    bits = int(np.bitwise_or.reduce(flat[:whole].view(np.uint64))).to_bytes(8, "little")
    if max(bits + flat[whole:].tobytes()) <= FLUID_BITS:
        return []
    chunks = Rect(0, 0, flow.shape[1], flow.shape[0]).chunks(_SEARCHED_SIDE)
    return [found.moved(*chunk[:2]) for chunk in chunks if (found := Rect.of(marked(flow[chunk.slices])))]
