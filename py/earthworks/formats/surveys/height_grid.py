"""Reads the heights in a sheet, without its margins and its row and column headings."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.errors import UserError
from earthworks.core.params import Choice
from earthworks.core.work import Work, part
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Remedy, Source
from earthworks.formats.surveys.headings import counts, is_even, is_heading
from earthworks.formats.surveys.numerals import Numerals, not_a_height
from earthworks.formats.surveys.sheet import Sheet
from earthworks.formats.table import (
    MOST_TITLES,
    ROW_NUMBER_HEADINGS,
    TOO_LARGE,
    blanks_before,
    note_blank_column,
    ragged,
)
from earthworks.land.model import LARGEST

HEADINGS = Choice(
    "headings",
    "Numbers that are headings",
    "auto",
    {"auto": "Automatic", "none": "None", "row": "First row", "column": "First column", "both": "Both"},
)
_POINT_HEADINGS = {"x", "y", "lon", "long", "lat", "longitude", "latitude", "easting", "northing"}
_FEWEST_POINTS = 9


class _Line(NamedTuple):
    numbers: Floats
    """Up to its last cell that is not blank."""
    length: int
    """With the blanks."""


def read_heights(source: Source, sheet: Sheet, numerals: Numerals) -> Work[Floats]:
    margin = min(blanks_before(sheet.cells(row)) for row in sheet.spread(MOST_TITLES))
    named = _has_named_rows(sheet, margin, numerals)
    lines, margin = yield from part(_lines(sheet, margin if named else None, numerals), 0, 0.9)
    width = _width(sheet, lines)
    table = np.empty((len(lines), width - margin), np.float32)
    for index, (row, line) in enumerate(zip(table, lines, strict=True)):
        numbers = line.numbers[margin:]
        row[: len(numbers)], row[len(numbers) :] = numbers, np.nan
        yield 0.9 + 0.1 * index / len(lines)
    with np.errstate(invalid="ignore", over="ignore"):
        _refuse_points(sheet, table)
        top, left = _headings(source, sheet, table, margin, named)
    check_cells(table.shape[1] - left, len(table) - top)
    note_blank_column(source, sheet.header, sheet.cells(sheet.rows[0]), width)
    if sheet.footnotes:
        source.note(f"The text below the heights, from row {sheet.footnotes[0].number}, was left out.")
    return table[top:, left:]


def _has_named_rows(sheet: Sheet, column: int, numerals: Numerals) -> bool:
    firsts = ["".join(sheet.cells(row)[column : column + 1]) for row in sheet.spread(MOST_TITLES)]
    return len(firsts) > 1 and all(numerals[cell] is None for cell in firsts[len(firsts) > 2 :])


def _lines(sheet: Sheet, names: int | None, numerals: Numerals) -> Work[tuple[list[_Line], int]]:
    """With how many columns lie left of all the numbers. `names` is the column that names the rows."""
    lines, margin = list[_Line](), LARGEST
    for row in sheet.rows:
        cells = sheet.cells(row)
        length, first = len(cells), blanks_before(cells)
        del cells[length - blanks_before(cells[::-1]) :]
        if len(cells) > LARGEST + MOST_TITLES:
            raise UserError(TOO_LARGE)
        if first == names or (not lines and _is_corner(cells, first, numerals)):
            cells[first : first + 1] = [""]
        numbers = numerals.row(cells)
        if isinstance(numbers, int):
            raise not_a_height(f"row {row.number}, column {numbers + 1}", cells[numbers])
        lines.append(_Line(numbers, length))
        margin = min(margin, first + (first == names))
        yield len(lines) / len(sheet.rows)
    return lines, margin


def _is_corner(cells: list[str], first: int, numerals: Numerals) -> bool:
    """A word such as y/x, before the columns' numbers. One with a digit in it is a mistyped height."""
    word, rest = "".join(cells[first : first + 1]), numerals.row(cells[first + 1 :])
    if numerals[word] is not None or any(map(str.isdigit, word)) or isinstance(rest, int):
        return False
    with np.errstate(invalid="ignore", over="ignore"):
        return counts(rest) or (len(rest) > 2 and is_even(rest))


def _width(sheet: Sheet, lines: list[_Line]) -> int:
    """A void at the end of a row still has its separator, so a row without one has lost something."""
    width = max(len(line.numbers) for line in lines)
    usual = sorted(line.length for line in lines)[len(lines) // 2]
    for row, line in zip(sheet.rows, lines, strict=True):
        if len(line.numbers) > usual or line.length < min(usual, width):
            if row is sheet.rows[-1] and line.length < usual:
                raise UserError(
                    f"it is cut off at row {row.number}, which has {line.length} of {usual} cells."
                )
            raise ragged(row, line.length, usual)
    return width


def _refuse_points(sheet: Sheet, table: Floats) -> None:
    """A GIS exports a grid as a line for each cell, in which one coordinate repeats and the other steps."""
    if table.shape[1] != 3:
        return
    x, y = table[:, 0], table[:, 1]
    named = sum(cell.strip().lower() in _POINT_HEADINGS for cell in sheet.header) == 2
    stepping = len(table) >= _FEWEST_POINTS and any(
        (one[:3] == one[0]).all()
        and is_even(other[:3])
        and (other[3:] == other[0]).any()
        and is_even(np.unique(one))
        for one, other in ((x, y), (y, x))
    )
    if named or stepping:
        raise UserError(
            "it is a list of x, y, z points, not a grid. gdal_translate makes a GeoTIFF of such a list."
        )


def _headings(source: Source, sheet: Sheet, table: Floats, margin: int, named: bool) -> tuple[bool, bool]:
    """Whether its first row, and its first column, are headings."""
    if (choice := source.settings[HEADINGS.name]) != "auto":
        return choice in ("row", "both"), choice in ("column", "both")
    if min(table.shape) < 2:
        return False, False
    if named:
        top = is_heading(table[:3], under_a_blank_corner=True)
        return top, False
    if np.isnan(table[0, 0]) and all(
        is_heading(lines, under_a_blank_corner=True) for lines in (table[:3, 1:], table[1:, :3].T)
    ):
        return True, True
    over = sheet.header[margin : margin + table.shape[1]]
    labelled = len(over) == table.shape[1] and over[0].strip().lower() in ROW_NUMBER_HEADINGS
    if labelled and all(map(str.strip, over[1:])) and is_even(table[:, 0]):
        return False, True
    top = any(is_heading(table[:3, skipped:], under_a_blank_corner=False) for skipped in (0, 1))
    left = is_heading(table[int(top) :, :3].T, under_a_blank_corner=False)
    top = top and (left or counts(table[0]))
    if top or left:
        which = (
            "first row and column only number the others"
            if top and left
            else ("first row only numbers the columns" if top else "first column only numbers the rows")
        )
        remedy = Remedy("Read them as heights", {HEADINGS.name: "none"})
        source.note(f"Its {which}, so those numbers were left out.", remedy)
    return top, left
