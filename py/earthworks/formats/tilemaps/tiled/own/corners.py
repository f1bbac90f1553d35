"""Recovers the cells on the corners of tiles. Four tiles meet at each cell, and they may disagree."""

import numpy as np

from earthworks.core.arrays import Array, Bytes, looked_up
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.tilemaps.tiled.own.gid_map import FACE_BITS
from earthworks.land.kinds.table import KindTable
from earthworks.land.model import CELLS_AT_ONCE
from earthworks.land.render2d.tile_variants import KIND_OF

_KIND_OF = np.array([0, *KIND_OF[1:]], np.uint8)
_FACE = (1 << FACE_BITS) - 1
_FIRST, _SECOND = slice(None, -1), slice(1, None)
_TILES = (_SECOND, _SECOND), (_SECOND, _FIRST), (_FIRST, _SECOND), (_FIRST, _FIRST)
"""The tiles that have the cells at their top left, top right, bottom left and bottom right."""
_EDITED = 16
"""The weight of a tile that changes a corner. It outweighs the 12 conflicts that a tile can have."""


def kinds_of(faces: Bytes) -> Bytes:
    """Return the kind of each face, with 0 for none."""
    return looked_up(_KIND_OF, faces)


def faces_between(codes: Array, table: KindTable, before: Bytes | None = None) -> Work[Bytes]:
    """Return the face of each cell between the tiles, or 0 where no terrain tile touches it.

    `before` has the kinds as they were exported, or 0 if unknown. A tile stamped by hand is outvoted at every
    corner, yet it is the edit. So a corner goes to a tile that changes it, and failing that to the one that
    agrees least with its neighbours.
    """
    faces = np.empty((codes.shape[0] - 1, codes.shape[1] - 1), np.uint8)
    bounds = Rect(0, 0, faces.shape[1], faces.shape[0])
    for strip in bounds.strips(CELLS_AT_ONCE):
        near = strip.grown(1) & bounds
        tiles = codes[near.top : near.bottom + 1]
        found = _vote(tiles, table, None if before is None else before[near.slices])
        faces[strip.slices] = found[strip.within(near)]
        yield strip.bottom / bounds.height
    return faces


def _vote(codes: Array, table: KindTable, before: Bytes | None) -> Bytes:
    """Choose each cell's face from those of its four tiles, by the rule of `faces_between`."""
    votes = np.stack(
        [codes[tiles] >> FACE_BITS * corner & _FACE for corner, tiles in enumerate(_TILES)]
    ).astype(np.uint8)
    if (votes == votes[0]).all():
        return np.asarray(votes[0])
    kinds, conflicts = kinds_of(votes), np.zeros(codes.shape, np.uint8)
    for own, tiles in zip(kinds, _TILES, strict=True):
        conflicts[tiles] += ((kinds != own) & (kinds != 0)).sum(axis=0, dtype=np.uint8)
    claims = np.stack([conflicts[tiles] for tiles in _TILES]).astype(np.uint32)
    if before is not None:
        claims += (kinds != before) * np.uint32(_EDITED)
    # Ties go to the kind that is drawn on top, so that a stamped block has a straight edge.
    best: Array = (((claims << 8 | looked_up(table.ranks, kinds)) << FACE_BITS | votes) * (votes != 0)).max(
        axis=0
    )
    return (best & _FACE).astype(np.uint8)
