"""A Land's tile picture as a PNG, the same from the page and from the command."""

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import PREVIEW_SIDE, Format
from earthworks.formats.images.png_writer import LONGEST_SIDE, write_png
from earthworks.land.model import Land
from earthworks.land.render2d import Picture, overview

TILE = IntParam("tile", "Tile size", 32, 1, 256, " px")


def largest_tile(land: Land) -> int:
    return min(LONGEST_SIDE // max(land.size), TILE.high)


def defaults(land: Land) -> Settings:
    return {TILE.name: min(TILE.default, largest_tile(land))}


def bounds_at(land: Land, tile: int) -> Rect:
    """Return the bounds of a Land's picture with tiles of this size, or refuse one that is too large."""
    bounds = land.bounds.scaled(tile)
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
    return overview(land, PREVIEW_SIDE)


def write(land: Land, settings: Settings) -> Work[bytes]:
    tile, picture = settings[TILE.name], Picture(land)
    return write_png(bounds_at(land, tile), lambda piece: picture.paint(piece, tile))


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
