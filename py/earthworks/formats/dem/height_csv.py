"""A grid of heights as a spreadsheet saves it."""

from functools import partial

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats import elevation
from earthworks.formats.format import Format
from earthworks.formats.source import Source
from earthworks.formats.tables import contents
from earthworks.formats.tables.empty_rows import EMPTY_ROWS, with_empty_rows
from earthworks.formats.tables.headings import HEADINGS, without_headings
from earthworks.formats.tables.number_parser import DECIMAL, IN_FEET
from earthworks.formats.tables.points import are_points
from earthworks.formats.tables.rows import DIGITS
from earthworks.formats.tables.table import read_table
from earthworks.land.model import Land


def read(source: Source) -> Work[Land]:
    table = yield from read_table(source)
    if table.layout.separator == DIGITS:
        raise UserError("it has one number on each line, and a map of heights needs rows of them.")
    if (yield from are_points(source, table)):
        raise UserError(
            f"it is a list of x, y, z points, which --from {contents.POINTS} reads. "
            f"If every number is a height, add --set {HEADINGS.name}=none."
        )
    first_column = table.columns.start
    table, notes = without_headings(table, source.settings[HEADINGS.name])
    source.notes += notes
    table.check_numbers(range(len(table.columns)), "a height")
    in_feet = table.header and all(map(IN_FEET.search, table.header))
    numbers = yield from with_empty_rows(source, table, labelled=table.columns.start > first_column)
    grid = elevation.HeightGrid(numbers, height_unit=elevation.FOOT if in_feet else None)
    return (yield from elevation.land_of(source, grid))


FORMAT = Format(
    contents.HEIGHTS,
    "CSV of heights",
    "A grid of heights in metres, as a spreadsheet saves it.",
    ".csv",
    "text/csv",
    read=read,
    read_params=(*elevation.HEIGHT_PARAMS, DECIMAL, HEADINGS, EMPTY_ROWS),
    other_extensions=(".tsv",),
    guess=partial(contents.guess, contents.HEIGHTS),
)
