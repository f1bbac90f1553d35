"""Adding earth and every other material, and taking rock away."""

import numpy as np

from earthworks.core.arrays import Bytes, Mask
from earthworks.core.edit import Edit
from earthworks.core.errors import UserError
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.shapes import Disc, Shape, covered
from earthworks.ground.catalogue import MATERIALS, Material
from earthworks.ground.edit.pouring import pour, powder_in
from earthworks.ground.materials import FILL_RIM, FIRST_BAND, PEBBLE, PICTURED, band
from earthworks.ground.model import Ground
from earthworks.ground.patterns import emblem_of, has_emblem, pattern_of, pebbles_in
from earthworks.ground.squares import CODES

_EARTH = MATERIALS["earth"]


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
        behind = np.where(edit.world.plain_wall(wall), wall, _stripes(area))
        np.copyto(wall, behind, where=added)
        # What lies on the wall without being a band, such as a gem, is buried again.
        np.copyto(cells, behind if behind.min() >= FIRST_BAND else _bands_only(behind, area), where=added)
    return changed


def lay(edit: Edit[Ground], shape: Shape, material: Material, *, replacing: bool = False) -> Rect:
    """Pour or lay any material into the air inside a shape, and return the area that changed.

    With `replacing`, a solid other than plain earth also takes the place of any solid that can be dug.
    """
    check_available(edit.world, material)
    if material.state != "solid":
        return pour(edit, shape, material)
    if material is _EARTH:
        return build(edit, shape)
    if not (area := shape.bounds & edit.world.bounds):
        return NOWHERE
    if isinstance(shape, Disc) and has_emblem(material):
        numbers = emblem_of(material, shape, area)
    else:
        numbers = pattern_of(material, area)
    return _put(edit, area, covered(shape, area), numbers, replacing=replacing)


def is_available(ground: Ground, material: Material) -> bool:
    """Return whether a Ground can hold a material. The colours of a picture may have taken its numbers."""
    return material.fluid or bool((ground.cell_codes[material.numbers] == CODES[material.name]).all())


def check_available(ground: Ground, material: Material) -> None:
    if not is_available(ground, material):
        raise UserError(
            f"This world came from a picture with so many colours that it has no room for {material.name}."
        )


def lay_stratum(edit: Edit[Ground], shape: Shape, number: int) -> Rect:
    """Fill a shape with one of `strata`, in place of air and earth, and return the area that changed."""
    ground = edit.world
    if not (area := shape.bounds & ground.bounds):
        return NOWHERE
    inside = covered(shape, area)
    plain = ground.style.classic or ground.has_flag(PICTURED)[[number, min(number + PEBBLE, 255)]].any()
    numbers = pebbles_in(area) * np.uint8(0 if plain else PEBBLE) + np.uint8(number)
    changed = fill(edit, area, inside)  # for the back wall
    return changed | _put(edit, area, inside, numbers, replacing=True)


def strata(ground: Ground) -> list[int]:
    """List the numbers of a Ground's bands from the top down, or of its picture's colours."""
    pictured: list[int] = ground.has_flag(PICTURED).nonzero()[0].tolist()
    return pictured or [band(index) for index in range(max(1, len(ground.curves)))]


def _put(edit: Edit[Ground], area: Rect, wanted: Mask, numbers: Bytes, *, replacing: bool) -> Rect:
    """Write numbers into the air in a mask, and perhaps over its earth. Powder and rock always stay."""
    ground = edit.world
    cells = ground.cells[area.slices]
    free = (cells == 0) | (ground.earth(cells) & ~powder_in(ground, cells)) if replacing else cells == 0
    written = wanted & free & (cells != numbers)
    if changed := Rect.of(written).moved(area.left, area.top):
        edit.touch(changed)
        np.copyto(cells, numbers, where=written)
        ground.scorch[area.slices][written] = 0
    return changed


def remove_rock(edit: Edit[Ground], shape: Shape) -> Rect:
    """Remove the rock inside a shape, and any pier behind it, and return the area that changed."""
    ground = edit.world
    area = shape.bounds & ground.bounds
    if not area:
        return NOWHERE
    cells, wall, inside = ground.cells[area.slices], ground.wall[area.slices], covered(shape, area)
    rock, behind = inside & ground.rock(cells), inside & (wall != 0) & ~ground.plain_wall(wall)
    changed = Rect.of(rock | behind).moved(area.left, area.top)
    if changed:
        edit.touch(changed)
        cells[rock] = wall[behind] = 0
    return changed


def _bands_only(materials: Bytes, area: Rect) -> Bytes:
    """Replace the buried objects among some materials with a band from around them."""
    bands = materials[materials >= FIRST_BAND]
    finds = (materials > FILL_RIM) & (materials < FIRST_BAND)
    return np.where(finds, bands[len(bands) // 2] & 0xFC if len(bands) else _stripes(area), materials)


def _stripes(area: Rect) -> Bytes:
    return pattern_of(_EARTH, area)
