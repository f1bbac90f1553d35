"""Parses JSON from outside. Its nesting is limited, because a stack overflow ends Python in the browser."""

import json
from typing import Any

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.work import Work, finish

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


def parse_json(text: str | bytes) -> Any:
    """Parse JSON. It raises `UserError` if that nests too deeply, and `ValueError` if it is invalid."""
    text = text if isinstance(text, str) else text.decode(json.detect_encoding(text), "surrogatepass")
    finish(check_nesting(text))
    return json.loads(text)


def parse_json_file(data: bytes, largest: int, subject: str) -> Any:
    """Parse a file of up to `largest` bytes, or raise a `UserError` that calls it `subject`."""
    if len(data) > largest:
        raise UserError(f"{subject} is larger than the limit of {largest >> 20} MB.")
    try:
        return parse_json(data)
    except ValueError as error:
        raise UserError(f"{subject} is not valid JSON ({error}).") from error
