"""Recognises and decodes heights that are packed into red, green and blue, as web map tiles hold them."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array
from earthworks.formats.elevation.grid import DEEPEST, TALLEST
from earthworks.formats.images.raster import Raster
from earthworks.formats.source import PLAUSIBLE, SURE


class Scheme(NamedTuple):
    """How heights are stored in the number whose bytes, from the highest, are red, green and blue."""

    label: str
    scale: float
    offset: float
    no_data: int
    signed: bool = False


SCHEMES = {
    "terrarium": Scheme("Terrarium", 1 / 256, -32768, 0),
    "mapbox": Scheme("Mapbox", 0.1, -10000, 0),
    "gsi": Scheme("GSI", 0.01, 0, -(1 << 23), signed=True),
}

_LINES = 48
_LOWLAND, _LOWEST_LAND = 600, -450
_CARRY = 32
_ABOVE_EVEREST, _LARGEST_STEP = 8900, 1000
_PLAIN, _SHORE = (-10, 100), 0.01
"""A tile of lowland lies between these metres, and a tile of coast has this share of level sea."""
_HIGH_PEAK, _GSI_SIZE = 6000, (256, 256)
_IN_FILE_NAMES = {
    "mapbox": re.compile(r"mapbox|maptiler|terrain.?rgb|\.pngraw", re.IGNORECASE),
    "gsi": re.compile(r"(?<![a-z])(gsi(?![a-z])|dem(\d+[abc])?_png)", re.IGNORECASE),
}


def numbers(colours: Array, scheme: Scheme) -> Array:
    """Join each pixel's red, green and blue into one 24-bit number."""
    red, green, blue = (colours[..., channel % colours.shape[-1]].astype(np.int32) for channel in range(3))
    packed: Array = red << 16 | green << 8 | blue
    return packed << 8 >> 8 if scheme.signed else packed


def likelihood(raster: Raster, scheme: Scheme) -> float:
    """Rate how likely an 8-bit colour picture is to hold heights in this scheme.

    They must be heights that Earth has, and vary smoothly.
    """
    pairs = _neighbours(raster)
    pairs = pairs[:, (numbers(pairs, scheme) != (scheme.no_data or None)).all(axis=0)]
    heights = numbers(pairs, scheme) * scheme.scale + scheme.offset
    earthly = ((heights > DEEPEST) & (heights < TALLEST)).all(axis=0)
    if not earthly.size or earthly.mean() < 0.98:
        return 0
    pairs, heights = pairs[:, earthly], heights[:, earthly]
    changes = np.abs(pairs[1] - pairs[0])
    varying = [channel for channel in range(3) if changes[:, channel].any()]
    if scheme.offset == 0 and len(varying) < 2:
        return 0  # or every black or plain blue picture would be lowland
    if not varying:
        return SURE if not heights.any() else 0  # a tile of open sea
    steps = np.abs(heights[1] - heights[0])
    smooth = steps[steps > 0].mean() < 0.6 * heights.std()
    if len(varying) == 1:
        lowland = np.abs(heights).max() < _LOWLAND
        return (SURE if lowland else PLAUSIBLE) if smooth else PLAUSIBLE * lowland
    # A painted gradient is smooth as well. But only in a number does a byte turn over when the next goes up.
    for higher, lower in pairwise(varying):
        if len(carries := changes[changes[:, higher] == 1, lower]):
            return (SURE if smooth else PLAUSIBLE) if np.median(carries) > _CARRY else 0
    return 0


def rivals(raster: Raster, name: str, file: str) -> list[str]:
    """List the schemes that could have made a tile that decodes well in one, the likeliest first.

    Mapbox's heights from -10,000 to 9,000 m have the same colours as GSI's from 0 to 1,900 m.
    """
    pairs = _neighbours(raster)
    in_gsi = numbers(pairs, SCHEMES["gsi"])
    is_void, gsi = in_gsi == SCHEMES["gsi"].no_data, _metres(pairs, "gsi")
    is_land = (gsi > _LOWEST_LAND) & (gsi < TALLEST) & (in_gsi != 0)
    if name != "mapbox":
        # GSI's void is Terrarium's 0 m, so an islet would be a spike in a level sea.
        return ["gsi" if is_land.any() and (is_void | is_land | (in_gsi == 0)).all() else name]
    mapbox = _metres(pairs, name)
    # Ground passes this height in small steps, and a spike leaps over it.
    climbs_too_high = (
        (mapbox.min(axis=0) < _ABOVE_EVEREST)
        & (mapbox.max(axis=0) >= _ABOVE_EVEREST)
        & (np.abs(mapbox[1] - mapbox[0]) < _LARGEST_STEP)
    ).any()
    if is_void.any() or climbs_too_high or (is_land & (in_gsi < -1)).any():
        return ["gsi"]
    if len(named := [each for each, pattern in _IN_FILE_NAMES.items() if pattern.search(file)]) == 1:
        return named
    ground = mapbox[is_land]
    has_gsi_form = raster.size == _GSI_SIZE and raster.samples.shape[-1] == 3
    # As GSI's, these would be a lake at exactly 1,000.00 m, or a whole tile within 10 m above that.
    if (mapbox == 0).all(axis=0).mean() > _SHORE or ((ground >= _PLAIN[0]) & (ground <= _PLAIN[1])).all():
        return [name, "gsi"] if has_gsi_form else [name]
    is_extreme = ((ground < _LOWEST_LAND) | (ground > _HIGH_PEAK)).mean() > 0.02
    return ["gsi", name] if is_extreme or has_gsi_form else [name, "gsi"]


def doubt(raster: Raster, names: list[str]) -> str:
    """Say which heights a tile would hold in each of some schemes."""
    pairs, readings = _neighbours(raster), []
    for name in names:
        heights = _metres(pairs, name)[numbers(pairs, SCHEMES[name]) != 0]
        readings.append(f"about {heights.min():,.0f} to {heights.max():,.0f} m in {SCHEMES[name].label}'s")
    return f"Its colours fit two encodings, and it names neither. They are {', and '.join(readings)}."


def _metres(colours: Array, name: str) -> Array:
    scheme = SCHEMES[name]
    metres: Array = numbers(colours, scheme) * scheme.scale + scheme.offset
    return metres


def _neighbours(raster: Raster) -> Array:
    """Sample the colours of opaque pixels that touch, along some rows and columns: 2 by pairs by 3."""
    across, down = (-(-side // _LINES) for side in raster.size)
    found = []
    for one, other in (np.s_[::down, :-1], np.s_[::down, 1:]), (np.s_[:-1, ::across], np.s_[1:, ::across]):
        there = ~(raster.clear(one) | raster.clear(other))
        found.append(np.stack([raster.colours(one)[there], raster.colours(other)[there]]))
    pairs = np.concatenate(found, axis=1)
    return pairs[:, :: pairs.shape[1] // 60_000 + 1].astype(np.int16)
