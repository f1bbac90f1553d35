"""Reads a table of tile kinds. A line is left out only when it is clearly no row of the map."""

import re
from collections import Counter

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.errors import UserError
from earthworks.core.work import Work, part
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.formats.table import (
    MOST_TITLES,
    ROW_NUMBER_HEADINGS,
    SEPARATORS,
    TOO_LARGE,
    Row,
    all_cells,
    blanks_before,
    cells_of,
    note_blank_column,
    ragged,
    table_rows,
)
from earthworks.formats.text import QUOTES
from earthworks.formats.tile_kinds.spellings import Spellings, not_a_kind
from earthworks.land.kinds import KINDS
from earthworks.land.model import LARGEST

_BARE = ""
"""The separator of rows such as 11331."""
_NUMBER = re.compile(r"\s*-?[\d.,]+\s*")
AS_HEIGHTS = "If the table holds heights, convert it with --from height-csv."
_SAMPLE_ROWS, _SAMPLE_LENGTH, _SAMPLE_CELLS = 2 * MOST_TITLES, 200, 40
_SURELY_A_COUNT = len(KINDS) + 2
"""So many numbers in order hold two that are no kind, and so cannot be kinds with a typo."""


def read_grid(source: Source) -> Work[Bytes]:
    rows = yield from part(source.once(table_rows), 0, 0.1)
    spellings = Spellings()
    separator = max((*SEPARATORS, _BARE), key=lambda each: _fit(rows[:_SAMPLE_ROWS], each, spellings))
    sample = [_cells(row.text, separator) for row in rows[:_SAMPLE_ROWS]]
    length = _usual_length(sample, spellings)
    top = enumerate(rows[:MOST_TITLES])
    first = next((index for index, row in top if _is_row(row.text, separator, length, spellings)), None)
    if first is None:
        raise UserError("it holds neither a map code nor rows of tile kinds.")
    rows, header = rows[first:], sample[first - 1] if first else []
    margin, numbered = _margin(sample[first:], header if len(header) == length else [])
    if max(length - margin, len(rows)) > LARGEST:
        raise UserError(TOO_LARGE)
    kinds = np.empty((len(rows), max(0, length - margin)), np.uint8)
    for index, row in enumerate(rows):
        cells = _cells(row.text, separator)
        # Something in a blank margin makes it a column like any other, whose blanks are at fault.
        if not numbered and (column := blanks_before(cells)) < margin:
            raise not_a_kind(f"row {rows[0].number}, column {column + 1}", "")
        found = spellings.kinds(cells[margin:])
        if (column := found.find(0)) >= 0:
            value = cells[margin + column]
            error = not_a_kind(f"row {row.number}, column {margin + column + 1}", value)
            raise UserError(f"{error} {AS_HEIGHTS}") if separator and _NUMBER.fullmatch(value) else error
        if len(cells) != length:
            raise ragged(row, len(found), length - margin)
        kinds[index] = np.frombuffer(found, np.uint8)
        yield 0.1 + 0.9 * index / len(rows)
    check_cells(kinds.shape[1], kinds.shape[0])
    if separator != _BARE:
        note_blank_column(source, header, all_cells(rows[0].text, separator), length)
    return kinds


def _cells(line: str, separator: str) -> list[str]:
    if separator == _BARE:
        return list(line.strip().strip(QUOTES + "".join(SEPARATORS)))
    return cells_of(line, separator)


def _fit(rows: list[Row], separator: str, spellings: Spellings) -> tuple[int, int]:
    """How well a separator explains the rows: the kinds that it finds, and failing those the cells."""
    lines = [_cells(row.text[:_SAMPLE_LENGTH], separator) for row in rows]
    if separator == _BARE:
        lines = [cells for cells in lines if "".join(cells).isdigit()]
    cells = [cell for cells in lines if len(cells) > 1 for cell in cells]
    kinds = len(cells) - spellings.kinds(cells).count(0)
    return kinds, 0 if kinds else len(cells)


def _usual_length(sample: list[list[str]], spellings: Spellings) -> int:
    """Rows with only kinds have the say, if there are any."""
    sound = [cells for cells in sample if all(spellings[c] or not c.strip() for c in cells[:_SAMPLE_CELLS])]
    lengths = Counter(len(cells) for cells in sound or sample)
    return max(lengths, key=lambda length: (length > 1, lengths[length]), default=0)


def _is_row(line: str, separator: str, length: int, spellings: Spellings) -> bool:
    """Whether a line is meant as a row of the map, however mistyped, and not as a title or a header."""
    cells, line = _cells(line, separator), line[:_SAMPLE_LENGTH]
    filled = [cell.strip() for cell in cells[:_SAMPLE_CELLS] if cell.strip()]
    if _counts_up(filled) or (_counts_up(filled[1:]) and not spellings[filled[0]]):
        return False
    # These two hold even for a row with the wrong separator or length.
    letters, digits = sum(map(str.isalpha, line)), sum(map(str.isdigit, line))
    if letters <= 1 and digits > letters:
        return True
    words = re.findall(rf"[^\s,;|{QUOTES}]+", line)[:_SAMPLE_CELLS]
    if sum(_resembles_a_kind(word, spellings) for word in words) > max(1, len(words) / 2):
        return True
    if separator == _BARE:
        return len(words) == 1 and digits > 0 and (len(cells) == length or digits > letters)
    # A header names each column differently, and none of them after a kind.
    unlike_a_header = len(set(filled)) < len(filled) or any(_resembles_a_kind(c, spellings) for c in filled)
    return len(cells) == length > 1 and unlike_a_header


def _resembles_a_kind(word: str, spellings: Spellings) -> bool:
    from difflib import get_close_matches  # Slow to import, and no other format needs it.

    misspelt = word.isalpha() and get_close_matches(word.lower(), KINDS.values(), cutoff=0.75)
    return bool(spellings[word] or word.isdigit() or misspelt)


def _margin(sample: list[list[str]], header: list[str]) -> tuple[int, bool]:
    """How many columns lie left of the map, and whether the last of them numbers the rows."""
    blanks = min(map(blanks_before, sample))
    labelled = blanks < len(header) and header[blanks].strip().lower() in ROW_NUMBER_HEADINGS
    firsts = ["".join(cells[blanks : blanks + 1]).strip() for cells in sample]
    numbered = _counts_up(firsts, 2 if labelled else _SURELY_A_COUNT)
    return blanks + numbered, numbered


def _counts_up(cells: list[str], least: int = _SURELY_A_COUNT) -> bool:
    counts = ([str(first + step) for step in range(len(cells))] for first in (0, 1))
    return len(cells) >= least and cells in counts
