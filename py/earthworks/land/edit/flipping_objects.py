"""Mirrors an object, for a selection and for a whole map alike."""

from collections.abc import Sequence

from earthworks.land.edit.flipping_tiles import FLIP_ALONG
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import anchor_of, on_map
from earthworks.land.tilesets import FLIP_X, Tileset


def flipped_object(item: MapObject, axis: int, middle: float, tilesets: Sequence[Tileset]) -> MapObject:
    """Mirror an object about a line of the map, from top to bottom (axis 0) or left to right (axis 1).

    A built-in sprite stays upright.
    """
    if item.shape == "sprite" and not axis:
        return item._replace(y=2 * middle - item.y + item.height)
    x, y = (2 * middle - item.x, item.y) if axis else (item.x, 2 * middle - item.y)
    item = item._replace(x=x, y=y, rotation=0 - item.rotation)
    if item.shape == "sprite":
        return item._replace(gid=item.gid ^ FLIP_X)
    if item.shape in ("point", "polygon", "polyline"):
        return item._replace(points=tuple((0 - x, y) if axis else (x, 0 - y) for x, y in item.points))
    # Its origin is now on the wrong side of its box.
    back = 2 * anchor_of(item, tilesets)[1 - axis] - 1
    [(x, y)] = on_map(item, [(back * item.width, 0) if axis else (0, back * item.height)])
    return item._replace(x=x, y=y, gid=item.gid ^ FLIP_ALONG[axis] * (item.shape == "tile"))
