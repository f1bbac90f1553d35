"""Adding and removing gases, liquids and powders, which fill whole squares."""

from earthworks.core.arrays import Bytes, Mask, floats, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Shape
from earthworks.ground.catalogue import Material
from earthworks.ground.model import Ground
from earthworks.ground.squares import (
    CODES,
    FIRST_POWDER,
    FIRST_SOLID,
    FOUR_BYTES,
    IS_LIQUID,
    IS_POWDER,
    MATERIAL_OF,
    SIDE,
    codes_where,
    pixels_of,
    square_words,
    whole_squares,
)

IS_HEAVY = IS_LIQUID | IS_POWDER
"""For each code, whether it is a liquid or a powder."""
_IS_FLUID = codes_where(lambda material: material.fluid)
_GIVES_WAY = ~codes_where(lambda material: material.state != "gas")


def pour(edit: Edit[Ground], shape: Shape, material: Material) -> Rect:
    """Fill the air inside a shape with a gas, a liquid or a powder, and return the area that changed."""
    squares, inside = squares_in(edit.world, shape)
    return pour_squares(edit, squares, inside, material) if squares else NOWHERE


def pour_squares(edit: Edit[Ground], squares: Rect, wanted: Mask, material: Material) -> Rect:
    """Fill those of some squares that hold only air or a gas, and return the area that changed."""
    codes = edit.world.squares(squares)
    return _put(edit, squares, wanted & _GIVES_WAY[codes] & (codes != CODES[material.name]), material)


def sprinkle(edit: Edit[Ground], shape: Shape, material: Material, share: float, rng: Rng) -> Rect:
    """Pour into a random share of the squares inside a shape, and return the area that changed."""
    squares, inside = squares_in(edit.world, shape)
    if not squares:
        return NOWHERE
    return pour_squares(
        edit, squares, inside & (rng.array(inside.size).reshape(inside.shape) < share), material
    )


def put_codes(edit: Edit[Ground], squares: Rect, chosen: Mask, codes: Bytes) -> None:
    """Give the chosen squares, which have no solid, their codes from a grid. None of those is a solid's."""
    for code in sorted(set(codes[chosen].tobytes())):
        _put(edit, squares, chosen & (codes == code), MATERIAL_OF.get(code))


def pool_surface(ground: Ground, point: Point) -> float:
    """Find the row of the surface over a point that lies in a liquid, or else return the point's own."""
    column, row = int(point[0] // SIDE), int(point[1] // SIDE)
    if not whole_squares(ground.bounds).holds(column, row):
        return point[1]
    codes = ground.squares(Rect(column, 0, column + 1, row + 1))
    if not IS_LIQUID[codes[-1, 0]]:
        return point[1]
    return len(looked_up(IS_HEAVY, codes).tobytes().rstrip(b"\1")) * SIDE


def remove_fluids(edit: Edit[Ground], shape: Shape) -> Rect:
    """Remove the liquids and gases inside a shape, and return the area that changed."""
    squares, inside = squares_in(edit.world, shape)
    if not squares:
        return NOWHERE
    return _put(edit, squares, inside & _IS_FLUID[edit.world.squares(squares)], None)


def powder_in(ground: Ground, cells: Bytes) -> Mask:
    """Mask the cells that are a powder."""
    return looked_up((ground.cell_codes >= FIRST_POWDER) & (ground.cell_codes < FIRST_SOLID), cells)


def squares_in(ground: Ground, shape: Shape) -> tuple[Rect, Mask]:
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
    word, powder = (material.number * int(FOUR_BYTES), not material.fluid) if material else (0, False)
    in_cells = powder or bool(square_words(ground.cells)[places].any())
    edit.touch(area, *(("flow", "cells") if in_cells else ("flow",)))
    square_words(ground.flow)[places] = 0 if powder else word
    if in_cells:
        square_words(ground.cells)[places] = word if powder else 0
    return area
