"""The custom properties by which we know our own map again. Tiled keeps them through any edit."""

import base64
import json
import zlib
from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.core.world import header
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import Baked, marks
from earthworks.formats.tilemaps.tiled.nodes import Node, children
from earthworks.formats.world import world_file
from earthworks.land.content import Content
from earthworks.land.model import LAYERS, Land
from earthworks.land.properties import Properties, Property
from earthworks.land.stack.layers import ObjectLayer
from earthworks.land.stack.objects import MapObject

METADATA = "earthworks"
"""The header of the world file, as JSON, without its content."""
WORLD = "earthworks-world"
"""The world file, in base64."""
CONTENT = "earthworks-content"
"""In its place, a flat world that has the same kinds and content."""
DECORATIONS = "earthworks-decorations"
"""The `fingerprint` of the objects in the layers of decorations."""
NAMES = METADATA, marks.CORNERS, WORLD, CONTENT, DECORATIONS
SCATTERED = marks.DECORATIONS, marks.FOREGROUND
_OBJECTS_AT_ONCE = 4096


def record_of(land: Land, baked: Baked, *, heights: bool) -> Work[Properties]:
    """Make the properties from which a map opens as the Land that it was. One from Tiled needs none."""
    values = {}
    if land.content.shows_kinds:
        values[METADATA] = json.dumps(header(replace(land, content=Content())))
        values[marks.CORNERS] = baked.content.tilesets[0].properties[0].value
    layers = [
        each for each in baked.content.layers_of(ObjectLayer) if marks.role_of(each.properties) in SCATTERED
    ]
    if layers:
        values[DECORATIONS] = fingerprint(
            (yield from _rows([item for each in layers for item in each.objects], baked))
        )
    if heights:
        values[WORLD] = base64.b64encode((yield from world_file.write(land, {}))).decode()
    elif land.content and land.content.shows_kinds:
        arrays = {name: np.zeros(land.paint.shape, dtype) for name, dtype in LAYERS.items()}
        flat = replace(land, **arrays | {"paint": (yield from land.all_kinds())})  # type: ignore[arg-type]
        values[CONTENT] = base64.b64encode((yield from world_file.write(flat, {}))).decode()
    return tuple(Property(name, "string", value) for name, value in values.items())


def stored_land(properties: dict[str, str]) -> Work[Land | None]:
    """Return the Land that is stored in the map, if there is a sound one."""
    try:
        data = base64.b64decode(properties.get(WORLD) or properties.get(CONTENT, ""))
        world = yield from world_file.read(Source("", data))
    except (UserError, ValueError):
        return None
    return world if isinstance(world, Land) else None


def role_of(node: Node) -> str:
    """Say what an export added a layer or a tileset for, if it did."""
    return properties_of(node).get(marks.ROLE, "")


def is_own(tiled: Node) -> bool:
    """Tell whether a map has kinds that we exported, or tiles from such a map."""
    return any(marks.CORNERS in properties_of(node) for node in (tiled, *children(tiled, "tilesets")))


def properties_of(node: Node) -> dict[str, str]:
    stated = node.get("properties")
    nodes = [each for each in stated if isinstance(each, dict)] if isinstance(stated, list) else []
    return {str(each.get("name")): str(each.get("value")) for each in nodes}


def fingerprint(objects: Array) -> str:
    """Hash objects, given as rows of gid, x, y, width, height and rotation.

    Moving or renumbering them all leaves the hash the same.
    """
    rows = objects.astype("<f8")
    rows[:, :3] -= rows[:1, :3].copy()
    return f"{zlib.crc32(rows.tobytes()):08x}"


def _rows(items: list[MapObject], baked: Baked) -> Work[Array]:
    rows = np.zeros((len(items), 6), np.float64)
    for start in range(0, len(items), _OBJECTS_AT_ONCE):
        some = items[start : start + _OBJECTS_AT_ONCE]
        rows[start : start + len(some), :5] = [(item.gid, *item[2:6]) for item in some]
        yield start / len(items)
    rows[:, 1:5] *= baked.frame.tile_size * 2
    return np.rint(rows)
