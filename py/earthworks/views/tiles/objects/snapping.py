"""Where an object goes when it snaps to the grid."""

import math

from earthworks.core.rect import Point
from earthworks.land.stack.objects import MapObject

_FOOT_IN_CELL = 0.75
_FINEST = 64  # parts of a cell, which keeps the numbers in a file short


def rounded(point: Point, *, snap: bool) -> Point:
    """Move a point to the nearest corner of a cell, or else hardly at all."""
    parts = 1 if snap else _FINEST
    return math.floor(point[0] * parts + 0.5) / parts, math.floor(point[1] * parts + 0.5) / parts


def snapped(item: MapObject, *, snap: bool) -> MapObject:
    """Move a point to the middle of a cell, a sprite on to whole cells, and the rest to a corner."""
    right = down = 0.0
    if snap and item.shape == "point":
        right = down = 0.5
    elif snap and item.shape == "sprite":
        right, down = 0 if item.width % 2 == 0 else 0.5, _FOOT_IN_CELL
    x, y = rounded((item.x - right, item.y - down), snap=snap)
    return item._replace(x=x + right, y=y + down)
