"""Finds every format, by importing each module of the packages in `_FAMILIES`."""

import importlib
import pkgutil

from earthworks.core.errors import UserError
from earthworks.formats import dem, heightmaps, images, levels, meshes
from earthworks.formats.format import Format
from earthworks.formats.tilemaps import godot, text, tiled
from earthworks.formats.world import world_file

_FAMILIES = images, text, heightmaps, tiled, godot, dem, levels, meshes
_FIRST = (
    *("earthworks", "png", "tile-png", "csv", "json", "code"),
    *("png16", "r16", "r32", "r8", "exr", "pgm", "terrarium", "mapbox", "gsi", "jpeg"),
    *("tmj", "tmx", "geotiff", "npy", "hgt", "asc", "height-csv", "xyz"),
    *("mask", "outlines", "svg", "parallax", "normal-map", "weights", "glb", "stl"),
)
"""The order of the formats. Any others follow by name, so a new one never takes an extension from these."""


def _declared() -> dict[str, Format]:
    """Collect every `Format` that a module of a family holds, by name."""
    found = {world_file.FORMAT.name: world_file.FORMAT}
    for family in _FAMILIES:
        for module in pkgutil.iter_modules(family.__path__, f"{family.__name__}."):
            for value in vars(importlib.import_module(module.name)).values():
                if isinstance(value, Format) and found.setdefault(value.name, value) is not value:
                    raise ValueError(f"{module.name} declares a second format {value.name!r}.")
    return {name: found[name] for name in (*_FIRST, *sorted(found))}


FORMATS = _declared()
"""Every format, by name. A shared extension means the first format that holds that kind of world."""


def named(name: str, kind: str | None = None) -> Format:
    """Find a format by its name or extension, so that `png` is the picture of whichever kind of world."""
    format = FORMATS.get(name.lower())
    if format is None or (kind and kind not in format.kinds):
        format = format_for(f".{name}", kind) or format
    if format is None:
        raise UserError(f"There is no format {name!r}. The formats are: {', '.join(FORMATS)}.")
    return format


def format_for(file: str, kind: str | None = None) -> Format | None:
    """Find a format by a file's extension, preferring one that can hold this kind of world."""
    fitting = [format for format in FORMATS.values() if file.lower().endswith(format.extensions)]
    return min(fitting, key=lambda format: kind not in format.kinds, default=None)
