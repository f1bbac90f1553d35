"""Builds a Land's Tiled map, in one form that both the JSON and the XML are written from."""

import base64
import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from earthworks.core.arrays import Array, Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work, finish
from earthworks.core.world import header
from earthworks.formats.format import PREVIEW_SIDE, STEM, Bundle
from earthworks.formats.images.png_writer import LONGEST_SIDE
from earthworks.formats.tilemaps.tiled import custom_properties
from earthworks.formats.tilemaps.tiled.decorations import DecorationTileset, build_decorations
from earthworks.formats.tilemaps.tiled.nodes import Node
from earthworks.formats.tilemaps.tiled.terrain_tileset import MOST_TILES, TerrainTileset, keys_of
from earthworks.formats.tilemaps.tiled.tile_sheet import TileSheet
from earthworks.formats.world import world_file
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.render2d import overview

TILE = IntParam("tile", "Tile size", 32, 4, 128, " px")
OBJECTS = BoolParam("objects", "Decorations as objects", True)
KEEP = BoolParam("keep-heights", "Keep the heights in the map", True)
PARAMS = TILE, OBJECTS, KEEP
LARGEST_SQUARE, LARGEST_WHOLE = 2049, 513
"""The side of the largest map, and of the largest with objects or heights, which stall Tiled beyond it.

Any shape of no more area passes.
"""
_TERRAIN_PNG, _DECORATIONS_PNG = "-terrain.png", "-decorations.png"
_OBJECTS_AT_ONCE = 4096


class MapExport(NamedTuple):
    """A map that is ready to be written in either syntax.

    The layers in `map` are empty. What they hold is too much for one call, so it is written in slices.
    """

    map: Node
    gids: Array
    decorations: DecorationTileset | None

    def rows(self) -> Work[bytes]:
        """Write the rows of gids with commas between them, as both syntaxes list them."""
        text_of, slices = [b"%d" % gid for gid in range(int(self.gids.max()) + 1)].__getitem__, []
        for strip in Rect(0, 0, *self.gids.shape[::-1]).strips(CELLS_AT_ONCE):
            slices.append(
                b",\n".join([b",".join(map(text_of, row)) for row in self.gids[strip.slices].tolist()])
            )
            yield strip.bottom / len(self.gids)
        return b"\n" + b",\n".join(slices) + b"\n"

    def objects(self, template: str, between: str) -> Work[bytes]:
        """Write the decorations' objects, each by filling in `template`.

        That takes an object's id, type, gid, x, y, width, height and rotation. Objects have no names, because
        Tiled would cover the map with their labels.
        """
        assert self.decorations
        objects, names, slices = self.decorations.objects, self.decorations.names, []
        for start in range(0, len(objects), _OBJECTS_AT_ONCE):
            some = enumerate(objects[start : start + _OBJECTS_AT_ONCE].tolist(), start + 1)
            slices.append(between.join([template % (id, names[row[0]], *row) for id, row in some]).encode())
            yield start / len(objects)
        return b"\n" + between.encode().join(slices) + b"\n"


def defaults(land: Land) -> Settings:
    small = land.bounds.area <= LARGEST_WHOLE**2
    return {OBJECTS.name: small, KEEP.name: small}


def preview(land: Land, settings: Settings) -> Pixels:
    style = replace(land.style, density=land.style.density * settings[OBJECTS.name])
    return overview(replace(land, style=style), PREVIEW_SIDE)


def summary(land: Land, settings: Settings) -> str:
    _check_area(land, settings)
    side = settings[TILE.name]
    if TileSheet.holding(MOST_TILES, side, side).bounds.width > LONGEST_SIDE:
        _terrain(finish(keys_of(land)), side, land)
    pictures = "two tileset pictures" if _has_decorations(land, settings) else "a tileset picture"
    lines = [f"{land.bounds.width + 1} × {land.bounds.height + 1} tiles of {side} px, and {pictures}"]
    lines.append("Cells lie on the tiles' corners, so there is one more row and column.")
    if land.style.shading:
        lines.append("Deep water has tiles of its own. Tiles carry no hill shading.")
    if land.style.density and not _has_decorations(land, settings):
        lines.append("The decorations are left out.")
    kept = "heights and all" if settings[KEEP.name] else "but without its heights"
    return "\n".join([*lines, f"Edit it in Tiled and it opens here again, {kept}."])


def export_map(
    land: Land, settings: Settings, extension: str, serialize: Callable[[MapExport], Work[bytes]]
) -> Work[Bundle]:
    """Write the map's file with `serialize`, and the pictures of its tilesets."""
    _check_area(land, settings)
    side, stem = settings[TILE.name], settings[STEM]
    keys = yield from keys_of(land)
    terrain = _terrain(keys, side, land)
    pictures = {_TERRAIN_PNG: (yield from terrain.png())}
    tilesets = [terrain.tileset(stem + _TERRAIN_PNG)]
    yield 1
    properties = {
        custom_properties.METADATA: json.dumps(header(land)),
        custom_properties.CORNERS: terrain.legend,
    }
    size = {"width": keys.shape[1], "height": keys.shape[0]}
    place = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    layers: list[Node] = [{"type": "tilelayer", "id": 1, "name": "Terrain", **size, **place, "data": []}]
    decorations = None
    if _has_decorations(land, settings):
        work = build_decorations(land, side, stem + _DECORATIONS_PNG, terrain.sheet.capacity + 1)
        decorations = yield from work
        pictures[_DECORATIONS_PNG] = decorations.png
        tilesets.append(decorations.tileset)
        group = {"type": "objectgroup", "id": 2, "name": "Decorations", "draworder": "index"}
        layers.append({**group, **place, "objects": []})
        properties[custom_properties.DECORATIONS] = custom_properties.fingerprint(decorations.objects)
    if settings[KEEP.name]:
        world = yield from world_file.write(land, {})
        properties[custom_properties.WORLD] = base64.b64encode(world).decode()
    root = {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        **size,
        "tilewidth": side,
        "tileheight": side,
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(decorations.objects) + 1 if decorations else 1,
        "properties": custom_properties.as_properties(properties),
        "tilesets": tilesets,
        "layers": layers,
    }
    text = yield from serialize(MapExport(root, terrain.gids[keys], decorations))
    return {extension: text, **pictures}


def _has_decorations(land: Land, settings: Settings) -> bool:
    return bool(settings[OBJECTS.name] and land.style.density)


def _check_area(land: Land, settings: Settings) -> None:
    """Refuse a Land that is too large for a map with these settings, and say what to change."""
    for wanted, side, what, way_out in (
        (True, LARGEST_SQUARE, "A Tiled map", "Make it smaller first."),
        (_has_decorations(land, settings), LARGEST_WHOLE, "A map with objects", f"Turn {OBJECTS.name} off."),
        (settings[KEEP.name], LARGEST_WHOLE, "A map that keeps its heights", f"Turn {KEEP.name} off."),
    ):
        if wanted and land.bounds.area > side**2:
            raise UserError(
                f"{what} can have as many cells as {side}x{side}, and this is "
                f"{land.bounds.width}x{land.bounds.height}. {way_out}"
            )


def _terrain(keys: Array, side: int, land: Land) -> TerrainTileset:
    """Build the terrain's tileset, or refuse one whose picture would be too wide."""
    terrain = TerrainTileset(keys, side, land.style)
    if (width := terrain.sheet.bounds.width) > LONGEST_SIDE:
        largest = side - -(-(width - LONGEST_SIDE) // terrain.sheet.columns)
        raise UserError(
            f"With {side} px tiles the tileset would be {width} pixels wide, and the limit is "
            f"{LONGEST_SIDE}. The largest tile that fits is {largest} px."
        )
    return terrain
