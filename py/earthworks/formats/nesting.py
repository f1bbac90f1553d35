"""Limits the nesting of JSON from outside. In the browser, Python cannot recover from a stack overflow."""

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.work import Work

DEEPEST = 200
_SLICE = 1 << 19
_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = np.zeros(256, np.int32)
_STEPS[list(b"[{")], _STEPS[list(b"]}")] = 1, -1


def check_nesting(text: str) -> Work[None]:
    """Refuse JSON that nests deeper than `DEEPEST`, by counting the brackets outside its strings."""
    depth, quotes, escape = 0, 0, b""
    for start in range(0, len(text), _SLICE):
        piece = (escape + text[start : start + _SLICE].encode("ascii", "replace")).replace(b"\\\\", b"")
        escape = b"\\" * piece.endswith(b"\\")
        marks = np.frombuffer(piece.replace(b'\\"', b"").translate(None, _ALL_BUT_MARKS), np.uint8)
        if len(marks):
            counts = (marks == ord('"')).cumsum(dtype=np.int32) + quotes
            depths = (_STEPS[marks] * (~counts & 1)).cumsum(dtype=np.int32) + depth
            if depths.max() > DEEPEST:
                raise UserError(f"it has a nesting deeper than the limit of {DEEPEST}.")
            depth, quotes = int(depths[-1]), int(counts[-1])
        yield start / len(text)
