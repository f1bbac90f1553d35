"""The ledge of rock that a maker's seedling stands on, so that no player can dig its ground away."""

import numpy as np

from earthworks.core.edit import Edit
from earthworks.core.shapes import Oval, covered
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import fill, is_available
from earthworks.ground.model import Ground
from earthworks.ground.patterns import pattern_of
from earthworks.views.puzzles.making.placement import Item
from earthworks.views.puzzles.rules.puzzle import Seedling

_ROCK = MATERIALS["rock"]


def lay_ledge(edit: Edit[Ground], item: Item) -> None:
    """Turn the ground under a seedling into rock, unless it stands on rock or on the world's floor."""
    ground = edit.world
    if not (isinstance(item, Seedling) and is_available(ground, _ROCK)) or item.y + 1 >= ground.size[1]:
        return
    if ground.rock(ground.cells[item.y : item.y + 1, item.x]).any():
        return
    area = _ledge(item).bounds & ground.bounds
    edit.touch(area)
    cells = ground.cells[area.slices]
    np.copyto(cells, pattern_of(_ROCK, area), where=covered(_ledge(item), area) & (cells != 0))


def remove_ledge(edit: Edit[Ground], item: Item | None) -> None:
    """Turn a seedling's ledge into earth again, unless it has become a part of a larger rock."""
    if not isinstance(item, Seedling):
        return
    ground = edit.world
    area = _ledge(item).bounds.grown(1) & ground.bounds
    rock = ground.rock(ground.cells[area.slices])
    if rock.any() and not (rock & ~covered(_ledge(item), area)).any():
        edit.touch(area)
        ground.cells[area.slices][rock] = 0
        fill(edit, area, rock)


def _ledge(seedling: Seedling) -> Oval:
    return Oval(seedling.x, seedling.y + 10, 30, 12)
