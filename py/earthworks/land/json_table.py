"""JSON in an array, for what is too long for a world's header."""

from typing import Any

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.json_text import parse_json

ROW_LENGTH = 256
MOST_ROWS = 1 << 18


def json_table(text: str) -> Bytes:
    """Put JSON into rows of bytes, filling the last with spaces."""
    data = text.encode()
    return np.frombuffer(data + b" " * (-len(data) % ROW_LENGTH), np.uint8).reshape(-1, ROW_LENGTH)


def json_in(table: Bytes) -> Any:
    return parse_json(table.tobytes())
