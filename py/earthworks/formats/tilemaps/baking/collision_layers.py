"""The hidden layers that tell a game what each cell is, and what blocks the way."""

from dataclasses import replace

import numpy as np

from earthworks.core.rect import Point, Rect
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.baking.drawn_layers import MARKER
from earthworks.formats.tilemaps.baking.frame import Frame, grid_of
from earthworks.formats.tilemaps.baking.sheets import append
from earthworks.land.collision import solid_cells, solid_objects, solid_outline
from earthworks.land.model import Land
from earthworks.land.properties import Property
from earthworks.land.stack.layers import Layer, ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.land.tilesets import Tile, Tileset

_EVERYWHERE = Rect(0, 0, 0, 0).grown(1 << 24)


def collision_layers(land: Land, frame: Frame, tilesets: list[Tileset], first_id: int) -> Work[list[Layer]]:
    """Make the layers of kinds, solid cells and obstacles. A map with no terrain gets a tileset too."""
    layers: list[Layer] = []
    hidden = TileLayer(0, "", visible=False, locked=True, offset=frame.origin)
    if land.content.shows_kinds:
        marker = tilesets[0].count
        grid = yield from grid_of(land.bounds, lambda rect: land.kinds(rect.slices).astype(np.uint32))
        layers.append(replace(hidden, name="Kinds", properties=(marks.role(marks.KINDS),), tiles=grid))
    else:
        tileset = Tileset("collision", 0, np.full(frame.tile_size[::-1], MARKER, np.uint32), frame.tile_size)
        tileset = replace(tileset, tiles={0: Tile(solid=True)}, properties=(marks.role(marks.COLLISION),))
        marker = append(tilesets, tileset).first
    grid = yield from grid_of(land.bounds, lambda rect: solid_cells(land, rect) * np.uint32(marker))
    properties = (marks.role(marks.COLLISION),)
    layers.append(
        replace(hidden, name="Collision", locked=False, opacity=0.5, properties=properties, tiles=grid)
    )
    solid, outlines = solid_objects(land, _EVERYWHERE), []
    for index, item in enumerate(solid):
        corners = [(x + frame.origin[0], y + frame.origin[1]) for x, y in solid_outline(land, item)]
        owner = Property("object", "object", item.id)
        outlines.append(_shape(first_id + index, corners)._replace(properties=(owner,)))
        yield index / len(solid)
    if outlines:
        properties = (marks.role(marks.OBSTACLES),)
        layers.append(
            ObjectLayer(0, "Obstacles", visible=False, properties=properties, objects=ObjectList(outlines))
        )
    return layers


def _shape(id: int, corners: list[Point]) -> MapObject:
    """Make a polygon, or an upright rectangle if that is the same, since more engines can use it."""
    xs, ys = (sorted({round(corner[axis], 9) for corner in corners}) for axis in (0, 1))
    if len(corners) == len(set(corners)) == 4 and len(xs) == len(ys) == 2:
        return MapObject(id, "rectangle", xs[0], ys[0], xs[1] - xs[0], ys[1] - ys[0], solid=True)
    left, top = corners[0]
    return MapObject(
        id, "polygon", left, top, points=tuple((x - left, y - top) for x, y in corners), solid=True
    )
