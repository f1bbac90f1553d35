"""Strokes as few bytes, for links. Each sample is stored as the change in the step from the one before."""

import io
import struct
from collections.abc import Sequence

from earthworks.core.errors import UserError
from earthworks.views.puzzles.rules.serialization import read_strokes
from earthworks.views.puzzles.rules.strokes import MOST_SAMPLES, MOST_STROKES, Stroke

_TOOLS = "dig", "build"
"""A tool is stored as its index here, so new ones go at the end."""
_ZERO, _ESCAPE = 43, 255
"""The byte for 0 is the one for no step in a diff of arrays, so that one Huffman code suits both."""
_WIDE = struct.Struct("<i")


def pack(strokes: Sequence[Stroke]) -> bytes:
    numbers, last = [len(strokes)], (0, 0, 0)
    for tool, samples in strokes:
        numbers += _TOOLS.index(tool), len(samples)
        for axis in range(len(last)):
            value, step = last[axis], 0
            for index, sample in enumerate(samples):
                numbers.append(sample[axis] - value - step)
                value, step = sample[axis], sample[axis] - value if index else 0
        last = samples[-1]
    return b"".join(map(_packed, numbers))


def unpack(data: io.BytesIO) -> tuple[Stroke, ...]:
    """Read and check strokes. Raises `ValueError` or `LookupError` for data that `pack` did not write."""
    stored, last, room = [], (0, 0, 0), MOST_SAMPLES
    if (count := _number(data)) > MOST_STROKES:
        raise UserError(f"its solution has more than {MOST_STROKES} strokes.")
    for _ in range(count):
        tool, length = dict(enumerate(_TOOLS))[_number(data)], _number(data)
        if length > room:
            raise UserError(f"its solution has more than {MOST_SAMPLES:,} samples.")
        samples = list(zip(*(_axis(data, start, length) for start in last), strict=True))
        stored.append({"tool": tool, "samples": samples})
        last, room = samples[-1], room - length
    return read_strokes(stored)


def _axis(data: io.BytesIO, start: int, length: int) -> list[int]:
    values, step = [start + _number(data)], 0
    for _ in range(length - 1):
        step += _number(data)
        values.append(values[-1] + step)
    return values


def _packed(number: int) -> bytes:
    return bytes([number + _ZERO]) if 0 <= number + _ZERO < _ESCAPE else bytes([_ESCAPE]) + _WIDE.pack(number)


def _number(data: io.BytesIO) -> int:
    if (byte := data.read(1)[0]) != _ESCAPE:
        return byte - _ZERO
    if len(wide := data.read(_WIDE.size)) < _WIDE.size:
        raise ValueError("its strokes are cut off")
    return int(_WIDE.unpack(wide)[0])
