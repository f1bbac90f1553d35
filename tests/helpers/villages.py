"""Small Lands with every sort of content, drawn from art that is made here."""

from dataclasses import replace

import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.land.edit.content import built_in_kind, put_objects, write_tiles
from earthworks.land.kinds.art import PATTERNS, Art, Choice
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land
from earthworks.land.properties import property_of
from earthworks.land.stack.layers import ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject
from earthworks.land.tilesets import FLIP_X, Frame, Tile, Tileset

TILES, OBJECTS = 1, 2
"""The ids of the village's layers."""


def meadow(width=40, height=24):
    shape = height, width
    layers = np.full(shape, 100, np.float32), np.full(shape, 100, np.uint8), np.zeros(shape, np.uint16)
    return Land("Village", *layers, np.zeros(shape, np.uint8))


def corner_sheet(colour=0xFF8040C0):
    """Draw the 16 tiles of a dual grid in a row, each with a dark top left pixel in its filled quarters."""
    sheet = np.zeros((16, 16 * 16), np.uint32)
    for pattern in range(16):
        for bit in range(4):
            if pattern >> bit & 1:
                left, top = pattern * 16 + bit % 2 * 8, bit // 2 * 8
                sheet[top : top + 8, left : left + 8] = colour
                sheet[top, left] = 0xFF202020
    return sheet


def village():
    """Make a map with a river under a bridge, a road, a kind with its own art, tiles and objects."""
    land = meadow()
    props = {1: Tile(solid=True), 2: Tile(animation=(Frame(2, 200), Frame(3, 200)))}
    content, _ = land.content.with_tileset(
        Tileset("props", 0, corner_sheet(0xFF30A0F0), (16, 16), tiles=props)
    )
    content, drawn = content.with_tileset(Tileset("heather", 0, corner_sheet(), (16, 16), derived=True))
    art = Art("corners", {pattern: (Choice(drawn.first + pattern),) for pattern in PATTERNS["corners"]})
    kinds, heather = content.kinds.added(Kind(0, "heather", art=art, properties=(property_of("honey", 3),)))
    content = replace(content, kinds=kinds).with_layer(TileLayer(TILES, "Props"))
    edit = Edit(replace(land, content=content.with_layer(ObjectLayer(OBJECTS, "Things"))))
    land.paint[12], land.paint[:, 20] = built_in_kind(edit, "road").number, WATER
    land.paint[12, 20], land.paint[16:20, 5:11] = built_in_kind(edit, "bridge").number, heather.number
    write_tiles(edit, TILES, Rect(2, 2, 5, 3), np.array([[8, 2, 8 | FLIP_X]], np.uint32))
    things = (
        MapObject(1, "point", 10.5, 12.5, name="spawn", properties=(property_of("facing", "east"),)),
        MapObject(2, "rectangle", 25, 4, 3, 2, name='<shop> & "inn"', solid=True),
        MapObject(3, "polygon", 30, 15, points=((0, 0), (4, 1), (1, 3))),
        MapObject(4, "tile", 8, 8, 1, 1, gid=14),
    )
    put_objects(edit, OBJECTS, things)
    return edit.world
