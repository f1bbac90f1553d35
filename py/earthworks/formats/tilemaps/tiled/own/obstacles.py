"""Keeps what was added in Tiled to the layers Collision and Obstacles of our export, as solid objects."""

import numpy as np

from earthworks.core.arrays import Array, Mask
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number
from earthworks.formats.tilemaps.tiled.own.layers import MapLayer
from earthworks.formats.tilemaps.tiled.own.record import properties_of
from earthworks.formats.tilemaps.tiled.reader.tile_layers import decode_layer
from earthworks.land.collision import solid_cells
from earthworks.land.model import Land
from earthworks.land.tilesets import LARGEST_SHEET

_KEPT = "Kept obstacles"
_SOLID = {"name": "solid", "type": "bool", "value": True}
_ALIGNED = 0.98
"""The share of the layer Kinds that must be as it was exported, for Collision to count as in its place."""


def drawn_obstacles(layers: list[MapLayer]) -> list[Node]:
    """List the objects in the layer Obstacles that are no outline of an exported object."""
    items = [
        item for each in layers if each.role == marks.OBSTACLES for item in children(each.node, "objects")
    ]
    return [item for item in items if "object" not in properties_of(item)]


def painted_obstacles(
    tiled: Node, layers: list[MapLayer], land: Land, exported: Land, frame: Rect, place: Rect, source: Source
) -> Work[list[Node]]:
    """Make rectangles of the cells that only the layer Collision blocks, and note any that it frees.

    `land` is the `frame` of the Land that was `exported`, and lies at `place` in the map.
    """
    nodes = {each.role: each.node for each in layers if each.node.get("type") == "tilelayer"}
    if not {marks.KINDS, marks.COLLISION} <= nodes.keys():
        return []
    in_map, shared = land.bounds.moved(place.left, place.top), frame & exported.bounds
    kinds = (yield from _gids_in(nodes[marks.KINDS], in_map))[shared.within(frame)]
    if (kinds == (yield from exported.all_kinds())[shared.slices]).mean() < _ALIGNED:
        return []
    painted = (yield from _gids_in(nodes[marks.COLLISION], in_map)) != 0
    before = np.zeros_like(painted)
    before[shared.within(frame)] = solid_cells(exported, shared)
    yield 1
    if np.array_equal(painted, before):
        return []
    now = solid_cells(land, land.bounds)
    if (before & now & ~painted).any():
        source.note("Cells that were erased from Collision still block, as their kinds or tiles are solid.")
    across, down = (number(tiled, side, 1, LARGEST_SHEET) for side in ("tilewidth", "tileheight"))
    return [
        {"x": (place.left + left) * across + across // 2, "y": (place.top + row) * down + down // 2}
        | {"width": (right - left) * across, "height": down}
        for row, left, right in _runs(painted & ~before & ~now)
    ]


def layer_of(obstacles: list[Node]) -> Node:
    """Make an object layer in which every object is solid."""
    objects = [item | {"properties": [*children(item, "properties"), _SOLID]} for item in obstacles]
    return {"type": "objectgroup", "name": _KEPT, "objects": objects}


def _gids_in(layer: Node, rect: Rect) -> Work[Array]:
    gids = np.zeros((rect.height, rect.width), np.uint32)
    for area, piece in (yield from decode_layer(layer)):
        if shared := area & rect:
            gids[shared.within(rect)] = piece[shared.within(area)]
    return gids


def _runs(cells: Mask) -> list[tuple[int, int, int]]:
    """List the row, the left and the right of each run of cells."""
    rows, ends = np.diff(cells, prepend=False, append=False).nonzero()
    return list(zip(rows[::2].tolist(), ends[::2].tolist(), ends[1::2].tolist(), strict=True))
