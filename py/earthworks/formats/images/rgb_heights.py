"""Recognises and decodes heights that are packed into red, green and blue, as web map tiles hold them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array
from earthworks.formats.elevation.grid import DEEPEST, TALLEST
from earthworks.formats.images.raster import Raster
from earthworks.formats.source import PLAUSIBLE, SURE


class Scheme(NamedTuple):
    """How heights are stored in the number whose bytes, from the highest, are red, green and blue."""

    scale: float
    offset: float
    no_data: int
    signed: bool = False


SCHEMES = {
    "terrarium": Scheme(1 / 256, -32768, 0),
    "mapbox": Scheme(0.1, -10000, 0),
    "gsi": Scheme(0.01, 0, -(1 << 23), signed=True),
}

_LINES = 48
_LOWLAND, _LOWEST_LAND = 600, -450
_CARRY = 32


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


def may_be_gsi(raster: Raster) -> bool:
    """Say whether a tile that decodes as Mapbox's could be GSI's. Mapbox's seldom have depths."""
    mapbox = SCHEMES["mapbox"]
    heights = numbers(_neighbours(raster)[0], mapbox) * mapbox.scale + mapbox.offset
    depths = np.count_nonzero((heights < _LOWEST_LAND) & (heights > mapbox.offset))
    return bool(depths > 0.02 * len(heights)) and likelihood(raster, SCHEMES["gsi"]) == SURE


def _neighbours(raster: Raster) -> Array:
    """Sample the colours of opaque pixels that touch, along some rows and columns: 2 by pairs by 3."""
    across, down = (-(-side // _LINES) for side in raster.size)
    found = []
    for one, other in (np.s_[::down, :-1], np.s_[::down, 1:]), (np.s_[:-1, ::across], np.s_[1:, ::across]):
        there = ~(raster.clear(one) | raster.clear(other))
        found.append(np.stack([raster.colours(one)[there], raster.colours(other)[there]]))
    pairs = np.concatenate(found, axis=1)
    return pairs[:, :: pairs.shape[1] // 60_000 + 1].astype(np.int16)
