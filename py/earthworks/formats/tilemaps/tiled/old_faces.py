"""The faces as the `CORNERS` property numbers them: the natural kinds, and two depths of the sea."""

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land, Where
from earthworks.land.render2d import tile_variants

FRESH, DEEP, ABYSS = 0, 6, 7
FACES = 8
TODAYS = np.array([*range(DEEP), tile_variants.DEEP, tile_variants.ABYSS], np.uint8)
"""The picture's face for each."""
DEPTHS = {face: tile_variants.DEPTHS[int(TODAYS[face])] for face in (DEEP, ABYSS)}


def old_faces(land: Land, faces: Bytes) -> Bytes:
    """Renumber the picture's faces. Any other kind becomes the natural one that it acts as."""
    table = land.content.kinds.natural.copy()
    table[TODAYS] = range(FACES)
    return table[faces]


def faces(land: Land, where: Where) -> Bytes:
    return old_faces(land, tile_variants.faces(land, where))


def kind_of(face: int) -> int:
    return WATER if face in (FRESH, DEEP, ABYSS) else face
