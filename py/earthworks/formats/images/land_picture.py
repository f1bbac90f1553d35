"""A Land's tile picture as a PNG, the same from the page and from the command."""

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import PREVIEW_SIDE, Format
from earthworks.formats.images.png_writer import LONGEST_SIDE, write_png
from earthworks.land.model import Land
from earthworks.land.render2d import Picture, thumbnail
from earthworks.land.render2d.cell_size import art_size, cell_size

TILE = IntParam("tile", "Tile size", 32, 1, 256, " px")


def largest_tile(land: Land) -> int:
    (columns, rows), (across, down) = land.size, art_size(land.content)
    return max(min(LONGEST_SIDE // columns, LONGEST_SIDE // rows * across // down, TILE.high), 1)


def defaults(land: Land) -> Settings:
    """Choose the size of the map's own art, if it fits."""
    own = land.content.tile_size[0] if land.content.tile_size else TILE.default
    return {TILE.name: min(own, largest_tile(land))}


def bounds_at(land: Land, tile: int) -> Rect:
    """Return the bounds of a Land's picture with tiles of this size, or refuse one that is too large."""
    (columns, rows), (width, height) = land.size, cell_size(land.content, tile)
    bounds = Rect(0, 0, columns * width, rows * height)
    if tile > largest_tile(land):
        raise UserError(
            f"With {tile} px tiles the picture would be {bounds.width}x{bounds.height} pixels, and the limit "
            f"is {LONGEST_SIDE} a side. The largest tile that fits is {largest_tile(land)} px."
        )
    return bounds


def summary(land: Land, settings: Settings) -> str:
    bounds = bounds_at(land, settings[TILE.name])
    return f"{bounds.width} \u00d7 {bounds.height} pixels"


def preview(land: Land, _: Settings) -> Pixels:
    return thumbnail(land, PREVIEW_SIDE)


def write(land: Land, settings: Settings) -> Work[bytes]:
    tile, picture = settings[TILE.name], Picture(land)
    cell = cell_size(land.content, tile)
    return write_png(
        bounds_at(land, tile), lambda piece: picture.paint(piece, cell), opaque=land.content.shows_kinds
    )


FORMAT = Format(
    "tile-png",
    "PNG picture",
    "The map as it looks, with tiles of any size.",
    ".png",
    "image/png",
    kinds=("land",),
    write=write,
    params=(TILE,),
    defaults=defaults,
    preview=preview,
    resolution=TILE,
    summary=summary,
)
