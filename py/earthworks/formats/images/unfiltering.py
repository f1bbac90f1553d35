"""Undoes PNG's row filters, with no Python loop over the pixels."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import as_strided

from earthworks.core.arrays import Bytes, indices
from earthworks.core.work import Work

NONE, SUB, UP, AVERAGE, PAETH = range(5)
_GAPS = 511
"""The number of differences that two bytes can have."""
_ROWS_AT_ONCE, _DIAGONALS_AT_ONCE = 32, 256


def unfilter(rows: Bytes, filters: Bytes, above: Bytes) -> Work[None]:
    """Undo each row's filter in place.

    `rows` is rows by pixels by bytes, and `above` is the finished row before them.
    """
    if filters.max() >= AVERAGE:
        yield from _by_diagonals(rows, filters, above)
        return
    for number, (row, filter) in enumerate(zip(rows, filters.tolist(), strict=True)):
        if filter == SUB:
            np.cumsum(row, axis=0, dtype=np.uint8, out=row)
        elif filter == UP:
            row += above
        above = row
        if number % _ROWS_AT_ONCE == 0:
            yield number / len(rows)


def _by_diagonals(rows: Bytes, filters: Bytes, above: Bytes) -> Work[None]:
    """Undo any filters, Average and Paeth included, one diagonal of pixels at a time.

    A pixel needs only those to its left and above it, so numpy can do a whole diagonal at once. This is a hot
    path.
    """
    height, width, depth = rows.shape
    # Each diagonal is one row of this. Its zeros stand for what lies left of the picture.
    diagonals = np.zeros((width + height + 1, (height + 1) * depth), np.uint8)
    pixel, line = np.dtype(f"u{depth}" if depth in (1, 2, 4, 8) else f"V{depth}"), diagonals.strides[0]
    upright = as_strided(diagonals[1:].view(pixel), (height + 1, width), (line + depth, line))
    upright[0] = above.view(pixel)[:, 0]
    for top in range(0, height, _ROWS_AT_ONCE):
        some = slice(top, top + _ROWS_AT_ONCE)
        for row in np.flatnonzero(filters[some] == NONE) + top:
            rows[row, 1:] = np.diff(rows[row], axis=0)  # now it is a row of SUB
        upright[1:][some] = rows[some].view(pixel)[..., 0]
        yield top / height

    table = _predictions()
    tables = (np.maximum(filters, SUB).astype(np.intp) - SUB).repeat(depth)
    middles = tables * _GAPS * _GAPS + 255 * _GAPS + 255
    earlier, latest = diagonals[0].astype(np.intp), diagonals[1].astype(np.intp)
    for number in range(2, len(diagonals)):
        corner = earlier[:-depth]
        places = latest[depth:] - corner
        places *= _GAPS
        places += latest[:-depth]
        places -= corner
        places += middles
        done = diagonals[number, depth:]
        done += table[places]
        done += diagonals[number - 2, :-depth]
        earlier, latest = latest, diagonals[number].astype(np.intp)
        if number % _DIAGONALS_AT_ONCE == 0:
            yield number / len(diagonals)

    for top in range(0, height, _ROWS_AT_ONCE):
        some = slice(top, top + _ROWS_AT_ONCE)
        rows[some].view(pixel)[..., 0] = upright[1:][some]
        yield top / height


@cache
def _predictions() -> Bytes:
    """Tabulate each filter's prediction, by the byte to the left and the one above.

    All three are counted from the byte in the corner between them.
    """
    gaps = indices(-255, 256).astype(np.int16)
    left, up = np.broadcast_arrays(gaps[:, None], gaps)
    off_left, off_up, off_corner = np.abs(up), np.abs(left), np.abs(left + up)
    paeth = np.where(off_left <= np.minimum(off_up, off_corner), left, up * (off_up <= off_corner))
    return np.stack([left, up, (left + up) >> 1, paeth]).astype(np.uint8).ravel()
