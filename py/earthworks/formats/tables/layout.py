"""Finds a table's separator, its width, and where its titles end, from its first lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.source import Question, Source
from earthworks.formats.tables.kind_names import kind_named
from earthworks.formats.tables.number_parser import COMMA, POINT, NumberParser, detect_decimal_mark
from earthworks.formats.tables.rows import DIGITS, SEPARATORS, Lines, filled_length, rows_of, slices_of
from earthworks.formats.text import whole_text

_SAMPLE_LINES, _SAMPLE_LENGTH, _SAMPLE_CELLS = 40, 120, 40
COMMENT = re.compile(r"(#|//)( |$)")
_UNIT = re.compile(r" *[(\[]?(-?|m|met(re|er)s|ft|feet|°|deg(rees)?)[)\]]? *", re.IGNORECASE)
_SUMMARY = re.compile(r" *(total|sum|mean|average|min|max)\b", re.IGNORECASE)
_WRONGLY_SEPARATED = re.compile(r"[-\d.]+([,;|\t]\s*[-\d.]+)+")


class TableLayout(NamedTuple):
    """How a table is written: its separator, its decimal mark, and where its rows begin."""

    separator: str
    decimal: str | Question
    first_line: int
    """The number of the first line that is no title or header."""
    header: list[str]
    """The cells of the line above it, with those of a line of units."""
    length: int
    """The number of cells in the first row."""


def detect_layout(source: Source) -> Work[TableLayout]:
    """Work out a table's layout from its first lines. Call it through `Source.once`."""
    text = yield from source.once(whole_text)
    sample: Lines = {}
    for lines, _ in slices_of(text):
        sample |= list(lines.items())[: _SAMPLE_LINES - len(sample)]
        if len(sample) == _SAMPLE_LINES:
            break
        yield 0
    separator = max(SEPARATORS, key=lambda each: _fit(sample, each))
    yield 0
    rows, header = dict(rows_of(sample, separator)), list[str]()
    width = max(map(filled_length, list(rows.values())[-3:]), default=0)
    for first in rows:
        if header and all(map(_UNIT.fullmatch, rows[first])):
            header = [f"{name} {unit.strip(' -')}" for name, unit in zip(header, rows[first], strict=False)]
        elif is_row(rows[first], width):
            break
        else:
            header = rows[first]
    else:
        raise UserError("it holds neither a map code nor rows of numbers.")
    decimal: str | Question = POINT
    if separator != "," or '"' in text:
        marked = _rows_with_marks(text, separator, first)
        decimal = yield from detect_decimal_mark(marked, commas_are_usual=separator == ";")
    return TableLayout(separator, decimal, first, header, len(rows[first]))


def is_row(cells: list[str], width: int) -> bool:
    """Tell a row of the table, however mistyped, from a title, a header, a total or a footnote."""
    values, words = _count(cells)
    if not words or _WRONGLY_SEPARATED.fullmatch(cells[0]):
        return True
    # A header names each column differently.
    is_repeated = words > 2 and len(set(cells) - {""}) == 1
    is_remark = COMMENT.match(cells[0]) or _SUMMARY.match(cells[0])
    is_full = values == words and filled_length(cells) >= width
    return not is_remark and (values > min(words, 2) or is_full or is_repeated)


def _fit(sample: Lines, separator: str) -> float:
    """Sum the share of values among the cells, over the lines that a separator mostly explains."""
    lines = {number: line[:_SAMPLE_LENGTH] for number, line in sample.items() if separator in line}
    if separator == DIGITS:
        return sum(line.strip(' ",;|\t').isdigit() for line in lines.values()) - 0.5
    counts = [_count(cells) for _, cells in rows_of(lines, separator)]
    return sum(values / (values + words) for values, words in counts if values > max(1, min(words, 2)))


def _count(cells: list[str]) -> tuple[int, int]:
    """Count the values and the words among the first cells that are not blank."""
    filled = list(filter(str.strip, cells))[:_SAMPLE_CELLS]
    if len(filled) == 1 and kind_named(filled[0]):  # a title such as Forest
        return 0, 1
    values = sum(map(_is_value, filled))
    return values, len(filled) - values


@lru_cache(1024)
def _is_value(cell: str) -> bool:
    return any(NumberParser(mark)[cell] is not None for mark in (POINT, COMMA)) or bool(kind_named(cell))


def _rows_with_marks(text: str, separator: str, first_line: int) -> Iterator[list[str]]:
    """Return the cells of the rows that may hold a decimal mark, in one list for each slice of the text."""
    marks = '."' if separator == "," else ".,"
    for lines, _ in slices_of(text) if any(mark in text for mark in marks) else ():
        marked = {n: line for n, line in lines.items() if n >= first_line and any(m in line for m in marks)}
        yield [cell for _, cells in rows_of(marked, separator) for cell in cells]
