"""The custom properties by which we know our own map again. Tiled keeps them through any edit."""

import zlib
from collections.abc import Sequence
from typing import Any

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.params import IntParam

Node = dict[str, Any]
"""A part of a map, in the shape of Tiled's JSON."""

FACTS = "earthworks"
"""The header of the world file, as JSON."""
CORNERS = "earthworks-corners"
"""Four digits a tile. The map repeats the tileset's, which may be moved to a file that we never see."""
WORLD = "earthworks-world"
"""The world file, in base64."""
DECORATIONS = "earthworks-decorations"
"""The `fingerprint` of the objects."""


def as_properties(values: dict[str, str]) -> list[Node]:
    return [{"name": name, "type": "string", "value": value} for name, value in values.items()]


def properties_of(node: Node) -> dict[str, str]:
    return {str(each.get("name")): str(each.get("value")) for each in children(node, "properties")}


def children(node: Node, name: str) -> Sequence[Node]:
    found = node.get(name, [])
    if not (isinstance(found, list) and all(isinstance(child, dict) for child in found)):
        raise UserError(f"its {name} are not a list as Tiled 1.2 and later write it.")
    return found


def fingerprint(objects: Array) -> str:
    """Of rows of gid, x, y, width, height and rotation. Moving or renumbering them all leaves it the same."""
    rows = objects.astype("<f8")
    rows[:, :3] -= rows[:1, :3].copy()
    return f"{zlib.crc32(rows.tobytes()):08x}"


def number(node: Node, name: str, low: int, high: int, default: int | None = None) -> int:
    if (found := IntParam(name, name, 0, low, high).read(value := node.get(name, default))) is None:
        what = f"no {name}" if value is None else f"{name} {str(value)[:20]!r}"
        raise UserError(f"it has {what} where a whole number from {low:,} to {high:,} belongs.")
    return found
