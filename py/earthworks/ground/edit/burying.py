"""Placing and removing single stones, fossils and gems."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Mask, indices, looked_up
from earthworks.core.components import connected_component
from earthworks.core.edit import Edit
from earthworks.core.masks import box_counts
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.ground.generators.builder import RIM_THICKNESS, rows_of
from earthworks.ground.materials import AIR, BONE, CRUST, FIRST_BAND, GLINT, PEBBLE, RIM, STONE, band
from earthworks.ground.model import Ground
from earthworks.ground.topsoil import is_soil, numbers_among

_FAMILIES = tuple(range(STONE, BONE)), tuple(range(BONE, GLINT)), tuple(range(GLINT, CRUST))
"""The numbers of stones, of fossils and of gems."""
_BURIED = tuple(range(STONE, CRUST))
_LONGEST, _SEARCH = 500, 56
_GAP = 3
"""Parts of one object lie within twice this of each other, as the bones of a skeleton do."""
_CLOSE_BY = 8
_MOSTLY = 0.95


class BuriedPixels(NamedTuple):
    """The pixels of one stone, fossil or gem."""

    area: Rect
    numbers: Bytes
    """Its numbers in that area, with 0 around them."""
    on_wall: bool


def bury(edit: Edit[Ground], stamp: Bytes, rect: Rect, *, imprint: bool) -> Rect:
    """Put an object's numbers into the earth and the air of a rectangle, and return the area that changed.

    An `imprint` goes into the earth and onto the back wall instead, and never into the air.
    """
    ground = edit.world
    area = rect & ground.bounds
    if not area:
        return NOWHERE
    stamp, cells, wall = stamp[area.within(rect)], ground.cells[area.slices], ground.wall[area.slices]
    in_cells = (stamp != 0) & (is_soil(ground, cells) | (cells == AIR) & (not imprint))
    on_wall = (stamp != 0) & (wall != AIR) & imprint
    changed = Rect.of(in_cells | on_wall).moved(area.left, area.top)
    if changed:
        edit.touch(changed, *ground.solid_layers)
        cells[in_cells], wall[on_wall] = stamp[in_cells], stamp[on_wall]
        ground.scorch[area.slices][in_cells] = 0
    return changed


def overlaps_another(ground: Ground, stamp: Bytes, rect: Rect) -> bool:
    """Return whether an object's numbers would lie on a stone, fossil or gem that shows, or touch it."""
    around = rect.grown(_GAP)
    area = around & ground.bounds
    others = looked_up(numbers_among(ground, _BURIED), _shown(ground, area))
    if not others.any():
        return False
    near = box_counts(np.pad(stamp != 0, 2 * _GAP), _GAP) > 0
    return bool((others & near[area.within(around)]).any())


def dig_out(edit: Edit[Ground], point: Point) -> tuple[Rect, Bytes]:
    """Remove the stone, fossil or gem that shows at or close to a point, and close the hole.

    Return the area that changed, and the numbers that were removed.
    """
    ground, buried = edit.world, numbers_among(edit.world, _BURIED)
    near = Rect.around(*point, _CLOSE_BY) & ground.bounds
    rows, columns = buried[_shown(ground, near)].nonzero()
    if not len(rows):
        return NOWHERE, np.zeros(0, np.uint8)
    down, across = rows + (near.top - point[1]), columns + (near.left - point[0])
    nearest = (down * down + across * across).argmin()
    x, y = int(columns[nearest]) + near.left, int(rows[nearest]) + near.top

    found = object_at(ground, x, y, on_wall=ground.wall[y, x] == (ground.cells[y, x] or ground.wall[y, x]))
    remove_object(edit, found)
    return found.area, found.numbers[found.numbers != 0]


def object_at(ground: Ground, x: int, y: int, *, on_wall: bool) -> BuriedPixels:
    """Find all of the stone, fossil or gem that has a pixel of the cells, or of the wall.

    An imprint is whole on the wall, however much of it has been dug out of the earth.
    """
    layer = ground.wall if on_wall else ground.cells
    family = numbers_among(ground, next(numbers for numbers in _FAMILIES if layer[y, x] in numbers))
    area = Rect(x, y, x + 1, y + 1)
    while True:
        around = area.grown(_SEARCH) & ground.bounds
        parts = looked_up(family, layer[around.slices])
        used = Rect.of(parts).moved(around.left, around.top)
        parts = parts[used.within(around)]
        joined = box_counts(np.pad(parts, _GAP), _GAP) > 0
        parts = parts & connected_component(joined, x - used.left, y - used.top)
        area = Rect.of(parts).moved(used.left, used.top)
        near = area.grown(2 * _GAP + 1) & ground.bounds
        if near & around == near or max(area.width, area.height) > _LONGEST:
            numbers = np.zeros((near.height, near.width), np.uint8)
            numbers[area.within(near)] = layer[area.slices] * parts[area.within(used)]
            return BuriedPixels(near, numbers, on_wall)


def remove_object(edit: Edit[Ground], found: BuriedPixels) -> None:
    """Take an object out of the earth and off the wall, and close its hole."""
    ground, parts = edit.world, found.numbers != 0
    cells, wall = ground.cells[found.area.slices], ground.wall[found.area.slices]
    edit.touch(found.area, "cells", "wall")
    if found.on_wall:
        wall[parts] = _earth_around(ground, found.area, wall, parts)[parts]
    parts &= cells == found.numbers
    earth = _earth_around(ground, found.area, cells * is_soil(ground, cells), parts)
    # The wall still has the strata that a stone lies in.
    cells[parts] = np.where((earth >= FIRST_BAND) & (wall >= FIRST_BAND), wall, earth)[parts]


def _shown(ground: Ground, area: Rect) -> Bytes:
    """Return the number that shows at each pixel: that of the cells, or else that of the wall."""
    cells = ground.cells[area.slices]
    return np.where(cells != AIR, cells, ground.wall[area.slices])


def _earth_around(ground: Ground, area: Rect, layer: Bytes, hole: Mask) -> Bytes:
    """Continue what lies around a hole into it: the strata as they were generated, if they have not moved."""
    hole = hole | looked_up(numbers_among(ground, _BURIED), layer)
    rows, strata = indices(area.top, area.bottom)[:, None], np.zeros_like(layer)
    for index, curve in enumerate(ground.curves[:, area.left : area.right]):
        depth = rows - rows_of(curve)
        strata[depth >= 0] = band(index)
        strata[(depth >= 0) & (depth < RIM_THICKNESS)] = band(index) + RIM
    pebbles = (layer >= FIRST_BAND) & (layer % 4 == PEBBLE)
    plain = layer - pebbles * np.uint8(PEBBLE)
    if np.count_nonzero((plain == strata) & ~hole) > _MOSTLY * np.count_nonzero(~hole):
        return strata
    return _filled_in(plain, hole)


def _filled_in(layer: Bytes, hole: Mask) -> Bytes:
    """Fill a hole from its sides inwards, twice as fast along the rows, which is how strata run."""
    layer, hole = layer.copy(), hole.copy()
    whole, ahead, behind = slice(None), slice(1, None), slice(None, -1)
    across = ((whole, ahead), (whole, behind)), ((whole, behind), (whole, ahead))
    steps = *across, *across, ((ahead, whole), (behind, whole)), ((behind, whole), (ahead, whole))
    while hole.any() and not hole.all():
        for target, source in steps:
            filled = hole[target] & ~hole[source]
            layer[target][filled] = layer[source][filled]
            hole[target] &= ~filled
    return layer
