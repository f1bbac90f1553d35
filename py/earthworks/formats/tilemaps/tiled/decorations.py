"""The decorations' tileset, and the tile objects that stand where the picture has them."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.raster import Sprite
from earthworks.core.rect import NOWHERE
from earthworks.core.work import Work
from earthworks.formats.tilemaps.tiled.nodes import Node
from earthworks.formats.tilemaps.tiled.tile_sheet import TileSheet
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.render2d import Picture
from earthworks.land.render2d.scatter import DECORATIONS, sprite_of


class DecorationTileset(NamedTuple):
    """The tileset of the decorations, its picture, and the tile objects that use it."""

    tileset: Node
    png: bytes
    objects: Array
    """Rows of gid, x, y, width, height and rotation, from the back to the front."""
    names: dict[int, str]
    """The name of each gid's decoration."""


def build_decorations(land: Land, side: int, image: str, first_gid: int) -> Work[DecorationTileset]:
    """Draw every decoration into a tileset, and place an object wherever the Land's picture has one."""
    sprites: list[Sprite] = []
    box = NOWHERE
    for number in range(len(DECORATIONS)):
        sprites.append(sprite_of(number, side, land.style))
        box |= sprites[-1].rect
        yield number / len(DECORATIONS)
    # Phaser needs these as a sprite sheet, and miscounts the tiles of one that has margins.
    sheet = TileSheet.holding(len(sprites), box.width, box.height, margin=0)
    tiles, pixels = np.zeros((len(sprites), box.height, box.width), np.uint32), sheet.blank()
    for tile, sprite in zip(tiles, sprites, strict=True):
        tile[sprite.rect.within(box)] = sprite.pixels
    sheet.put(pixels, 0, tiles)
    png = yield from sheet.png(pixels, opaque=False)

    # Tiled places a tile object by its bottom left corner, and its map begins half a tile before our picture.
    offsets = np.array(
        [first_gid, box.left + side // 2, box.bottom + side // 2, box.width, box.height, 0], np.intp
    )
    rows = []
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        spots = np.stack(Picture(land).decorations(strip, side), axis=1)
        rows.append(np.pad(spots, ((0, 0), (0, 3))) + offsets)
        yield strip.bottom / land.bounds.height
    names = {gid: decoration.name for gid, decoration in enumerate(DECORATIONS, first_gid)}
    return DecorationTileset(sheet.tileset("decorations", image, first_gid), png, np.concatenate(rows), names)
