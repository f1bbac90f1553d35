"""ESRI's ASCII grid: a few named numbers, and then the heights from the north row down, wrapped anyhow."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats import elevation
from earthworks.formats.dem import asc_writer
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Question, Source
from earthworks.formats.tables.asc_header import LONGEST_HEADER, has_asc_header, parse_asc_header
from earthworks.formats.tables.number_parser import (
    COMMA,
    DECIMAL,
    POINT,
    NumberParser,
    chosen_mark,
    detect_decimal_mark,
)
from earthworks.formats.text import whole_text
from earthworks.land.model import Land

_COMMAS_BETWEEN = re.compile(r",\s|,[-+\d.eE]*,")
_BREAK, _BREAK_OR_COMMA = re.compile(r"[\s;]|$"), re.compile(r"[\s;,]|$")
_SLICE, _LONGEST_WORD = 1 << 17, 400


class _AscFile(NamedTuple):
    """The text of an ESRI ASCII grid, with its header parsed."""

    text: str
    header: dict[str, str]
    start: int
    """The index in `text` at which the heights start."""

    def words(self) -> Iterator[list[str]]:
        """Yield the words after the header, a slice at a time."""
        start, text = self.start, self.text
        commas = _COMMAS_BETWEEN.search(text, start, start + LONGEST_HEADER)
        while start < len(text):
            end = (_BREAK_OR_COMMA if commas else _BREAK).search(
                text, start + _SLICE, start + _SLICE + _LONGEST_WORD
            )
            stop = end.end() if end else len(text)
            piece = text[start:stop].replace(";", " ").replace("\x1a", " ")
            yield (piece.replace(",", " ") if commas else piece).split()
            start = stop

    def number(self, *names: str) -> float | None:
        """Return the number in the first of these fields that the header has, if any."""
        name = next((name for name in names if name in self.header), None)
        if name is None:
            return None
        number = _number(self.header[name])
        if number is None or not math.isfinite(number):
            raise UserError(f"its {name} is {self.header[name][:20]!r}, which is not a number.")
        return number

    def count(self, name: str) -> int:
        """Return the whole number in a field that the header must have."""
        number = self.number(name)
        if number is None:
            raise UserError(f"its header has no {name}, so it is cut off or is not an ESRI ASCII grid.")
        if not number.is_integer():
            raise UserError(f"its {name} is {self.header[name][:20]!r}, which is not a whole number.")
        return int(number)


def read(source: Source) -> Work[Land]:
    text = yield from source.once(whole_text)
    file = _AscFile(text, *parse_asc_header(text))
    width, rows = file.count("ncols"), file.count("nrows")
    check_cells(width, rows)
    parser = NumberParser(chosen_mark(source, (yield from _decimal_mark(file))))
    void = file.header.get("nodata", "")
    marker = _number(void) if parser[void] is None else parser[void]
    if marker is None:
        parser.update(dict.fromkeys((void, void.lower(), void.upper()), marker := math.nan))
    height = yield from _read_heights(file, parser, width, rows)
    samples = elevation.HeightGrid(height, no_data=marker if void else None)
    return (yield from elevation.land_of(source, _with_cells(file, samples)))


def _number(word: str) -> float | None:
    """Parse a number of the header, whose last comma or point is its decimal mark."""
    return NumberParser(COMMA if word.rfind(",") > word.rfind(".") else POINT)[word]


def _decimal_mark(file: _AscFile) -> Work[str | Question]:
    """Find the heights' decimal mark, or what to ask. A comma in the header removes the doubt."""
    if "," not in file.text:
        return POINT
    marked = (words if re.search("[.,]", "".join(words)) else [] for words in file.words())
    found = yield from detect_decimal_mark(marked)
    return COMMA if isinstance(found, Question) and "," in "".join(file.header.values()) else found


def _read_heights(file: _AscFile, parser: NumberParser, width: int, rows: int) -> Work[Floats]:
    """Parse exactly `width` by `rows` heights."""
    cells, count = np.empty(width * rows, np.float32), 0
    for words in file.words():
        numbers = parser.row(words[: len(cells) - count])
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


def _with_cells(file: _AscFile, samples: elevation.HeightGrid) -> elevation.HeightGrid:
    """Add the cell size and the corner that the header states."""
    across, down = file.number("dx", "xcellsize", "cellsize"), file.number("dy", "ycellsize", "cellsize")
    if across is None or down is None:
        return samples
    if min(across, abs(down)) <= 0:
        raise UserError(f"its cell size is {min(across, abs(down)):g}, and must be more than 0.")
    x, y = (file.number(f"{axis}llcorner", f"{axis}llcenter") or 0 for axis in "xy")
    y -= abs(down) / 2 if "yllcenter" in file.header and (x or y) else 0
    return samples._replace(cell=(across, abs(down)), corner=(x, y))


FORMAT = export_grid.grid_format(
    "asc",
    "ESRI ASCII grid",
    "The heights in metres as text, for a GIS.",
    ".asc",
    "text/plain",
    write=asc_writer.write,
    summary=asc_writer.summary,
    read=read,
    read_params=(*elevation.HEIGHT_PARAMS, DECIMAL),
    recognises=has_asc_header,
)
