"""Takes a Land's layers, objects and marks along when it is cropped, flipped, rotated or resampled."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, nearest_indices
from earthworks.core.polygons import box_round
from earthworks.core.rect import Point, Rect, Size
from earthworks.land.content import Content
from earthworks.land.edit.flipping_objects import flipped_object
from earthworks.land.edit.flipping_tiles import flipped_gids, rotated_gids
from earthworks.land.model import Land
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.outlines import corners, on_map
from earthworks.land.tilesets import pixels_of

_Place = Callable[[Rect, Array], tuple[Rect, Array]]


class _Move(NamedTuple):
    """How each sort of content moves."""

    size: Size
    """The size of the map afterwards."""
    marks: _Place
    tiles: _Place
    point: Callable[[Point], Point]
    object: Callable[[MapObject], MapObject | None]


def cropped(land: Land, frame: Rect) -> Content:
    """Keep what lies in a frame, and the objects that were off the map already."""

    def place(rect: Rect, values: Array) -> tuple[Rect, Array]:
        return rect.moved(-frame.left, -frame.top), values

    def point(at: Point) -> Point:
        return at[0] - frame.left, at[1] - frame.top

    def move_object(item: MapObject) -> MapObject | None:
        return None if _is_cut_off(item, land, frame) else _at(item, point((item.x, item.y)))

    return _moved(land.content, _Move((frame.width, frame.height), place, place, point, move_object))


def cut_off(land: Land, frame: Rect) -> tuple[int, int]:
    """Count the tiles and the objects that cropping to a frame would remove."""
    tiles = 0
    for layer in land.content.layers_of(TileLayer):
        for rect, gids in layer.tiles.chunks.items():
            if (kept := rect & frame) != rect:
                tiles += int(
                    np.count_nonzero(gids) - (np.count_nonzero(gids[kept.within(rect)]) if kept else 0)
                )
    items = (item for layer in land.content.layers_of(ObjectLayer) for item in layer.objects)
    return tiles, sum(_is_cut_off(item, land, frame) for item in items)


def flipped(land: Land, axis: int) -> Content:
    """Mirror the content from top to bottom (axis 0) or from left to right (axis 1). Sprites stay upright."""
    width, height = land.size

    def box(rect: Rect) -> Rect:
        return (
            rect.moved(width - rect.right - rect.left, 0)
            if axis
            else rect.moved(0, height - rect.bottom - rect.top)
        )

    def point(at: Point) -> Point:
        return (width - at[0], at[1]) if axis else (at[0], height - at[1])

    def move_object(item: MapObject) -> MapObject:
        if item.shape == "sprite" and not axis:  # its foot stays on the same ground
            return _at(item, point((item.x, item.y)))._replace(rotation=0 - item.rotation)
        return flipped_object(item, axis, land.size[1 - axis] / 2, land.content.tilesets)

    move = _Move(
        land.size,
        lambda rect, marks: (box(rect), np.flip(marks, axis)),
        lambda rect, gids: (box(rect), flipped_gids(gids, axis)),
        point,
        move_object,
    )
    return _moved(land.content, move)


def rotated(land: Land) -> Content:
    """Rotate the content a quarter turn clockwise. Sprites stay upright."""
    height = land.size[1]

    def box(rect: Rect) -> Rect:
        return Rect(height - rect.bottom, rect.left, height - rect.top, rect.right)

    def point(at: Point) -> Point:
        return height - at[1], at[0]

    def move_object(item: MapObject) -> MapObject:
        if item.shape in ("rectangle", "ellipse"):
            corner = point(on_map(item, [(0, item.height)])[0])
            return _at(item, corner)._replace(width=item.height, height=item.width)
        item = _at(item, point((item.x, item.y)))
        if item.shape in ("tile", "text"):
            return item._replace(rotation=(item.rotation + 90) % 360)
        return item._replace(points=tuple((0 - y, x) for x, y in item.points))

    move = _Move(
        land.size[::-1],
        lambda rect, marks: (box(rect), np.rot90(marks, -1)),
        lambda rect, gids: (box(rect), rotated_gids(gids)),
        point,
        move_object,
    )
    content = _moved(land.content, move)
    if content.tile_size and any(layer.tiles for layer in content.layers_of(TileLayer)):
        return replace(content, tile_size=content.tile_size[::-1])
    return content


def resampled(land: Land, size: Size) -> Content:
    """Give each new cell the tile at its middle, and stretch the shapes. Pictures keep their size."""
    across, down = size[0] / land.size[0], size[1] / land.size[1]
    columns, rows = map(nearest_indices, land.size, size)

    def place(rect: Rect, values: Array) -> tuple[Rect, Array]:
        left, right = (int(columns.searchsorted(edge)) for edge in (rect.left, rect.right))
        top, bottom = (int(rows.searchsorted(edge)) for edge in (rect.top, rect.bottom))
        taken = values.take(rows[top:bottom] - rect.top, axis=0).take(columns[left:right] - rect.left, axis=1)
        return Rect(left, top, right, bottom), taken

    def point(at: Point) -> Point:
        return at[0] * across, at[1] * down

    def move_object(item: MapObject) -> MapObject:
        item = _at(item, point((item.x, item.y)))._replace(points=tuple(map(point, item.points)))
        if item.shape in ("rectangle", "ellipse"):
            return item._replace(width=item.width * across, height=item.height * down)
        return item

    return _moved(land.content, _Move(size, place, place, point, move_object))


def _moved(content: Content, move: _Move) -> Content:
    bounds, zero = Rect(0, 0, *move.size), move.point((0, 0))

    def moved_layer(layer: Layer) -> Layer:
        if isinstance(layer, ImageLayer):
            return _moved_image(content, layer, move)
        x, y = move.point(layer.offset)
        layer = replace(layer, offset=(x - zero[0], y - zero[1])) if any(layer.offset) else layer
        if isinstance(layer, TileLayer):
            return replace(layer, tiles=layer.tiles.mapped(move.tiles, bounds))
        if isinstance(layer, ObjectLayer):
            return replace(layer, objects=ObjectList(filter(None, map(move.object, layer.objects))))
        return layer

    return replace(
        content,
        stack=tuple(map(moved_layer, content.stack)),
        cleared=content.cleared.mapped(move.marks, bounds),
        bridged=content.bridged.mapped(move.marks, bounds),
    )


def _moved_image(content: Content, layer: ImageLayer, move: _Move) -> ImageLayer:
    pixels, (x, y) = pixels_of(content.tilesets, layer.gid), layer.offset
    across, down = content.tile_size or (1, 1)
    far = (x, y) if pixels is None else (x + pixels.shape[1] / across, y + pixels.shape[0] / down)
    (left, top), (right, bottom) = move.point((x, y)), move.point(far)
    # One cell with this gid shows what the move does to its flags.
    gids = move.tiles(Rect(0, 0, 1, 1), np.full((1, 1), layer.gid, np.uint32))[1]
    turns = move.point((1, 0))[0] == move.point((0, 0))[0]
    return replace(
        layer,
        offset=(min(left, right), min(top, bottom)),
        gid=int(gids[0, 0]) if gids.size else layer.gid,
        repeats=layer.repeats[::-1] if turns else layer.repeats,
    )


def _at(item: MapObject, point: Point) -> MapObject:
    return item._replace(x=point[0], y=point[1])


def _is_cut_off(item: MapObject, land: Land, frame: Rect) -> bool:
    """Return whether an object touches the map, but not a frame."""
    points = [(item.x, item.y)] if item.shape == "sprite" else corners(item, land.content.tilesets)
    left, top, right, bottom = box_round(points)

    def touches(rect: Rect) -> bool:
        return left <= rect.right and right >= rect.left and top <= rect.bottom and bottom >= rect.top

    return touches(land.bounds) and not touches(frame)
