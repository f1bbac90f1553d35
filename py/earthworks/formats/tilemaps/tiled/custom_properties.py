"""The custom properties by which we know our own map again. Tiled keeps them through any edit."""

import zlib

from earthworks.core.arrays import Array
from earthworks.formats.tilemaps.tiled.nodes import Node, children

METADATA = "earthworks"
"""The header of the world file, as JSON."""
CORNERS = "earthworks-corners"
"""The faces at each tile's corners, as four digits a tile.

The map repeats the tileset's, because that may be moved to a file that we never see.
"""
WORLD = "earthworks-world"
"""The world file, in base64."""
DECORATIONS = "earthworks-decorations"
"""The `fingerprint` of the objects."""


def as_properties(values: dict[str, str]) -> list[Node]:
    return [{"name": name, "type": "string", "value": value} for name, value in values.items()]


def properties_of(node: Node) -> dict[str, str]:
    return {str(each.get("name")): str(each.get("value")) for each in children(node, "properties")}


def fingerprint(objects: Array) -> str:
    """Hash objects, given as rows of gid, x, y, width, height and rotation.

    Moving or renumbering them all leaves the hash the same.
    """
    rows = objects.astype("<f8")
    rows[:, :3] -= rows[:1, :3].copy()
    return f"{zlib.crc32(rows.tobytes()):08x}"
