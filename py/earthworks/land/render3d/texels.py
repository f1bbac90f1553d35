"""Packs a Land's cells into the textures that the shaders read."""

from functools import partial
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Mask
from earthworks.core.colour import channels
from earthworks.core.masks import window
from earthworks.core.rect import Rect
from earthworks.land.grids.filters import dilate
from earthworks.land.model import Land
from earthworks.land.render3d.covers import COVER_WEIGHT, Covers
from earthworks.land.render3d.projection import cells_per_metre
from earthworks.land.surface import LIFT, surface

REACH = 2
"""How many cells away a change shows."""
_LARGEST_HALF_FLOAT = 60_000
# A survey gives the sea's surface as 0 m, and no bed. Drawn at its depth, that sea would look like wet sand.
_SURVEYED_SEA, _UNSOUNDED = 0.5, 0.09  # metres; shares of the span
_NO_WATER = 120 << 8 | 120
_FRESH = COVER_WEIGHT * 12 << 24


class Texels(NamedTuple):
    """The contents of the textures, for a rectangle of cells."""

    heights: Floats
    """The bed and the top, in metres above the sea."""
    ground: Floats
    """The bed's height and fresh water's depth, in shares of the span; convexity as drawn; 1 if painted."""
    slopes: Floats
    """The slope both ways as drawn, at the cell's south-east corner, which keeps ridges sharp."""
    cover: Bytes
    """How much of the cell and its neighbours has each blended layer, and whether it is fresh water."""
    streams: Bytes
    """Weighted sums over the water around the cell: its offsets both ways, its amount and its fall.

    The offset over the amount leads to a river's smoothed middle, even between cells.
    """
    painted: Bytes | None
    """The colour of a dry kind that is not natural, with full alpha. Other cells are clear.

    It is None if the Land has no such kind.
    """


class _Stencil(NamedTuple):
    """Reads neighbours in a grid whose rows are joined into one, on which numpy is quicker in the browser.

    Each use leaves out the outermost ring of cells, but for the ends of the rows between.
    """

    width: int

    def at(self, cells: Array, down: int = 0, across: int = 0, rings: int = 1) -> Array:
        """View each inner cell's neighbour."""
        margin, offset = rings * (self.width + 1), down * self.width + across
        return cells[margin + offset : len(cells) - margin + offset]

    def grid(self, inner: Array) -> Array:
        """View as a grid the cells that are left without `REACH` rings."""
        shape, size = ((len(inner) + 2 * REACH) // self.width, self.width - 2 * REACH), inner.itemsize
        return np.ndarray(shape, inner.dtype, inner, 0, (self.width * size, size))


def texels(land: Land, rect: Rect, covers: Covers) -> Texels:
    """Compute the textures' contents for a rectangle of cells. A hot path."""
    wanted = rect.grown(REACH)
    cells = wanted & land.bounds
    box, span, scale = wanted.moved(-cells.left, -cells.top), land.climate.span, cells_per_metre(land)
    paint, kinds = window(land.paint[cells.slices], *box), window(land.kinds(cells.slices), *box).ravel()
    sea, stencil = np.float32(land.climate.sea_level), _Stencil(wanted.width)
    bed, top = ((window(level, *box) - sea).ravel() for level in surface(land, cells.slices))
    at, grid = partial(stencil.at, rings=REACH), stencil.grid
    shore, inner, shape = bed, np.s_[2:-2, 2:-2], (rect.height, rect.width)
    ground = np.zeros((*shape, 4), np.float32)
    if paint.any():
        # Painted land gets a shelf, or its coast would lie at the centres of its outermost cells.
        dry = (paint != 0) & ~land.wet(paint)
        shore = np.where(dilate(dry).ravel(), np.maximum(bed, np.float32(-span * LIFT)), bed)
        ground[..., 3] = dry[inner]

    heights, slopes = np.empty((2, *shape, 2), np.float32)
    heights[..., 0], heights[..., 1] = grid(at(bed)), grid(at(top))
    drawn = (shore * np.float32(scale / 2)).clip(-_LARGEST_HALF_FLOAT / 8, _LARGEST_HALF_FLOAT / 8)
    here, east, south = at(drawn), at(drawn, 0, 1), at(drawn, 1)
    along, across = at(drawn, 1, 1) - here, east - south
    slopes[..., 0], slopes[..., 1] = grid(along + across), grid(along - across)
    ground[..., 0] = grid(here * np.float32(2 / scale / span))
    ground[..., 1] = grid(np.minimum(at(top - bed) / np.float32(span), _LARGEST_HALF_FLOAT))
    ground[..., 2] = grid(here * 4 - east - south - at(drawn, 0, -1) - at(drawn, -1))
    if 0 < sea <= _SURVEYED_SEA:
        np.copyto(ground[..., 1], _UNSOUNDED, where=(land.height[rect.slices] == 0) & (paint[inner] == 0))

    numbers, wet = kinds.astype(np.intp), land.wet(kinds)
    blended, fresh = covers.blended[numbers], wet & (top > 0)
    blended *= ~fresh  # a river has no beach
    streams = grid(_streams(wet, top, land, stencil)) if wet.any() else np.full(shape, _NO_WATER, np.uint32)
    cover = at(blended) * np.uint32(8) + at(blended, -1) + at(blended, 1)
    cover += at(blended, 0, -1) + at(blended, 0, 1) + at(fresh) * np.uint32(_FRESH)
    painted = None if covers.own_colours is None else channels(covers.own_colours[grid(at(numbers))])
    return Texels(heights, ground, slopes, channels(grid(cover)), channels(streams), painted)


def _streams(water: Mask, top: Floats, land: Land, stencil: _Stencil) -> Array:
    """Sum the offsets, amount and fall of water with binomial weights, a byte for each."""
    width, levels = stencil.width, np.where(water, top, np.float32(np.inf))
    levels = np.minimum(np.minimum(levels[:-2], levels[1:-1]), levels[2:])
    lowest = np.minimum(np.minimum(levels[: -2 * width], levels[width:-width]), levels[2 * width :])
    fall = ((stencil.at(top) - lowest) * np.float32(15 / land.cell_size[0])).clip(0, 15).astype(np.uint32)
    wet = stencil.at(water).astype(np.uint32)
    amount = wet * np.uint32(15)
    both = (amount << np.uint32(16)) + (fall * wet << np.uint32(24))
    # Each neighbour's offset from -1 to 1 adds to the low bytes. They start from 120, so no borrow is left.
    left, right = amount[:-2], amount[2:]
    rows = both[:-2] + both[1:-1] * np.uint32(2) + both[2:] + right - left
    row_amounts = (left + amount[1:-1] * np.uint32(2) + right) << np.uint32(8)
    above, below = np.s_[: -2 * width], np.s_[2 * width :]
    sums: Array = rows[above] + rows[width:-width] * np.uint32(2) + rows[below]
    packed: Array = sums + row_amounts[below] - row_amounts[above] + np.uint32(_NO_WATER)
    return packed
