"""Packs a Land's cells into the textures that the shaders read."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Pixels, looked_up
from earthworks.core.colour import channels, pack
from earthworks.core.masks import window
from earthworks.core.rect import Rect
from earthworks.land.grids.filters import dilate
from earthworks.land.kinds.natural import FOREST, NATURAL, SAND, SNOW, WATER
from earthworks.land.kinds.table import KindTable
from earthworks.land.model import Land
from earthworks.land.render3d.projection import cells_per_metre
from earthworks.land.surface import LIFT, surface
from earthworks.land.themes import LandStyle

REACH = 2
"""How many cells away a change shows."""
_FRESH = len(NATURAL) + 1
# A byte each for sand, forest, snow and fresh water. Twelve weights of 21 add up without a carry.
_COVER = np.zeros(_FRESH + 1, np.uint32)
_COVER[[SAND, WATER, FOREST, SNOW, _FRESH]] = 21, 21, 21 << 8, 21 << 16, 21 << 24
_LARGEST_HALF_FLOAT = 60_000
# A survey gives the sea's surface as 0 m, and no bed. Drawn at its depth, that sea would look like wet sand.
_SURVEYED_SEA, _UNSOUNDED = 0.5, 0.09  # metres; shares of the span


class Texels(NamedTuple):
    """The contents of the four textures, for a rectangle of cells."""

    heights: Floats
    """The bed and the top, in metres above the sea."""
    ground: Floats
    """The slope both ways as drawn; the bed's height and fresh water's depth, in shares of the span."""
    cover: Bytes
    """How much of the cell and its neighbours is sand, forest, snow and fresh water."""
    painted: Bytes
    """The colour of a dry kind that is not natural, with full alpha. Other cells are clear."""


def texels(land: Land, rect: Rect) -> Texels:
    """Compute the textures' contents for a rectangle of cells. A hot path."""
    wanted = rect.grown(REACH)
    cells = wanted & land.bounds
    paint, kinds, span = land.paint[cells.slices], land.kinds(cells.slices), land.climate.span
    painted = _colours(land.content.kinds, land.style)[kinds[rect.within(cells)]]
    kinds = looked_up(land.content.kinds.beneath, kinds)
    bed, top = (level - np.float32(land.climate.sea_level) for level in surface(land, cells.slices))
    shore = bed
    if paint.any():
        # Painted land gets a shelf, or its coast would lie at the centres of its outermost cells.
        shelf = dilate((paint != 0) & ~land.wet(paint))
        shore = np.where(shelf, np.maximum(bed, np.float32(-span * LIFT)), bed)
    fresh = (kinds == WATER) & (top > 0)
    if fresh.any():
        kinds = np.where(dilate(fresh) & (kinds == WATER), np.uint8(_FRESH), kinds)

    def around(layer: Array, reach: int = 0) -> Array:
        return window(layer, *rect.grown(reach).moved(-cells.left, -cells.top))

    heights = np.empty((rect.height, rect.width, 2), np.float32)
    heights[..., 0], heights[..., 1] = around(bed), around(top)
    ground, near = np.empty((rect.height, rect.width, 4), np.float32), around(shore, 1)
    ground[..., 0] = (near[1:-1, 2:] - near[1:-1, :-2]) * np.float32(cells_per_metre(land) / 2)
    ground[..., 1] = (near[2:, 1:-1] - near[:-2, 1:-1]) * np.float32(cells_per_metre(land) / 2)
    ground[..., 2] = near[1:-1, 1:-1] / np.float32(span)
    ground[..., 3] = (heights[..., 1] - heights[..., 0]) / np.float32(span)
    if 0 < land.climate.sea_level <= _SURVEYED_SEA:
        np.copyto(ground[..., 3], _UNSOUNDED, where=around((land.height[cells.slices] == 0) & (paint == 0)))
    near = _COVER[around(kinds, 1)]
    cover = (
        near[1:-1, 1:-1] * np.uint32(8) + near[:-2, 1:-1] + near[2:, 1:-1] + near[1:-1, :-2] + near[1:-1, 2:]
    )
    ground.clip(-_LARGEST_HALF_FLOAT, _LARGEST_HALF_FLOAT, out=ground)
    return Texels(heights, ground, channels(cover), channels(painted))


def _colours(table: KindTable, style: LandStyle) -> Pixels:
    colours = np.zeros(256, np.uint32)
    for kind in table:
        if kind.number not in NATURAL and not kind.wet:
            colours[kind.number] = pack(style.colour_of(kind))
    return colours
