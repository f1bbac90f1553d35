"""Collecting the gems and fossils that digging reaches."""

from functools import partial
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import looked_up
from earthworks.core.edit import Edit
from earthworks.core.shapes import Shape, covered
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


def collect(edit: Edit[Ground], shape: Shape) -> list[Find]:
    """Take out and count, whole, the finds that digging a shape is about to reach."""
    ground, finds = edit.world, list[Find]()
    area = shape.bounds & ground.bounds
    is_find = ground.has_flag(FIND).copy()
    is_find[:BONE] = is_find[CRUST:] = False
    # The wall goes first, since a fossil in the earth has its imprint there.
    for on_wall, layer in ((True, ground.wall), (False, ground.cells)):
        reached = looked_up(is_find, layer[area.slices])
        if 1 not in reached.tobytes():
            continue
        reached &= covered(shape, area) & ~ground.rock(ground.cells[area.slices])
        if not on_wall:
            reached &= layer[area.slices] != ground.wall[area.slices]
        while reached.any():
            y, x = divmod(int(reached.argmax()), area.width)
            found = object_at(ground, x + area.left, y + area.top, on_wall=on_wall)
            shared, parts = found.area & area, found.numbers != 0
            reached[shared.within(area)] &= ~parts[shared.within(found.area)]
            size = np.count_nonzero(parts)
            bare = parts & (covered(shape, found.area) | (ground.cells[found.area.slices] == 0))
            if size >= _FEWEST_PIXELS and (not on_wall or np.count_nonzero(bare) >= _UNCOVERED * size):
                kind = "gems" if ground.has_flag(GEM)[found.numbers.max()] else "fossils"
                remove_object(edit, found)
                edit.count(partial(_add, ground.finds, kind))
                finds.append(Find(kind, found))
    return finds


def _add(counts: dict[str, int], kind: str, change: int) -> None:
    counts[kind] += change
