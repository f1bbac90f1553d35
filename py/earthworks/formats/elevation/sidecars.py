"""Reads the files that a GIS keeps beside a grid: its world file, its `.prj` and GDAL's `.aux.xml`."""

import html
import math
import re
from pathlib import PurePath

from earthworks.core.errors import UserError
from earthworks.formats.elevation import wkt
from earthworks.formats.elevation.grid import DEGREES, FOOT, SURVEY_FOOT, HeightGrid
from earthworks.formats.elevation.placement import Transform, in_web_mercator, placed
from earthworks.formats.elevation.settings import AUTO, HEIGHT_UNIT, SET_THE_UNIT
from earthworks.formats.source import Source
from earthworks.formats.text import beginning_of, number_in

_WORLD_FILES = {
    ".tif": (".tfw", ".tifw", ".wld"),
    ".tiff": (".tfw", ".tiffw", ".wld"),
    ".png": (".pgw", ".pngw", ".wld"),
}
_PROJECTION, _METADATA, MASK = ".prj", ".aux.xml", ".msk"
SIDECAR_EXTENSIONS = (*(end for ends in _WORLD_FILES.values() for end in ends), _PROJECTION, _METADATA, MASK)
_LONGEST_TEXT, _LONGEST_CRS = 1 << 20, 1 << 13
_UNIT_NAMES = {
    "m|met(re|er)s?": 1,
    "dm|decimet(re|er)s?": 0.1,
    "cm|centimet(re|er)s?": 0.01,
    "mm|millimet(re|er)s?": 0.001,
    "(international)?(ft|foot|feet)": FOOT,
    "us(survey)?(ft|foot|feet)|(ft|foot|feet)us": SURVEY_FOOT,
}


def is_sidecar(name: str) -> bool:
    return name.lower().endswith(SIDECAR_EXTENSIONS)


def with_sidecars(source: Source, grid: HeightGrid) -> HeightGrid:
    """Add what the files beside a grid state, wherever its own file is silent."""
    if grid.cell and not any(grid.corner or ()):
        return grid  # Our exports have no position, and may lie beside the files that they were made from.
    metadata = _text_of(source, source.file + _METADATA)
    if not grid.cell and (transform := transform_beside(source)):
        grid = placed(grid, transform)
    band = metadata.partition("</PAMRasterBand>")[0]
    no_data, scale, offset = (number_in(_element(band, name)) for name in ("NoDataValue", "Scale", "Offset"))
    if grid.no_data is None:
        grid = grid._replace(no_data=no_data)
    if grid.scale is None and (scale or offset) and math.isfinite((scale or 1) + (offset or 0)):
        grid = grid._replace(scale=scale or 1, offset=offset or 0)
    grid = grid._replace(height_unit=grid.height_unit or _unit_named(source, _element(band, "UnitType")))
    crs = _element(metadata, "SRS") or _text_of(source, source.name + _PROJECTION)
    return _with_crs(grid, crs[:_LONGEST_CRS]) if grid.cell_unit is None else grid


def transform_beside(source: Source) -> Transform | None:
    """Read where a grid lies from GDAL's metadata, or else from a world file."""
    name = source.file + _METADATA
    if text := _element(_text_of(source, name), "GeoTransform"):
        return _transform(name, text.split(","), range(6))
    for extension in _WORLD_FILES.get(PurePath(source.file).suffix.lower(), ()):
        if text := _text_of(source, name := source.name + extension):
            # A world file gives the middle of the first cell.
            return _transform(name, text.split(), (4, 0, 2, 5, 1, 3)).starting_at(-0.5, -0.5)
    return None


def _transform(name: str, words: list[str], order: range | tuple[int, ...]) -> Transform:
    numbers = [number for word in words[:6] if (number := number_in(word)) is not None]
    if len(numbers) == 6 and (transform := Transform(*(numbers[place] for place in order))).is_sound:
        return transform
    raise UserError(f"{name} does not hold the six numbers that place a grid. Mend it, or take it away.")


def _unit_named(source: Source, name: str) -> float | None:
    """Return the metres in the unit that GDAL's metadata names, and note a name that is not known."""
    letters = re.sub("[^a-z]", "", name.lower())
    unit = next((metres for names, metres in _UNIT_NAMES.items() if re.fullmatch(names, letters)), None)
    if name and not unit:
        note_unknown_unit(source, name)
    return unit


def note_unknown_unit(source: Source, name: str) -> None:
    if source.settings[HEIGHT_UNIT.name] == AUTO:
        text = f"It gives the unit of its heights as {name[:40]!r}, which is not a known length."
        source.note(text, SET_THE_UNIT)


def _with_crs(grid: HeightGrid, crs: str) -> HeightGrid:
    """Add the units and the projection of a coordinate system to a grid that has a position."""
    if not (crs and grid.corner):
        return grid
    if wkt.points_down(crs) and (grid.scale or 1) > 0:
        grid = grid._replace(scale=-(grid.scale or 1), offset=-grid.offset)
    grid = grid._replace(height_unit=grid.height_unit or wkt.height_unit(crs))
    if wkt.is_geographic(crs):
        return grid._replace(cell_unit=DEGREES, radius=wkt.radius(crs))
    grid = grid._replace(cell_unit=wkt.cell_unit(crs))
    return in_web_mercator(grid, *wkt.mercator(crs)) if wkt.is_mercator(crs) else grid


def _text_of(source: Source, name: str) -> str:
    file = source.beside(name)
    return "\n".join(beginning_of(file.data, _LONGEST_TEXT).splitlines()) if file else ""


def _element(xml: str, name: str) -> str:
    found = re.search(rf"<{name}\b[^<>]*>([^<]*)<", xml)
    return html.unescape(found[1]).strip() if found else ""
