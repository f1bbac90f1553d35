"""Fits the user's own tilesets and layers to a plain map: its tile size, its gids and its origin."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.frame import Frame
from earthworks.formats.tilemaps.baking.sheets import TileSheet
from earthworks.formats.tilemaps.baking.sprites import Sprites
from earthworks.formats.tilemaps.packing import packed
from earthworks.land.content import Content
from earthworks.land.render2d.transforms import resized
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import Tileset

_AXES = {"x": 0, "width": 0, "y": 1, "height": 1, "pixelsize": 1}


def plain_tilesets(content: Content, frame: Frame, shift: int) -> Work[list[Tileset]]:
    """Scale the tilesets and add `shift` to their gids. Those with only kinds' art are left out."""
    kept = []
    for tileset in content.tilesets:
        if not tileset.derived or (yield from _is_used(tileset, content)):
            scaled = yield from scaled_tileset(tileset, frame)
            kept.append(replace(scaled, first=tileset.first + shift))
    return kept


def plain_layer(layer: Layer, frame: Frame, shift: int, sprites: Sprites) -> Work[Layer]:
    """Move a layer to the Land's place in the map, add `shift` to its gids, and bake its sprites."""
    (x, y), by = frame.origin, np.uint32(shift)
    offset = layer.offset[0] + x, layer.offset[1] + y
    if isinstance(layer, TileLayer):
        chunks = {}
        for rect, gids in layer.tiles.chunks.items():
            chunks[rect] = gids + by * (gids != 0) if shift else gids
            yield len(chunks) / len(layer.tiles.chunks)
        return replace(layer, offset=offset, tiles=TileGrid(chunks))
    if isinstance(layer, ImageLayer):
        return replace(layer, offset=offset, gid=layer.gid and layer.gid + shift)
    if not isinstance(layer, ObjectLayer):
        return layer
    items = list(layer.objects)
    if layer.by_depth and any(item.shape == "sprite" for item in items):
        # Tiled would sort them by the bottom of their shadows.
        items.sort(key=lambda item: item.y)
        layer = replace(layer, properties=(*layer.properties, marks.BY_DEPTH))
    for index, item in enumerate(items):
        items[index] = plain_object(item, frame, shift, sprites)
        yield index / len(items)
    return replace(layer, objects=ObjectList(items))


def plain_object(item: MapObject, frame: Frame, shift: int, sprites: Sprites) -> MapObject:
    """Move an object itself and not its layer, so that a program finds it without adding offsets."""
    item = item._replace(x=item.x + frame.origin[0], y=item.y + frame.origin[1])
    if item.shape == "sprite":
        return sprites.tile_object(item)
    if item.shape == "text":
        return item._replace(extra=scaled_lengths(item.extra, frame))
    return item._replace(gid=item.gid + shift) if item.gid else item


def _is_used(tileset: Tileset, content: Content) -> Work[bool]:
    for layer in content.layers_of(TileLayer):
        for chunk in layer.tiles.chunks.values():
            if tileset.among(chunk).any():
                return True
            yield 0
    held = [item.gid for layer in content.layers_of(ObjectLayer) for item in layer.objects]
    held += [layer.gid for layer in content.layers_of(ImageLayer)]
    return any(map(tileset.has, held))


def scaled_tileset(tileset: Tileset, frame: Frame) -> Work[Tileset]:
    """Scale each tile by itself, as the picture does."""
    if frame.tile_size == frame.art_size:
        return tileset

    def fitted(size: Size) -> Size:
        width, height = frame.scaled(size)
        return max(width, 1), max(height, 1)

    layout = TileSheet(*tileset.grid, fitted(tileset.tile_size), 0)
    tiles = {id: tile._replace(extra=scaled_lengths(tile.extra, frame)) for id, tile in tileset.tiles.items()}
    if tileset.is_collection:
        pictures = {}
        for id, tile in tiles.items():
            if rect := tile.rect:
                pictures[id] = resized(tileset.sheet[rect.slices], fitted((rect.width, rect.height)))
            yield len(pictures) / len(tiles)
        sheet, rects = packed(pictures)
        tiles = {id: tile._replace(rect=rects.get(id)) for id, tile in tiles.items()}
    else:
        layout.check(frame.tile_size[0])
        sheet = layout.blank() if tileset.count else tileset.sheet[:1, :1]
        for id in range(tileset.count):
            if rect := tileset.rect_of(id):
                layout.put(sheet, id, resized(tileset.sheet[rect.slices], layout.tile_size)[None])
            yield id / tileset.count
    offset = frame.scaled(tileset.offset)
    return replace(
        tileset, sheet=sheet, tile_size=layout.tile_size, margin=0, spacing=0, offset=offset, tiles=tiles
    )


def scaled_lengths(extra: Any, frame: Frame) -> Any:
    """Scale the pixels of collision shapes and of text, which we hold as Tiled's JSON."""
    if frame.tile_size == frame.art_size or not isinstance(extra, Mapping | list):
        return extra
    if isinstance(extra, list):
        return [scaled_lengths(each, frame) for each in extra]
    scaled = {
        name: each if name == "properties" else scaled_lengths(each, frame) for name, each in extra.items()
    }
    if isinstance(extra.get("text"), str):
        scaled.setdefault("pixelsize", 16)
    for name, axis in _AXES.items():
        if type(scaled.get(name)) in (int, float):
            length = scaled[name] * frame.tile_size[axis] / frame.art_size[axis]
            scaled[name] = max(round(length), 1) if name == "pixelsize" else length
    return scaled
