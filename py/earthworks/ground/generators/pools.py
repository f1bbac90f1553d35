"""Filling a hollow of a generated world with a liquid or a powder, so that it starts at rest."""

import numpy as np

from earthworks.core.arrays import floats, repeat_in_squares
from earthworks.core.components import connected_to
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.work import Work
from earthworks.ground.catalogue import Material
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.squares import SIDE, pixels_of, reduce_squares, whole_squares

_SQUARES_A_SLICE = 1 << 16
_HEAP_SLOPE = 0.3
"""Gentler than the angle of any powder."""


def fill_pool(
    builder: GroundBuilder, area: Rect, start: Rect, material: Material, *, sides_hold_to: int = 0
) -> Work[Rect]:
    """Fill the air that joins `start`, up to the top of an area, and return the bounds of what was filled.

    Nothing is, if it would leak out of the area or meet another liquid. The world's sides leak, as a sea
    makes them do, below the row `sides_hold_to`. A powder is heaped towards the middle of `start`.
    """
    world = whole_squares(builder.bounds)
    squares = area.moved(0, SIDE // 2).divided(SIDE) & world
    if not (seeds := start.divided(SIDE) & squares):
        return NOWHERE
    free, wanted = np.zeros((2, squares.height, squares.width), np.bool_)
    for strip in squares.strips(_SQUARES_A_SLICE):
        free[strip.within(squares)] = reduce_squares(np.maximum, builder.cells[pixels_of(strip).slices]) == 0
        yield 0.5
    wanted[seeds.within(squares)] = True
    pool = connected_to(free, wanted) if free.any() else free
    held = max(sides_hold_to // SIDE - squares.top, 0)
    if (
        not pool.any()
        or pool[0 if squares.left else held :, 0].any()
        or pool[0 if squares.right < world.right else held :, -1].any()
        or (pool[-1].any() and squares.bottom < world.bottom)
        or builder.flow[pixels_of(squares).slices][::SIDE, ::SIDE][pool].any()
    ):
        return NOWHERE
    if not material.fluid:
        away = floats(squares.left, squares.right) - (seeds.left + seeds.right) // 2
        pool &= floats(0, squares.height)[:, None] >= (np.sqrt(away * away + 25) - 5.5) * _HEAP_SLOPE
    layer = builder.flow if material.fluid else builder.cells
    for strip in squares.strips(_SQUARES_A_SLICE):
        filled = repeat_in_squares(pool[strip.within(squares)], SIDE)
        np.copyto(layer[pixels_of(strip).slices], np.uint8(material.number), where=filled)
        yield 1
    return pixels_of(Rect.of(pool).moved(squares.left, squares.top))
