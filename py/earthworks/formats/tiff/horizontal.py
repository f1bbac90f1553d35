"""Finds the size and place of a GeoTIFF's cells."""

import math
from typing import Literal

from earthworks.formats.elevation import DEGREES, HeightGrid, wkt
from earthworks.formats.elevation.placement import Transform, in_web_mercator, placed
from earthworks.formats.elevation.sidecars import transform_beside
from earthworks.formats.source import Source
from earthworks.formats.tiff import epsg, epsg_table, geo_keys
from earthworks.formats.tiff.geo_keys import GeoKeys
from earthworks.formats.tiff.tags import PIXEL_SCALE, TIE_POINTS, TRANSFORMATION, Tags

_PROJECTED, _GEOGRAPHIC = 1, 2
_PIXEL_IS_POINT, _MERCATOR_METHOD = 2, 7
_UNOFFICIAL_MERCATORS = {code % limit for code in (900913, 102100, 102113) for limit in (1 << 16, 1 << 32)}
"""Web Mercator's codes outside EPSG. They are too large for a key of 16 bits, which keeps their low bits."""


def with_cells(source: Source, grid: HeightGrid, tags: Tags, keys: GeoKeys) -> HeightGrid:
    """Add the cells' size, unit and corner, and turn the samples so that the first is the north-west one."""
    if not (transform := _transform(tags, keys) or transform_beside(source)):
        return grid
    if (unit := _unit(keys)) == DEGREES:
        transform = Transform(*(each * (_degrees_in_unit(keys) or 1) for each in transform))
    radius = keys.numbers.get(geo_keys.SEMI_MAJOR_AXIS) or wkt.radius(keys.text)
    grid = placed(grid._replace(cell_unit=unit, radius=radius), transform)
    return in_web_mercator(grid, *mercator) if unit != DEGREES and (mercator := _mercator(keys)) else grid


def _transform(tags: Tags, keys: GeoKeys) -> Transform | None:
    """Read the transform from a scale and a tie point, or else from a matrix."""
    scale, tie, matrix = (tags.numbers[code] for code in (PIXEL_SCALE, TIE_POINTS, TRANSFORMATION))
    if len(scale) >= 2 and all(scale[:2]):
        column, row, _, x, y, _ = (tie + [0] * 6)[:6]
        transform = Transform(x, scale[0], 0, y, 0, -scale[1]).starting_at(-column, -row)
    elif len(matrix) == 16:
        transform = Transform(*(matrix[place] for place in (3, 0, 1, 7, 4, 5)))
    else:
        return None
    half = 0.5 * (keys.codes[geo_keys.RASTER_TYPE] == _PIXEL_IS_POINT)
    return transform.starting_at(-half, -half) if transform.is_sound else None


def _unit(keys: GeoKeys) -> float | Literal["degrees"] | None:
    """Return the unit of the coordinates. A unit that is spelt out overrides that of a code, as in GDAL."""
    model, code = keys.codes[geo_keys.MODEL], keys.codes[geo_keys.PROJECTED_CRS]
    of_code = epsg.look_up(code, epsg_table.HORIZONTAL) or 0
    if model == _GEOGRAPHIC or of_code in epsg_table.DEGREES:
        return DEGREES
    lengths = (
        epsg_table.METRES.get(keys.codes[geo_keys.LINEAR_UNIT]),
        keys.numbers.get(geo_keys.LINEAR_UNIT_SIZE),
        wkt.cell_unit(keys.text),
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
    if code in _UNOFFICIAL_MERCATORS or (not method and wkt.is_mercator(keys.text)):
        return wkt.mercator(keys.text)
    return None
