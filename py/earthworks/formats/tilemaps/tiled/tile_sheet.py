"""Lays out a tileset's picture."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.images.png_writer import write_png
from earthworks.formats.tilemaps.tiled.nodes import Node


class TileSheet(NamedTuple):
    """The layout of a tileset's picture: its tiles in rows."""

    columns: int
    rows: int
    tile_width: int
    tile_height: int
    margin: int
    """The border round each tile. It repeats the outermost pixels, so that a zoomed map shows no seams."""

    @staticmethod
    def holding(count: int, tile_width: int, tile_height: int, margin: int = 1) -> "TileSheet":
        """Lay out a nearly square sheet with room for `count` tiles."""
        columns = math.isqrt(count - 1) + 1
        return TileSheet(columns, -(-count // columns), tile_width, tile_height, margin)

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def bounds(self) -> Rect:
        across, down = self.tile_width + 2 * self.margin, self.tile_height + 2 * self.margin
        return Rect(0, 0, self.columns * across, self.rows * down)

    def blank(self) -> Pixels:
        return np.zeros((self.bounds.height, self.bounds.width), np.uint32)

    def put(self, pixels: Pixels, first: int, tiles: Pixels) -> None:
        """Copy tiles into the sheet's `pixels` with their margins, from place number `first` on."""
        padded = np.pad(tiles, ((0, 0), (self.margin, self.margin), (self.margin, self.margin)), mode="edge")
        places = pixels.reshape(self.rows, padded.shape[1], self.columns, padded.shape[2])
        rows, columns = np.divmod(np.arange(first, first + len(tiles), dtype=np.intp), self.columns)
        places[rows, :, columns] = padded

    def png(self, pixels: Pixels, *, opaque: bool) -> Work[bytes]:
        return write_png(self.bounds, lambda piece: pixels[piece.slices], opaque=opaque)

    def tileset(self, name: str, image: str, first_gid: int) -> Node:
        """Describe the sheet as a tileset in Tiled's JSON."""
        return {
            "firstgid": first_gid,
            "name": name,
            "tilewidth": self.tile_width,
            "tileheight": self.tile_height,
            "spacing": 2 * self.margin,
            "margin": self.margin,
            "tilecount": self.capacity,
            "columns": self.columns,
            "image": image,
            "imagewidth": self.bounds.width,
            "imageheight": self.bounds.height,
        }
