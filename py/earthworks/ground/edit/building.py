"""Adding earth and rock."""

import numpy as np

from earthworks.core.arrays import Bytes, Mask
from earthworks.core.edit import Edit
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.shapes import Shape, covered
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.materials import FILL_RIM, FIRST_BAND
from earthworks.ground.model import Ground
from earthworks.ground.patterns import pattern_of


def build(edit: Edit[Ground], shape: Shape) -> Rect:
    """Fill the air inside a shape with earth, and return the area that changed."""
    area = shape.bounds & edit.world.bounds
    return fill(edit, area, covered(shape, area)) if area else NOWHERE


def fill(edit: Edit[Ground], area: Rect, wanted: Mask) -> Rect:
    """Fill the air in a mask, and return the area that changed.

    A tunnel gets its own strata back, and open air gets fresh stripes.
    """
    cells, wall = edit.world.cells[area.slices], edit.world.wall[area.slices]
    added = wanted & (cells == 0)
    changed = Rect.of(added).moved(area.left, area.top)
    if changed:
        edit.touch(changed)
        behind = np.where(wall == 0, _stripes(area), wall)
        np.copyto(wall, behind, where=added)
        # What lies on the wall without being a band, such as a gem, is buried again.
        np.copyto(cells, behind if behind.min() >= FIRST_BAND else _bands_only(behind, area), where=added)
    return changed


def place_rock(edit: Edit[Ground], shape: Shape) -> Rect:
    """Fill a shape with unbreakable rock, and return the area that changed."""
    area = shape.bounds & edit.world.bounds
    if area:
        pattern, inside = pattern_of(MATERIALS["rock"], area), covered(shape, area)
        edit.touch(area)
        np.copyto(edit.world.cells[area.slices], pattern, where=inside)
        edit.world.scorch[area.slices][inside] = 0
    return area


def remove_rock(edit: Edit[Ground], shape: Shape) -> Rect:
    """Remove the rock inside a shape, and return the area that changed."""
    ground = edit.world
    area = shape.bounds & ground.bounds
    if not area:
        return NOWHERE
    cells = ground.cells[area.slices]
    rock = covered(shape, area) & ground.rock(cells)
    changed = Rect.of(rock).moved(area.left, area.top)
    if changed:
        edit.touch(changed)
        cells[rock] = 0
    return changed


def _bands_only(materials: Bytes, area: Rect) -> Bytes:
    """Replace the buried objects among some materials with a band from around them."""
    bands = materials[materials >= FIRST_BAND]
    finds = (materials > FILL_RIM) & (materials < FIRST_BAND)
    return np.where(finds, bands[len(bands) // 2] & 0xFC if len(bands) else _stripes(area), materials)


def _stripes(area: Rect) -> Bytes:
    return pattern_of(MATERIALS["earth"], area)
