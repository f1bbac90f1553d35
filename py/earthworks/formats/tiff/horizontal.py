"""Finds the size and place of a GeoTIFF's cells."""

import math
from typing import Literal

from earthworks.formats.elevation import DEGREES, HeightGrid
from earthworks.formats.source import Source
from earthworks.formats.tiff import epsg, epsg_table, geo_keys
from earthworks.formats.tiff.geo_keys import GeoKeys, number_in
from earthworks.formats.tiff.tags import PIXEL_SCALE, TIE_POINTS, TRANSFORMATION, Tags

_PROJECTED, _GEOGRAPHIC = 1, 2
_PIXEL_IS_POINT, _MERCATOR_METHOD = 2, 7
_UNOFFICIAL_MERCATORS = {code % limit for code in (900913, 102100, 102113) for limit in (1 << 16, 1 << 32)}
"""Web Mercator's codes outside EPSG. They are too large for a key of 16 bits, which keeps their low bits."""
_MERCATOR_NAMES = r'((?:web|pseudo|google|global)[ _-]?mercator|popular.visuali|PROJECTION\["Mercator)'


def with_cells(source: Source, grid: HeightGrid, tags: Tags, keys: GeoKeys) -> HeightGrid:
    """Add the cells' size, unit and corner, and turn the samples so that the first is the north-west one."""
    scale, tie, matrix = (tags.numbers[code] for code in (PIXEL_SCALE, TIE_POINTS, TRANSFORMATION))
    if len(scale) >= 2 and all(scale[:2]):
        column, row, _, x, y, _ = (tie + [0] * 6)[:6]
        x_by_column, x_by_row, y_by_column, y_by_row = scale[0], 0.0, 0.0, -scale[1]
    elif len(matrix) == 16:
        column, row, x, y = 0, 0, matrix[3], matrix[7]
        x_by_column, x_by_row, y_by_column, y_by_row = matrix[0], matrix[1], matrix[4], matrix[5]
    else:
        return grid
    (rows, columns), half = grid.samples.shape, 0.5 * (keys.codes[geo_keys.RASTER_TYPE] == _PIXEL_IS_POINT)
    column, row = columns / 2 - column - half, rows / 2 - row - half
    across, down = math.hypot(x_by_column, y_by_column), math.hypot(x_by_row, y_by_row)
    # A rotated grid is taken as it would lie if turned upright about its middle.
    west = x + x_by_column * column + x_by_row * row - across * columns / 2
    south = y + y_by_column * column + y_by_row * row - down * rows / 2

    unit, mercator, factor = _unit(keys), _mercator(keys), 1.0
    if unit == DEGREES:
        factor = _degrees_in_unit(keys) or 1
    elif mercator:
        # Any Mercator is Web Mercator, scaled and shifted.
        factor, south = 1 / mercator[0], south - mercator[1]
    across, down, west, south = (each * factor for each in (across, down, west, south))
    if not (across > 0 and down > 0 and math.isfinite(across + down + west + south)):
        return grid
    if degrees := round(math.degrees(math.atan2(abs(x_by_row), abs(y_by_row)))):
        source.note(f"Its grid is rotated by {degrees}°, so north is not up. gdalwarp turns it upright.")
    turned = slice(None, None, -1 if y_by_row > 0 else 1), slice(None, None, -1 if x_by_column < 0 else 1)
    return grid._replace(
        samples=grid.samples[turned],
        voids=None if grid.voids is None else grid.voids[turned],
        cell=(across, down),
        cell_unit=unit,
        corner=(west, south),
        mercator=bool(mercator) and unit != DEGREES,
    )


def _unit(keys: GeoKeys) -> float | Literal["degrees"] | None:
    """Return the unit of the coordinates. A unit that is spelt out overrides that of a code, as in GDAL."""
    model, code = keys.codes[geo_keys.MODEL], keys.codes[geo_keys.PROJECTED_CRS]
    of_code = epsg.look_up(code, epsg_table.HORIZONTAL) or 0
    if model == _GEOGRAPHIC or of_code in epsg_table.DEGREES:
        return DEGREES
    lengths = (
        epsg_table.METRES.get(keys.codes[geo_keys.LINEAR_UNIT]),
        keys.numbers.get(geo_keys.LINEAR_UNIT_SIZE),
        # In ESRI's text, the projection's unit is the one that follows its parameters.
        number_in(keys.cited(r'PROJECTION\[[^|]*?UNIT\["[^"]*", ?([^],]*)')),
        epsg.metres_in(keys.cited(r"\bL?Units = ([^|\n]*)")),
        epsg_table.METRES.get(of_code),
    )
    if length := next((each for each in lengths if each and 0 < each < math.inf), None):
        return length
    is_projected = model == _PROJECTED or code or keys.codes[geo_keys.PROJECTION_METHOD]
    return DEGREES if keys.codes[geo_keys.GEOGRAPHIC_CRS] and not is_projected else None


def _degrees_in_unit(keys: GeoKeys) -> float | None:
    unit = keys.codes[geo_keys.ANGULAR_UNIT]
    unit = unit or epsg.look_up(keys.codes[geo_keys.GEOGRAPHIC_CRS], epsg_table.HORIZONTAL) or 0
    return epsg_table.DEGREES.get(unit)


def _mercator(keys: GeoKeys) -> tuple[float, float] | None:
    """Return the scale at the equator and the false northing, if the projection is Mercator's."""
    code, method = keys.codes[geo_keys.PROJECTED_CRS], keys.codes[geo_keys.PROJECTION_METHOD]
    if epsg.look_up(code, epsg_table.HORIZONTAL):
        return epsg.look_up(code, epsg_table.MERCATORS)
    if method == _MERCATOR_METHOD:
        parallel = math.radians(keys.numbers.get(geo_keys.STANDARD_PARALLEL, 0))
        scale = keys.numbers.get(geo_keys.SCALE_AT_ORIGIN, 1) * math.cos(parallel)
        return scale or 1, keys.numbers.get(geo_keys.FALSE_NORTHING, 0)
    if code in _UNOFFICIAL_MERCATORS or (not method and keys.cited(_MERCATOR_NAMES)):
        parallel, northing = (
            _esri_parameter(keys, name) for name in ("Standard_Parallel_1", "False_Northing")
        )
        return math.cos(math.radians(parallel)), northing
    return None


def _esri_parameter(keys: GeoKeys, name: str) -> float:
    return number_in(keys.cited(rf'"{name}", ?(-?[\d.]{{1,30}})')) or 0
