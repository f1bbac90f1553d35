"""SRTM's `.hgt`: one degree by one of big-endian metres, with no header. Its name says where it lies."""

import re

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.elevation import DEGREES, HEIGHT_PARAMS, HeightGrid, land_of
from earthworks.formats.elevation.settings import AUTO, CELL_SIZE
from earthworks.formats.format import Format
from earthworks.formats.source import LIKELY, SURE, Guess, Source
from earthworks.land.model import Land

_VOID = -32768
_GZIP = b"\x1f\x8b\x08"
_CORNER = re.compile(r"(?<![a-z])([ns])([0-8]\d|90)_?[ew][01]\d\d(?!\d)", re.IGNORECASE)
_SIDES = [3600 // seconds + 1 for seconds in range(1, 3601) if 3600 % seconds == 0]
_SHAPES = {
    2 * rows * columns: (rows, columns) for rows, columns in [*zip(_SIDES, _SIDES, strict=True), (3601, 1801)]
}
"""The rows and columns for each length of file.

Cells are whole seconds of arc. Some northern tiles have half the columns.
"""


def guess(source: Source) -> Work[list[Guess]]:
    """Recognise a tile by its extension, or by its length together with a name such as N46E007."""
    yield 0
    fits = len(source.data) in _SHAPES
    if source.has_extension(".hgt", ".hgt.gz"):
        return [Guess(SURE if fits else LIKELY)]
    return [Guess(SURE)] if fits and len(source.data) > 1 << 21 and _CORNER.match(source.file) else []


def read(source: Source) -> Work[Land]:
    if len(source.data) not in _SHAPES:
        if source.data.startswith(_GZIP):
            raise UserError("it is packed with gzip. Unpack it first.")
        raise UserError(
            f"it is cut off, or is no SRTM tile: it has {len(source.data):,} bytes, where 1201x1201 heights "
            f"take {2 * 1201**2:,} and 3601x3601 take {2 * 3601**2:,}."
        )
    rows, columns = _SHAPES[len(source.data)]
    grid = HeightGrid(
        np.frombuffer(source.data, ">i2").reshape(rows, columns),
        no_data=_VOID,
        height_unit=1,
        cell=(1 / (columns - 1), 1 / (rows - 1)),
        cell_unit=DEGREES,
        corner=(0, _latitude(source) - 0.5 / (rows - 1)),
    )
    return land_of(source, grid)


def _latitude(source: Source) -> float:
    """Return the latitude of the tile's south edge from its name."""
    if corner := _CORNER.search(source.file):
        return int(corner[2]) * (1 if corner[1] in "Nn" else -1)
    if source.settings[CELL_SIZE.name] == AUTO:
        source.note(
            "Its name gives no latitude, as N46E007.hgt would, so its cells are as wide as at the equator. "
            "Give it its original name to get the true shape."
        )
    return -0.5


FORMAT = Format(
    "hgt",
    "SRTM tile",
    "Real heights, one degree by one. It may be zipped.",
    ".hgt",
    "application/octet-stream",
    read=read,
    read_params=HEIGHT_PARAMS,
    guess=guess,
)
