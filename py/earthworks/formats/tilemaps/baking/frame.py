"""Where a Land's cells lie in its plain map."""

from collections.abc import Callable
from typing import NamedTuple

from earthworks.core.arrays import Array
from earthworks.core.rect import Point, Rect, Size
from earthworks.core.work import Work
from earthworks.land.model import Land
from earthworks.land.properties import Extra
from earthworks.land.render2d.cell_size import art_size, cell_size
from earthworks.land.stack.tile_grid import CHUNK, TileGrid


class Frame(NamedTuple):
    """The grid of a plain map. Kinds lie on its tiles' corners, so they add half a tile all round."""

    size: Size
    """Its columns and rows."""
    tile_size: Size
    art_size: Size
    """The pixels of a cell in the user's art."""
    origin: Point
    """The top left corner of the Land, in tiles."""

    @staticmethod
    def of(land: Land, tile: int) -> "Frame":
        (width, height), art, cell = land.size, art_size(land.content), cell_size(land.content, tile)
        if land.content.shows_kinds:
            return Frame((width + 1, height + 1), cell, art, (cell[0] // 2 / cell[0], cell[1] // 2 / cell[1]))
        return Frame(land.size, cell, art, (0, 0))

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, *self.size)

    @property
    def inverse(self) -> "Frame":
        """The frame that scales from the map to the art."""
        return self._replace(tile_size=self.art_size, art_size=self.tile_size)

    def scaled(self, size: Size) -> Size:
        """Convert pixels of the art to those of the map."""
        (across, down), (width, height) = self.tile_size, self.art_size
        return (2 * size[0] * across + width) // (2 * width), (2 * size[1] * down + height) // (2 * height)

    def extra(self, own: Extra) -> Extra:
        """Keep what a file from Tiled said of the map, unless that no longer fits its grid."""
        unfit = ("infinite", "origin", "width", "height") if any(self.origin) else ()
        return {name: value for name, value in own.items() if name not in unfit}


def grid_of(bounds: Rect, gids: Callable[[Rect], Array]) -> Work[TileGrid]:
    """Fill a grid, a row of chunks at a time."""
    chunks: dict[Rect, Array] = {}
    for strip in bounds.strips(CHUNK * bounds.width):
        chunks |= TileGrid().written(strip, gids(strip)).chunks
        yield strip.bottom / bounds.height
    return TileGrid(chunks)
