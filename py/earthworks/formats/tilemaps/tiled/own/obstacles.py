"""Keeps what was done in Tiled to the layers Collision and Obstacles of our export.

What was added becomes solid objects, and the cells that were erased get kinds that do not block.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Mask, looked_up
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import marks
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number
from earthworks.formats.tilemaps.tiled.own.gid_map import FACE_BITS, GidMap
from earthworks.formats.tilemaps.tiled.own.layers import MapLayer, codes_in
from earthworks.formats.tilemaps.tiled.own.record import properties_of
from earthworks.formats.tilemaps.tiled.reader.tile_layers import decode_layer
from earthworks.land.collision import solid_cells
from earthworks.land.kinds.kind import LONGEST_KIND_NAME, MOST_KINDS, Kind
from earthworks.land.kinds.table import KindTable
from earthworks.land.model import Land
from earthworks.land.names import distinct_name
from earthworks.land.tilesets import LARGEST_SHEET

_KEPT = "Kept obstacles"
_SOLID = {"name": "solid", "type": "bool", "value": True}
_ALIGNED = 0.98
"""The share of the layer Kinds that must be as it was exported, for Collision to count as in its place."""


class CollisionEdits(NamedTuple):
    """The cells of a Land that the layer Collision has gained and lost since its export."""

    added: Mask
    erased: Mask


def drawn_obstacles(layers: list[MapLayer]) -> list[Node]:
    """List the objects in the layer Obstacles that are no outline of an exported object."""
    items = [
        item for each in layers if each.role == marks.OBSTACLES for item in children(each.node, "objects")
    ]
    return [item for item in items if "object" not in properties_of(item)]


def collision_edits(
    layers: list[MapLayer],
    land: Land,
    exported: Land | None,
    frame: Rect | None,
    place: Rect,
    gid_map: GidMap,
) -> Work[CollisionEdits | None]:
    """Compare the layer Collision with what was exported, and return None if nothing is known to differ.

    `land` lies at `place` in the map. It is the `frame` of the Land that was `exported`, if the map has that.
    """
    found = {each.role: each for each in layers if each.node.get("type") == "tilelayer"}
    if not {marks.KINDS, marks.COLLISION} <= found.keys():
        return None
    in_map = land.bounds.moved(place.left, place.top)
    kinds = ((yield from codes_in(found[marks.KINDS], gid_map, in_map)) & (1 << FACE_BITS) - 1).astype(
        np.uint8
    )
    before = looked_up(land.content.kinds.solid, kinds)
    if exported and frame:
        shared = frame & exported.bounds
        if (
            kinds[shared.within(frame)] == (yield from exported.all_kinds())[shared.slices]
        ).mean() < _ALIGNED:
            return None
        before[shared.within(frame)] = solid_cells(exported, shared)
    painted = (yield from _gids_in(found[marks.COLLISION].node, in_map)) != 0
    return None if np.array_equal(painted, before) else CollisionEdits(painted & ~before, before & ~painted)


def painted_obstacles(tiled: Node, land: Land, added: Mask, place: Rect) -> list[Node]:
    """Make rectangles of the `added` cells that nothing else blocks. The Land lies at `place` in the map."""
    across, down = (number(tiled, side, 1, LARGEST_SHEET) for side in ("tilewidth", "tileheight"))
    return [
        {"x": (place.left + left) * across + across // 2, "y": (place.top + row) * down + down // 2}
        | {"width": (right - left) * across, "height": down}
        for row, left, right in _runs(added & ~solid_cells(land, land.bounds))
    ]


def freed(land: Land, erased: Mask, source: Source) -> Work[Land]:
    """Paint those `erased` cells whose kind is solid with a copy of it that is not."""
    table, kinds = land.content.kinds, (yield from land.all_kinds())
    for kind in land.content.kinds:
        if kind.solid and (cells := erased & (kinds == kind.number)).any():
            table, copy = _with_passable_copy(table, kind)
            land.paint[cells] = copy.number
            yield 1
    land = replace(land, content=replace(land.content, kinds=table))
    if count := np.count_nonzero(erased & solid_cells(land, land.bounds)):
        source.note(
            f"Of the cells that were erased from Collision, {count:,} still block. Each has a solid tile of "
            f"yours, or its kind could not be copied, as a map has at most {MOST_KINDS}."
        )
    return land


def _with_passable_copy(table: KindTable, kind: Kind) -> tuple[KindTable, Kind]:
    """Find or add the copy of a kind that does not block. A full table gives the kind itself."""
    name = f"passable {kind.name}"[: LONGEST_KIND_NAME - 3].strip()
    if (known := table.named(name)) and not known.solid:
        return table, known
    if len(table) == MOST_KINDS:
        return table, kind
    name = distinct_name(name.casefold(), {each.name.casefold() for each in table})
    table, copy = table.added(kind._replace(name=name, solid=False, steeper_than=0))
    others = [each for each in table.ranked if each.number != copy.number]
    return table.moved(copy.number, others.index(kind) + 1), copy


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
