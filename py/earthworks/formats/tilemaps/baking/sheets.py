"""Lays out the tilesets that baking makes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect, Size
from earthworks.land.names import distinct_name
from earthworks.land.properties import Extra
from earthworks.land.tilesets import LARGEST_SHEET, Tileset, next_first


class TileSheet(NamedTuple):
    """The layout of a tileset's picture: its tiles in rows."""

    columns: int
    rows: int
    tile_size: Size
    margin: int
    """The border round each tile. It repeats the outermost pixels, so that a zoomed map shows no seams."""

    @staticmethod
    def holding(count: int, tile_size: Size, margin: int = 1) -> "TileSheet":
        """Lay out a nearly square sheet with room for `count` tiles."""
        columns = math.isqrt(count - 1) + 1
        return TileSheet(columns, -(-count // columns), tile_size, margin)

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def size(self) -> Size:
        across, down = (side + 2 * self.margin for side in self.tile_size)
        return self.columns * across, self.rows * down

    def check(self, tile: int) -> None:
        """Refuse a sheet that is too large, which is for a map with tiles of `tile` pixels."""
        if (side := max(self.size)) > LARGEST_SHEET:
            border = 2 * self.margin * (self.columns if side == self.size[0] else self.rows)
            largest = tile * (LARGEST_SHEET - border) // (side - border)
            raise UserError(
                f"With {tile} px tiles a tileset would be {side} pixels a side, and the limit is "
                f"{LARGEST_SHEET}. The largest tile that fits is {largest} px."
            )

    def blank(self) -> Pixels:
        return np.zeros(self.size[::-1], np.uint32)

    def put(self, pixels: Pixels, first: int, tiles: Pixels) -> None:
        """Copy tiles into the sheet's `pixels` with their margins, from place number `first` on."""
        padded = np.pad(tiles, ((0, 0), (self.margin, self.margin), (self.margin, self.margin)), mode="edge")
        places = pixels.reshape(self.rows, padded.shape[1], self.columns, padded.shape[2])
        rows, columns = np.divmod(np.arange(first, first + len(tiles), dtype=np.intp), self.columns)
        places[rows, :, columns] = padded

    def tileset(self, name: str, pixels: Pixels) -> Tileset:
        return Tileset(name, 0, pixels, self.tile_size, self.margin, 2 * self.margin)


def append(tilesets: list[Tileset], tileset: Tileset, others: Sequence[Tileset] = ()) -> Tileset:
    """Add a tileset to a list, with the next gid, and a name that neither those nor some others have."""
    name = distinct_name(tileset.name, {each.name for each in (*tilesets, *others) if not each.derived})
    tilesets.append(replace(tileset, name=name, first=next_first(tilesets)))
    return tilesets[-1]


def collision_group(rects: Iterable[Rect]) -> Extra:
    """Describe the solid parts of a tile, in pixels, as Tiled's collision editor would."""
    usual = {"name": "", "type": "", "rotation": 0, "visible": True}
    objects = [
        {"id": id, **usual, "x": rect.left, "y": rect.top, "width": rect.width, "height": rect.height}
        for id, rect in enumerate(rects, 1)
    ]
    group = {
        "type": "objectgroup",
        "name": "",
        "draworder": "index",
        "x": 0,
        "y": 0,
        "opacity": 1,
        "visible": True,
    }
    return {"objectgroup": group | {"objects": objects}} if objects else {}


def corner_id(colours: Sequence[int]) -> tuple[int, ...]:
    """Make a wang id from the colours at the top left, top right, bottom left and bottom right."""
    return 0, colours[1], 0, colours[3], 0, colours[2], 0, colours[0]
