"""A regular grid as a list of points: a line of x, y and z for each cell."""

import re
from functools import partial

from earthworks.core.params import ChoiceParam
from earthworks.core.work import Work
from earthworks.formats import elevation
from earthworks.formats.format import Format
from earthworks.formats.source import Note, Question, RetryOption, Source
from earthworks.formats.tables import contents
from earthworks.formats.tables.headings import without_headings
from earthworks.formats.tables.number_parser import DECIMAL, IN_FEET
from earthworks.formats.tables.points import Axis, PointGrid, fit_grid, grid_in_first_columns, named_columns
from earthworks.formats.tables.table import read_table
from earthworks.land.model import Land

_ORDERS = {"xy": "East, then north", "yx": "North, then east"}
ORDER = ChoiceParam("column-order", "Unnamed coordinates", "auto", {"auto": "Automatic", **_ORDERS})
_IN_DEGREES = re.compile(r"(?<![a-z])(lon|lng|deg)")
_COARSEST_DEGREES = 0.05


def read(source: Source) -> Work[Land]:
    table = yield from read_table(source)
    x_name = z_name = ""
    if columns := named_columns(table):
        source.notes += map(Note, table.notes)
        heights, x, y = yield from fit_grid(table, columns)
        x_name, z_name = table.header[columns.x], table.header[columns.z or 0]
    else:
        table, notes = without_headings(table, "auto")
        source.notes += (note for note in notes if not note.retry_option)
        points = yield from grid_in_first_columns(table)
        is_turned = _is_north_first(source, points.x, points.y)
        heights, x, y = PointGrid(points.heights.T, points.y, points.x) if is_turned else points
    cell_unit = elevation.FOOT if IN_FEET.search(x_name) else None
    grid = elevation.HeightGrid(
        heights[::-1],
        scale=-1 if "depth" in z_name and (heights > 0).sum() > (heights < 0).sum() else None,
        height_unit=elevation.FOOT if IN_FEET.search(z_name) else None,
        cell=(x.step, y.step),
        cell_unit=elevation.DEGREES if _IN_DEGREES.search(x_name) else cell_unit,
        # A grid that begins at 0, 0 is nowhere on the globe.
        corner=(x.first - x.step / 2, y.first - y.step / 2)
        if abs(x.first) + abs(y.first) > x.step
        else (0, 0),
    )
    return (yield from elevation.land_of(source, grid))


def _is_north_first(source: Source, first: Axis, second: Axis) -> bool:
    """Tell the order of unnamed coordinates, which is x, y unless their values speak against it."""
    if (order := source.settings[ORDER.name]) in _ORDERS:
        return bool(order == "yx")
    if abs(first.first) <= 90 < abs(second.first) <= 360 and second.step < _COARSEST_DEGREES:
        retry_option = RetryOption("Read them as x, y", {ORDER.name: "xy"})
        source.note(
            "Its second column is no latitude, so its columns were read as latitude, longitude.", retry_option
        )
        return True
    if 100_000 < second.first < 1_000_000 < first.first:  # as UTM's easting and northing are
        answers = [RetryOption(_ORDERS[order], {ORDER.name: order}) for order in ("yx", "xy")]
        raise Question("Its columns have no names, and the first looks like a northing.", answers)
    return False


FORMAT = Format(
    contents.POINTS,
    "XYZ grid",
    "A line of x, y and height for each cell of a regular grid.",
    ".xyz",
    "text/plain",
    read=read,
    read_params=(*elevation.HEIGHT_PARAMS, DECIMAL, ORDER),
    guess=partial(contents.guess, contents.POINTS),
)
