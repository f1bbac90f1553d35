"""Heights in metres as RAW: 32-bit floats, row after row, with no header."""

from functools import partial

from earthworks.core.params import Settings
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.heightmaps import export_grid, raw_reader
from earthworks.land.model import Land


def write(land: Land, options: Settings) -> Work[bytes]:
    heights = yield from export_grid.heights_on(land, export_grid.grid_for(land, options))
    return heights.astype("<f4", copy=False).tobytes()


FORMAT = Format(
    "r32",
    "RAW float heights",
    "Metres as little-endian 32-bit floats with no header, for Godot and terrain tools.",
    ".r32",
    "application/octet-stream",
    kinds=("land",),
    write=write,
    params=export_grid.GRID_PARAMS,
    defaults=export_grid.defaults,
    preview=export_grid.preview,
    promise=export_grid.about_floats,
    read=raw_reader.read,
    read_params=raw_reader.RAW_PARAMS,
    guess=partial(raw_reader.guess, extensions=(".r32",)),
)
