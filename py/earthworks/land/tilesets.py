"""The user's pictures, cut into tiles. Tiles are numbered through all of a Land's tilesets, as in Tiled."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Mask, Pixels
from earthworks.core.rect import Rect, Size
from earthworks.land.properties import NO_EXTRA, Extra, Properties

LARGEST_SHEET = 8192
MOST_TILESETS = 256
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
"""Flags in a gid. The diagonal flip, which swaps x and y, is applied first."""
NUMBER_BITS = (1 << 28) - 1
"""The bits of a gid that number its tile. A gid of 0 is no tile."""


class Frame(NamedTuple):
    """One step of an animation."""

    tile: int
    milliseconds: int


class Tile(NamedTuple):
    """What a tileset says of one tile beyond its pixels."""

    probability: float = 1
    animation: tuple[Frame, ...] = ()
    properties: Properties = ()
    solid: bool = False
    rect: Rect | None = None
    """Where it lies in the sheet, if the tileset is a collection of pictures and not a grid."""
    extra: Extra = NO_EXTRA


class WangSet(NamedTuple):
    """Tiled's terrains: for some tiles, the colour at each side and corner."""

    name: str
    type: str
    """`corner`, `edge` or `mixed`."""
    colours: tuple[Extra, ...]
    """Each has a `name`, a `color` and a `probability`."""
    tiles: Mapping[int, tuple[int, ...]]
    """Eight colours clockwise from the top side, counted from 1, with 0 for none."""
    extra: Extra = NO_EXTRA


@dataclass(frozen=True, eq=False)
class Tileset:
    """A sheet of tiles. It never changes, so worlds and their histories share it."""

    name: str
    first: int
    """The gid of its tile 0."""
    sheet: Pixels
    tile_size: Size
    margin: int = 0
    spacing: int = 0
    offset: tuple[int, int] = (0, 0)
    """How far its tiles are drawn from their place, in pixels."""
    tiles: Mapping[int, Tile] = field(default_factory=dict)
    wang_sets: tuple[WangSet, ...] = ()
    properties: Properties = ()
    derived: bool = False
    """Whether we made its tiles, as the art of a kind or as a sprite. The palette leaves it out."""
    extra: Extra = field(default_factory=dict)

    @cached_property
    def is_collection(self) -> bool:
        return any(tile.rect for tile in self.tiles.values())

    @cached_property
    def grid(self) -> Size:
        """Its columns and rows."""
        (width, height), (across, down) = self.sheet.shape[::-1], self.tile_size
        room = self.spacing - self.margin
        columns, rows = (width + room) // (across + self.spacing), (height + room) // (down + self.spacing)
        return max(columns, 0), max(rows, 0)

    @cached_property
    def count(self) -> int:
        """How many gids it takes."""
        return max(self.tiles) + 1 if self.is_collection else self.grid[0] * self.grid[1]

    def has(self, gid: int) -> bool:
        return 0 <= (gid & NUMBER_BITS) - self.first < self.count

    def among(self, gids: Array) -> Mask:
        """Mask the gids that are its own, however they are flipped."""
        numbers = gids & np.uint32(NUMBER_BITS)
        return (numbers >= self.first) & (numbers < self.first + self.count)

    def rect_of(self, tile: int) -> Rect | None:
        """Find a tile in the sheet, if there is such a tile."""
        if self.is_collection:
            return self.tiles.get(tile, Tile()).rect
        if not 0 <= tile < self.count:
            return None
        (row, column), (across, down) = divmod(tile, self.grid[0]), self.tile_size
        left, top = self.margin + column * (across + self.spacing), self.margin + row * (down + self.spacing)
        return Rect(left, top, left + across, top + down)


def tileset_of(tilesets: Sequence[Tileset], gid: int) -> Tileset | None:
    """Find the tileset that a gid belongs to, among some that are sorted by `first`."""
    index = bisect_right(tilesets, gid & NUMBER_BITS, key=lambda tileset: tileset.first)
    return tilesets[index - 1] if index else None


def tile_of(tilesets: Sequence[Tileset], gid: int) -> Tile:
    """Return what its tileset says of a gid, which for most is nothing."""
    tileset = tileset_of(tilesets, gid)
    return tileset.tiles.get((gid & NUMBER_BITS) - tileset.first, Tile()) if tileset else Tile()


def pixels_of(tilesets: Sequence[Tileset], gid: int) -> Pixels | None:
    """Return the picture of a gid with its flips, if it has one."""
    tileset = tileset_of(tilesets, gid)
    if not (tileset and (rect := tileset.rect_of((gid & NUMBER_BITS) - tileset.first))):
        return None
    pixels = tileset.sheet[rect.slices]
    pixels = pixels.T if gid & FLIP_DIAGONAL else pixels
    return np.ascontiguousarray(pixels[:: -1 if gid & FLIP_Y else 1, :: -1 if gid & FLIP_X else 1])


def next_first(tilesets: Sequence[Tileset]) -> int:
    """Return the `first` of a tileset that is added after these."""
    return tilesets[-1].first + max(tilesets[-1].count, 1) if tilesets else 1
