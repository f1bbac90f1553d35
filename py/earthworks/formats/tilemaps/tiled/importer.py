"""Makes a Land of a map that we exported, with whatever was done to it in Tiled."""

import base64
import json
from dataclasses import replace
from typing import Any

import numpy as np

from earthworks import migrations
from earthworks.core.arrays import Array, Bytes
from earthworks.core.errors import UserError
from earthworks.core.work import Work, finish
from earthworks.formats.nesting import check_nesting
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.tiled import custom_properties
from earthworks.formats.tilemaps.tiled.alignment import find_frame
from earthworks.formats.tilemaps.tiled.corners import KIND_OF, faces_between
from earthworks.formats.tilemaps.tiled.gid_map import EMPTY, GidMap
from earthworks.formats.tilemaps.tiled.layers import FlatMap, MapLayer, flatten, layers_of
from earthworks.formats.tilemaps.tiled.nodes import Node, children
from earthworks.formats.tilemaps.tiled.old_faces import DEPTHS, FRESH
from earthworks.formats.tilemaps.tiled.old_faces import faces as faces_of
from earthworks.formats.world import world_file
from earthworks.land.edit.crop_rotate import crop
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.serialization import restore

_PLACING = "gid", "x", "y", "width", "height", "rotation"
_OBJECTS_AT_ONCE, _MOST_NAMED = 4096, 4
_LONGEST_METADATA = 1 << 20
_PAST_THE_STEP = 0.03
"""How far a sea bed that is made up lies below the depth where its tone begins, in shares of the span."""


def import_map(tiled: Node, source: Source) -> Work[Land]:
    """Make a Land of a parsed map, and note whatever in it could not be kept.

    If the map holds the Land that was exported, the edits are painted on that. If not, heights are made up.
    """
    gid_map, properties, layers = GidMap(tiled), custom_properties.properties_of(tiled), layers_of(tiled)
    if (orientation := tiled.get("orientation", "orthogonal")) not in ("orthogonal", "isometric"):
        raise UserError(f"its orientation is {str(orientation)[:20]!r}. Set it back to orthogonal in Tiled.")
    flat = yield from flatten(tiled, layers, gid_map)
    faces = yield from faces_between(flat.codes)
    land = yield from _embedded_land(properties, KIND_OF[faces], source)
    if land:
        yield from _repaint(land, flat.codes)
        if (yield from _has_edited_depths(land, faces)):
            source.note("Changes to the sea's tones were not kept, because they follow from the heights.")
    else:
        land = yield from _land_from_tiles(faces, source.name)
        land = _with_metadata(land, properties.get(custom_properties.METADATA), source)
    if gid_map.assumed:
        source.note(
            f"The tileset {gid_map.assumed[:80]!r} is taken to be the one that was exported with the map."
        )
    _note_tiles(flat, source)
    yield from _note_objects(layers, properties.get(custom_properties.DECORATIONS), source)
    return land


def _embedded_land(properties: dict[str, str], kinds: Bytes, source: Source) -> Work[Land | None]:
    """Return the Land stored in the map, cropped or extended as the map has been, or note why not."""
    why = "The map holds no heights"
    if custom_properties.WORLD in properties:
        try:
            world = yield from world_file.read(
                Source("", base64.b64decode(properties[custom_properties.WORLD]))
            )
        except (UserError, ValueError):
            world = None
        why = f"The heights in its {custom_properties.WORLD} property are damaged"
        if isinstance(world, Land):
            before = yield from world.all_kinds()
            frame = yield from find_frame(kinds, before)
            if frame is not None:
                return (yield from crop(world, frame))
            why = "The map was resized, and too little of it is left to tell where its heights belong"
    source.note(f"{why}, so gentle ones were made from the tiles.")
    return None


def _repaint(land: Land, codes: Array) -> Work[None]:
    """Paint the cells whose tiles no longer show the kind that was exported."""
    before = yield from land.all_kinds()
    faces = yield from faces_between(codes, before)
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        kinds, tiles = KIND_OF[faces[strip.slices]], codes[strip.top : strip.bottom + 1]
        # What was erased is sea. What lies under other tilesets' tiles, such as a road's, stays as it was.
        erased = (tiles[:-1, :-1] | tiles[:-1, 1:] | tiles[1:, :-1] | tiles[1:, 1:]) == EMPTY
        kinds[erased] = WATER
        np.copyto(land.paint[strip.slices], kinds, where=(kinds != 0) & (kinds != before[strip.slices]))
        yield strip.bottom / land.bounds.height


def _has_edited_depths(land: Land, faces: Bytes) -> Work[bool]:
    """Whether open sea has other tones than its heights give.

    Sea beside land does not count, because Tiled's brush lays shallows there.
    """
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        shown, own = faces[strip.slices], faces_of(land, strip.slices)
        sea = KIND_OF[shown] == WATER
        changed = shown != np.where(own == FRESH, np.uint8(WATER), own)
        sea = sea[:-2] & sea[1:-1] & sea[2:]
        sea = sea[:, :-2] & sea[:, 1:-1] & sea[:, 2:]
        if (sea & (changed & (land.paint[strip.slices] == 0))[1:-1, 1:-1]).any():
            return True
        yield strip.bottom / land.bounds.height
    return False


def _land_from_tiles(faces: Bytes, name: str) -> Work[Land]:
    """Make up a Land whose heights give these faces, the sea's depths included."""
    land = yield from land_from_kinds(KIND_OF[np.where(faces, faces, np.uint8(WATER))], name)
    for face, depth in DEPTHS.items():
        land.height[faces == face] = land.climate.sea_level - (depth + _PAST_THE_STEP) * land.climate.span
        yield 1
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
            f"Its {custom_properties.METADATA} property cannot be read, "
            "so it has the usual colours and cell size."
        )
        return land
    return replace(land, name=known.name, style=known.style, cell_size=known.cell_size)


def _note_tiles(flat: FlatMap, source: Source) -> None:
    """Tell the user about empty, foreign and hidden tiles."""
    if empty := flat.codes.size - np.count_nonzero(flat.codes):
        count = "1 tile is" if empty == 1 else f"{empty:,} tiles are"
        source.note(f"{count} empty. Any cell with only empty tiles around it is now water.")
    if flat.foreign:
        source.note(f"Tiles from other tilesets were not kept, in {_list_layers(flat.foreign)}.")
    if flat.hidden:
        source.note(f"Hidden terrain was not kept, in {_list_layers(flat.hidden)}.")


def _note_objects(layers: list[MapLayer], exported: str | None, source: Source) -> Work[None]:
    """Tell the user about the objects and image layers that are not kept."""
    lost = []
    intact = exported in (None, custom_properties.fingerprint(np.zeros((0, len(_PLACING)), np.intp)))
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
        source.note(f"Objects were not kept, in {_list_layers(lost)}.")
    if pictures := [layer for layer in layers if layer.node.get("type") == "imagelayer"]:
        source.note(f"Pictures were not kept, in {_list_layers(pictures)}.")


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
    return custom_properties.fingerprint(rows) if (np.abs(rows) < 2**40).all() else ""


def _list_layers(layers: list[MapLayer]) -> str:
    """Name a few layers in words, as in "the layers 'a', 'b' and 3 more"."""
    names = [layer.name for layer in layers[:_MOST_NAMED]]
    if len(layers) > _MOST_NAMED:
        names.append(f"{len(layers) - _MOST_NAMED} more")
    *others, last = names
    return f"the layers {', '.join(others)} and {last}" if others else f"the layer {last}"
