"""Splits text into rows of cells."""

import csv
import re
from collections.abc import Iterator

from earthworks.core.errors import UserError
from earthworks.land.model import LARGEST

DIGITS = ""
"""The separator of rows such as 11331."""
SEPARATORS = ";", "\t", "|", " ", ",", DIGITS
"""The separators to try. Of two that fit, the first is taken: a comma may also be part of a number."""
TOO_LARGE = f"it has more rows or columns than the limit of {LARGEST}x{LARGEST} cells."
_SLICE, _LONGEST_LINE = 1 << 14, 1 << 17
_MOST_BLANK_LINES = 1 << 20
"""The blank lines that are allowed, because a spreadsheet may save all of its blank rows."""
_LINE_END = re.compile(r"\r\n?|\n")
_BLANK = re.compile(r'[\s,;|"\x1a]*+|```\w*|[|: ]*+---[|: -]*+')
"""Matches a line with no values, a Markdown fence, or Markdown's rule under a header."""

Lines = dict[int, str]
"""Lines of text by their numbers, from 1."""


def slices_of(text: str) -> Iterator[tuple[Lines, float]]:
    """Return the lines that are not blank, a few at a time, with the progress after them."""
    return ((lines, progress) for lines, _, progress in slices_with_blanks(text))


def slices_with_blanks(text: str) -> Iterator[tuple[Lines, Iterator[tuple[int, str]], float]]:
    """Return each slice's lines that are not blank, then all of them with their numbers, and the progress."""
    start = count = filled = 0
    while start < len(text):
        found = _LINE_END.search(text, start + _SLICE, start + _LONGEST_LINE)
        end = found.end() if found else len(text)
        if end - start > _LONGEST_LINE or count > 3 * filled + _MOST_BLANK_LINES:
            raise UserError(TOO_LARGE)
        every = text[start:end].splitlines()
        lines = {number: line for number, line in enumerate(every, count + 1) if not _BLANK.fullmatch(line)}
        yield lines, enumerate(every, count + 1), end / len(text)
        start, count, filled = end, count + len(every), filled + len(lines)


def rows_of(lines: Lines, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Return the number and the cells of each line."""
    # A quote that is never closed would swallow the lines after it.
    texts = [
        line.replace('"', "") if '"' in line and line.count('"') % 2 else line for line in lines.values()
    ]
    if separator == " ":
        texts = [line.replace("\t", " ").rstrip() for line in texts]
    reader = csv.reader(texts, delimiter=separator or ",", skipinitialspace=True)
    for number, cells in zip(lines, reader, strict=False):
        if len(cells) == 1 and separator:
            # A spreadsheet that expected another separator saves each whole row as one quoted cell.
            yield number, cells[0].split(separator)
        elif not separator and " " not in (word := cells[0].strip().rstrip(";|")):
            yield number, [*word, *cells[1:]]
        else:
            yield number, cells


def blanks_before(cells: list[str]) -> int:
    return next((column for column, cell in enumerate(cells) if cell.strip()), len(cells))


def filled_length(cells: list[str]) -> int:
    """Count the cells up to the last that is not blank."""
    return len(cells) if cells[-1].strip() else len(cells) - blanks_before(cells[::-1])
