"""Reads the numbers in a table, and keeps what its readers need to name a wrong cell."""

import math
from array import array
from functools import partial
from typing import NamedTuple, cast

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tables.kind_names import kind_named
from earthworks.formats.tables.layout import COMMENT, TableLayout, detect_layout, is_row
from earthworks.formats.tables.number_parser import COMMA, POINT, NumberParser, chosen_mark
from earthworks.formats.tables.rows import TOO_LARGE, Lines, blanks_before, filled_length, rows_of, slices_of
from earthworks.formats.text import whole_text
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.model import LARGEST

MOST_POINT_COLUMNS = 20
_WIDEST, _MOST_FOOTNOTES, _MOST_CELLS = LARGEST + 20, 100, 3 * LARGEST**2


class Cell(NamedTuple):
    """A cell of a table, to be named in a message."""

    row: int
    column: int
    """Like `row`, it counts from 1, as an editor or a spreadsheet shows it."""
    text: str

    def __str__(self) -> str:
        shown = repr(self.text.strip()[:20]) if self.text.strip() else "empty"
        return f"row {self.row}, column {self.column} is {shown}"


class Table(NamedTuple):
    """The numbers of a table, with where each came from in its file."""

    numbers: Array
    """Rows by columns, in float64. A void or a word is NaN, and the name of a tile kind is its number."""
    lines: Array
    """The line that each row is on."""
    columns: range
    """The column in the file that each of ours is, from 0."""
    layout: TableLayout
    words: dict[int, Cell]
    """The first word in each of the file's columns, apart from `kind_names`."""
    kind_names: dict[int, Cell]
    """The first name of a tile kind in each of the file's columns."""
    notes: list[str]

    @property
    def header(self) -> list[str]:
        """A name for each column in lower case, if it has a header."""
        names = [name.strip().lower() for name in self.layout.header]
        if len(names) == self.layout.length + 1 and names[0] in ("#", "//"):
            del names[0]
        if len(names) == self.layout.length - 1 and self.numbers[:3, 0].tolist() == [1, 2, 3]:
            names.insert(0, "")  # R's write.table has no heading for its row numbers.
        return names[self.columns.start : self.columns.stop] if len(names) >= self.columns.stop else []

    def without(self, rows: int, columns: int) -> "Table":
        """Leave out the first rows and columns."""
        numbers = self.numbers[rows:, columns:]
        return self._replace(numbers=numbers, lines=self.lines[rows:], columns=self.columns[columns:])

    def cell(self, row: int, column: int) -> Cell:
        """Describe the cell at a row and column of `numbers` as the file has it."""
        line, number = int(self.lines[row]), self.numbers[row, column]
        if (word := self.words.get(self.columns[column])) and word.row == line:
            return word
        return Cell(line, self.columns[column] + 1, "" if math.isnan(number) else f"{number:.10g}")

    def check_numbers(self, columns: range | list[int], what: str) -> None:
        """Refuse a word in any of these columns."""
        found = [
            each.get(self.columns[column]) for column in columns for each in (self.words, self.kind_names)
        ]
        if any(found):
            raise UserError(f"{min(filter(None, found))}, which is not {what}.")


def read_table(source: Source, *, ask: bool = True) -> Work[Table]:
    """Read the table once for each decimal mark. Without `ask`, a doubtful mark is not a question."""
    layout = yield from source.once(detect_layout)
    return (yield from source.once(_READERS[chosen_mark(source, layout.decimal, ask=ask)]))


def _read(decimal: str, source: Source) -> Work[Table]:
    text, layout = (yield from source.once(whole_text)), (yield from source.once(detect_layout))
    rows = _Rows(layout, NumberParser(decimal))
    for lines, progress in slices_of(text):
        rows.add({number: line for number, line in lines.items() if number >= layout.first_line})
        yield progress
    return rows.table()


_READERS = {decimal: partial(_read, decimal) for decimal in (POINT, COMMA)}


class _Rows:
    """Collects the rows of a table, each filled up to the length of the first."""

    def __init__(self, layout: TableLayout, parser: NumberParser) -> None:
        self._layout, self._parser, self._length = layout, parser, min(layout.length, _WIDEST)
        self._numbers, self._lines = array("d"), array("i")
        self._words, self._kind_names = dict[int, Cell](), dict[int, Cell]()
        self._left, self._right = self._length, 0
        """Outside these columns, every row is blank."""
        self._shortest = self._length, 0
        """The cells in the shortest row, and its line."""
        self._footnote: Cell | None = None

    def add(self, lines: Lines) -> None:
        if not (lines and self._add_plain(lines)):
            for line, cells in rows_of(lines, self._layout.separator):
                self._add_row(line, cells[: filled_length(cells)], len(cells))
        may_be_points = 3 <= self._right - self._left <= MOST_POINT_COLUMNS
        if len(self._numbers) > _MOST_CELLS or (len(self._lines) > LARGEST + 1 and not may_be_points):
            raise UserError(TOO_LARGE)

    def _add_plain(self, lines: Lines) -> bool:
        """Add lines at once, if they hold only numbers and end as the rows before them."""
        separator, filled = self._layout.separator, self._right or self._length
        end = separator * (self._length - filled)
        texts = [line.removesuffix(end) for line in lines.values() if line.endswith(end)]
        if self._kind_names and filled > MOST_POINT_COLUMNS:  # It can now only be a table of kinds.
            for kind, name in NATURAL.items():
                texts = [text.lower().replace(name, str(kind)) for text in texts]
        plain = self._parser.plain(texts, separator) if texts and not self._footnote else None
        if plain is None or plain.shape != (len(lines), filled):
            return False
        if filled < self._length:
            plain = np.hstack([plain, np.full((len(lines), self._length - filled), np.nan)])
        self._numbers.frombytes(plain.tobytes())
        self._lines.extend(lines)
        self._left, self._right = 0, filled
        return True

    def _add_row(self, line: int, cells: list[str], length: int) -> None:
        """Add one row, pass over a comment or a footnote, or refuse a row that does not fit."""
        if len(cells) > _WIDEST:
            raise UserError(TOO_LARGE)
        numbers = self._parser.row(cells)
        words = [cell for cell in set(cells) if self._parser[cell] is None] if None in numbers else []
        if not cells or COMMENT.match(cells[0]):
            return
        if words and not is_row(cells, self._right):
            self._footnote = self._footnote or Cell(line, blanks_before(cells) + 1, " ".join(cells))
            if line < self._footnote.row + _MOST_FOOTNOTES:
                return
        if self._footnote:
            raise UserError(f"{self._footnote}, which is text among the rows of the table.")
        if len(cells) > self._length:
            raise self._ragged(len(cells), line)
        for word in words:
            column, firsts = cells.index(word), self._kind_names if kind_named(word) else self._words
            firsts.setdefault(column, Cell(line, column + 1, word))
        if words:
            numbers = list(map({word: kind_named(word) or math.nan for word in words}.get, cells, numbers))
        self._numbers.fromlist(cast(list[float], numbers) + [math.nan] * (self._length - len(cells)))
        self._lines.append(line)
        self._left, self._right = min(self._left, blanks_before(cells)), max(self._right, len(cells))
        self._shortest = min(self._shortest, (length, line))

    def _ragged(self, length: int, line: int) -> UserError:
        if length < self._length and line == self._lines[-1]:
            return UserError(f"it is cut off at row {line}, which has {length} of {self._length} cells.")
        return UserError(
            f"row {line} has {length} cells, where row {self._layout.first_line} has {self._length}."
        )

    def table(self) -> Table:
        """Finish the table, without the blank columns at its sides."""
        left, right = self._left, self._right
        if not self._lines:
            raise UserError("it holds no rows of numbers.")
        # A void at the end of a row still has its separator, so a row without one has lost something.
        if self._shortest[0] < right:
            raise self._ragged(*self._shortest)
        named = [name.strip() for name in self._layout.header[right : self._length]]
        notes = [
            f"Column {right + 1}, {name[:20]!r}, is empty, and was left out." for name in named[:1] if name
        ]
        if self._footnote:
            notes.append(f"The text below the table, from row {self._footnote.row}, was left out.")
        numbers = np.frombuffer(self._numbers, np.float64).reshape(-1, self._length)[:, left:right]
        lines = np.frombuffer(self._lines, np.intc)
        return Table(numbers, lines, range(left, right), self._layout, self._words, self._kind_names, notes)
