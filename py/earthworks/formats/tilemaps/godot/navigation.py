"""Finds the cells that a path must avoid although their kind is not solid."""

import math

import numpy as np

from earthworks.core.arrays import Mask, looked_up
from earthworks.core.polygons import box_round, encloses, sides_of
from earthworks.core.rect import Point, Rect
from earthworks.core.work import Work
from earthworks.land.collision import solid_cells, solid_kinds, solid_objects, solid_outline
from earthworks.land.model import CELLS_AT_ONCE, Land


def blocked_cells(land: Land) -> Work[Mask]:
    """Mask the cells with a solid tile, and those that solid objects shut."""
    blocked = np.zeros(land.size[::-1], np.bool_)
    for strip in land.bounds.strips(CELLS_AT_ONCE):
        by_kind = looked_up(solid_kinds(land.content), land.kinds(strip.slices))
        blocked[strip.slices] = solid_cells(land, strip) & ~by_kind
        yield strip.bottom / land.bounds.height
    objects = solid_objects(land, land.bounds)
    for done, item in enumerate(objects):
        for x, y in cells_shut_by(solid_outline(land, item), land.bounds):
            blocked[y, x] = True
        yield done / len(objects)
    return blocked


def cells_shut_by(outline: list[Point], bounds: Rect) -> set[tuple[int, int]]:
    """List the cells whose middles a polygon covers, and one of any two that it parts like a fence."""
    box = Rect.covering(*box_round(outline)) & bounds
    covered = {
        (x, y)
        for y in range(box.top, box.bottom)
        for x in range(box.left, box.right)
        if encloses(outline, (x + 0.5, y + 0.5))
    }
    parted = set()
    for axis, order in (0, 1), (1, -1):
        for a, b in sides_of(outline):
            low, high = sorted((a[axis], b[axis]))
            for line in range(max(math.ceil(low - 0.5), 0), min(math.ceil(high - 0.5), bounds[axis + 2])):
                share = (line + 0.5 - a[axis]) / (b[axis] - a[axis])
                at = a[1 - axis] + share * (b[1 - axis] - a[1 - axis])
                before = math.floor(at - 0.5)
                if not covered & {(line, before)[::order], (line, before + 1)[::order]}:
                    x, y = (line, math.floor(at))[::order]
                    parted.add((x, y))
    return covered | {cell for cell in parted if bounds.holds(*cell)}
