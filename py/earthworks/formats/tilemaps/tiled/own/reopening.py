"""Makes a Land of a map that we exported."""

import base64
import json
from dataclasses import replace
from typing import Any

import numpy as np

from earthworks import migrations
from earthworks.core.arrays import Bytes, looked_up
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work, finish
from earthworks.formats.nesting import check_nesting
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.tiled.nodes import Node, children
from earthworks.formats.tilemaps.tiled.own import record
from earthworks.formats.tilemaps.tiled.own.alignment import find_frame
from earthworks.formats.tilemaps.tiled.own.corners import faces_between, kinds_of
from earthworks.formats.tilemaps.tiled.own.gid_map import GidMap
from earthworks.formats.tilemaps.tiled.own.layers import (
    FlatMap,
    MapLayer,
    check_sizes,
    flatten,
    layers_of,
    list_layers,
)
from earthworks.formats.tilemaps.tiled.own.repainting import has_edited_depths, repaint, repaint_overlays
from earthworks.formats.world import world_file
from earthworks.land.edit.crop_rotate import crop
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds.natural import GRASS, WATER
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.render2d.tile_variants import DEPTHS
from earthworks.land.serialization import restore

_PLACING = "gid", "x", "y", "width", "height", "rotation"
_OBJECTS_AT_ONCE = 4096
_LONGEST_METADATA = 1 << 20
_PAST_THE_STEP = 0.03
"""How far a sea bed that is made up lies below the depth where its tone begins, in shares of the span."""


def reopen(tiled: Node, source: Source) -> Work[Land]:
    """Make a Land of a parsed map of which `record.is_own` is true, and note whatever could not be kept.

    If the map holds the Land that was exported, the edits are painted on that. If not, heights are made up.
    """
    gid_map, properties, layers = GidMap(tiled), record.properties_of(tiled), layers_of(tiled)
    if (orientation := tiled.get("orientation", "orthogonal")) not in ("orthogonal", "isometric"):
        raise UserError(f"its orientation is {str(orientation)[:20]!r}. Set it back to orthogonal in Tiled.")
    yield from check_sizes(layers)
    stored = yield from _stored_land(properties)
    table = stored.content.kinds if stored else CLASSIC
    flat = yield from flatten(tiled, [each for each in layers if each.role in ("", marks.TERRAIN)], gid_map)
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
        elif (yield from has_edited_depths(land, faces)):
            source.note("Changes to the sea's tones were not kept, because they follow from the heights.")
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
    known = {layer.id for layer in land.content.stack}
    _note_tiles(
        flat._replace(foreign=[each for each in flat.foreign if each.node.get("id") not in known]), source
    )
    others = [
        each for each in layers if each.role in ("", marks.DECORATIONS) and each.node.get("id") not in known
    ]
    yield from _note_objects(others, properties.get(record.DECORATIONS), source)
    return land


def _stored_land(properties: dict[str, str]) -> Work[Land | None]:
    """Return the Land that is stored in the map, if there is a sound one."""
    try:
        data = base64.b64decode(properties.get(record.WORLD) or properties.get(record.CONTENT, ""))
        world = yield from world_file.read(Source("", data))
    except (UserError, ValueError):
        return None
    return world if isinstance(world, Land) else None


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
    for face, depth in DEPTHS.items():
        land.height[faces == face] = land.climate.sea_level - (depth + _PAST_THE_STEP) * land.climate.span
        yield 1
    return land


def _with_made_up_heights(flat: Land, faces: Bytes) -> Work[Land]:
    """Give heights to a Land that was stored without any."""
    made = yield from _land_from_tiles(faces, flat.content.kinds, flat.name)
    land = replace(flat, **made.layers, climate=made.climate, origin=None, encoding=None)  # type: ignore[arg-type]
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
        finish(check_nesting(metadata := metadata[:_LONGEST_METADATA]))
        header: dict[str, Any] = dict(json.loads(metadata))
        known = restore(migrations.upgrade(header), {"height": land.height[:2, :2]})
    except (UserError, ValueError, TypeError):
        source.note(
            f"Its {record.METADATA} property cannot be read, so it has the usual colours and cell size."
        )
        return land
    return replace(land, name=known.name, style=known.style, cell_size=known.cell_size)


def _note_tiles(flat: FlatMap, source: Source) -> None:
    """Tell the user about empty, foreign and hidden tiles."""
    if empty := flat.codes.size - np.count_nonzero(flat.codes):
        count = "1 tile is" if empty == 1 else f"{empty:,} tiles are"
        source.note(f"{count} empty. Any cell with only empty tiles around it is now water.")
    if flat.foreign:
        source.note(f"Tiles from other tilesets were not kept, in {list_layers(flat.foreign)}.")
    if flat.hidden:
        source.note(f"Hidden terrain was not kept, in {list_layers(flat.hidden)}.")


def _note_objects(layers: list[MapLayer], exported: str | None, source: Source) -> Work[None]:
    """Tell the user about the objects and image layers that are not kept."""
    lost = []
    intact = exported in (None, record.fingerprint(np.zeros((0, len(_PLACING)), np.intp)))
    for layer in layers:
        if objects := children(layer.node, "objects"):
            if (yield from _fingerprint(list(objects))) == exported:
                intact = True
            else:
                lost.append(layer)
    if not intact:
        source.note(
            "Changes to the decorations were not kept: they follow from the terrain, and grow afresh."
        )
    if lost := [layer for layer in lost if intact or layer.node.get("name") != "Decorations"]:
        source.note(f"Objects were not kept, in {list_layers(lost)}.")
    if pictures := [layer for layer in layers if layer.node.get("type") == "imagelayer"]:
        source.note(f"Pictures were not kept, in {list_layers(pictures)}.")


def _fingerprint(objects: list[Node]) -> Work[str]:
    """Hash parsed objects as the export did, or return "" if their numbers are unusable."""
    rows = np.empty((len(objects), len(_PLACING)), np.float64)
    for start in range(0, len(objects), _OBJECTS_AT_ONCE):
        some = objects[start : start + _OBJECTS_AT_ONCE]
        try:
            rows[start : start + len(some)] = [
                [float(each.get(name, 0)) for name in _PLACING] for each in some
            ]
        except (TypeError, ValueError, OverflowError):
            return ""
        yield start / len(objects)
    return record.fingerprint(rows) if (np.abs(rows) < 2**40).all() else ""
