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


def looked_up(table: Array, codes: Bytes) -> Array:
    """Return `table[codes]` for a table of 256 single bytes, some twenty times as fast in the browser."""
    codes = np.asarray(codes, np.uint8)
    return np.ndarray(codes.shape, table.dtype, bytearray(codes.tobytes()).translate(table.tobytes()))


def any_among(table: Mask, codes: Bytes) -> bool:
    """Return `table[codes].any()` for a table of 256 flags."""
    return 1 in bytearray(codes.tobytes()).translate(table.tobytes())


def rows_in_use(mask: Mask) -> slice:
    """Find the rows of a mask from the first that has a set pixel to the last."""
    pixels, width = mask.tobytes(), mask.shape[1]
    first = pixels.find(1)
    return slice(0, 0) if first < 0 else slice(first // width, pixels.rfind(1) // width + 1)


def repeat_in_squares(grid: Array, times: int) -> Array:
    """Repeat each element as a square. In the browser, `repeat` is quick only for whole rows."""
    wide = np.empty((len(grid), grid.shape[1] * times), grid.dtype)
    for column in range(times):
        wide[:, column::times] = grid
    return wide.repeat(times, axis=0)


def nearest_indices(old_count: int, new_count: int) -> Indices:
    """Pick the old row under the middle of each new row, for resizing by nearest neighbour."""
    return (indices(0, new_count) * 2 + 1) * old_count // (2 * new_count)


def floats(start: int, stop: int) -> Floats:
    return np.arange(start, stop, dtype=np.float32)
