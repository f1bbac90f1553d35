"""Bakes the scattered decorations: a tileset, and tile objects that stand where the picture has them."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Indices, Mask
from earthworks.core.raster import Sprite
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.frame import Frame
from earthworks.formats.tilemaps.baking.sheets import TileSheet, append
from earthworks.formats.tilemaps.baking.sprites import type_of
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.properties import Property
from earthworks.land.render2d import Picture
from earthworks.land.render2d.decorations import CELL
from earthworks.land.render2d.props.scenery import FOOT
from earthworks.land.render2d.scatter import DECORATIONS, sprite_of
from earthworks.land.render2d.stack import StackPainter
from earthworks.land.stack.layers import ObjectLayer, flattened
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.outlines import corners
from earthworks.land.tilesets import Tile, Tileset

_OBJECTS_AT_ONCE = 2048


class Decorations:
    """The decorations of a map, from the back to the front."""

    def __init__(self, land: Land, frame: Frame, first: int, sprites: list[Sprite], spots: Indices) -> None:
        self._land, self._size, self._first = land, frame.tile_size, first
        self._sprites, self._spots = sprites, spots
        """A row for each: its number, and the x and y of its origin in the Land's picture."""
        self.count = len(spots)

    @staticmethod
    def of(land: Land, frame: Frame, tilesets: list[Tileset]) -> Work["Decorations"]:
        """Find the decorations, and add a tileset of all that there are to the others."""
        side, sprites, rows = frame.tile_size[0], [], []
        for number in range(len(DECORATIONS)):
            sprites.append(sprite_of(number, side, land.style))
            yield number / len(DECORATIONS)
        box = _box(sprites)
        # Phaser needs these as a sprite sheet, and miscounts the tiles of one that has margins.
        sheet = TileSheet.holding(len(sprites), (box.width, box.height), margin=0)
        pictures, pixels = np.zeros((len(sprites), box.height, box.width), np.uint32), sheet.blank()
        for picture, sprite in zip(pictures, sprites, strict=True):
            picture[sprite.rect.within(box)] = sprite.pixels
        sheet.put(pixels, 0, pictures)
        foot = marks.foot(-box.left, round(FOOT * side / CELL) - box.top)
        tiles = {
            id: Tile(
                properties=(Property(marks.SPRITE, "string", each.name), *foot),
                extra={"type": type_of(each.name)},
            )
            for id, each in enumerate(DECORATIONS)
        }
        tileset = replace(
            sheet.tileset("decorations", pixels), tiles=tiles, properties=(marks.role(marks.DECORATIONS),)
        )
        for strip in land.bounds.strips(CELLS_AT_ONCE):
            numbers, xs, ys = Picture(land).decorations(strip, side)
            rows.append(np.stack([numbers, xs, ys * frame.tile_size[1] // side], axis=1))
            yield strip.bottom / land.bounds.height
        return Decorations(
            land, frame, append(tilesets, tileset, land.content.tilesets).first, sprites, np.concatenate(rows)
        )

    def layers(self, first_id: int) -> Work[list[ObjectLayer]]:
        """Make the layer that goes under the user's, and one of any that stand before an object."""
        in_front = yield from self._in_front()
        layers: list[ObjectLayer] = []
        for name, role, chosen in (
            ("Decorations", marks.DECORATIONS, ~in_front),
            ("Foreground", marks.FOREGROUND, in_front),
        ):
            if not layers or chosen.any():
                objects = yield from self._objects(self._spots[chosen], first_id)
                layers.append(
                    ObjectLayer(0, name, properties=(marks.role(role),), objects=objects, by_depth=False)
                )
                first_id += len(objects)
        return layers

    def placings(self) -> list[tuple[tuple[int, int, int, int, int], tuple[int, int]]]:
        """List each one's tile and its object's x, y, width and height in pixels, with its cell."""
        (across, down), box = self._size, self._object_box
        return [
            ((number, x + box.left, y + box.bottom, box.width, box.height), (x // across, y // down))
            for number, x, y in self._spots.tolist()
        ]

    @property
    def _object_box(self) -> Rect:
        """The pixels of the map that an object covers, from a decoration's origin in the Land's picture."""
        return _box(self._sprites).moved(self._size[0] // 2, self._size[1] // 2)

    def _objects(self, spots: Indices, first_id: int) -> Work[ObjectList]:
        """Make objects with no names, because Tiled would cover the map with their labels."""
        (across, down), types = self._size, [type_of(each.name) for each in DECORATIONS]
        box = self._object_box
        size, items = (box.width / across, box.height / down), []
        for start in range(0, len(spots), _OBJECTS_AT_ONCE):
            items += [
                MapObject(
                    id,
                    "tile",
                    (x + box.left) / across,
                    (y + box.bottom) / down,
                    *size,
                    "",
                    types[number],
                    "",
                    self._first + number,
                )
                for id, (number, x, y) in enumerate(
                    spots[start : start + _OBJECTS_AT_ONCE].tolist(), first_id + start
                )
            ]
            yield start / len(spots)
        reaches = (spots[:, [1, 2, 1, 2]] + np.array(box, np.intp)) / np.array(self._size * 2, np.float64)
        return ObjectList(items, reaches.astype(np.float32))

    def _in_front(self) -> Work[Mask]:
        """Mask the decorations that overlap more of the objects behind them than of those before them."""
        (across, down), (numbers, xs, ys) = self._size, self._spots.T
        boxes = (
            np.array([each.rect for each in self._sprites], np.intp)[numbers] + self._spots[:, [1, 2, 1, 2]]
        )
        rows, gain = ys // down, np.zeros(len(xs), np.intp)
        for layer in flattened(self._land.content.stack):
            if not (isinstance(layer, ObjectLayer) and layer.visible and layer.by_depth):
                continue
            for done, item in enumerate(layer.objects):
                if item.visible and item.shape in ("sprite", "tile"):
                    outline = (
                        np.array(corners(item, self._land.content.tilesets), np.float64) + layer.offset
                    ) * self._size
                    low, high = outline.min(axis=0), outline.max(axis=0)
                    near = slice(
                        *rows.searchsorted(
                            [(low[1] - across) // down, (high[1] + 2 * across) // down + 1]
                        ).tolist()
                    )
                    shared = (np.minimum(boxes[near, 2:], high) - np.maximum(boxes[near, :2], low)).clip(0)
                    nearer = ys[near] > round((item.y + layer.offset[1]) * down)
                    gain[near] += (shared[:, 0] * shared[:, 1] * np.where(nearer, 1, -1)).astype(np.intp)
                yield done / len(layer.objects)
        if gain.any():  # what a tile covers stays under it
            gain[StackPainter(self._land).tiled(self._land.bounds)[rows, xs // across]] = 0
        return gain > 0


def _box(sprites: list[Sprite]) -> Rect:
    box = NOWHERE
    for sprite in sprites:
        box |= sprite.rect
    return box
