"""Turns the tile objects that show our sprites back into sprites."""

from dataclasses import replace
from typing import NamedTuple

from earthworks.core.rect import Point, Size
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.sprites import type_of
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number, real
from earthworks.formats.tilemaps.tiled.own.record import properties_of
from earthworks.land.render2d.props import PROPS
from earthworks.land.stack.layers import ObjectLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.outlines import on_map
from earthworks.land.tilesets import FLIP_X, FLIP_Y, LARGEST_SHEET, NUMBER_BITS


class _Picture(NamedTuple):
    """A tile that shows a sprite. Its lengths are in pixels."""

    sprite: str
    scale: float
    size: Size
    foot: Point


class SpriteTiles:
    """The tiles of a map that show sprites. Their properties say all that is needed, without the pictures."""

    def __init__(self, tiled: Node) -> None:
        self._cell = [number(tiled, side, 1, LARGEST_SHEET, 1) for side in ("tilewidth", "tileheight")]
        self._pictures: dict[int, _Picture] = {}
        for tileset in children(tiled, "tilesets"):
            if properties_of(tileset).get(marks.ROLE) not in (marks.SPRITES, marks.DECORATIONS):
                continue
            for tile in children(tileset, "tiles"):
                known = properties_of(tile)
                if known.get(marks.SPRITE) in PROPS:
                    width, height = (
                        number(tile, f"image{side}", 1, LARGEST_SHEET, tileset.get(f"tile{side}"))
                        for side in ("width", "height")
                    )
                    gid = number(tileset, "firstgid", 1, NUMBER_BITS) + number(tile, "id", 0, NUMBER_BITS)
                    foot = real(known, marks.FOOT_X), real(known, marks.FOOT_Y)
                    scale = real(known, marks.SCALE, 1)
                    self._pictures[gid] = _Picture(known[marks.SPRITE], scale, (width, height), foot)

    def unbaked(self, layer: ObjectLayer) -> ObjectLayer:
        """Give a layer its sprites again, and its order by depth."""
        own = tuple(each for each in layer.properties if each != marks.BY_DEPTH)
        objects = ObjectList(map(self._sprite, layer.objects)) if self._pictures else layer.objects
        return replace(
            layer, objects=objects, properties=own, by_depth=layer.by_depth or own != layer.properties
        )

    def _sprite(self, item: MapObject) -> MapObject:
        if not (picture := self._pictures.get(item.gid & NUMBER_BITS)):
            return item
        (across, down), (width, height), (x, y) = self._cell, picture.size, picture.foot
        stretch = item.width * across / width
        size = [side * stretch * picture.scale for side in PROPS[picture.sprite].size]
        x = (width - x if item.gid & FLIP_X else x) * stretch
        y = size[1] * across - y * stretch if item.gid & FLIP_Y else (y - height) * stretch
        [(x, y)] = on_map(item._replace(x=item.x * across, y=item.y * down), [(x, y)])
        return item._replace(
            shape="sprite",
            x=x / across,
            y=y / down,
            width=size[0],
            height=size[1],
            type="" if item.type == type_of(picture.sprite) else item.type,
            sprite=picture.sprite,
            gid=item.gid & (FLIP_X | FLIP_Y),
        )
