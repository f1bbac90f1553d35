"""The steps that the hazard fields share. They measure columns by their distance from the middle."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import fractal_noise_1d, smoothstep
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Line
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.pockets import Pocket, add_pocket
from earthworks.ground.generators.pools import fill_pool
from earthworks.ground.model import DEFAULT_SIZE
from earthworks.views.battle.rules.fields.hazard_field import Tanks

MIDDLE = DEFAULT_SIZE[0] // 2
SIDES = (-1, 1)
_WIDEST_GAP, _CLOSE_GAP = 230, 132
_PAD, _PAD_EDGE = 26, 40
"""Half the width of the level ground under a tank, and of the slope that joins it to the rest."""


def from_middle(builder: GroundBuilder) -> Floats:
    away: Floats = np.abs(builder.x - MIDDLE)
    return away


def profile(along: Floats, knots: Sequence[Point]) -> Floats:
    """Draw a curve through some points, which is level at each of them."""
    curve = np.full_like(along, knots[0][1])
    for (start, before), (end, after) in pairwise(knots):
        curve += smoothstep((along - start) / (end - start)) * (after - before)
    return curve


def roughness(builder: GroundBuilder, along: Floats, wavelength: float = 90) -> Floats:
    """Make bumps from about -1 to 1."""
    return fractal_noise_1d(builder.noise_seed("roughness"), along / wavelength, 3, 0.4)


def stands(tanks: Tanks, first: int, limit: int) -> list[int]:
    """List how far from the middle the tanks of one half stand, from `first` towards a limit."""
    count, widest = (tanks.number + 1) // 2, _CLOSE_GAP if tanks.close else _WIDEST_GAP
    gap = min(max((limit - first) / max(count - 1, 1), -widest), widest)
    return [first + round(gap * index) for index in range(count)]


def mirrored_places(builder: GroundBuilder, tanks: Tanks, distances: Sequence[int]) -> list[int]:
    """List the columns of both halves' stands. For an odd number, either half leaves out its last."""
    sides = SIDES[:: builder.rng("odd tank").pick(SIDES)]
    return sorted([MIDDLE + side * distance for distance in distances for side in sides][: tanks.number])


def with_pads(builder: GroundBuilder, surface: Floats, places: Sequence[int]) -> Floats:
    """Level a surface where tanks are to stand."""
    levelled = surface
    for x in places:
        row = round((float(surface[x - 1]) + float(surface[x])) / 2)
        levelled = levelled + (row - levelled) * smoothstep(1 - (np.abs(builder.x - x) - _PAD) / _PAD_EDGE)
    return levelled


def lay_earth(builder: GroundBuilder, surface: Floats, top: Floats, layers: int = 13) -> Work[None]:
    """Lay strata that follow the curve `top`, up to a surface."""
    top = top - max(float((top - surface).max()), 0)
    yield from builder.lay_bands(builder.wavy_bands(top, layers))
    yield from builder.clear_above(surface)
    yield from builder.copy_to_wall()


def fill_hollow(builder: GroundBuilder, at: Point, level: float, material: str) -> Work[None]:
    """Fill the hollow that holds a point, up to a row."""
    area, start = builder.bounds._replace(top=int(level)), Rect.around(*at, 6)
    yield from fill_pool(builder, area, start, MATERIALS[material], sides_hold_to=builder.height)


def bury(builder: GroundBuilder, cave: Rect, material: str) -> Work[None]:
    """Carve a cave, and fill most of it."""
    kind = Pocket(material, material, 0, 0, 0.68, (0, 1))
    yield from add_pocket(builder, kind, cave, builder.rng(f"pocket at {cave.left}"))


def derrick(builder: GroundBuilder, x: float, foot: float, tall: float) -> None:
    """Build a lattice tower of wood."""
    _, light, dark = MATERIALS["wood"].numbers
    floors = [(tall * (0.17 - 0.13 * up), foot - tall * up) for up in (0, 0.28, 0.52, 0.71, 0.87, 1)]
    for (wide, low), (narrow, high) in pairwise(floors):
        for side in SIDES:
            builder.stamp(Line((x + side * wide, low), (x - side * narrow, high), 2), dark)
        for side in SIDES:
            builder.stamp(Line((x + side * wide, low), (x + side * narrow, high), 4), light)
        builder.stamp(Line((x - narrow - 5, high), (x + narrow + 5, high), 3), light)
