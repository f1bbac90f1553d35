"""Decodes TIFF's PackBits, a run-length encoding."""

from collections.abc import Iterator

import numpy as np

_NO_RUN = 128
"""A header below this is followed by header + 1 bytes, and one above it by one byte, 257 - header times."""
_RUN_LENGTHS = [header + 2 for header in range(_NO_RUN)] + [1] + [2] * 127
_SLICE = 1 << 14


def decode(data: memoryview) -> Iterator[memoryview]:
    """Unpack in pieces of about 1 MB at most. Python only finds the headers, and numpy copies the bytes."""
    while len(data):
        window, starts, at = bytes(data[:_SLICE]), [], 0
        end = len(window)
        while at < end:
            starts.append(at)
            at += _RUN_LENGTHS[window[at]]
        packed, headers = np.frombuffer(data[:at], np.uint8), np.array(starts, np.intp)
        counts = np.ones(at, np.intp)
        counts[headers] = 0
        repeats = headers[packed[headers] > _NO_RUN]
        counts[repeats + 1] = 257 - packed[repeats].astype(np.intp)
        yield np.repeat(packed, counts[: len(packed)]).data
        data = data[at:]
