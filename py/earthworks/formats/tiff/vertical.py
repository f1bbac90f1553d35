"""Finds how a GeoTIFF's samples become heights: their scale, offset, unit and direction."""

import math
import re

from earthworks.core.errors import UserError
from earthworks.formats.elevation import HeightGrid, wkt
from earthworks.formats.elevation.settings import (
    AUTO,
    DEPTHS_AS_HEIGHTS,
    FORCE_Z_SCALE,
    HEIGHT_UNIT,
    SET_THE_UNIT,
)
from earthworks.formats.elevation.sidecars import note_unknown_unit
from earthworks.formats.source import Question, RetryOption, Source
from earthworks.formats.text import number_in
from earthworks.formats.tiff import epsg, epsg_table, geo_keys
from earthworks.formats.tiff.geo_keys import GeoKeys
from earthworks.formats.tiff.tags import GDAL_METADATA, PIXEL_SCALE, TIE_POINTS, Tags

_USER_DEFINED = 32767
_UNSCALED = 1, 0
_IGNORE_Z = RetryOption("Ignore the Z scale", {FORCE_Z_SCALE.name: "no"})


def with_heights(source: Source, grid: HeightGrid, tags: Tags, keys: GeoKeys) -> HeightGrid:
    """Add the scale, offset and unit of the samples."""
    # A compound system's code stands in the place of the horizontal one's.
    names = geo_keys.VERTICAL_CRS, geo_keys.PROJECTED_CRS, geo_keys.GEOGRAPHIC_CRS
    axis = next(filter(None, (epsg.look_up(keys.codes[name], epsg_table.VERTICAL) for name in names)), None)
    unit_code, direction = axis or (0, _cited_direction(keys))
    has_crs = (
        axis
        or keys.codes[geo_keys.VERTICAL_CRS] == _USER_DEFINED
        or keys.codes[geo_keys.VERTICAL_DATUM]
        or keys.codes[geo_keys.VERTICAL_UNIT]
    )
    scale, offset = _scaling(source, tags, keys, bool(has_crs))
    if not math.isfinite(scale + offset):
        raise UserError(f"its header is damaged: it claims a scale of {scale:g} and an offset of {offset:g}.")
    if direction == "down" and not source.settings[DEPTHS_AS_HEIGHTS.name]:
        scale, offset = -scale, -offset
        retry_option = RetryOption("Read them as heights", {DEPTHS_AS_HEIGHTS.name: "yes"})
        source.note("It says that its numbers are depths, so larger ones lie lower.", retry_option)
    grid = grid._replace(height_unit=_unit(source, tags, keys, unit_code))
    return grid if (scale, offset) == _UNSCALED else grid._replace(scale=scale, offset=offset)


def _scaling(source: Source, tags: Tags, keys: GeoKeys, has_crs: bool) -> tuple[float, float]:
    """Return the scale and offset: those of a vertical system's Z axis, or else those in GDAL's metadata."""
    stated = number_in(_item(tags, "scale")) or 1, number_in(_item(tags, "offset")) or 0
    scale, tie = tags.numbers[PIXEL_SCALE], tags.numbers[TIE_POINTS]
    # Many programs leave numbers that mean nothing on the Z axis of a file with no vertical system.
    if not has_crs or len(scale) < 3 or len(tie) < 6 or not scale[2]:
        return stated
    of_z = scale[2], tie[5] - tie[2] * scale[2]
    if of_z == _UNSCALED or (chosen := source.settings[FORCE_Z_SCALE.name]) == "no":
        return stated
    if chosen == "yes" or (keys.revision and tags.image.bands == 1):
        return of_z
    # GDAL passes over the Z axis of any other file, so its own metadata there describes the bare samples.
    if stated != _UNSCALED:
        return stated
    if scale[2] == scale[0] and not of_z[1]:
        text = f"Its Z axis has a scale of {scale[2]:g}, which may only repeat the size of its cells."
        raise Question(text, [_IGNORE_Z, RetryOption("Apply the Z scale", {FORCE_Z_SCALE.name: "yes"})])
    source.note(
        f"Its Z axis has a scale of {of_z[0]:g} and an offset of {of_z[1]:g}, which were applied. "
        "GDAL shows this file without them.",
        _IGNORE_Z,
    )
    return of_z


def _unit(source: Source, tags: Tags, keys: GeoKeys, unit_code: int) -> float | None:
    """Return the unit of the heights in metres. The band's own comes first, as in GDAL."""
    name = _item(tags, "unittype")
    of_crs = (
        epsg_table.METRES.get(keys.codes[geo_keys.VERTICAL_UNIT]),
        epsg_table.METRES.get(unit_code),
        wkt.height_unit(keys.text),
    )
    units = [unit for unit in of_crs if unit and 0 < unit < math.inf]
    # Where these disagree, metres are the default that the writer left: NAVD88 in feet is often written so.
    unit = epsg.metres_in(name) or min(units, key=lambda unit: unit == 1, default=None)
    if name and not unit:
        note_unknown_unit(source, name)
    is_contested = unit and any(not math.isclose(unit, other, rel_tol=1e-3) for other in units)
    if is_contested and source.settings[HEIGHT_UNIT.name] == AUTO:
        source.note(
            f"It names more than one unit for its heights, and one of {unit:.4g} m was taken.", SET_THE_UNIT
        )
    return unit


def _cited_direction(keys: GeoKeys) -> str:
    """Return the direction of a system that has no code, from ESRI's text or from its name."""
    is_named_depth = re.search(r"\bdepth\b", keys.citations.get(geo_keys.VERTICAL_CITATION, ""), re.I)
    return "down" if is_named_depth or wkt.points_down(keys.text) else "up"


def _item(tags: Tags, role: str) -> str:
    """Return an item of GDAL's metadata on the first band."""
    pattern = rf'<Item(?=[^<>]* sample="0")(?=[^<>]* role="{role}")[^<>]*>([^<]*)<'
    found = re.search(pattern, tags.texts[GDAL_METADATA])
    return found[1].strip() if found else ""
