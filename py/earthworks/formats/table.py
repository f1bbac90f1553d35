"""The rows and cells of a table, as people and spreadsheets save it."""

import csv
import re
from typing import NamedTuple

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.text import whole_text
from earthworks.land.model import LARGEST

SEPARATORS = (";", "\t", "|", ",", " ")
MOST_TITLES = 20
ROW_NUMBER_HEADINGS = ("", "#", "id", "index", "row", "y")
TOO_LARGE = f"it has more rows or columns than the limit of {LARGEST}x{LARGEST} cells."
_LONGEST_LINE = 1 << 17
_MOST_LINES = 1 << 20
"""A spreadsheet's, which may save all of its blank rows."""
_SLICE = 1 << 16
_LINE_END = re.compile(r"\r\n?|\n")
_NOT_BLANK = re.compile(r"""[^\s,;|"]""")
_MARKDOWN = re.compile(r"```\w*|[|: ]*+---[|: -]*")
"""A fence, or the rule under a header."""


class Row(NamedTuple):
    number: int
    """From 1, as an editor or a spreadsheet shows it."""
    text: str


def table_rows(source: Source) -> Work[list[Row]]:
    """The rows that are not blank. No cell is read, so that a table past the limits is refused quickly."""
    text = yield from source.once(whole_text)
    rows: list[Row] = []
    start = number = 0
    while start < len(text):
        reach = start + _SLICE + _LONGEST_LINE + 2
        end = found.end() if (found := _LINE_END.search(text, start + _SLICE, reach)) else reach
        for line in text[start:end].splitlines():
            number += 1
            if len(line) > _LONGEST_LINE or number > _MOST_LINES or len(rows) > LARGEST + MOST_TITLES:
                raise UserError(TOO_LARGE)
            if _NOT_BLANK.search(line) and not _MARKDOWN.fullmatch(line):
                rows.append(Row(number, line))
        yield start / len(text)
        start = end
    return rows


def all_cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    cells = line.split(separator)
    if '"' in line:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    # A spreadsheet that expected another separator keeps the whole row in one cell, and saves it in quotes.
    return cells[0].split(separator) if len(cells) == 1 else cells


def cells_of(line: str, separator: str) -> list[str]:
    """Blank cells at the end are left out."""
    cells = all_cells(line, separator)
    while cells and not _NOT_BLANK.search(cells[-1]):
        cells.pop()
    return cells[0].split(separator) if len(cells) == 1 else cells


def blanks_before(cells: list[str]) -> int:
    return next((column for column, cell in enumerate(cells) if cell.strip()), len(cells))


def ragged(row: Row, cells: int, usual: int) -> UserError:
    return UserError(f"row {row.number} has {cells} cell{'s' * (cells != 1)}, where other rows have {usual}.")


def note_blank_column(source: Source, header: list[str], cells: list[str], width: int) -> None:
    """Blanks after `width` cells are only trailing separators, unless the header gives them a name."""
    for column, name in enumerate(header[width : len(cells)], width + 1):
        if name.strip():
            source.note(f"Column {column}, {name.strip()[:20]!r}, is empty, and was left out.")
            return
