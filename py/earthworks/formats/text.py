"""Helpers for the formats that are text."""

import json
import re
from collections.abc import Iterator, Sequence

from earthworks.core.work import Work
from earthworks.formats.source import Source

QUOTES = "\"'`‘’“”„"
PREVIEW_LINES, PREVIEW_WIDTH = 10, 60
NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
SNIFF_LENGTH = 4096
"""The number of bytes that are searched to tell what a file is."""
_SLICE = 1 << 16


def text_of(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, whichever the first bytes show. Bad bytes are replaced."""
    return data.decode(json.detect_encoding(data), "replace")


def whole_text(source: Source) -> Work[str]:
    """Decode a whole file. Call it through `Source.once`."""
    yield 0
    return text_of(source.data)


def beginning_of(data: bytes, length: int) -> str:
    """Decode the first `length` bytes of a file."""
    return text_of(data[:length])


def first_character(data: bytes) -> str:
    """Return the first character that is not blank, which tells JSON from XML."""
    return beginning_of(data, SNIFF_LENGTH).lstrip()[:1]


def listed_values(text: str, first: int, end: int) -> Iterator[tuple[list[str], float]]:
    """Yield the values between commas, a slice at a time, each slice with the progress after it.

    The last value may be followed by a comma too.
    """
    start = first
    while start < end:
        stop = text.find(",", start + _SLICE, end)
        stop = end if stop < 0 else stop
        values = text[start:stop].split(",")
        if stop == end and not values[-1].strip():
            values.pop()
        yield values, (stop - first) / (end - first)
        start = stop + 1


def number_in(text: str) -> float | None:
    """Parse a number that may have a decimal comma, which GIS programs write under some locales."""
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def in_words(items: Sequence[str], conjunction: str = "and", most: int | None = None) -> str:
    """Join one or more items as "a, b and c". Those past the first `most` are only counted."""
    shown = items[:most]
    *others, last = *shown, *[f"{len(items) - len(shown)} more"] * (len(items) > len(shown))
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def excerpt(text: str) -> str:
    """Cut text down to the lines and columns that a preview shows."""
    lines = text.splitlines()
    shown = [line[:PREVIEW_WIDTH] + "…" * (len(line) > PREVIEW_WIDTH) for line in lines[:PREVIEW_LINES]]
    return "\n".join(shown + ["…"] * (len(lines) > PREVIEW_LINES))
