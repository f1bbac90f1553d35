"""Names for the arrays we pass around. Every dtype is explicit: the browser's default integer is 32 bits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Pixels = NDArray[np.uint32]
"""Red, green, blue and straight alpha, from the low byte up: the layout of a canvas."""


def indices(start: int, stop: int) -> Indices:
    return np.arange(start, stop, dtype=np.intp)


def floats(start: int, stop: int) -> Floats:
    return np.arange(start, stop, dtype=np.float32)
