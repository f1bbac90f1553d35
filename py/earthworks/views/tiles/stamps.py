"""The tiles that the tools lay on a tile layer, and the tileset that the palette shows."""

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.rect import Rect, Size
from earthworks.core.rng import scramble
from earthworks.land.content import Content
from earthworks.land.edit.flipping_tiles import flipped_gids, rotated_gids
from earthworks.land.edit.painting.inks import RandomInk, StampInk, TileInk
from earthworks.land.edit.painting.patches import Cell
from earthworks.land.edit.painting.surfaces import Surface
from earthworks.land.stack.layers import ImageLayer
from earthworks.land.tilesets import NUMBER_BITS, Tileset, tile_of, tileset_of

_FARTHEST_FIRST_TILE = 256


class Stamp:
    """A block of gids, from the palette or picked from the map. `follow` keeps it valid for a Land."""

    def __init__(self) -> None:
        self.gids: Array = np.zeros((1, 1), np.uint32)
        self.random = False
        """Whether each cell gets one of its tiles by chance, in place of the whole block."""
        self.seed = 1
        self.tilesets: list[Tileset] = []
        """Those that the palette offers."""
        self._all: tuple[Tileset, ...] = ()
        self._shown = 0
        self._tiles: tuple[Array, tuple[int, ...]] = self.gids, ()

    def __bool__(self) -> bool:
        return bool(self.tiles)

    @property
    def tileset(self) -> Tileset | None:
        """The tileset that the palette shows."""
        return next((each for each in self.tilesets if each.first == self._shown), None)

    @property
    def step(self) -> Size:
        """The cells that one print of it covers."""
        return (1, 1) if self.random else (self.gids.shape[1], self.gids.shape[0])

    @property
    def tiles(self) -> tuple[int, ...]:
        """Its different tiles, without their flips."""
        if self._tiles[0] is not self.gids:
            numbers = set((self.gids & np.uint32(NUMBER_BITS)).ravel().tolist())
            self._tiles = self.gids, tuple(sorted(numbers - {0}))
        return self._tiles[1]

    def follow(self, content: Content) -> None:
        """Show a tileset that has just been added, and let go of tiles that are gone."""
        if content.tilesets is self._all:
            return
        before, offered, self._all = self._all, self.tilesets, content.tilesets
        pictures = {tileset_of(self._all, layer.gid) for layer in content.layers_of(ImageLayer)}
        self.tilesets = [
            each
            for each in self._all
            if each.count and not each.derived and (each.count > 1 or each not in pictures)
        ]
        known = set(map(_identity, offered))
        added = [each for each in self.tilesets if _identity(each) not in known]
        lost = any(
            _identity(tileset_of(before, gid)) != _identity(tileset_of(self._all, gid)) for gid in self.tiles
        )
        if added or lost or not self.tileset:
            self.gids = np.zeros((1, 1), np.uint32)
            if shown := next(iter(added), None) or self.tileset or next(iter(self.tilesets), None):
                self.show(shown)

    def show(self, tileset: Tileset) -> None:
        """Show a tileset in the palette, and take the first of its tiles that is not clear."""
        ids = (
            sorted(tileset.tiles)
            if tileset.is_collection
            else range(min(tileset.count, _FARTHEST_FIRST_TILE))
        )
        drawn = (
            id for id in ids if (rect := tileset.rect_of(id)) and (tileset.sheet[rect.slices] >> 24).any()
        )
        self.take(np.full((1, 1), tileset.first + next(drawn, ids[0]), np.uint32))

    def take(self, gids: Array) -> None:
        """Take a block that has some tile in it, and show that tile's tileset."""
        self.gids = gids
        if (tileset := tileset_of(self._all, self.tiles[0])) and tileset in self.tilesets:
            self._shown = tileset.first

    def take_block(self, tileset: Tileset, one: int, other: int) -> None:
        """Take the block of a tileset that has two tiles at opposite corners. A collection has no blocks."""
        columns = 1 if tileset.is_collection else tileset.grid[0]
        corners = (divmod(id, columns) for id in (other if tileset.is_collection else one, other))
        (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
        rows = [
            [row * columns + column for column in range(left, right + 1)] for row in range(top, bottom + 1)
        ]
        self.take(np.array(rows, np.uint32) + np.uint32(tileset.first))

    def flip(self, axis: int) -> None:
        self.gids = flipped_gids(self.gids, axis)

    def rotate(self) -> None:
        self.gids = rotated_gids(self.gids)

    def toggle_random(self) -> None:
        self.random = not self.random

    def reroll(self) -> None:
        """Let the next stroke draw other random tiles."""
        self.seed = scramble(self.seed + 1)

    def ink(self, content: Content, surface: Surface, origin: Cell) -> TileInk:
        if not self.random:
            return StampInk(surface, self.gids, origin)
        weights: dict[int, float] = {}
        for gid in self.gids[self.gids != 0].tolist():
            weights[gid] = weights.get(gid, 0) + tile_of(content.tilesets, gid).probability
        return RandomInk(surface, weights, self.seed)


def tile_near(tileset: Tileset, x: float, y: float) -> int:
    """Find the tile that is nearest to a pixel of a tileset's sheet."""
    if tileset.is_collection:

        def distance(id: int) -> float:
            rect = tileset.rect_of(id) or Rect(0, 0, 0, 0)
            return max(rect.left - x, x - rect.right, rect.top - y, y - rect.bottom)

        return min((id for id, tile in tileset.tiles.items() if tile.rect), key=distance)
    column, row = (
        min(max(int((at - tileset.margin) // (side + tileset.spacing)), 0), count - 1)
        for at, side, count in zip((x, y), tileset.tile_size, tileset.grid, strict=True)
    )
    return row * tileset.grid[0] + column


def _identity(tileset: Tileset | None) -> object:
    """Return what stays the same while only the properties of a tileset's tiles change."""
    return tileset and (tileset.first, id(tileset.sheet), tileset.tile_size)
