"""Decodes TIFF's LZW, a whole table of codes at a time."""

from collections.abc import Iterator

import numpy as np

from earthworks.core.arrays import Bytes, Indices, indices

_CLEAR, _END, _FIRST_ENTRY = 256, 257, 258
_LONG = 24
"""The length from which a string is copied in one piece. Shorter ones are built together, byte by byte."""
_LEAST_A_TABLE = 256  # bytes of output, on average. It stops a stream of clear codes from taking minutes.

# A code's width depends only on how many codes have come since the table was cleared.
_WIDTHS = np.repeat(indices(9, 13), np.array([254, 512, 1024, 2306], np.intp))
_ENDS = np.cumsum(_WIDTHS, dtype=np.intp)
_STARTS = _ENDS - _WIDTHS
_PLACES = [(_STARTS + skipped) >> 3 for skipped in range(8)]
_SHIFTS = [(24 - _WIDTHS - ((_STARTS + skipped) & 7)).astype(np.int32) for skipped in range(8)]
_MASKS = ((1 << _WIDTHS) - 1).astype(np.int32)
_ORDER = indices(0, len(_WIDTHS))


class LzwError(ValueError):
    """The stream is not valid LZW."""

    pass


def decode(data: memoryview) -> Iterator[memoryview]:
    """Unpack a stream in pieces of at most 8 MB. One that stops without its end code is over all the same."""
    bit = tables = length = 0
    while True:
        codes = _codes(data, bit)
        stops = np.flatnonzero(codes >> 1 == _CLEAR >> 1)
        count = int(stops[0]) if len(stops) else len(codes)
        if count == len(_WIDTHS) or tables > 4 + length // _LEAST_A_TABLE:
            raise LzwError
        if count:
            piece = _strings(codes[:count])
            length += len(piece)
            yield piece.data
        if count == len(codes) or codes[count] == _END:
            return
        bit, tables = bit + int(_ENDS[count]), tables + 1


def _codes(data: memoryview, bit: int) -> Indices:
    """Read as many codes as one table can hold, from this bit on."""
    start, skipped = divmod(bit, 8)
    window = bytes(data[start : start + int(_ENDS[-1]) // 8 + 2])
    count = int(np.searchsorted(_ENDS, 8 * len(window) - skipped, side="right"))
    each = np.frombuffer(window + b"\0\0", np.uint8).astype(np.int32)
    triples = each[:-2] << 16 | each[1:-1] << 8 | each[2:]
    codes: Indices = triples[_PLACES[skipped][:count]] >> _SHIFTS[skipped][:count] & _MASKS[:count]
    return codes.astype(np.intp, copy=False)


def _strings(codes: Indices) -> Bytes:
    """Expand one table's codes to their bytes, by pointer jumping.

    The table's nth entry is the nth code's string, and the first byte of the next one's. This is a hot path.
    """
    order, entry = _ORDER[: len(codes)], codes >= _FIRST_ENTRY
    parent = np.where(entry, codes - _FIRST_ENTRY, order)
    if (entry & (parent >= order)).any():
        raise LzwError
    # Looking up is the dear part, so two numbers travel in one. Each round doubles how far every code
    # has climbed towards the single byte that it begins with.
    climbed = parent << 16 | entry
    while True:
        further, depth = climbed[climbed >> 16], climbed & 0xFFFF
        if not np.count_nonzero(further & 0xFFFF):
            break
        climbed = further + depth
    last = codes[climbed >> 16][parent + entry]
    ends = np.cumsum(depth + 1, dtype=np.intp) - 1
    output = np.empty(int(ends[-1]) + 1, np.uint8)
    links = np.where(entry, parent, -1) << 8 | last
    link, place = np.where(depth < _LONG, links, last - 256), ends
    while len(link):
        output[place] = link.astype(np.uint8)
        [going] = (link >= 0).nonzero()
        link, place = links[link[going] >> 8], place[going] - 1
    long, starts, view = np.flatnonzero(depth >= _LONG), ends - depth, output.data
    for start, source, length in np.array([starts[long], starts[parent[long]], depth[long]]).T.tolist():
        view[start : start + length] = view[source : source + length]
    return output
