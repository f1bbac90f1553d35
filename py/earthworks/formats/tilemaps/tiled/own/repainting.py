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
from earthworks.land.render2d.tile_variants import DEEP, DEPTHS, FRESH
from earthworks.land.render2d.tile_variants import faces as faces_of

_PAST_THE_STEP = 0.03
"""How far a sea bed that is made up lies below the depth where its tone begins, in shares of the span."""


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


def reshape_sea_bed(land: Land, faces: Bytes) -> Work[None]:
    """Move the bed of any water that has another tone than its height gives, so that it keeps that tone.

    Shallows beside land do not count, because Tiled's brush lays those unasked.
    """
    before, moved = (yield from land.all_kinds()), False
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        near = strip.grown(1) & land.bounds
        wet = np.pad(kinds_of(faces[near.slices]) == WATER, 1, constant_values=True)
        wet = wet[:-2] & wet[1:-1] & wet[2:]
        is_open = (wet[:, :-2] & wet[:, 1:-1] & wet[:, 2:])[strip.within(near)]
        shown, own = faces[strip.slices], faces_of(land, strip.slices)
        edited = (before[strip.slices] == WATER) & (shown != np.where(own == FRESH, np.uint8(WATER), own))
        edited &= is_open | ((shown >= DEEP) & land.style.shading)
        if edited.any():
            moved = True
            for face in (WATER, *DEPTHS):
                land.height[strip.slices][edited & (shown == face)] = bed_of(land, face)
            land.water[strip.slices][edited] = 0
        yield strip.bottom / land.bounds.height
    if moved:  # a new slope may have made a cliff of the shore
        np.copyto(land.paint, before, where=(yield from land.all_kinds()) != before)


def bed_of(land: Land, face: int) -> float:
    """Make up the height of a sea bed that gives one of the water's faces."""
    return land.climate.sea_level - (DEPTHS.get(face, 0) + _PAST_THE_STEP) * land.climate.span
