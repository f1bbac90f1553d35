"""What a GeoTIFF's tags say about its cells and the units of its heights."""

import math
import re

from earthworks.formats.elevation import DEGREES, FOOT, Grid
from earthworks.formats.surveys import tiff_tags
from earthworks.formats.surveys.tiff_tags import Tags

_MODEL, _PROJECTION, _MAP_UNITS, _DATUM, _HEIGHT_UNITS = 1024, 3072, 3076, 4096, 4099
_GEOGRAPHIC = 2
_SURVEY_FOOT = 1200 / 3937
_UNITS = {9002: FOOT, 9003: _SURVEY_FOOT, 9036: 1000}
_DATUMS_IN_FEET = {6360: _SURVEY_FOOT, 8228: FOOT}
_NAMED_UNITS = {"ft": FOOT, "foot": FOOT, "feet": FOOT, "us survey foot": _SURVEY_FOOT, "cm": 0.01}
_WEB_MERCATORS = 3857, 3785


def placed(tags: Tags, grid: Grid) -> Grid:
    scale, ties, matrix = (
        tags.numbers[code] for code in (tiff_tags.PIXEL_SCALE, tiff_tags.TIE_POINTS, tiff_tags.TRANSFORMATION)
    )
    width, rows = tags.size
    if len(scale) >= 2:
        (across, southwards), (_, row, _, x, y, _) = scale[:2], (ties + [0] * 6)[:6]
        down, middle = abs(southwards), y - (rows / 2 - row) * southwards
    elif len(matrix) == 16:
        across, down = math.hypot(matrix[0], matrix[4]), math.hypot(matrix[1], matrix[5])
        southwards, x, middle = -matrix[5], matrix[3], matrix[7] + (matrix[4] * width + matrix[5] * rows) / 2
    else:
        return grid
    across, keys = abs(across), _keys(tags)
    if not (across > 0 and down > 0 and math.isfinite(across + down + middle)):
        return grid
    unit = _UNITS.get(keys.get(_MAP_UNITS, 0), 1) if _MODEL in keys else None
    return grid._replace(
        samples=grid.samples[::-1] if southwards < 0 else grid.samples,
        cell=(across, down),
        cell_unit=DEGREES if keys.get(_MODEL) == _GEOGRAPHIC else unit,
        corner=(x, middle - down * rows / 2),
        mercator=keys.get(_PROJECTION) in _WEB_MERCATORS,
    )


def to_metres(tags: Tags) -> tuple[float, float]:
    """The scale and the offset of its samples."""
    keys = _keys(tags)
    unit = (
        _UNITS.get(keys.get(_HEIGHT_UNITS, 0))
        or _DATUMS_IN_FEET.get(keys.get(_DATUM, 0))
        or _NAMED_UNITS.get(_item(tags, "unittype").lower(), 1)
    )
    scale, offset = _number(_item(tags, "scale")), _number(_item(tags, "offset"))
    return (scale or 1) * unit, (offset or 0) * unit


def no_data(tags: Tags) -> float | None:
    return _number(tags.texts[tiff_tags.NO_DATA].replace(",", "."))


def _keys(tags: Tags) -> dict[int, int]:
    """After a header of four numbers, each key has four: its name, where its value lies, a count, a value."""
    numbers = tags.numbers[tiff_tags.GEO_KEYS]
    entries = zip(numbers[4::4], numbers[5::4], numbers[7::4], strict=False)
    return {
        int(key): int(value)
        for key, elsewhere, value in entries
        if not elsewhere and math.isfinite(key + value)
    }


def _item(tags: Tags, role: str) -> str:
    """Of the first band, from GDAL's metadata."""
    found = re.search(rf'sample="0" role="{role}">([^<]*)<', tags.texts[tiff_tags.GDAL_METADATA])
    return found[1].strip() if found else ""


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
