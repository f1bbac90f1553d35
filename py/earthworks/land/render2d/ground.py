"""Draws the kinds that have no art of their own, for the screen and for exports.

Tiles lie between cells: tile (x, y) has cell (x, y) at its bottom right corner. A tile's pixels follow from
its key alone, whose corners `corner_kinds` and `corner_faces` give.
"""

from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Bytes, Indices, Mask, Pixels, indices, looked_up
from earthworks.core.rect import Rect
from earthworks.land.cells import hashes_of, where_in
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land
from earthworks.land.render2d.atlas import Atlas
from earthworks.land.render2d.contours import VARIANTS
from earthworks.land.render2d.directions import REACH, directions
from earthworks.land.render2d.palette import palette_of
from earthworks.land.render2d.tile_variants import KIND_OF, corner_faces, faces, keys_between, keys_of

_atlas = lru_cache(maxsize=8)(Atlas)


class DrawnGround:
    """The drawn tiles of a Land.

    Wherever there is `ranks`, it is a span of indices into `KindTable.ranked`, by default all. Only
    those kinds are drawn, each by its look. The pixels are clear where lower kinds show, and a kind runs on
    under the higher ones that are next to it. A liquid runs on under a bridge.
    """

    def __init__(self, land: Land) -> None:
        self._land = land
        self.palette = palette_of(land.content.kinds, land.style)

    def affected(self, cells: Rect) -> Rect:
        """Return the cells whose picture changes along with these.

        A bridge near them may have turned, and one among them clears the water beside it of decorations.
        """
        changed, near = cells.grown(1), cells.grown(REACH + 1) & self._land.bounds
        if self.palette.has_decks and near:
            kinds = self._land.kinds(near.slices)
            if (kinds[(changed & near).within(near)] == WATER).any():
                changed = changed.grown(1)
            if (decks := looked_up(self.palette.decks, kinds)).any():
                changed |= Rect.of(decks).moved(near.left, near.top).grown(1)
        return changed

    def paint(self, rect: Rect, tile: int, ranks: range | None = None) -> Pixels:
        """Render `rect`, in pixels, of the picture that has `tile` pixels to a cell."""
        half = tile // 2
        tiles = rect.moved(half, half).divided(tile)
        part = rect.moved(half - tiles.left * tile, half - tiles.top * tile)
        return assemble(*self._atlas(tile, ranks).find(self.keys(tiles)), part)

    def flat(self, rect: Rect, stride: int = 1) -> Pixels:
        """Render every `stride`th cell as one pixel of its colour."""
        return self.palette.colours[faces(self._land, where_in(self._land, rect, stride))]

    def keys(self, tiles: Rect) -> Indices:
        """Return the key of each of these tiles. It is below 2**31."""
        land, cells = self._land, tiles | tiles.moved(-1, -1)
        found = faces(land, where_in(land, cells))
        variants = (hashes_of(land, tiles, 0) % len(VARIANTS)).astype(np.intp)
        if self.palette.has_decks and (decks := looked_up(self.palette.decks, found)).any():
            decks = decks[1:] | decks[:-1]
            decks = decks[:, 1:] | decks[:, :-1]
            part = Rect.of(decks)
            near = part.moved(cells.left, cells.top).grown(REACH)
            near = near._replace(right=near.right + 1, bottom=near.bottom + 1)
            # The cells that repeat past the border would turn a bridge that meets it.
            inside = np.zeros((near.height, near.width), np.bool_)
            inside[(near & land.bounds).within(near)] = True
            runs = self._directions(land.kinds(where_in(land, near)), inside, REACH)
            np.copyto(variants[part.slices], runs, where=decks[part.slices])
        return keys_between(found, variants)

    def canonical(self, keys: Indices) -> Indices:
        """Drop the variant from the keys of tiles that look the same in all of them."""
        corners = corner_faces(keys)
        same = (corners == corners[..., :1]).all(axis=-1) & self.palette.flat[corners[..., 0]]
        return np.where(same, keys_of(corners), keys)

    def brush_keys(self, corners: tuple[int, int, int, int]) -> list[int]:
        """List the keys that another editor's terrain brush may lay between four kinds or faces."""
        cells = np.array(corners, np.uint8)
        if self.palette.decks[cells].any():
            variants = self._directions(KIND_OF[cells].reshape(2, 2), True, 0)[0]
        else:
            variants = indices(0, len(VARIANTS))
        return sorted(set(self.canonical(keys_of(cells, variants)).tolist()))

    def tiles(self, keys: Indices, side: int, ranks: range | None = None) -> Pixels:
        """Draw the tile of each key, `side` pixels square."""
        tiles, slots = self._atlas(side, ranks).find(keys)
        return tiles[slots]

    def _directions(self, kinds: Bytes, counted: Mask | bool, reach: int) -> Indices:
        palette = self.palette
        ranks, decks = palette.ranks[kinds], looked_up(palette.decks, kinds)
        wet, ways = palette.liquids[ranks], palette.ways[ranks]
        dry = ~(decks | wet) & counted
        return directions(decks & counted, ways & dry, wet & counted, dry, reach)

    def _atlas(self, side: int, ranks: range | None) -> Atlas:
        return _atlas(side, self.palette, range(len(self.palette.kinds)) if ranks is None else ranks)


def assemble(tiles: Pixels, slots: Indices, part: Rect) -> Pixels:
    """Copy part of a grid of tiles into one picture, a tile's row of pixels at a time. A hot path."""
    side, rows = tiles.shape[1], indices(part.top, part.bottom)
    lines = slots.take(rows // side, axis=0) * side + (rows % side)[:, None]
    whole = tiles.reshape(-1, side).take(lines, axis=0).reshape(len(rows), -1)
    return np.ascontiguousarray(whole[:, part.left : part.right])
