"""What the formats that are text have in common."""

import json

from earthworks.core.work import Work
from earthworks.formats.source import Source

QUOTES = "\"'`‘’“”„"
PREVIEW_LINES, PREVIEW_WIDTH = 10, 60


def text_of(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def whole_text(source: Source) -> Work[str]:
    """For `Source.once`."""
    yield 0
    return text_of(source.data)


def beginning_of(data: bytes, length: int) -> str:
    """The text in so many bytes."""
    return text_of(data[:length])


def excerpt(text: str) -> str:
    lines = text.splitlines()
    shown = [line[:PREVIEW_WIDTH] + "…" * (len(line) > PREVIEW_WIDTH) for line in lines[:PREVIEW_LINES]]
    return "\n".join(shown + ["…"] * (len(lines) > PREVIEW_LINES))
