"""Adding earth and rock."""

from functools import cache

import numpy as np

from earthworks.core.arrays import Bytes, Mask, floats, indices
from earthworks.core.edit import Edit
from earthworks.core.noise import spline_noise
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Shape, covered
from earthworks.ground.materials import FILL, FILL_RIM, FIRST_BAND, ROCK, ROCK_CRACK, ROCK_LIGHT
from earthworks.ground.model import Ground

_STRIPE, _STRIPE_RIM = 38, 6
_COBBLE, _COBBLES = 32, 4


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
        side = _COBBLE * _COBBLES
        pattern = _cobbles()[indices(area.top, area.bottom) % side][:, indices(area.left, area.right) % side]
        inside = covered(shape, area)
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
    sway = (spline_noise(3, floats(area.left, area.right) / 70) * 16).astype(np.intp)
    on_rim = (indices(area.top, area.bottom)[:, None] + sway) % _STRIPE < _STRIPE_RIM
    return np.where(on_rim, np.uint8(FILL_RIM), np.uint8(FILL))


@cache
def _cobbles() -> Bytes:
    """Make the repeating pattern of rock, as the Voronoi cells of some scattered points."""
    side, rng = _COBBLE * _COBBLES, Rng(5, "cobbles")
    place = indices(0, side)
    gaps = []
    for row in range(_COBBLES):
        for column in range(_COBBLES):
            x = column * _COBBLE + row % 2 * _COBBLE // 2 + rng.integer(-7, 7)
            y = row * _COBBLE + rng.integer(-7, 7)
            across, down = ((place - at + side // 2) % side - side // 2 for at in (x, y))
            gaps.append(across * across + (down * down)[:, None])
    ranked = np.sqrt(np.sort(np.stack(gaps, axis=2), axis=2)[..., :2].astype(np.float32))
    crack = ranked[..., 1] - ranked[..., 0] < 3
    lit = np.roll(crack, 2, axis=0) | np.roll(crack, 4, axis=0)
    return np.where(crack, ROCK_CRACK, np.where(lit, ROCK_LIGHT, ROCK)).astype(np.uint8)
