"""Changes the shape of an object: by a handle, or by its size."""

import math

from earthworks.core.polygons import box_round
from earthworks.core.rect import Point
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import corners, on_map
from earthworks.land.tilesets import Tileset
from earthworks.views.tiles.objects.picking import BOXES, Handle

SMALLEST = 1 / 16
"""The least side of an object, in cells."""


def dragged(item: MapObject, handle: Handle, to: Point, reach: float) -> MapObject:
    """Move a handle. A path's corner that comes within `reach` of its neighbour is dropped."""
    turned = item._replace(x=0, y=0, rotation=-item.rotation)
    [(x, y)] = on_map(turned, [(to[0] - item.x, to[1] - item.y)])
    if item.shape in BOXES:
        fixed = item.width * (handle.corner in (0, 3)), item.height * (handle.corner in (0, 1))
        left, top, right, bottom = box_round([fixed, (x, y)])
        [(x, y)] = on_map(item, [(left, top)])
        return item._replace(x=x, y=y, width=max(right - left, SMALLEST), height=max(bottom - top, SMALLEST))
    index, closed = handle.corner + handle.adds, item.shape == "polygon"
    before, after = item.points[:index], item.points[index + (not handle.adds) :]
    neighbours = (*(before or after * closed)[-1:], *(after or before * closed)[:1])
    merges = len(before + after) >= 2 + closed and any(math.dist(each, (x, y)) < reach for each in neighbours)
    return item._replace(points=before + after if merges else (*before, (x, y), *after))


def resized(item: MapObject, axis: int, length: float) -> MapObject:
    """Set the width (0) or the height (1). A picture keeps its proportions."""
    old = (item.width, item.height)[axis]
    if item.shape in BOXES or not old:
        return item._replace(height=length) if axis else item._replace(width=length)
    return item._replace(width=item.width * length / old, height=item.height * length / old)


def box_of(items: list[MapObject], tilesets: tuple[Tileset, ...]) -> tuple[float, float, float, float]:
    return box_round([point for item in items for point in corners(item, tilesets)])
