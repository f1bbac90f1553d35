"""Collecting the gems and fossils that digging reaches."""

from functools import partial
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import looked_up
from earthworks.core.edit import Edit
from earthworks.core.shapes import Shape, covered_among
from earthworks.ground.edit.burying import BuriedPixels, object_at, remove_object
from earthworks.ground.materials import BONE, CRUST, FIND, GEM
from earthworks.ground.model import Ground

_UNCOVERED = 0.55
"""The share of a find on the wall that must be laid bare, so that a large fossil takes some digging."""
_FEWEST_PIXELS = 40


class Find(NamedTuple):
    """A gem or a fossil that has been taken out of the ground."""

    kind: str
    """One of `FINDS`."""
    pixels: BuriedPixels


def collect(edit: Edit[Ground], shape: Shape, seen: list[BuriedPixels]) -> list[Find]:
    """Take out and count, whole, the finds that digging a shape is about to reach.

    `seen` gathers those that stay, so that a brush does not trace one again at every move over it.
    """
    ground, finds = edit.world, list[Find]()
    area = shape.bounds & ground.bounds
    is_find = ground.has_flag(FIND).copy()
    is_find[:BONE] = is_find[CRUST:] = False
    # The wall goes first, since a fossil in the earth has its imprint there.
    for on_wall, layer in ((True, ground.wall), (False, ground.cells)):
        reached = looked_up(is_find, layer[area.slices])
        if 1 not in reached.tobytes():
            continue
        if not on_wall:
            reached &= layer[area.slices] != ground.wall[area.slices]
        if 1 not in reached.tobytes() or 1 not in (reached := covered_among(shape, area, reached)).tobytes():
            continue
        inside, reached = reached, reached > ground.rock(ground.cells[area.slices])
        while (first := reached.tobytes().find(1)) >= 0:
            y, x = divmod(first, area.width)
            found = _traced(ground, x + area.left, y + area.top, seen, on_wall=on_wall)
            shared, parts = found.area & area, found.numbers != 0
            reached[shared.within(area)] &= ~parts[shared.within(found.area)]
            size = np.count_nonzero(parts)
            bare = ground.cells[found.area.slices] == 0
            bare[shared.within(found.area)] |= inside[shared.within(area)]
            bare &= parts
            if size >= _FEWEST_PIXELS and (not on_wall or np.count_nonzero(bare) >= _UNCOVERED * size):
                kind = "gems" if ground.has_flag(GEM)[found.numbers.max()] else "fossils"
                remove_object(edit, found)
                edit.count(partial(_add, ground.finds, kind))
                finds.append(Find(kind, found))
    return finds


def _traced(ground: Ground, x: int, y: int, seen: list[BuriedPixels], *, on_wall: bool) -> BuriedPixels:
    """Return the object at a pixel, from those that were `seen` if it is still as it was."""
    layer = ground.wall if on_wall else ground.cells
    for found in seen:
        area, numbers = found.area, found.numbers
        holds = found.on_wall == on_wall and area.holds(x, y) and numbers[y - area.top, x - area.left]
        if holds and (layer[area.slices] * (numbers != 0)).tobytes() == numbers.tobytes():
            return found
    seen.append(found := object_at(ground, x, y, on_wall=on_wall))
    return found


def _add(counts: dict[str, int], kind: str, change: int) -> None:
    counts[kind] += change
