"""Writes the node `Terrain`: a tile of its kind on each cell, which has its data, collision and navigation.

It shows nothing itself. Its children have the baked tiles, which its script lays again when it is painted.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from earthworks.core.arrays import Array, Mask, Pixels, looked_up
from earthworks.core.colour import css, pack
from earthworks.core.rect import Point, Rect
from earthworks.core.work import Work
from earthworks.formats.tilemaps.baking import Baked, marks
from earthworks.formats.tilemaps.baking.drawn_layers import NEVER
from earthworks.formats.tilemaps.baking.sheets import TileSheet
from earthworks.formats.tilemaps.godot.metadata import colour, property_values
from earthworks.formats.tilemaps.godot.navigation import blocked_cells
from earthworks.formats.tilemaps.godot.scene_text import Fields, Literal, Scene, construct, vectors
from earthworks.formats.tilemaps.godot.textures import Textures
from earthworks.formats.tilemaps.godot.tile_sets import (
    MATCH_MODES,
    SQUARE,
    CellWriter,
    Place,
    TileSetWriter,
    packed_bytes,
)
from earthworks.land.art_tiles import plain_tile
from earthworks.land.collision import open_corners, solid_kinds, way_weights
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.obstacles import cell_outline
from earthworks.land.render2d.transforms import resized
from earthworks.land.stack.layers import TileLayer
from earthworks.land.tilesets import Tileset, pixels_of

NAVIGATED_SQUARE = 257
"""The side of the largest map whose navigation is on. Godot makes a region of each cell."""
_COLUMNS = 8
_CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)
"""Each bit of a solid kind's alternative opens one. Another kind's alternative 1 has no navigation."""
_FACE_OF = {symbol: face for face, symbol in marks.SYMBOLS.items()}


def terrain_fields(
    land: Land, baked: Baked, scene: Scene, textures: Textures, script: Literal
) -> Work[Fields]:
    tile_size, kinds = baked.frame.tile_size, list(land.content.kinds)
    writer, sheet = (
        TileSetWriter(scene, tile_size),
        TileSheet(_COLUMNS, -(-len(kinds) // _COLUMNS), tile_size, 0),
    )
    pixels = sheet.blank()
    for index, kind in enumerate(kinds):
        sheet.put(pixels, index, _sample(land, baked, kind)[None])
        yield index / len(kinds)
    source = writer.source("kinds", textures.new("kinds", pixels), Rect(0, 0, *tile_size), 0)
    terrains = [(kind.name, colour(css(land.colour(kind.number)))) for kind in kinds]
    brush = writer.terrain_set(MATCH_MODES["edge"], terrains) if land.content.shows_kinds else None
    places: dict[int, Place] = {}
    for index, kind in enumerate(kinds):
        solid = bool(solid_kinds(land.content)[kind.number])
        known = {"kind": kind.name, "kind_number": kind.number, "solid": solid, "cost": float(kind.cost)}
        fields = writer.custom_data(known | property_values(kind.properties) | known)
        fields |= {} if brush is None else {"terrain_set": brush, "terrain": index}
        for alternative in range(1 << len(_CORNERS) if solid else 2):
            place = places[kind.number << 4 | alternative] = (
                source,
                index % _COLUMNS,
                index // _COLUMNS,
                alternative,
            )
            shapes = (
                _solid_shapes(writer, alternative)
                if solid
                else {}
                if alternative
                else writer.navigation([SQUARE])
            )
            writer.tile(place, {**fields, "probability": 0.0 if alternative else None, **shapes})
    blocked, cells = (yield from blocked_cells(land)), CellWriter(places)
    for strip in land.bounds.strips(CELLS_AT_ONCE // 4):
        cells.add(strip, _values(land, strip, blocked[strip.slices]))
        yield strip.bottom / land.bounds.height
    return {
        "self_modulate": construct("Color", 1, 1, 1, 0),
        "tile_map_data": cells.data,
        "tile_set": writer.finish(),
        "navigation_enabled": land.bounds.area <= NAVIGATED_SQUARE**2,
        "script": script,
        "ranks": packed_bytes(land.content.kinds.ranks[: kinds[-1].number + 1].tobytes()),
        "ways": packed_bytes(way_weights(land.content)[: kinds[-1].number + 1].tobytes()),
        "blocked": vectors(zip(*(each.tolist() for each in blocked.nonzero()[::-1]), strict=True)),
    }


def drawing_rules(land: Land, layer: TileLayer, tileset: Tileset, places: dict[int, Place]) -> Fields:
    """Describe one baked layer to the script: which kinds it draws, and what each of its tiles shows."""
    table, stated = (
        land.content.kinds,
        {each.name: each.value for each in (*tileset.properties, *layer.properties)},
    )
    faces = [[_FACE_OF[symbol] for symbol in each] for each in stated[marks.CORNERS].split()]
    drawn = [int(each) for each in stated.get(marks.DRAWS, "").split()]
    art = table[drawn[0]].art if drawn else None
    if art:
        patterns = [pattern for pattern, choices in sorted(art.choices.items()) for _ in choices]
    else:
        patterns = [int.from_bytes(bytes(each), "little") for each in faces if any(each)]
    if marks.DRAWS not in stated:
        names = {each["name"] for wang_set in tileset.wang_sets[:1] for each in wang_set.colours}
        drawn = [kind.number for kind in table if kind.name in names]
    rows = [(pattern, *places[tileset.first + id][:3]) for id, pattern in enumerate(patterns)]
    rare = [id for id in range(len(patterns)) if tileset.tiles[id].probability == NEVER]
    lowest = min((table.ranks[kind] for kind in drawn), default=0)
    lower = Counter(kind for each in faces for kind in each if 0 < table.ranks[kind] < lowest)
    rules = {
        "layout": art.match if art else "kinds",
        "opaque": marks.role_of(layer.properties) == marks.TERRAIN,
        "kinds": drawn,
        "beneath": max(lower, key=lower.__getitem__, default=0),
        "bridges": [
            kind.number
            for kind in table
            if table.bridges[kind.number] and table.ranks[kind.number] > table.ranks[WATER]
        ],
        "tiles": packed_bytes(np.array(rows, np.uint32).tobytes()),
        "rare": construct("PackedInt32Array", *rare),
    }
    return {"metadata/_rules": rules}


def _values(land: Land, strip: Rect, blocked: Mask) -> Array:
    """Give each cell its kind's number and its alternative."""
    kinds = land.kinds(strip.slices)
    solid = looked_up(solid_kinds(land.content), kinds)
    values = (kinds.astype(np.uint32) << 4 | blocked & ~solid).astype(np.uint32)
    for x, y in open_corners(land, strip.grown(1) & land.bounds):
        for bit, (right, down) in enumerate(_CORNERS):
            if strip.holds(x - right, y - down) and solid[at := (y - down - strip.top, x - right)]:
                values[at] |= 1 << bit
    return values


def _solid_shapes(writer: TileSetWriter, alternative: int) -> dict[str, object]:
    """Block a cell but for its open corners, through which a path may lead."""
    opened = {corner for bit, corner in enumerate(_CORNERS) if alternative >> bit & 1}
    triangles: list[Sequence[Point]] = []
    for corner in sorted(opened):
        start, end = (point for point in cell_outline(0, 0, {corner}) if point not in SQUARE)
        triangles.append([start, corner, end])
    fields = writer.collision(list(dict.fromkeys(cell_outline(0, 0, opened))))
    return fields | (writer.navigation(triangles) if triangles else {})


def _sample(land: Land, baked: Baked, kind: Kind) -> Pixels:
    """Picture a kind for Godot's list of terrains."""
    size, plain = baked.frame.tile_size, marks.SYMBOLS[kind.number] * 4
    if kind.art:
        return resized(plain_tile(land.content.tilesets, kind.art), size)
    for tileset in reversed(baked.content.tilesets):
        legend = next((each.value for each in tileset.properties if each.name == marks.CORNERS), "").split()
        if (
            plain in legend
            and (pixels := pixels_of([tileset], tileset.first + legend.index(plain))) is not None
        ):
            return pixels
    return np.full(size[::-1], pack(land.colour(kind.number)), np.uint32)
