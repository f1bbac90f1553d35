"""What blocks the way on a Land. The overlay, Walk and every export use this one answer."""

import math
from itertools import groupby, pairwise

import numpy as np

from earthworks.core.arrays import Bytes, Mask, looked_up
from earthworks.core.rect import Point, Rect
from earthworks.land.content import Content
from earthworks.land.model import Land
from earthworks.land.render2d.props import PROPS, scale_of
from earthworks.land.stack.layers import ObjectLayer, TileLayer, flattened
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.outlines import corners, on_map
from earthworks.land.tilesets import FLIP_X, NUMBER_BITS

CHAMFER = 0.5
_THIN = 1 / 16
"""Half the thickness, in cells, that a point or a line blocks."""


def solid_kinds(content: Content) -> Mask:
    """Mask the numbers of the kinds that block the way. A map from Tiled shows only its terrains."""
    return content.kinds.solid & (content.shows_kinds or content.kinds.terrains)


def way_weights(content: Content) -> Bytes:
    """Weigh the number of each bridge 2, and of each kind that bridges water 1, for `open_corners`."""
    weights = np.zeros(256, np.uint8)
    for kind in content.kinds:
        weights[kind.number] = 2 if content.kinds.bridges[kind.number] else bool(kind.over_water)
    return weights


def solid_cells(land: Land, rect: Rect) -> Mask:
    """Mask the cells in a part of the map that a solid kind or a solid tile blocks. Hidden layers count."""
    content = land.content
    solid: Mask = looked_up(solid_kinds(content), land.kinds(rect.slices))
    return solid | _solid_tiles(content, rect)


def open_corners(land: Land, rect: Rect) -> list[tuple[int, int]]:
    """List the corners inside some cells where a way leads diagonally between two cells of solid kinds.

    Two free cells that only touch are joined if one is a bridge, or both are of kinds that bridge water. The
    solid cells lose the triangles that reach `CHAMFER` from that corner. Any other such corner is shut.
    """
    content = land.content
    weights = way_weights(content)
    if not (weights.any() and content.shows_kinds):
        return []
    ways, solid = looked_up(weights, land.kinds(rect.slices)), solid_cells(land, rect)
    by_kind, free = solid & ~_solid_tiles(content, rect), ~solid
    nw, ne, sw, se = np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, :-1], np.s_[1:, 1:]
    falling = (ways[nw] + ways[se] >= 2) & free[nw] & free[se] & by_kind[ne] & by_kind[sw]
    rising = (ways[ne] + ways[sw] >= 2) & free[ne] & free[sw] & by_kind[nw] & by_kind[se]
    rows, columns = (falling | rising).nonzero()
    return list(zip((columns + rect.left + 1).tolist(), (rows + rect.top + 1).tolist(), strict=True))


def _solid_tiles(content: Content, rect: Rect) -> Mask:
    solid = np.zeros((rect.height, rect.width), np.bool_)
    gids = [each.first + id for each in content.tilesets for id, tile in each.tiles.items() if tile.solid]
    for layer in content.layers_of(TileLayer):
        if (layer.solid or gids) and layer.tiles.any_in(rect):
            numbers = layer.tiles.read(rect) & NUMBER_BITS
            solid |= numbers != 0 if layer.solid else np.isin(numbers, np.array(gids, np.uint32))
    return solid


def solid_objects(land: Land, rect: Rect) -> list[MapObject]:
    """List the solid objects that may overlap some cells, each moved by its layer's offset."""
    found = []
    for layer in flattened(land.content.stack):
        if isinstance(layer, ObjectLayer):
            x, y = layer.offset
            near = Rect.covering(rect.left - x, rect.top - y, rect.right - x, rect.bottom - y)
            solid = [item for item in layer.objects.near(near) if item.solid]
            found += [item._replace(x=item.x + x, y=item.y + y) for item in solid] if x or y else solid
    return found


def solid_outline(land: Land, item: MapObject) -> list[Point]:
    """Return the polygon that an object blocks if it is solid, in cells of the map. It may be concave.

    A built-in sprite blocks its footprint, a point a small square, and a polyline a thin band.
    """
    if item.shape == "sprite" and (prop := PROPS.get(item.sprite)):
        scale = scale_of(item)
        if item.gid & FLIP_X:
            return on_map(item, [(-x * scale, y * scale) for x, y in reversed(prop.footprint)])
        return on_map(item, [(x * scale, y * scale) for x, y in prop.footprint])
    points = corners(item, land.content.tilesets)
    distinct = [point for point, _ in groupby(points)]
    if len(distinct) == 1:
        x, y = distinct[0]
        return [(x + dx * _THIN, y + dy * _THIN) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    if item.shape == "polyline" or len(set(distinct)) == 2:
        line = distinct if item.shape == "polyline" else list(dict.fromkeys(distinct))
        return _offset_line(line) + _offset_line(line[::-1])
    return points


def _offset_line(line: list[Point]) -> list[Point]:
    """Move a line a little to its left, with mitred corners."""
    normals = [((b[1] - a[1]) / math.dist(a, b), (a[0] - b[0]) / math.dist(a, b)) for a, b in pairwise(line)]
    moved = []
    for (x, y), (ax, ay), (bx, by) in zip(line, [normals[0], *normals], [*normals, normals[-1]], strict=True):
        reach = _THIN / max(1 + ax * bx + ay * by, 0.25)
        moved.append((x + (ax + bx) * reach, y + (ay + by) * reach))
    return moved
