"""How one array differs from another, in few bytes.

Edits are blobs with smooth outlines. So each row lists the edges where its changes begin and end, and most
edges are stored as a small step from one in the row above.
"""

import io
import struct

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.work import Work
from earthworks.formats.links.codec import MOST_BYTES, TooLongError

Edge = tuple[int, int]
"""A column, and the code from there on: 0 for unchanged, or else one more than the new byte."""
_END, _SKIP, _NEW, _STEP = range(4)
_REACH, _LOOK_AHEAD = 40, 4
_MOST_EDGES = 150_000
_LITERAL = struct.Struct("<2H")


def diff(old: Array, new: Array) -> Work[bytes]:
    """Encode the changes from one array to another.

    Values wider than a byte follow the edges, as differences between neighbours' changes.
    """
    old, new, out, count = _bits(old), _bits(new), bytearray(), 0
    above: list[Edge] = []
    steps = []
    for y, (was, now) in enumerate(zip(old, new, strict=True)):
        changed, edges = was != now, []
        if changed.any():
            codes = np.where(changed, now + np.int32(1), 0) if new.itemsize == 1 else changed.astype(np.int32)
            columns = np.flatnonzero(np.diff(codes, prepend=0))
            edges = list(zip(columns.tolist(), codes[columns].tolist(), strict=True))
            steps.append((now - was)[changed])
            count += len(edges) + (new.itemsize > 1) * len(steps[-1])
            if count > _MOST_EDGES:
                raise TooLongError
        _write_row(out, edges, above)
        above = edges
        yield y / len(new)
    if new.itemsize > 1 and steps:
        differences = np.diff(np.concatenate(steps), prepend=new.dtype.type(0))
        out += differences.view(np.uint8).reshape(-1, new.itemsize).T.tobytes()
    return bytes(out)


def apply(array: Array, data: io.BytesIO) -> Work[None]:
    """Apply a diff in place. Raises `ValueError` or `LookupError` for data that `diff` did not write."""
    bits, width = _bits(array), array.shape[1]
    wide = array.itemsize > 1
    target = np.zeros(array.shape, np.bool_) if wide else bits
    edges: list[Edge] = []
    for y, row in enumerate(target):
        edges = _read_row(data, edges, width)
        for (x, code), (end, _) in zip(edges, [*edges[1:], (width, 0)], strict=False):
            if code:
                row[x:end] = True if wide else code - 1
        yield y / len(array)
    if wide:
        size = min(int(np.count_nonzero(target)) * array.itemsize, MOST_BYTES)
        planes = np.frombuffer(data.read(size), np.uint8).reshape(array.itemsize, -1)
        bits[target] += np.ascontiguousarray(planes.T).view(bits.dtype).ravel().cumsum(dtype=bits.dtype)


def _bits(array: Array) -> Array:
    return array.view(f"u{array.itemsize}")


def _write_row(out: bytearray, edges: list[Edge], above: list[Edge]) -> None:
    """Append a row's edges, each as a step from a like edge in the row above or else in full."""
    next_above = 0
    for x, code in edges:
        for skipped, (x_above, code_above) in enumerate(above[next_above : next_above + _LOOK_AHEAD]):
            if code_above == code and abs(x - x_above) <= _REACH:
                out += bytes([*[_SKIP] * skipped, _STEP + _REACH + x - x_above])
                next_above += skipped + 1
                break
        else:
            out += bytes([_NEW]) + _LITERAL.pack(x, code)
            next_above = _passed(above, next_above, x)
    out.append(_END)


def _read_row(data: io.BytesIO, above: list[Edge], width: int) -> list[Edge]:
    edges: list[Edge] = []
    next_above = 0
    while (symbol := data.read(1)[0]) != _END:
        if symbol == _SKIP:
            next_above += 1
            continue
        if symbol == _NEW:
            x, code = _LITERAL.unpack(data.read(_LITERAL.size).ljust(_LITERAL.size))
            next_above = _passed(above, next_above, x)
        else:
            x, code = above[next_above]
            x, next_above = x + symbol - _STEP - _REACH, next_above + 1
        if not (edges[-1][0] if edges else -1) < x < width:
            raise ValueError("its edges are out of order")
        edges.append((x, code))
    return edges


def _passed(above: list[Edge], index: int, x: int) -> int:
    """Find the first edge above that is not too far left of `x` to be used."""
    while index < len(above) and above[index][0] < x - _REACH:
        index += 1
    return index
