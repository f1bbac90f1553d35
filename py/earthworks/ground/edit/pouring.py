"""Adding and removing gases, liquids and powders, which fill whole squares."""

import numpy as np

from earthworks.core.arrays import Bytes, Mask, floats, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.shapes import Shape
from earthworks.ground.catalogue import Material
from earthworks.ground.model import Ground
from earthworks.ground.squares import (
    FIRST_POWDER,
    FIRST_SOLID,
    MATERIAL_OF,
    SIDE,
    pixels_of,
    square_words,
    whole_squares,
)

_GIVES_WAY = np.array([code not in MATERIAL_OF or MATERIAL_OF[code].state == "gas" for code in range(256)])


def pour(edit: Edit[Ground], shape: Shape, material: Material) -> Rect:
    """Fill the air inside a shape with a gas, a liquid or a powder, and return the area that changed."""
    squares, inside = _squares_in(edit.world, shape)
    return pour_squares(edit, squares, inside, material) if squares else NOWHERE


def pour_squares(edit: Edit[Ground], squares: Rect, wanted: Mask, material: Material) -> Rect:
    """Fill those of some squares that hold only air or a gas, and return the area that changed."""
    return _put(edit, squares, wanted & _GIVES_WAY[edit.world.squares(squares)], material)


def remove_fluids(edit: Edit[Ground], shape: Shape) -> Rect:
    """Remove the liquids and gases inside a shape, and return the area that changed."""
    squares, inside = _squares_in(edit.world, shape)
    if not squares:
        return NOWHERE
    is_fluid = np.array([code in MATERIAL_OF and MATERIAL_OF[code].fluid for code in range(256)])
    return _put(edit, squares, inside & is_fluid[edit.world.squares(squares)], None)


def powder_in(ground: Ground, cells: Bytes) -> Mask:
    """Mask the cells that are a powder."""
    return looked_up((ground.cell_codes >= FIRST_POWDER) & (ground.cell_codes < FIRST_SOLID), cells)


def _squares_in(ground: Ground, shape: Shape) -> tuple[Rect, Mask]:
    """Return the squares around a shape, and mask those whose middles it holds."""
    squares = shape.bounds.divided(SIDE) & whole_squares(ground.bounds)
    x, y = floats(squares.left, squares.right), floats(squares.top, squares.bottom)[:, None]
    return squares, shape.distance((x + 0.5) * SIDE, (y + 0.5) * SIDE) < 0


def _put(edit: Edit[Ground], squares: Rect, chosen: Mask, material: Material | None) -> Rect:
    """Put a material, or air, into squares that have no solid."""
    if not (changed := Rect.of(chosen)):
        return NOWHERE
    ground, area = edit.world, pixels_of(changed.moved(squares.left, squares.top))
    rows, columns = chosen.nonzero()
    places = rows + squares.top, slice(None), columns + squares.left
    word, powder = (material.number * 0x01010101, not material.fluid) if material else (0, False)
    edit.touch(area, *(("flow", "cells") if powder else ("flow",)))
    square_words(ground.flow)[places] = 0 if powder else word
    if powder:
        square_words(ground.cells)[places] = word
    return area
