"""ESRI's ASCII grid: a few named numbers, and then the heights from the north row down, wrapped anyhow."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.errors import UserError
from earthworks.core.work import Work, part
from earthworks.formats import elevation
from earthworks.formats.dem import asc_writer
from earthworks.formats.format import Format
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.limits import check_cells
from earthworks.formats.source import BY_NAME_ONLY, SURE, Guess, Question, Source
from earthworks.formats.tables.numerals import COMMA, DECIMAL, POINT, Numerals, chosen_mark, decimal_mark
from earthworks.formats.text import beginning_of, whole_text
from earthworks.land.model import Land

_NAMES = "ncols|nrows|[xy]ll(?:corner|center|centre)|[xy]?cellsize|d[xy]|nodata(?:_value)?|byteorder"
_FACT = re.compile(rf'[\s"]*+({_NAMES})(?![a-z_])[ \t=:;,]*+([^\s;"]*)[ \t;,"]*+', re.IGNORECASE)
_FIRST_FACT = re.compile(rf'^[ \t"]*(?:{_NAMES})[ \t=:;,]', re.IGNORECASE | re.MULTILINE)
_SIZE = re.compile(r"\bn(cols|rows)[ \t=:;,]+\d", re.IGNORECASE)
_COMMAS_BETWEEN = re.compile(r",\s|,[-+\d.eE]*,")
_BREAK, _BREAK_OR_COMMA = re.compile(r"[\s;]|$"), re.compile(r"[\s;,]|$")
_LONGEST_HEADER, _SLICE, _LONGEST_WORD = 4096, 1 << 17, 400


class Grid(NamedTuple):
    metadata: dict[str, str]
    text: str
    start: int
    """Of the heights."""

    def words(self) -> Iterator[list[str]]:
        """A slice at a time."""
        start, text = self.start, self.text
        commas = _COMMAS_BETWEEN.search(text, start, start + _LONGEST_HEADER)
        while start < len(text):
            end = (_BREAK_OR_COMMA if commas else _BREAK).search(
                text, start + _SLICE, start + _SLICE + _LONGEST_WORD
            )
            stop = end.end() if end else len(text)
            piece = text[start:stop].replace(";", " ").replace("\x1a", " ")
            yield (piece.replace(",", " ") if commas else piece).split()
            start = stop

    def number(self, *names: str) -> float | None:
        """The first of these facts that it has."""
        name = next((name for name in names if name in self.metadata), None)
        if name is None:
            return None
        number = _number(self.metadata[name])
        if number is None or not math.isfinite(number):
            raise UserError(f"its {name} is {self.metadata[name][:20]!r}, which is not a number.")
        return number

    def count(self, name: str) -> int:
        number = self.number(name)
        if number is None:
            raise UserError(f"its header has no {name}, so it is cut off or is not an ESRI ASCII grid.")
        if not number.is_integer():
            raise UserError(f"its {name} is {self.metadata[name][:20]!r}, which is not a whole number.")
        return int(number)


def has_header(source: Source) -> bool:
    head = beginning_of(source.data, _LONGEST_HEADER)
    return bool(_SIZE.search(head) and _FIRST_FACT.search(head))


def guess(source: Source) -> Work[list[Guess]]:
    yield 0
    return [Guess(SURE)] if has_header(source) else [Guess(BY_NAME_ONLY)] * source.named(".asc")


def read(source: Source) -> Work[Land]:
    grid = yield from _grid(source)
    width, rows = grid.count("ncols"), grid.count("nrows")
    check_cells(width, rows)
    numerals = Numerals(chosen_mark(source, (yield from _decimal_mark(grid))))
    void = grid.metadata.get("nodata", "")
    marker = _number(void) if numerals[void] is None else numerals[void]
    if marker is None:
        numerals.update(dict.fromkeys((void, void.lower(), void.upper()), marker := math.nan))
    height = yield from part(_heights(grid, numerals, width, rows), 0, 0.8)
    samples = elevation.Grid(height, no_data=marker if void else None)
    return (yield from part(elevation.land_of(source, _placed(grid, samples)), 0.8, 1))


def _number(word: str) -> float | None:
    return Numerals(COMMA if word.rfind(",") > word.rfind(".") else POINT)[word]


def _grid(source: Source) -> Work[Grid]:
    text, metadata = (yield from source.once(whole_text)), {}
    first = _FIRST_FACT.search(text[:_LONGEST_HEADER].replace("\r", "\n"))
    start = first.start() if first else 0
    while start < _LONGEST_HEADER and (fact := _FACT.match(text, start)):
        name = fact[1].lower().removesuffix("_value").replace("centre", "center")
        metadata[name], start = fact[2].rstrip(","), fact.end()
    return Grid(metadata, text, start)


def _decimal_mark(grid: Grid) -> Work[str | Question]:
    if "," not in grid.text:
        return POINT
    marked = (words if re.search("[.,]", "".join(words)) else [] for words in grid.words())
    found = yield from decimal_mark(marked)
    return COMMA if isinstance(found, Question) and "," in "".join(grid.metadata.values()) else found


def _heights(grid: Grid, numerals: Numerals, width: int, rows: int) -> Work[Floats]:
    cells, count = np.empty(width * rows, np.float32), 0
    for words in grid.words():
        numbers = numerals.row(words[: len(cells) - count])
        with np.errstate(over="ignore"):
            cells[count : count + len(numbers)] = numbers
        if np.isnan(cells[count : count + len(numbers)]).any() and None in numbers:
            row, column = divmod(count + (wrong := numbers.index(None)), width)
            raise UserError(
                f"row {row + 1}, column {column + 1} is {words[wrong][:20]!r}, which is not a height."
            )
        if len(words) > len(numbers):
            raise UserError(
                f"it has more than the {len(cells):,} heights of its header's {width}x{rows} cells."
            )
        count += len(numbers)
        yield count / len(cells)
    if count < len(cells):
        raise UserError(
            f"it is cut off at row {count // width + 1}, with {count:,} of its {len(cells):,} heights."
        )
    return cells.reshape(rows, width)


def _placed(grid: Grid, samples: elevation.Grid) -> elevation.Grid:
    across, down = grid.number("dx", "xcellsize", "cellsize"), grid.number("dy", "ycellsize", "cellsize")
    if across is None or down is None:
        return samples
    if min(across, abs(down)) <= 0:
        raise UserError(f"its cell size is {min(across, abs(down)):g}, and must be more than 0.")
    x, y = (grid.number(f"{axis}llcorner", f"{axis}llcenter") or 0 for axis in "xy")
    y -= abs(down) / 2 if "yllcenter" in grid.metadata and (x or y) else 0
    return samples._replace(cell=(across, abs(down)), corner=(x, y))


FORMAT = Format(
    "asc",
    "ESRI ASCII grid",
    "The heights in metres as text, for a GIS.",
    ".asc",
    "text/plain",
    kinds=("land",),
    write=asc_writer.write,
    params=export_grid.GRID_PARAMS,
    defaults=export_grid.defaults,
    preview=export_grid.preview,
    promise=asc_writer.promise,
    read=read,
    read_params=(*elevation.HEIGHT_PARAMS, DECIMAL),
    guess=guess,
)
