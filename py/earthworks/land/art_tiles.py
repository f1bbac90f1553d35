"""Chooses the tiles of the kinds that have their own art, for the picture and the exports alike."""

from collections.abc import Sequence

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, Pixels, looked_up
from earthworks.core.rect import Rect
from earthworks.land.cells import hashes_of, where_in
from earthworks.land.grids.filters import reduce_3x3
from earthworks.land.kinds.art import Art, patterns_of
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land
from earthworks.land.tilesets import Tileset, pixels_of

REACH = 2
"""How many cells away a change of kind can alter a tile."""


def art_gids(land: Land, kind: Kind, tiles: Rect) -> Array:
    """Return the gids of a kind with art in a rectangle, to be laid over those of lower ranks. 0 is no tile.

    A `blob` tile lies on its cell. A `corners` tile lies half a cell up and to the left, so that tile (x, y)
    has cell (x, y) at its bottom right, and a map has one more column and row of them than of cells.
    """
    return ArtTiles(land, tiles).gids(kind)


class ArtTiles:
    """The kinds around a rectangle of tiles, from which each kind's gids follow as in `art_gids`."""

    def __init__(self, land: Land, tiles: Rect) -> None:
        self._land, self._tiles, self._table = land, tiles, land.content.kinds
        self._ranks = looked_up(self._table.ranks, land.kinds(where_in(land, tiles.grown(REACH))))
        self._bridges = self._table.ranks[self._table.bridges].tolist()
        self._chances: Bytes | None = None
        present = self._ranks.tobytes()
        if any(rank in present for rank in self._bridges):
            present += bytes([self._table.ranks[WATER]])
        self.kinds = [kind for rank, kind in enumerate(self._table.ranked, 1) if rank in present]
        """Those that occur, from the lowest up."""

    def gids(self, kind: Kind) -> Array:
        assert kind.art
        rank, around, water = self._table.ranks[kind.number], self._ranks, self._table.ranks[WATER]
        for bridge in self._bridges:
            if bridge > max(rank, water):  # water runs on under it
                around = np.where(around == bridge, water, around)
        ranks = around[1:-1, 1:-1]
        # It goes on under its higher neighbours, or a gap would open between the two edges.
        inside = _near(around == rank) & (ranks >= rank)
        if self._chances is None:
            self._chances = (hashes_of(self._land, self._tiles, 0) >> 24).astype(np.uint8)
        if kind.art.match == "corners":
            gids = kind.art.gids(inside[:-1, :-1], self._chances)
            gids *= patterns_of("corners", ranks[:-1, :-1] <= rank)[1]  # the rest are hidden
            return gids
        gids = kind.art.gids(inside, self._chances)
        # Where nothing is lower, an edge under a higher kind would only show a gap.
        lowest = inside[1:-1, 1:-1] & ~_near(ranks < rank) & _near(~inside)
        if lowest.any():
            np.copyto(gids, kind.art.gids(np.ones_like(inside), self._chances), where=lowest)
        return gids


def _near(mask: Mask) -> Mask:
    """Mask the cells that are set or touch one that is, without the border of the array."""
    return reduce_3x3(mask, np.logical_or)


def plain_tile(tilesets: Sequence[Tileset], art: Art) -> Pixels:
    """Return the picture of a cell that is surrounded by its own kind."""
    pixels = pixels_of(tilesets, art.plain_gid)
    return np.zeros((1, 1), np.uint32) if pixels is None else pixels
