"""Finds where a player starts."""

from earthworks.core.polygons import box_round
from earthworks.core.rect import Point
from earthworks.land.model import Land
from earthworks.land.stack.layers import ObjectLayer, flattened
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import corners


def is_spawn(item: MapObject) -> bool:
    return "spawn" in item.name.lower() or "spawn" in item.type.lower()


def spawn_of(land: Land, preferred: frozenset[int] = frozenset()) -> Point | None:
    """Find the middle of a spawn: a preferred one, or else the latest. One called just that comes first."""
    layers = [layer for layer in flattened(land.content.stack) if isinstance(layer, ObjectLayer)]
    spawns = [(item, layer) for layer in layers for item in layer.objects if is_spawn(item)]
    if not spawns:
        return None

    def rank(each: tuple[MapObject, ObjectLayer]) -> tuple[bool, bool, int]:
        return each[0].id in preferred, each[0].name.lower() == "spawn", each[0].id

    item, layer = max(spawns, key=rank)
    left, top, right, bottom = box_round(corners(item, land.content.tilesets))
    return (left + right) / 2 + layer.offset[0], (top + bottom) / 2 + layer.offset[1]
