"""Lands that use all that a Tiled export has to write, and the opening of what it wrote."""

from dataclasses import replace

import numpy as np

from earthworks import formats
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.formats import Source
from earthworks.formats.side_files import SuppliedFiles
from earthworks.land.kinds.art import PATTERNS, Art, Choice
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import FOREST, SAND
from earthworks.land.properties import Property, property_of
from earthworks.land.render2d.props import PROPS
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Tile, Tileset
from tests.helpers.layered_maps import noise_tileset
from tests.helpers.villages import OBJECTS, village

AWKWARD = "<data/> & \"objects\":[] 'é'\n\ttwo lines %s"


def sprite(id, prop, x, y, scale=1, **more):
    width, height = PROPS[prop].size
    return MapObject(id, "sprite", x, y, width * scale, height * scale, sprite=prop, solid=True, **more)


def busy_village():
    """Add to the village a wood, houses, art among the ranks of the drawn kinds, and layers of every type."""
    land = village()
    content, hedges = land.content.with_tileset(replace(noise_tileset((16, 16)), derived=True))
    choices = Choice(hedges.first, 3), Choice(hedges.first + 1 | FLIP_X)
    art = Art("blob", dict.fromkeys(PATTERNS["blob"], choices))
    kinds, hedge = content.kinds.added(Kind(0, "hedge", art=art, solid=True, cost=4))
    kinds = kinds.moved(hedge.number, kinds.ranked.index(kinds[FOREST]))
    land.paint[2:9, 30:38], land.paint[21, 2:12], land.paint[20:, 22:27] = FOREST, hedge.number, SAND
    land.paint[9, 30:34] = hedge.number
    picture = noise_tileset((6, 20)).sheet
    whole = Tile(rect=Rect(0, 0, 24, 20))
    content, sign = replace(content, kinds=kinds).with_tileset(
        Tileset("Sign", 0, picture, (24, 20), tiles={0: whole}, derived=True)
    )
    typed = (
        Property("note", "string", AWKWARD),
        Property("tone", "color", "#ff102030"),
        Property("target", "object", 1),
        Property("script", "file", "shop.lua"),
        property_of("price", 2.5),
        property_of("open", False),
    )
    things = content.layer(OBJECTS)
    more = (
        sprite(5, "house", 14, 10, name="home", properties=typed),
        sprite(6, "oak", 6.3, 6.2, 1.5, gid=FLIP_X),
        sprite(7, "inn", 33, 6, type="shop"),
        MapObject(8, "ellipse", 2, 14, 2, 1, rotation=30, visible=False),
        MapObject(9, "polyline", 1, 1, points=((0, 0), (2, 0.5), (3, 0)), visible=False),
        MapObject(10, "polygon", 25, 14, points=((0, 0), (2, 2), (0, 4), (-2, 2)), solid=True),
    )
    content = content.with_layer(replace(things, objects=things.objects.put(more)))
    roof = TileGrid().written(Rect(12, 2, 14, 3), np.array([[14 | FLIP_DIAGONAL, 7 | FLIP_Y]], np.uint32))
    for layer in (
        Layer(3, "Upper <floor>", offset=(1, 0), properties=typed[:2]),
        TileLayer(4, "Collision", group=3, tiles=roof, opacity=0.5, locked=True),
        ImageLayer(5, "Sign", group=3, gid=sign.first, offset=(15, 18)),
        ObjectLayer(6, "Notes", visible=False, by_depth=False, objects=ObjectList([_text(11)])),
    ):
        content = content.with_layer(layer)
    return replace(land, content=replace(content, properties=(property_of("music", "town.ogg"),)))


def _text(id):
    return MapObject(id, "text", 3, 3, 6, 2, extra={"text": {"text": AWKWARD, "wrap": True, "pixelsize": 9}})


def reopened(files, main=None):
    """Open the first of some files, or other bytes in its place, with the rest beside it."""
    name = next(iter(files))
    beside = SuppliedFiles(Source(*each) for each in files.items())
    source = Source(name, main or files[name], beside=beside)
    return finish(formats.read_source(source)), " ".join(note.text for note in source.notes)
