"""Plants that were placed or sown, as marks in the cells, so that they go wherever their ground goes.

A mark is four pixels down a column that look like turf: `SEEDLING` or `ROOT`, and three `DIGITS`.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.rect import Rect
from earthworks.ground.materials import DAMP, DIGITS, GREENS, PICTURED, ROOT, SEEDLING
from earthworks.ground.model import Ground
from earthworks.ground.topsoil import Surface

MARK_DEPTH = 4
VARIANTS = len(DIGITS)
WILD_GRASS, WILD_FLOWER = 14, 15
"""The kinds that watered earth grows. Those from 0 count through the theme's garden."""
_PIXELS_AT_ONCE = 1 << 18


class Mark(NamedTuple):
    """What a mark says. `kind` is up to 15, and `variant` is below `VARIANTS`."""

    kind: int
    variant: int
    seedling: bool = False

    @property
    def numbers(self) -> list[int]:
        digits = *divmod(self.kind, len(DIGITS)), self.variant
        return [SEEDLING if self.seedling else ROOT, *(DIGITS[digit] for digit in digits)]


def takes_marks(ground: Ground) -> bool:
    """Return whether the numbers of marks and of growth are free. A picture's colours may have taken them."""
    return not any(ground.has_flag(PICTURED)[DAMP : max(GREENS) + 1].tobytes())


def marks_in(ground: Ground, area: Rect) -> dict[tuple[int, int], Mark]:
    """Read the whole marks that begin in an area, by their column and row."""
    marks: dict[tuple[int, int], Mark] = {}
    area &= ground.bounds
    if not (may_hold(ground.cells, area, (SEEDLING, ROOT)) and takes_marks(ground)):
        return marks
    rows, columns = find_numbers(ground.cells, area, (SEEDLING, ROOT))
    for row, x in zip(rows.tolist(), columns.tolist(), strict=True):
        head, *rest = ground.cells[row : row + MARK_DEPTH, x].tolist()
        digits = [DIGITS.index(number) for number in rest if number in DIGITS]
        if len(digits) == MARK_DEPTH - 1:
            marks[x, row] = Mark(digits[0] * len(DIGITS) + digits[1], digits[2], head == SEEDLING)
    return marks


def may_hold(cells: Bytes, area: Rect, numbers: Iterable[int]) -> bool:
    """Return False if none of some numbers is in an area. A large area is not searched."""
    return area.area > _PIXELS_AT_ONCE or any(map(cells[area.slices].tobytes().__contains__, numbers))


def find_numbers(cells: Bytes, area: Rect, numbers: tuple[int, int]) -> Surface:
    """Find the topmost pixel of each upright run of either number. It is quick where there is none."""
    rows, columns = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]
    for strip in area.strips(_PIXELS_AT_ONCE):
        part = cells[strip.slices]
        present = part.tobytes()
        for number in numbers:
            if number in present:
                tops = part == number
                tops[1:] &= part[:-1] != number
                if strip.top:
                    tops[0] &= cells[strip.top - 1, strip.left : strip.right] != number
                down, across = np.divmod(tops.reshape(-1).nonzero()[0], strip.width)
                rows.append(down + strip.top)
                columns.append(across + strip.left)
    return Surface(np.concatenate(rows), np.concatenate(columns))
