"""Writes tile kinds as rows of digits, for both CSV and JSON."""

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.work import Work
from earthworks.formats.text import PREVIEW_LINES, PREVIEW_WIDTH
from earthworks.land.model import CELLS_AT_ONCE, Land


def digit_lines(kinds: Bytes, before: bytes, after: bytes) -> bytes:
    """Write each row as numbers with commas between them, between `before` and `after`."""
    if kinds.max() > 9:
        pairs = np.full((*kinds.shape, 3), ord(","), np.uint8)
        pairs[..., 0], pairs[..., 1] = (kinds // 10 + ord("0")) * (kinds > 9), kinds % 10 + ord("0")
        return b"".join(before + row.tobytes().translate(None, b"\0")[:-1] + after for row in pairs)
    line = np.frombuffer(before + b",".join([b"0"] * kinds.shape[1]) + after, np.uint8)
    lines = np.tile(line, (len(kinds), 1))
    lines[:, len(before) : len(line) - len(after) : 2] += kinds
    return lines.tobytes()


def all_digit_lines(land: Land, before: bytes, after: bytes) -> Work[list[bytes]]:
    """Write all of a Land's kinds with `digit_lines`, a strip at a time."""
    slices = []
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        slices.append(digit_lines(land.kinds(strip.slices), before, after))
        yield strip.bottom / land.bounds.height
    return slices


def first_kinds(land: Land) -> Bytes:
    """Return the top left corner of a Land's kinds: just enough to overflow an excerpt."""
    return land.kinds((slice(PREVIEW_LINES + 1), slice(PREVIEW_WIDTH)))
