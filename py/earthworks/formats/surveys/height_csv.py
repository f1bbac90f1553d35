"""A grid of heights as a spreadsheet saves it, and how it is told from a table of tile kinds."""

import re
from dataclasses import replace

from earthworks.core.errors import UserError
from earthworks.core.work import Work, part
from earthworks.formats.elevation import HEIGHT_PARAMS, Grid, land_of
from earthworks.formats.format import Format
from earthworks.formats.source import SURE, Guess, Source
from earthworks.formats.surveys import asc
from earthworks.formats.surveys.headings import is_even
from earthworks.formats.surveys.height_grid import HEADINGS, read_heights
from earthworks.formats.surveys.numerals import (
    COMMA,
    DECIMAL,
    POINT,
    Numerals,
    chosen_mark,
    decimal_marks,
    unless_given,
)
from earthworks.formats.surveys.sheet import sheet_of
from earthworks.formats.text import beginning_of, whole_text
from earthworks.formats.tile_kinds.kinds_grid import AS_HEIGHTS, read_grid
from earthworks.formats.tile_kinds.spellings import Spellings
from earthworks.land import codes
from earthworks.land.kinds import KINDS
from earthworks.land.model import Land

_ONLY_NUMBERS = re.compile(r'([-+\d.eE"]++[,;\t ]++)++[-+\d.eE,;\t "]*+([\r\n][-+\d.eE,;\s"]*+)?')
_SAMPLE_BYTES, _SAMPLE_ROWS, _SAMPLE_CELLS = 2048, 48, 200
_MOST_TYPOS = 0.02
"""The share of a table of kinds that may be other numbers. One always may."""


def holds_heights(source: Source) -> Work[bool]:
    """A table of kinds with a typo does not, so that its own reader names the cell."""
    head = beginning_of(source.data, _SAMPLE_BYTES)
    if "\0" in head or not (source.named(*FORMAT.extensions, ".txt") or _ONLY_NUMBERS.fullmatch(head)):
        return False
    if codes.is_code((yield from source.once(whole_text))):
        return False
    try:
        kinds, others = yield from source.once(_census)
    except UserError:
        return False
    return others > 0 and (others > max(1, kinds * _MOST_TYPOS) or others >= kinds)


def guess(source: Source) -> Work[list[Guess]]:
    if not asc.has_header(source) and (yield from source.once(holds_heights)):
        return (yield from unless_given(source, _marks(source)))
    return []


def read(source: Source) -> Work[Land]:
    sheet = yield from part(source.once(sheet_of), 0, 0.05)
    decimal = yield from part(chosen_mark(source, _marks(source)), 0.05, 0.05)
    table = yield from part(read_heights(source, sheet, Numerals(decimal)), 0.05, 0.8)
    kinds, others = yield from part(source.once(_census), 0.82, 0.82)
    if kinds > others > 0 and (fault := (yield from part(_fault_as_kinds(source), 0.82, 0.82))):
        source.note(f"It was read as heights, not as tile kinds: {fault}")
    return (yield from part(land_of(source, Grid(table)), 0.82, 1))


def _census(source: Source) -> Work[tuple[int, int]]:
    """How many of a sample of its cells are kinds, and how many are other numbers."""
    sheet = yield from part(source.once(sheet_of), 0, 0)
    spellings, point, comma, kinds, others = Spellings(), Numerals(POINT), Numerals(COMMA), 0, 0
    rows = []
    for row in sheet.spread(_SAMPLE_ROWS):
        cells = list(filter(str.strip, sheet.cells(row)))
        rows.append(cells[:: len(cells) // _SAMPLE_CELLS + 1])
        yield 0
    if _may_be_numbering(rows[0][1:]):
        del rows[0]
    numbered = _may_be_numbering([cell for cells in rows for cell in cells[:1]])
    for cells in rows:
        for cell in cells[numbered:]:
            kinds += bool(spellings[cell])
            others += not spellings[cell] and (point[cell] is not None or comma[cell] is not None)
        yield 0
    return kinds, others


def _may_be_numbering(cells: list[str]) -> bool:
    numbers = Numerals(POINT).row(cells)
    return len(cells) > len(KINDS) and not isinstance(numbers, int) and is_even(numbers)


def _fault_as_kinds(source: Source) -> Work[str]:
    """The first cell that is no kind, in case the table was meant as kinds."""
    try:
        yield from read_grid(replace(source, notes=[]))
    except UserError as error:
        return str(error).removesuffix(AS_HEIGHTS).strip() if str(error).startswith("row") else ""
    return ""


def _marks(source: Source) -> Work[list[Guess]]:
    sheet = yield from part(source.once(sheet_of), 0, 0)
    if sheet.separator == "," and '"' not in (yield from source.once(whole_text)):
        return [Guess(SURE, settings={DECIMAL.name: POINT})]
    mark = '"' if sheet.separator == "," else ","
    marked = (sheet.cells(row) if "." in row.text or mark in row.text else [] for row in sheet.rows)
    return (yield from decimal_marks(marked, commas_are_usual=sheet.separator == ";"))


FORMAT = Format(
    "height-csv",
    "CSV of heights",
    "A grid of heights in metres, as a spreadsheet saves it.",
    ".csv",
    "text/csv",
    read=read,
    read_params=(*HEIGHT_PARAMS, DECIMAL, HEADINGS),
    other_extensions=(".tsv",),
    guess=guess,
)
