"""A cell's face: its kind, with water split into fresh, shallow, deep and abyss, which are drawn apart."""

import numpy as np

from earthworks.core.arrays import Bytes, Pixels
from earthworks.core.colour import Colour, mix, pack
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land, Where
from earthworks.land.themes import LandStyle

FRESH, DEEP, ABYSS = 0, 6, 7
"""The faces from 1 to 5 are the kinds, and water's own is the shallow sea."""
FACES = 8
DEPTHS = {DEEP: 0.06, ABYSS: 0.16}  # in shares of the climate's span
_DARKENING = {DEEP: 0.11, ABYSS: 0.21}
_MIDNIGHT = (18, 62, 150)


def faces(land: Land, where: Where) -> Bytes:
    """Return the face of each of these cells."""
    found, height, climate = land.kinds(where), land.height[where], land.climate
    wet = found == WATER
    np.copyto(found, np.uint8(FRESH), where=wet & (height >= climate.sea_level))
    if land.style.shading:
        for face, depth in DEPTHS.items():
            np.copyto(found, np.uint8(face), where=wet & (height < climate.sea_level - depth * climate.span))
    return found


def kind_of(face: int) -> int:
    return WATER if face in (FRESH, DEEP, ABYSS) else face


def colour_of(face: int, style: LandStyle) -> Colour:
    return mix(style.colour(kind_of(face)), _MIDNIGHT, _DARKENING.get(face, 0))


def palette(style: LandStyle) -> Pixels:
    """Return the packed colour of each face."""
    return pack(np.array([colour_of(face, style) for face in range(FACES)], np.uint8))
