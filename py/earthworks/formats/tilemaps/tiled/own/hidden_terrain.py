"""Keeps the terrain on a map's hidden layers as hidden layers of plain tiles, since a cell has one kind."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Array, looked_up, nearest_indices
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking.frame import grid_of
from earthworks.formats.tilemaps.baking.sheets import TileSheet
from earthworks.formats.tilemaps.tiled.nodes import Node, number
from earthworks.formats.tilemaps.tiled.own.corners import kinds_of
from earthworks.formats.tilemaps.tiled.own.gid_map import FACE_BITS, GidMap
from earthworks.formats.tilemaps.tiled.own.layers import FlatMap, MapLayer, codes_in, is_terrain, list_layers
from earthworks.land.kinds.natural import GRASS
from earthworks.land.model import Land
from earthworks.land.names import distinct_name
from earthworks.land.render2d.cell_size import art_size
from earthworks.land.render2d.ground import DrawnGround
from earthworks.land.render2d.tile_variants import keys_of
from earthworks.land.stack.layers import TileLayer
from earthworks.land.tilesets import LARGEST_SHEET, Tileset

_TILES_AT_ONCE = 16


def with_hidden_terrain(
    tiled: Node, land: Land, flat: FlatMap, gid_map: GidMap, source: Source
) -> Work[Land]:
    """Add a layer and a tileset for each hidden layer of terrain, and note those that do not fit."""
    across, down = (number(tiled, side, 1, LARGEST_SHEET, 1) for side in ("tilewidth", "tileheight"))
    for index, layer in enumerate(flat.hidden):
        codes = yield from codes_in(layer, gid_map, land.bounds.moved(flat.frame.left, flat.frame.top))
        # These tiles lie between the cells.
        offset = layer.offset[0] / across - 0.5, layer.offset[1] / down - 0.5
        try:
            land = yield from _with_layer(land, _name_of(layer), codes * is_terrain(codes), offset)
        except UserError as error:
            rest = list_layers([*map(_name_of, flat.hidden[index:])])
            source.note(f"Hidden terrain was not kept, in {rest}. {error}")
            break
    return land


def _name_of(layer: MapLayer) -> str:
    return str(layer.node.get("name", ""))[:40] or "Hidden terrain"


def _with_layer(land: Land, name: str, codes: Array, offset: tuple[float, float]) -> Work[Land]:
    used, content = np.unique(codes[codes != 0]), land.content
    if not len(used):
        return land
    title = distinct_name("hidden terrain", {each.name for each in content.tilesets})
    content, tileset = content.with_tileset((yield from _tileset(land, title, used)))
    grid = yield from grid_of(
        land.bounds,
        lambda rect: ((used.searchsorted(part := codes[rect.slices]) + tileset.first) * (part != 0)).astype(
            np.uint32
        ),
    )
    name = distinct_name(name, {each.name for each in content.stack})
    layer = TileLayer(content.next_layer_id, name, visible=False, offset=offset, tiles=grid)
    return replace(land, content=content.with_layer(layer))


def _tileset(land: Land, name: str, codes: Array) -> Work[Tileset]:
    """Draw a tile for each code, at the size of the Land's art."""
    width, height = size = art_size(land.content)
    faces = (codes[:, None] >> np.arange(4, dtype=np.uint32) * FACE_BITS & (1 << FACE_BITS) - 1).astype(
        np.uint8
    )
    keys = keys_of(
        np.where(looked_up(land.content.kinds.where(bool), kinds_of(faces)), faces, np.uint8(GRASS))
    )
    sheet, ground = TileSheet.holding(len(keys), size, 0), DrawnGround(land)
    sheet.check(width)
    pixels = sheet.blank()
    for first in range(0, len(keys), _TILES_AT_ONCE):
        tiles = ground.tiles(keys[first : first + _TILES_AT_ONCE], width)
        sheet.put(pixels, first, tiles[:, nearest_indices(width, height)])
        yield first / len(keys)
    return sheet.tileset(name, pixels)
