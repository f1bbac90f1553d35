"""Small pictures of a kind and of a theme, for buttons."""

import numpy as np

from earthworks.core.arrays import Bytes, Pixels
from earthworks.core.raster import draw, placed
from earthworks.core.rect import Rect
from earthworks.land.art_tiles import plain_tile
from earthworks.land.content import Content
from earthworks.land.edit.painting.wang_table import table_for
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.render2d.decorations import CELL, NAMED, habitats_of
from earthworks.land.render2d.ground import assemble
from earthworks.land.render2d.looks import LOOKS
from earthworks.land.render2d.palette import palette_of
from earthworks.land.render2d.tile_variants import corner_faces, keys_between
from earthworks.land.render2d.tiles import draw_tiles
from earthworks.land.render2d.transforms import resized
from earthworks.land.themes import THEMES, LandStyle
from earthworks.land.tilesets import pixels_of

_SHOWN, _AROUND = len(NATURAL) + 1, len(NATURAL) + 2
_LINE = np.array([[_AROUND] * 3, [_SHOWN] * 3, [_AROUND] * 3], np.uint8)
_COAST = np.array([[3, 3, 2, 1, 1], [3, 2, 1, 1, 1], [3, 2, 1, 1, 4], [3, 3, 3, 2, 1]], np.uint8)


def kind_sample(kind: Kind, style: LandStyle, side: int) -> Pixels:
    """Draw a square of a kind's look, with a typical decoration. The kind need not be in any table."""
    kind = kind._replace(number=_SHOWN, colour=style.colour_of(kind))
    if setting := LOOKS.get(kind.look, LOOKS["plain"]).setting:
        table, tile = KindTable((Kind(_AROUND, setting, setting), kind)), side * 5 // 9 + 1
        line = Rect(0, 0, side, side).moved(tile - side // 2, tile - side // 2)
        pixels = _drawn(_LINE, table, style, tile)[line.slices].copy()
    else:
        pixels = _drawn(np.full((2, 2), _SHOWN, np.uint8), KindTable((kind,)), style, side)
    if (habitat := habitats_of(style.theme).get(kind.decorations)) and habitat.icon:
        name, down, scale = habitat.icon
        _draw_icon(pixels, name, style, side * 0.56, side * down, side * scale)
    return pixels


def terrain_sample(content: Content, kind: Kind, side: int) -> Pixels | None:
    """Draw the tile that shows a kind best, if it has art or is a terrain of a map from Tiled."""
    if kind.art:
        return resized(plain_tile(content.tilesets, kind.art), (side, side))
    if kind.wang and (table := table_for(content, kind.wang)):
        pixels = pixels_of(content.tilesets, table.sample(kind.wang.colour))
        return None if pixels is None else resized(pixels, (side, side))
    return None


def theme_sample(theme: str, tile: int) -> Pixels:
    """Draw a bit of coast with a tree in one theme, four tiles by three."""
    style = LandStyle(theme, THEMES[theme].colours)
    pixels = _drawn(_COAST, CLASSIC, style, tile)
    _draw_icon(pixels, "oak", style, tile * 2.7, tile * 1.9, tile * 1.7)
    return pixels


def _drawn(cells: Bytes, table: KindTable, style: LandStyle, tile: int) -> Pixels:
    """Draw the tiles between some cells, in their first variant."""
    keys = keys_between(cells, np.zeros((1, 1), np.intp))
    slots = np.arange(keys.size, dtype=np.intp)
    tiles = draw_tiles(
        corner_faces(keys.ravel()), slots * 0, tile, palette_of(table, style), range(len(table))
    )
    return assemble(tiles, slots.reshape(keys.shape), Rect(0, 0, *keys.shape[::-1]).scaled(tile))


def _draw_icon(pixels: Pixels, name: str, style: LandStyle, x: float, y: float, cell: float) -> None:
    draw(placed(NAMED[name].draw(style), x, y, cell / CELL), pixels, Rect(0, 0, *pixels.shape[::-1]))
