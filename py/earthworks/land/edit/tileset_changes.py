"""Changes what a tileset says of its tiles, and removes a tileset with all that shows it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from earthworks.land.content import Content
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import NUMBER_BITS, Tile, Tileset, tileset_of


def with_tiles_changed(content: Content, gids: Iterable[int], **changes: Any) -> Content:
    """Set some fields of `Tile` for some gids."""
    changed: dict[Tileset, dict[int, Tile]] = {}
    for gid in gids:
        if tileset := tileset_of(content.tilesets, gid):
            tiles, id = changed.setdefault(tileset, dict(tileset.tiles)), (gid & NUMBER_BITS) - tileset.first
            tiles[id] = tiles.get(id, Tile())._replace(**changes)
            if tiles[id] == Tile():
                del tiles[id]
    tilesets = (replace(each, tiles=changed[each]) if each in changed else each for each in content.tilesets)
    return replace(content, tilesets=tuple(tilesets))


def uses_of(content: Content, tileset: Tileset) -> tuple[int, int]:
    """Count the tiles on layers, and the objects, that show a tileset."""
    chunks = (gids for layer in content.layers_of(TileLayer) for gids in layer.tiles.chunks.values())
    items = (item for layer in content.layers_of(ObjectLayer) for item in layer.objects)
    tiles = sum(int(tileset.among(gids).sum()) for gids in chunks)
    return tiles, sum(tileset.has(item.gid) for item in items)


def without_tileset(content: Content, tileset: Tileset) -> Content:
    """Remove a tileset, its tiles and its objects. If a kind or an image needs it, it stays unlisted."""

    def cleared(layer: Layer) -> Layer:
        if isinstance(layer, TileLayer):
            chunks = ((rect, gids * ~tileset.among(gids)) for rect, gids in layer.tiles.chunks.items())
            return replace(layer, tiles=TileGrid({rect: gids for rect, gids in chunks if gids.any()}))
        if isinstance(layer, ObjectLayer):
            ids = [item.id for item in layer.objects if tileset.has(item.gid)]
            return replace(layer, objects=layer.objects.without(ids))
        return layer

    gids = content.kinds.art_gids + [layer.gid for layer in content.layers_of(ImageLayer)]
    kept = [replace(tileset, derived=True)] if any(tileset.has(gid) for gid in gids) else []
    index = content.tilesets.index(tileset)
    tilesets = (*content.tilesets[:index], *kept, *content.tilesets[index + 1 :])
    tile_size = content.tile_size if tilesets or not content.shows_kinds else None
    return replace(content, tilesets=tilesets, tile_size=tile_size, stack=tuple(map(cleared, content.stack)))
