"""The steps that the hazard fields share. They measure columns by their distance from the middle."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import fractal_noise_1d, smoothstep
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Shape, covered
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.pools import fill_pool
from earthworks.ground.model import DEFAULT_SIZE

MIDDLE = DEFAULT_SIZE[0] // 2
SIDES = (-1, 1)
_PAD, _PAD_EDGE = 30, 26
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


def mirrored_places(builder: GroundBuilder, tanks: int, best: float, first: float, last: float) -> list[int]:
    """Place half of the tanks on each side, as near the distance `best` as room allows, between two others.

    An odd one goes to either side.
    """
    columns: list[int] = []
    odd_side = builder.rng("odd tank").pick(SIDES)
    for side in SIDES:
        count = (tanks + (side == odd_side)) // 2
        gap = min((last - first) / max(count - 1, 1), 170)
        start = min(max(best - gap * (count - 1) / 2, first), last - gap * (count - 1))
        columns += [MIDDLE + side * round(start + gap * index) for index in range(count)]
    return sorted(columns)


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


def paint_behind(builder: GroundBuilder, shape: Shape, number: int) -> None:
    """Paint a shape on the back wall, where it stops no shell."""
    if area := shape.bounds & builder.bounds:
        np.copyto(builder.wall[area.slices], np.uint8(number), where=covered(shape, area))
