"""A Land's kinds as CSV: a line of digits for each row, and no header."""

from functools import partial

from earthworks.core.params import Settings
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.tables import contents
from earthworks.formats.tables.kind_names import legend_of
from earthworks.formats.text import excerpt
from earthworks.formats.tilemaps.text import reader
from earthworks.formats.tilemaps.text.digits import all_digit_lines, digit_lines, first_kinds
from earthworks.land.model import Land


def write(land: Land, _: Settings) -> Work[bytes]:
    return b"".join((yield from all_digit_lines(land, b"", b"\n")))


def preview(land: Land, _: Settings) -> str:
    return excerpt(digit_lines(first_kinds(land), b"", b"\n").decode())


def summary(land: Land, _: Settings) -> str:
    return f"{land.bounds.height} rows of {land.bounds.width} numbers: {legend_of(land.content.kinds.names)}"


FORMAT = Format(
    contents.TILES,
    "CSV table",
    "The tile kinds as rows of numbers, for a spreadsheet or a game.",
    ".csv",
    "text/csv",
    kinds=("land",),
    write=write,
    read=reader.read,
    read_params=reader.READ_PARAMS,
    guess=partial(contents.guess, contents.TILES),
    preview=preview,
    summary=summary,
)
