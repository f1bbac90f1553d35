"""Validates a Land's stored form, from a file or an autosave. Only `height` is required."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.colour import css, rgb
from earthworks.core.errors import UserError
from earthworks.core.params import IntParam, Param, checked
from earthworks.core.rect import Rect
from earthworks.core.serialization import int_in, origin_in, section
from earthworks.core.world import tidy_name
from earthworks.land import stored_content
from earthworks.land.climate import Climate, climate_for
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.model import LARGEST, LAYERS, Encoding, Land, check_size
from earthworks.land.styling import COLOURS, DENSITY, SCATTER, SHADING, THEME
from earthworks.land.themes import THEMES, LandStyle

ARRAYS = {name: (dtype, (LARGEST, LARGEST)) for name, dtype in LAYERS.items()} | stored_content.ARRAYS
"""The type and the largest shape of each array, so a reader can refuse one before unpacking it."""

# In metres. Between these, slopes and shares of the span stay finite in float32.
_SHORTEST, _LONGEST = 1e-6, 1e9
_FARTHEST_HEIGHT = 1e8
_CORNER = IntParam("corner", "Corner", 0, -1_000_000, 1_000_000)
_IF_ABSENT = {"moisture": 128, "water": 0, "paint": 0}


def restore(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> Land:
    """Build a Land from its header and arrays, or raise `UserError` saying which part is wrong."""
    if "height" not in arrays:
        raise UserError("it has no height array.")
    height = arrays["height"]
    check_size((height.shape[1], height.shape[0]))
    layers: dict[str, Any] = {
        name: arrays[name] if name in arrays else np.full(height.shape, value, LAYERS[name])
        for name, value in _IF_ABSENT.items()
    }
    for name, layer in layers.items():
        if layer.shape != height.shape:
            raise UserError(f"its {name} array does not have the shape {height.shape}.")
    content = stored_content.restore_content(
        section(header, "content"), arrays, Rect(0, 0, *height.shape[::-1])
    )
    if unknown := layers["paint"].tobytes().translate(None, bytes([0, *content.kinds.names])):
        numbers = f"from 0 to {len(content.kinds)}" if len(content.kinds) in content.kinds else "0 or a kind"
        raise UserError(f"its paint must be {numbers}, not {max(unknown)}.")
    low, high = float(height.min()), float(height.max())
    if not (math.isfinite(low) and math.isfinite(high)):
        raise UserError("its heights are not all finite.")
    if max(-low, high) > _FARTHEST_HEIGHT:
        raise UserError(f"its heights run from {low:g} to {high:g} m, past ±{_FARTHEST_HEIGHT:g}.")
    across, down = (
        _check_metres("cell_size", side, _SHORTEST)
        for side in _read_pair(header, "cell_size", Land.cell_size)
    )
    return Land(
        name=tidy_name(str(header.get("name") or "")),
        height=height,
        **layers,
        climate=_read_climate(section(header, "climate"), climate_for(low, high)),
        cell_size=(across, down),
        style=_read_style(section(header, "look")),
        origin=origin_in(header),
        encoding=_read_encoding(section(header, "encoding")),
        content=content,
        live_rivers=None if header.get("live_rivers") is None else int_in(header, "live_rivers", 0, 100),
    )


def _read_climate(metadata: Mapping[str, Any], default: Climate) -> Climate:
    lowest, highest, sea_level, snow_line = (
        _check_metres(name, metadata.get(name, getattr(default, name)), -_LONGEST)
        for name in ("lowest", "highest", "sea_level", "snow_line")
    )
    if highest - lowest < _SHORTEST:
        raise UserError(f"its climate's highest, {highest:g} m, must be above its lowest, {lowest:g} m.")
    forest, desert = int_in(metadata, "forest", default.forest, 100), int_in(metadata, "desert", 0, 100)
    return Climate(lowest, highest, sea_level, snow_line, forest, desert)


def _read_encoding(metadata: Mapping[str, Any]) -> Encoding | None:
    if not metadata:
        return None
    scale, offset = metadata.get("scale", 1), metadata.get("offset", 0)
    return Encoding(_check_metres("scale", scale, _SHORTEST**2), _check_metres("offset", offset, -_LONGEST))


def _read_style(metadata: Mapping[str, Any]) -> LandStyle:
    def setting(name: str, param: Param) -> Any:
        return checked(param, metadata.get(name, param.default))

    theme, given = setting("theme", THEME), section(metadata, "colours")
    colours = (
        checked(COLOURS[kind], given.get(name, css(THEMES[theme].colours[kind - 1])))
        for kind, name in NATURAL.items()
    )
    left, top = (checked(_CORNER, place) for place in _read_pair(metadata, "corner", LandStyle.corner))
    return LandStyle(
        theme=theme,
        colours=tuple(map(rgb, colours)),
        density=setting("density", DENSITY),
        seed=setting("seed", SCATTER),
        shading=setting("shading", SHADING),
        corner=(left, top),
    )


def _read_pair(metadata: Mapping[str, Any], name: str, default: tuple[float, float]) -> tuple[object, object]:
    found = metadata.get(name, default)
    if not isinstance(found, list | tuple) or len(found) != 2:
        raise UserError(f"its {name} must be a list of two numbers, not {str(found)[:40]!r}.")
    return found[0], found[1]


def _check_metres(name: str, value: object, least: float) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= _LONGEST:
        return value
    raise UserError(f"its {name} must be from {least:g} to {_LONGEST:g} metres, not {str(value)[:40]!r}.")
