"""Finds the object, the handle or the decoration under the pointer."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from earthworks.core.polygons import box_round, distance_to, encloses, sides_of
from earthworks.core.rect import Point, Rect, between
from earthworks.land.model import Land
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import corners
from earthworks.views.tiles.objects.changes import Located, located_near, object_layers
from earthworks.views.tiles.objects.scattered import decorations_in

BOXES = ("rectangle", "ellipse", "text")
PATHS = ("polygon", "polyline")
_UNDER_FOOT = 0.15  # cells of a sprite's shadow that count as part of it


class Handle(NamedTuple):
    """A corner of a box or a path, or with `adds` the middle of the side that follows that corner."""

    at: Point
    corner: int
    adds: bool = False


def frame_of(land: Land, item: MapObject) -> list[Point]:
    """List the corners of what can be clicked."""
    if item.shape == "sprite":
        item = item._replace(y=item.y + _UNDER_FOOT, height=item.height + _UNDER_FOOT)
    return corners(item, land.content.tilesets)


def handles_of(item: MapObject) -> list[Handle]:
    if item.shape in BOXES:
        return [Handle(at, index) for index, at in enumerate(corners(item._replace(shape="rectangle")))]
    if item.shape not in PATHS or not item.points:
        return []
    points = corners(item)
    sides = sides_of(points)[: len(points) - (item.shape == "polyline")]
    middles = (Handle(between(*side, 0.5), index, adds=True) for index, side in enumerate(sides))
    return [*(Handle(at, index) for index, at in enumerate(points)), *middles]


def handle_at(item: MapObject, point: Point, reach: float) -> Handle | None:
    """Find a handle near a point. Those of a small shape reach less far, so that it can still be moved."""
    if not (handles := handles_of(item)):
        return None
    left, top, right, bottom = box_round([handle.at for handle in handles])
    nearest = min(handles, key=lambda handle: math.dist(handle.at, point))
    return (
        nearest if math.dist(nearest.at, point) <= min(reach, max(right - left, bottom - top) / 4) else None
    )


def object_at(land: Land, point: Point, reach: float) -> Located | None:
    """Find the smallest object under a point, so that none is out of reach. Of equals, the topmost."""
    near = located_near(object_layers(land.content, editable=True), Rect.around(*point, 2 * reach + 0.5))
    hits = [each for each in reversed(near) if each.item.visible and _is_hit(land, each.on_map, point, reach)]
    return min(hits, key=lambda each: _area(land, each.item), default=None)


def decoration_at(land: Land, point: Point) -> MapObject | None:
    """Find the foremost scattered decoration under a point."""
    near = decorations_in(land, Rect.around(*point, 1).widened(0, 0, 1))
    return next((item for item in reversed(near) if encloses(frame_of(land, item), point)), None)


def objects_in(land: Land, start: Point, end: Point) -> Iterable[Located]:
    """Yield the pictures that a box touches, and the shapes that it holds or crosses."""
    left, top, right, bottom = box_round([start, end])
    cells = Rect.covering(left, top, right, bottom).grown(1)
    for each in located_near(object_layers(land.content, editable=True), cells):
        west, north, east, south = box_round(corners(each.on_map, land.content.tilesets))
        surrounds = west < left and east > right and north < top and south > bottom
        touches = west <= right and east >= left and north <= bottom and south >= top
        if each.item.visible and touches and (not surrounds or each.item.shape in ("sprite", "tile")):
            yield each


def _is_hit(land: Land, item: MapObject, point: Point, reach: float) -> bool:
    frame = frame_of(land, item)
    if len(frame) == 1:  # its pin stands above it
        return math.dist((item.x, item.y - reach), point) <= 2 * reach
    if item.shape == "polyline":
        return distance_to(sides_of(frame)[:-1], point) <= reach
    slack = reach / 4 if item.shape in ("sprite", "tile") else reach
    return encloses(frame, point) or distance_to(sides_of(frame), point) <= slack


def _area(land: Land, item: MapObject) -> float:
    left, top, right, bottom = box_round(corners(item, land.content.tilesets))
    return 0 if item.shape == "polyline" else round((right - left) * (bottom - top), 6)
