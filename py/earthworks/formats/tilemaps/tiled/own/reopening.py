"""Makes a Land of a map that we exported."""

from dataclasses import replace
from typing import Any

import numpy as np

from earthworks import migrations
from earthworks.core.arrays import Bytes, looked_up
from earthworks.core.errors import UserError
from earthworks.core.json_text import parse_json
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.tiled.nodes import Node
from earthworks.formats.tilemaps.tiled.own import decorations, obstacles, record
from earthworks.formats.tilemaps.tiled.own.alignment import find_frame
from earthworks.formats.tilemaps.tiled.own.corners import faces_between, kinds_of
from earthworks.formats.tilemaps.tiled.own.gid_map import GidMap
from earthworks.formats.tilemaps.tiled.own.hidden_terrain import with_hidden_terrain
from earthworks.formats.tilemaps.tiled.own.layers import (
    FlatMap,
    flatten_terrain,
    layers_of,
    list_layers,
)
from earthworks.formats.tilemaps.tiled.own.repainting import (
    bed_of,
    repaint,
    repaint_overlays,
    reshape_sea_bed,
)
from earthworks.formats.tilemaps.tiled.own.user_layers import UserLayers, pruned
from earthworks.formats.tilemaps.tiled.own.user_tilesets import in_order_of
from earthworks.formats.tilemaps.tiled.reader.properties import properties_in
from earthworks.formats.tilemaps.tiled.reader.tile_layers import check_sizes
from earthworks.land.content import Content
from earthworks.land.edit.crop_rotate import crop
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.render2d.tile_variants import DEPTHS
from earthworks.land.serialization import restore

_MAP_SETTINGS = {
    "backgroundcolor": "",
    "class": "",
    "renderorder": "right-down",
    "parallaxoriginx": 0,
    "parallaxoriginy": 0,
}
"""What a user can set on a map in Tiled, with the usual values."""
_LONGEST_METADATA = 1 << 20


def reopen(tiled: Node, source: Source) -> Work[Land]:
    """Make a Land of a parsed map of which `record.is_own` is true, and note whatever could not be kept.

    If the map holds the Land that was exported, the edits are painted on that. If not, heights are made up.
    """
    gid_map, properties, layers = GidMap(tiled), record.properties_of(tiled), layers_of(tiled)
    if (orientation := tiled.get("orientation", "orthogonal")) not in ("orthogonal", "isometric"):
        raise UserError(f"its orientation is {str(orientation)[:20]!r}. Set it back to orthogonal in Tiled.")
    yield from check_sizes([each.node for each in layers if each.node.get("type") == "tilelayer"])
    stored = yield from record.stored_land(properties)
    table = stored.content.kinds if stored else CLASSIC
    flat = yield from flatten_terrain(
        tiled, [each for each in layers if each.role in ("", marks.TERRAIN)], gid_map
    )
    faces = yield from faces_between(flat.codes, table)
    frame = None
    if stored:
        frame = yield from find_frame(kinds_of(faces), (yield from stored.all_kinds()))
    if stored and frame:
        land = yield from crop(stored, frame)
        yield from repaint(land, flat.codes)
        yield from repaint_overlays(land, layers, gid_map, flat.frame)
        if record.WORLD not in properties:
            faces = np.where(land.paint == kinds_of(faces), faces, land.paint)
            land = yield from _with_made_up_heights(land, faces)
        else:
            yield from reshape_sea_bed(land, faces)
    else:
        land = yield from _land_from_tiles(faces, table, source.name)
        land = _with_metadata(land, properties.get(record.METADATA), source)
        if stored:
            land = replace(land, content=stored.content.without_layers())
            yield from repaint_overlays(land, layers, gid_map, flat.frame)
    _note_heights(properties, stored, frame, source)
    if not looked_up(table.where(bool) | (np.arange(256, dtype=np.intp) == 0), kinds_of(faces)).all():
        source.note("Some of its tiles show kinds that the map does not describe. Those were not kept.")
    if gid_map.assumed:
        source.note(
            f"The tileset {gid_map.assumed[:80]!r} is taken to be the one that was exported with the map."
        )
    _note_empty_tiles(flat, source)
    fingerprint, kept = properties.get(record.DECORATIONS), list[Node]()
    scattered = yield from decorations.layers_of_decorations(layers, fingerprint)
    if (yield from decorations.were_edited(scattered, fingerprint)):
        exported = (stored, frame) if stored and frame and record.WORLD in properties else (land, land.bounds)
        land, kept = yield from decorations.keep_edits(tiled, scattered, land, *exported, flat.frame, source)
    edits = yield from obstacles.collision_edits(layers, land, stored, frame, flat.frame, gid_map)
    solid = obstacles.drawn_obstacles(layers)
    if edits:
        solid += obstacles.painted_obstacles(tiled, land, edits.added, flat.frame)
    ours = {id(each.node) for each in (*flat.spent, *scattered)}
    rest = pruned(tiled, lambda node: id(node) in ours or record.role_of(node) not in ("", marks.TERRAIN))
    rest["layers"] = [*kept, *rest["layers"], *([obstacles.layer_of(solid)] if solid else [])]
    land = replace(land, content=(yield from _user_content(rest, land, flat.frame, gid_map, source)))
    land = yield from with_hidden_terrain(tiled, land, flat, gid_map, source)
    return (yield from obstacles.freed(land, edits.erased, source)) if edits else land


def _user_content(rest: Node, land: Land, place: Rect, gid_map: GidMap, source: Source) -> Work[Content]:
    """Read what the user has in the map: all but the kinds and decorations."""
    content = land.content
    if content.stack or layers_of(rest):
        reader = UserLayers(rest, land, place, gid_map, source)
        content = yield from reader.read()
        if reader.incomplete:
            why = f" To keep all, put {reader.missing[0][-80:]!r} beside the map." if reader.missing else ""
            source.note(f"Some tiles or pictures were not kept, in {list_layers(reader.incomplete)}.{why}")
    own = tuple(each for each in properties_in(rest) if each.name not in record.NAMES)
    extra = {name: value for name, value in content.extra.items() if name not in _MAP_SETTINGS}
    extra |= {name: rest[name] for name, usual in _MAP_SETTINGS.items() if rest.get(name, usual) != usual}
    return replace(content, properties=in_order_of(content.properties, own), extra=extra)


def _note_heights(
    properties: dict[str, str], stored: Land | None, frame: Rect | None, source: Source
) -> None:
    why = ""
    if record.WORLD not in properties:
        why = "The map holds no heights"
    elif not stored:
        why = f"The heights in its {record.WORLD} property are damaged"
    elif not frame:
        why = "The map was resized, and too little of it is left to tell where its heights belong"
    if why:
        source.note(f"{why}, so gentle ones were made from the tiles.")


def _land_from_tiles(faces: Bytes, table: KindTable, name: str) -> Work[Land]:
    """Make up a Land whose heights give these faces, the sea's depths included."""
    kinds = kinds_of(faces)
    kinds = np.where(
        looked_up(table.where(bool), kinds), kinds, np.where(kinds, np.uint8(GRASS), np.uint8(WATER))
    )
    natural = looked_up(table.natural, kinds)
    land = yield from land_from_kinds(natural, name)
    np.copyto(land.paint, kinds, where=kinds != natural)
    for face in DEPTHS:
        land.height[faces == face] = bed_of(land, face)
        yield 1
    return land


def _with_made_up_heights(flat: Land, faces: Bytes) -> Work[Land]:
    """Give heights to a Land that was stored without any."""
    made = yield from _land_from_tiles(faces, flat.content.kinds, flat.name)
    land = replace(flat, **made.layers, climate=made.climate, origin=None, encoding=None)  # type: ignore[arg-type]
    land = replace(land, live_rivers=None)  # made-up heights would move the map's own rivers
    for strip in land.bounds.strips(CELLS_AT_ONCE):  # where the new slopes would give other kinds
        wanted = made.kinds(strip.slices)
        np.copyto(land.paint[strip.slices], wanted, where=land.kinds(strip.slices) != wanted)
        yield strip.bottom / land.bounds.height
    return land


def _with_metadata(land: Land, metadata: str | None, source: Source) -> Land:
    """Give a Land the name, style and cell size that the map was exported with."""
    if metadata is None:
        return land
    try:
        header: dict[str, Any] = dict(parse_json(metadata[:_LONGEST_METADATA]))
        known = restore(migrations.upgrade(header), {"height": land.height[:2, :2]})
    except (UserError, ValueError, TypeError):
        source.note(
            f"Its {record.METADATA} property cannot be read, so it has the usual colours and cell size."
        )
        return land
    return replace(land, name=known.name, style=known.style, cell_size=known.cell_size)


def _note_empty_tiles(flat: FlatMap, source: Source) -> None:
    if empty := flat.codes.size - np.count_nonzero(flat.codes):
        count = "1 tile is" if empty == 1 else f"{empty:,} tiles are"
        source.note(f"{count} empty. Any cell with only empty tiles around it is now water.")
