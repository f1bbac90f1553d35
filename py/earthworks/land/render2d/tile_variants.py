"""A cell's face, and a tile's key.

A face is a kind's number, with water split into fresh, shallow, deep and abyss, which are drawn apart. A key
packs the faces of four cells and a variant, which are all that a tile's pixels depend on.
"""

import numpy as np

from earthworks.core.arrays import Bytes, Indices, looked_up
from earthworks.land.kinds.kind import MOST_KINDS
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land, Where

FRESH, DEEP, ABYSS = 0, MOST_KINDS + 1, MOST_KINDS + 2
"""The faces between them are the kinds, and water's own is the shallow sea."""
FACES = ABYSS + 1
DEPTHS = {DEEP: 0.06, ABYSS: 0.16}  # in shares of the climate's span
KIND_OF = np.array([face if FRESH < face < DEEP else WATER for face in range(256)], np.uint8)
"""The kind of each face, for `looked_up`."""

_DRAWN_AS = np.array([WATER, *range(1, 256)], np.uint8)
_BITS = 7
_SHIFTS = np.arange(0, 4 * _BITS, _BITS, dtype=np.intp)


def faces(land: Land, where: Where) -> Bytes:
    """Return the face of each of these cells."""
    found, height, climate = land.kinds(where), land.height[where], land.climate
    wet = found == WATER
    np.copyto(found, np.uint8(FRESH), where=wet & (height >= climate.sea_level))
    if land.style.shading:
        for face, depth in DEPTHS.items():
            np.copyto(found, np.uint8(face), where=wet & (height < climate.sea_level - depth * climate.span))
    return found


def keys_between(faces: Bytes, variants: Indices) -> Indices:
    """Make the key of the tile between each four cells."""
    wide = looked_up(_DRAWN_AS, faces).astype(np.intp)
    pairs = wide[:, :-1] | wide[:, 1:] << _BITS
    keys: Indices = pairs[:-1] | pairs[1:] << 2 * _BITS | variants << 4 * _BITS
    return keys


def keys_of(corners: Bytes, variants: Indices | int = 0) -> Indices:
    """Make keys from a last axis of four faces: top left, top right, bottom left and bottom right."""
    wide = looked_up(_DRAWN_AS, corners).astype(np.intp)
    keys: Indices = (wide << _SHIFTS).sum(axis=-1, dtype=np.intp) | variants << 4 * _BITS
    return keys


def corner_faces(keys: Indices) -> Bytes:
    """Unpack each key's four faces, in the order of `keys_of`."""
    return (keys[..., None] >> _SHIFTS & (1 << _BITS) - 1).astype(np.uint8)


def corner_kinds(keys: Indices) -> Bytes:
    """Unpack each key's four kinds, in the order of `keys_of`."""
    return looked_up(KIND_OF, corner_faces(keys))


def variants_of(keys: Indices) -> Indices:
    return keys >> 4 * _BITS
