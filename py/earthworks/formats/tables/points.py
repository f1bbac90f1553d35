"""Recognises a list of x, y, z points, and finds the regular grid that they lie on."""

import re
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.formats.tables.headings import chosen_headings, without_headings
from earthworks.formats.tables.table import MOST_POINT_COLUMNS, Table
from earthworks.land.model import CELLS_AT_ONCE, LARGEST

_AXES = [
    re.compile(rf"(?<![a-z0-9])({names})(?![a-z0-9])")
    for names in (
        "x|xcoord|lon|long|lng|longitude|east|easting|rechtswert",
        "y|ycoord|lat|latitude|north|northing|hochwert",
        "z|zcoord|h|height|elev|elevation|ele|alt|altitude|depth|value|grid_code|höhe|hoehe",
    )
]
_ID = re.compile(r"\w*id|index|#|no\.?|nr\.?|")
_MOST_UNNAMED_COLUMNS, _PAST_ANY_SAMPLE = 8, 65_535
_AT_ONCE, _MOST_COORDINATES = CELLS_AT_ONCE // 4, 16 * LARGEST
_SCATTERED = (
    "it is a list of scattered x, y, z points, which do not lie on a regular grid. "
    "gdal_grid, or Grid in QGIS, interpolates such points to a GeoTIFF."
)


class Columns(NamedTuple):
    """The indices of the columns that hold the points' x, y and z."""

    x: int
    y: int
    z: int | None


class Axis(NamedTuple):
    """The evenly spaced lines of a grid, in one direction."""

    first: float
    step: float
    lines: int

    def places(self, coordinates: Array) -> Array:
        """Return the index of the line that is nearest to each coordinate."""
        return np.asarray(np.rint((coordinates - self.first) / self.step), np.intp)


class PointGrid(NamedTuple):
    """The heights of a list of points, on the grid that they lie on."""

    heights: Floats
    """The heights, with NaN for a missing point. Both axes rise with the index, so the south row is first."""
    x: Axis
    y: Axis


def named_columns(table: Table) -> Columns | None:
    """Find the columns by the header. Without a name for z, it is the next that holds no ids."""
    names = table.header if len(table.columns) <= MOST_POINT_COLUMNS else []
    x, y, z = (next((at for at, name in enumerate(names) if axis.search(name)), None) for axis in _AXES)
    if x is None or y is None or x == y:
        return None
    others = [at for at in range(len(names)) if at not in (x, y) and not _ID.fullmatch(names[at])]
    if z not in others:
        z = next((at for at in others if at > max(x, y)), others[-1] if others else None)
    return Columns(x, y, z)


def are_points(source: Source, table: Table) -> Work[bool]:
    """Tell whether a table is plainly a list of points, on a grid or scattered, and so no map."""
    if chosen_headings(source) != "auto":
        return False
    body, _ = without_headings(table, "auto")
    rows, columns = body.numbers.shape
    if named_columns(table) or (rows > LARGEST and columns >= 3):
        return True
    is_narrow = columns <= min(rows - 1, _MOST_UNNAMED_COLUMNS)
    if not 3 <= columns <= MOST_POINT_COLUMNS or not (is_narrow or body.numbers[0, 1] > _PAST_ANY_SAMPLE):
        return False
    if _lie_apart(*body.numbers[:, :2].T) or _lie_apart(*body.numbers[:, 1:3].T):
        return True
    try:
        grid = yield from grid_in_first_columns(body)
    except UserError:
        return False
    # A few small numbers may form a grid by chance.
    return bool(np.count_nonzero(np.isfinite(grid.heights)) > 8 or (np.abs(body.numbers) > 9).any())


@np.errstate(all="ignore")
def _lie_apart(one: Array, other: Array) -> bool:
    """Tell whether two columns both vary, but in ranges too far apart for neighbouring ground."""
    spreads = np.ptp(one), np.ptp(other)
    return bool(min(spreads) > 0 and abs(one[0] - other[0]) > 20 * max(spreads))


def grid_in_first_columns(table: Table) -> Work[PointGrid]:
    """Take the first three columns as x, y and z, or the next three if the first holds ids."""
    if len(table.columns) < 3:
        raise UserError(f"its rows have {len(table.columns)} cells, and a point needs x, y and z.")
    ids = table.numbers[:_AT_ONCE, 0]
    start = int(len(table.columns) > 3 and len(np.unique(ids)) == len(ids))
    return (yield from fit_grid(table, Columns(start, start + 1, start + 2)))


def fit_grid(table: Table, columns: Columns) -> Work[PointGrid]:
    """Find the grid that the points lie on, and put each in its cell, whatever their order."""
    if columns.z is None:
        raise UserError("it is a list of x, y points that has no column of heights.")
    table.check_numbers([columns.x, columns.y, columns.z], "a number")
    xs = yield from _coordinates(table, columns.x)
    ys = yield from _coordinates(table, columns.y)
    try:
        return (yield from _place_points(table, columns, _fit_axis(xs, 1e-4), _fit_axis(ys, 1e-4)))
    except UserError as error:
        # The points of one line may differ a little, as reprojected ones do.
        try:
            return (yield from _place_points(table, columns, _fit_axis(xs, 0.1), _fit_axis(ys, 0.1)))
        except UserError:
            raise error from None


def _coordinates(table: Table, column: int) -> Work[Array]:
    """List the different values in a column, in rising order."""
    found = np.empty(0, np.float64)
    for start in range(0, len(table.numbers), _AT_ONCE):
        values = table.numbers[start : start + _AT_ONCE, column]
        if not (sound := np.abs(values) < 1e15).all():
            raise UserError(f"{table.cell(start + int(sound.argmin()), column)}, which is not a coordinate.")
        if len(found := np.union1d(found, values)) > _MOST_COORDINATES:
            raise UserError(_SCATTERED)
        yield start / len(table.numbers)
    return found


def _fit_axis(values: Array, noise: float) -> Axis:
    """Fit even lines to rounded coordinates. A gap under `noise` times the widest is within one line."""
    gaps = np.diff(values)
    steps = np.sort(gaps[gaps > max(noise * gaps.max(initial=0), 1e-12)])
    if not len(steps):
        raise UserError("it is a list of x, y, z points that lie on one line, and a map needs at least 2x2.")
    usual = steps[(len(steps) - 1) // 2]
    step = steps[steps < 1.6 * usual].mean()
    lines = np.concatenate([[0], np.rint(gaps / step).cumsum()])
    # By least squares, because rounding moves the two ends as much as any line.
    centred = lines - lines.mean()
    step = float(f"{(centred * (values - values[0])).sum() / (centred**2).sum():.9g}")
    firsts = values - step * lines
    if np.ptp(firsts) > step / 2:
        raise UserError(_SCATTERED)
    return Axis(float(firsts.min() + firsts.max()) / 2, step, int(lines[-1]) + 1)


def _place_points(table: Table, columns: Columns, x: Axis, y: Axis) -> Work[PointGrid]:
    """Put each point in its cell. Refuse points that are scattered, or two heights for one cell."""
    count = len(table.numbers)
    if x.lines * y.lines > 1000 * count:
        raise UserError(_SCATTERED)
    check_cells(x.lines, y.lines)
    heights, taken = np.full((y.lines, x.lines), np.nan, np.float32), np.zeros((y.lines, x.lines), np.bool_)
    clash = 0
    for start in range(0, count, _AT_ONCE):
        points = table.numbers[start : start + _AT_ONCE]
        cells = y.places(points[:, columns.y]), x.places(points[:, columns.x])
        z = points[:, columns.z].clip(-3e38, 3e38).astype(np.float32)
        before = heights[cells]
        heights[cells], taken[cells] = z, True
        if (differs := (np.abs(before / 2 - z / 2) > 0) | (np.abs(heights[cells] / 2 - z / 2) > 0)).any():
            clash = clash or int(table.lines[start + differs.argmax()])
        yield start / count
    # Any rounded points lie on a fine enough grid, but few of them have a neighbour there.
    pairs = np.count_nonzero(taken[1:] & taken[:-1]), np.count_nonzero(taken[:, 1:] & taken[:, :-1])
    if 4 * min(pairs) < count:
        raise UserError(_SCATTERED)
    if clash:
        raise UserError(f"it is a list of x, y, z points in which the place in row {clash} has two heights.")
    return PointGrid(heights, x, y)
