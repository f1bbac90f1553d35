"""Paints on a Land whatever was done in Tiled to the layers of its kinds."""

import numpy as np

from earthworks.core.arrays import Array, Bytes, looked_up
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.tiled.own.corners import faces_between, kinds_of
from earthworks.formats.tilemaps.tiled.own.gid_map import EMPTY, FACE_BITS, FOREIGN, GidMap
from earthworks.formats.tilemaps.tiled.own.layers import MapLayer, codes_in
from earthworks.formats.tilemaps.tiled.own.record import properties_of
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.render2d.tile_variants import FRESH
from earthworks.land.render2d.tile_variants import faces as faces_of


def repaint(land: Land, codes: Array) -> Work[None]:
    """Paint the cells whose terrain tiles no longer show the kind that was exported."""
    before, table = (yield from land.all_kinds()), land.content.kinds
    faces = yield from faces_between(codes, table, before)
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        kinds, tiles = kinds_of(faces[strip.slices]), codes[strip.top : strip.bottom + 1]
        # What was erased is sea. What lies under other tilesets' tiles, such as a road's, stays as it was.
        erased = (tiles[:-1, :-1] | tiles[:-1, 1:] | tiles[1:, :-1] | tiles[1:, 1:]) == EMPTY
        kinds[erased] = WATER
        known = looked_up(table.where(bool), kinds)
        np.copyto(land.paint[strip.slices], kinds, where=known & (kinds != before[strip.slices]))
        yield strip.bottom / land.bounds.height


def repaint_overlays(land: Land, layers: list[MapLayer], gid_map: GidMap, frame: Rect) -> Work[None]:
    """Paint the cells that a higher layer of kinds has gained, and erase those that it has lost."""
    table = land.content.kinds
    for layer in (
        each for each in layers if each.role == marks.OVERLAY and each.node.get("type") == "tilelayer"
    ):
        properties, codes = properties_of(layer.node), (yield from codes_in(layer, gid_map, frame))
        if (codes == FOREIGN).any():  # its tileset is no longer known
            continue
        numbers = properties.get(marks.DRAWS, "").split()
        own = table.where(lambda kind, numbers=numbers: str(kind.number) in numbers)  # type: ignore[misc]
        before = yield from land.all_kinds()
        if marks.ON_CELLS in properties:
            shown = (codes[:-1, :-1] & (1 << FACE_BITS) - 1).astype(np.uint8)
        else:
            shown = kinds_of((yield from faces_between(codes, table, before)))
        drawn, had = looked_up(own, shown), looked_up(own, before)
        # A kind also runs on under the higher ones.
        gained = drawn & (had | (looked_up(table.ranks, shown) > looked_up(table.ranks, before)))
        np.copyto(land.paint, shown, where=gained & (shown != before))
        if (lost := had & ~drawn).any():
            land.paint[lost] = 0
            lower = next((kind.number for kind in table.ranked if not own[kind.number]), 0)
            land.paint[lost & looked_up(own, (yield from land.all_kinds()))] = lower


def has_edited_depths(land: Land, faces: Bytes) -> Work[bool]:
    """Whether open sea has other tones than its heights give.

    Sea beside land does not count, because Tiled's brush lays shallows there.
    """
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        shown, own = faces[strip.slices], faces_of(land, strip.slices)
        sea = kinds_of(shown) == WATER
        changed = shown != np.where(own == FRESH, np.uint8(WATER), own)
        sea = sea[:-2] & sea[1:-1] & sea[2:]
        sea = sea[:, :-2] & sea[:, 1:-1] & sea[:, 2:]
        if (sea & (changed & (land.paint[strip.slices] == 0))[1:-1, 1:-1]).any():
            return True
        yield strip.bottom / land.bounds.height
    return False
