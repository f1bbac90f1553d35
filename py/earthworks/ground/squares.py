"""A Ground as the flow sees it: a grid of squares, each of one material.

A square with any solid pixel is solid, so nothing passes a wall however thin. Liquids, gases and powders
fill whole squares, which keeps their amounts exact.
"""

from collections.abc import Callable

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, looked_up
from earthworks.core.rect import Rect
from earthworks.ground.catalogue import AIR, MATERIALS, Material

SIDE = 4
"""The side of a square, in pixels."""
FLUID_BITS = 31
"""The bits of `Ground.flow` that hold the number of a liquid or a gas."""

CODES = {name: code for code, name in enumerate((AIR, *MATERIALS))}
"""What stands for each material in a grid of squares. Codes are never stored."""
MATERIAL_OF: dict[int, Material] = {CODES[name]: material for name, material in MATERIALS.items()}
FIRST_POWDER, FIRST_SOLID = (
    min(code for code, material in MATERIAL_OF.items() if material.state == state)
    for state in ("powder", "solid")
)


def codes_where(test: Callable[[Material], bool]) -> Mask:
    """Mask the codes of the materials that pass a test, as a table of 256."""
    return np.array([code in MATERIAL_OF and test(MATERIAL_OF[code]) for code in range(256)], np.bool_)


IS_LIQUID = codes_where(lambda material: material.state == "liquid")
IS_POWDER = codes_where(lambda material: material.state == "powder")
NUMBERS = np.array([MATERIAL_OF[code].number if code in MATERIAL_OF else 0 for code in range(256)], np.uint8)
"""The stored number of each code."""
FLUID_NUMBERS = NUMBERS * codes_where(lambda material: material.fluid)
FOUR_BYTES = np.uint32(0x01010101)
"""Multiplies a number into the word for one row of a square."""

_FLUIDS = {material.number: code for code, material in MATERIAL_OF.items() if material.fluid}
FLUID_CODES = np.array([_FLUIDS.get(stored & FLUID_BITS, 0) for stored in range(256)], np.uint8)
"""The code for each value of `Ground.flow`."""
FLOW_IS_LIQUID = IS_LIQUID[FLUID_CODES]
"""For each value of `Ground.flow`, whether it holds a liquid."""


def whole_squares(pixels: Rect) -> Rect:
    """Return the squares that lie wholly in a world's bounds. The rest of a side counts as solid."""
    return Rect(0, 0, pixels.right // SIDE, pixels.bottom // SIDE)


def pixels_of(squares: Rect) -> Rect:
    return Rect(squares.left * SIDE, squares.top * SIDE, squares.right * SIDE, squares.bottom * SIDE)


def reduce_squares(combine: np.ufunc, pixels: Bytes) -> Bytes:
    """Combine the pixels of each square into one value, as with `np.maximum`."""
    rows = combine(combine(pixels[::4], pixels[1::4]), combine(pixels[2::4], pixels[3::4]))
    squares: Bytes = combine(combine(rows[:, ::4], rows[:, 1::4]), combine(rows[:, 2::4], rows[:, 3::4]))
    return squares


def solid_codes(cells: Bytes, cell_codes: Bytes) -> Bytes:
    """Find the solid or powder of each square in some pixels, given a Ground's `cell_codes`."""
    return reduce_squares(np.maximum, looked_up(cell_codes, cells))


def fluid_codes(flow: Bytes) -> Bytes:
    """Find the liquid or gas of each square in some pixels of `Ground.flow`."""
    return looked_up(FLUID_CODES, flow[::SIDE, ::SIDE])


def square_words(layer: Bytes) -> Array:
    """View a layer so that `[rows, :, columns] = number * FOUR_BYTES` fills squares, a word for each row."""
    height, width = layer.shape
    shape = height // SIDE, SIDE, width // SIDE
    return np.ndarray(shape, np.uint32, layer.data, strides=(SIDE * width, width, SIDE))
