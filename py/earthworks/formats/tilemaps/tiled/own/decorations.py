"""Keeps what was done in Tiled to the decorations of a map that we exported.

As in Tiles, one that was moved or changed becomes an object, and the cell of one that has gone stays clear.
"""

from dataclasses import replace

import numpy as np

from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import Frame, marks
from earthworks.formats.tilemaps.baking.decorations import Decorations
from earthworks.formats.tilemaps.baking.frame import grid_of
from earthworks.formats.tilemaps.tiled.limits import LARGEST_TILE, LARGEST_WHOLE
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number
from earthworks.formats.tilemaps.tiled.own import record
from earthworks.formats.tilemaps.tiled.own.layers import MapLayer
from earthworks.land.model import Land
from earthworks.land.tilesets import LARGEST_SHEET, NUMBER_BITS

_KEPT = "Kept decorations"
_PLACING = "gid", "x", "y", "width", "height", "rotation"
_OBJECTS_AT_ONCE = 4096


def layers_of_decorations(layers: list[MapLayer], exported: str | None) -> Work[list[MapLayer]]:
    """Find the layers of decorations, given the fingerprint that they were exported with."""
    if not exported or any(each.role for each in layers):
        return [each for each in layers if each.role in record.SCATTERED]
    found = []  # before layers had roles
    for layer in layers:
        if (objects := _objects_in([layer])) and (yield from _fingerprint(objects)) == exported:
            found.append(layer)
    return found or [each for each in layers if each.node.get("name") == "Decorations"]


def were_edited(layers: list[MapLayer], exported: str | None) -> Work[bool]:
    objects = _objects_in(layers)
    return any(map(_is_customised, objects)) or exported not in (None, (yield from _fingerprint(objects)))


def keep_edits(
    tiled: Node, layers: list[MapLayer], land: Land, exported: Land, frame: Rect, place: Rect, source: Source
) -> Work[tuple[Land, list[Node]]]:
    """Clear the cells whose decorations have gone, and make a layer of any objects that are new.

    `land` is the `frame` of the Land that was `exported`, and lies at `place` in the map.
    """
    tilesets = [each for each in children(tiled, "tilesets") if record.role_of(each) == marks.DECORATIONS]
    across, down = (number(tiled, side, 1, LARGEST_SHEET) for side in ("tilewidth", "tileheight"))
    if not tilesets or not 4 <= across <= LARGEST_TILE or exported.bounds.area > LARGEST_WHOLE**2:
        source.note("Changes to the decorations were not kept, because they no longer match their export.")
        return land, []
    first = number(tilesets[0], "firstgid", 1, NUMBER_BITS)
    decorations = yield from Decorations.of(exported, Frame.of(exported, across), [])
    right, lower = (place.left - frame.left) * across, (place.top - frame.top) * down
    cells = {
        (first + tile, x + right, y + lower, width, height, 0): cell
        for (tile, x, y, width, height), cell in decorations.placings()
    }
    kept = []
    for done, item in enumerate(objects := _objects_in(layers)):
        placing = tuple(
            each if isinstance(each := item.get(name, 0), int | float) else None for name in _PLACING
        )
        if _is_customised(item) or cells.pop(placing, None) is None:  # type: ignore[arg-type]
            kept.append(item)
        if not done % _OBJECTS_AT_ONCE:
            yield done / len(objects)
    gone = land.content.cleared.read(land.bounds).copy()
    for column, row in cells.values():
        if frame.holds(column, row):
            gone[row - frame.top, column - frame.left] = 1
    cleared = yield from grid_of(land.bounds, lambda strip: gone[strip.slices])
    land = replace(land, content=replace(land.content, cleared=cleared))
    if not kept:
        return land, []
    return land, [layers[0].node | {"name": _KEPT, "objects": kept, "properties": [], "draworder": "topdown"}]


def _objects_in(layers: list[MapLayer]) -> list[Node]:
    return [item for each in layers for item in children(each.node, "objects")]


def _is_customised(item: Node) -> bool:
    return bool(item.get("name") or item.get("properties") or not item.get("visible", True))


def _fingerprint(objects: list[Node]) -> Work[str]:
    """Hash parsed objects as the export did, or return "" if their numbers are unusable."""
    rows = np.empty((len(objects), len(_PLACING)), np.float64)
    for start in range(0, len(objects), _OBJECTS_AT_ONCE):
        some = objects[start : start + _OBJECTS_AT_ONCE]
        try:
            rows[start : start + len(some)] = [
                [float(each.get(name, 0)) for name in _PLACING] for each in some
            ]
        except (TypeError, ValueError, OverflowError):
            return ""
        yield start / len(objects)
    return record.fingerprint(rows) if (np.abs(rows) < 2**40).all() else ""
