"""A large Land with as much content as a real game's, for the bench. It runs in the page too."""

from dataclasses import replace

import numpy as np

from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.land.kinds.art import PATTERNS, Art, Choice
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.render2d.props import PROPS
from earthworks.land.stack.layers import ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import Tileset

KINDS, OBJECTS = 16, 10_000
COVERS = 0.3, 0.15, 0.1, 0.1, 0.05, 0.05, 0.02, 0.02
"""The share of the cells that has a tile, in each layer."""


def _patches(rng, land, side, low=0, high=None):
    """Give each square of some cells a random value."""
    count = -(-max(land.size) // side)
    values = rng.array(count * count, low, high) if high else rng.array(count * count)
    return values.reshape(count, count).repeat(side, axis=0).repeat(side, axis=1)[land.bounds.slices]


def _sheet(rng):
    """Draw 16 tiles of a dual grid in a row, in speckled shades of one colour."""
    shades = rng.array(16 * 256, 0, 3).astype(np.uint32).reshape(16, 256) * np.uint32(0x0A0A0A)
    sheet = shades + np.uint32(0xFF303030 + (int(rng.array(1, 0, 1 << 24)[0]) & 0x7F7F7F))
    for pattern in range(16):
        for bit in range(4):
            sheet[bit // 2 * 8 :, pattern * 16 + bit % 2 * 8 :][:8, :8] *= np.uint32(pattern >> bit & 1)
    return sheet


def town(land):
    """Give a Land 16 kinds, four of them with art, 8 tile layers all over it, and 10,000 objects."""
    rng, content = Rng(1), land.content
    kinds = content.kinds
    for name in [name for name, kind in BUILT_IN.items() if not kind.number and name != "cliff"][:7]:
        kinds, _ = kinds.with_built_in(name)
    while len(kinds) < KINDS:
        content, tileset = content.with_tileset(Tileset("art", 0, _sheet(rng), (16, 16), derived=True))
        art = Art("corners", {pattern: (Choice(tileset.first + pattern),) for pattern in PATTERNS["corners"]})
        kinds, _ = kinds.added(Kind(0, f"kind {len(kinds)}", art=art))
    content, tileset = replace(content, kinds=kinds).with_tileset(Tileset("tiles", 0, _sheet(rng), (16, 16)))
    land = land.copy()
    land.paint[:] = _patches(rng, land, 12, 1, KINDS + 1) * (_patches(rng, land, 7) < 0.5)
    for id, cover in enumerate(COVERS, 1):
        gids = (_patches(rng, land, 1, 1, 16) + tileset.first) * (_patches(rng, land, 4) < cover)
        tiles = TileGrid().written(Rect(0, 0, *land.size), gids.astype(np.uint32))
        content = content.with_layer(TileLayer(id, f"Layer {id}", tiles=tiles, opacity=0.6 if id == 8 else 1))
    props, objects = list(PROPS.values())[:24], []
    for id, (x, y) in enumerate((rng.array(2 * OBJECTS).reshape(-1, 2) * land.size).tolist(), 1):
        prop = props[id // 2 % len(props)]
        sprite = MapObject(id, "sprite", x, y, *prop.size, sprite=prop.name)
        objects.append(sprite if id % 2 else MapObject(id, "tile", x, y, 1, 1, gid=tileset.first + 7))
    things = ObjectLayer(content.next_layer_id, "Things", objects=ObjectList(objects))
    return replace(land, content=content.with_layer(things))
