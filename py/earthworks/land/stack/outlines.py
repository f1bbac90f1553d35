"""The corners of objects on the map, in cells."""

import math
from collections.abc import Iterable, Sequence

from earthworks.core.rect import Point
from earthworks.land.stack.objects import MapObject
from earthworks.land.tilesets import Tileset, tileset_of

_ELLIPSE = [(math.cos(step * math.tau / 24), math.sin(step * math.tau / 24)) for step in range(24)]


def on_map(item: MapObject, points: Iterable[Point]) -> list[Point]:
    """Turn some points with an object, and move them to where it is."""
    if not item.rotation:
        return [(item.x + x, item.y + y) for x, y in points]
    cos, sin = math.cos(math.radians(item.rotation)), math.sin(math.radians(item.rotation))
    return [(item.x + x * cos - y * sin, item.y + x * sin + y * cos) for x, y in points]


def anchor_of(item: MapObject, tilesets: Sequence[Tileset]) -> Point:
    """Return where an object's (x, y) lies in its box, as shares of its width and height."""
    if item.shape != "tile":
        return (0.5, 1) if item.shape == "sprite" else (0, 0)
    tileset = tileset_of(tilesets, item.gid)
    word = str(tileset.extra.get("objectalignment", "unspecified")) if tileset else "unspecified"
    word = "bottomleft" if word == "unspecified" else word
    across = 0 if "left" in word else 1 if "right" in word else 0.5
    return across, 0 if "top" in word else 1 if "bottom" in word else 0.5


def corners(item: MapObject, tilesets: Sequence[Tileset] = ()) -> list[Point]:
    """List the corners of an object's shape, or of the box round its picture or text. A point has one."""
    if item.shape in ("point", "polygon", "polyline"):
        return on_map(item, item.points or [(0, 0)])
    width, height = item.width, item.height
    if item.shape == "ellipse":
        return on_map(item, [((1 + x) * width / 2, (1 + y) * height / 2) for x, y in _ELLIPSE])
    across, down = anchor_of(item, tilesets)
    box = ((0, 0), (1, 0), (1, 1), (0, 1))
    return on_map(item, [((x - across) * width, (y - down) * height) for x, y in box])
