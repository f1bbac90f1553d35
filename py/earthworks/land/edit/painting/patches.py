"""Rasterises brushes, lines, rectangles and ellipses into sets of cells."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Mask, indices
from earthworks.core.rect import NOWHERE, Point, Rect, Size
from earthworks.land.grids.filters import reduce_3x3

Cell = tuple[int, int]


class Patch(NamedTuple):
    """A set of cells, as a mask over a rectangle."""

    rect: Rect
    mask: Mask

    def holds(self, cell: Cell) -> bool:
        return self.rect.holds(*cell) and bool(self.mask[cell[1] - self.rect.top, cell[0] - self.rect.left])

    def clipped(self, bounds: Rect) -> "Patch":
        shared = self.rect & bounds
        return Patch(shared, self.mask[shared.within(self.rect)]) if shared else NOTHING

    def hollowed(self) -> "Patch":
        """Return only the patch's outline, whose cells touch along their sides."""
        outline = self.mask.copy()
        outline[1:-1, 1:-1] &= ~reduce_3x3(self.mask, np.logical_and)
        return Patch(self.rect, outline)


NOTHING = Patch(NOWHERE, np.zeros((0, 0), np.bool_))


def cell_at(point: Point) -> Cell:
    return math.floor(point[0]), math.floor(point[1])


def spanned(one: Cell, other: Cell) -> Rect:
    """Return the smallest rectangle that holds both cells."""
    return Rect(*one, one[0] + 1, one[1] + 1) | Rect(*other, other[0] + 1, other[1] + 1)


def rectangle(rect: Rect) -> Patch:
    return Patch(rect, np.ones((rect.height, rect.width), np.bool_))


def ellipse(rect: Rect) -> Patch:
    """Rasterise the ellipse that fits a rectangle."""
    down = (indices(0, rect.height) * 2 + 1 - rect.height) / rect.height
    across = np.abs(indices(0, rect.width) * 2 + 1 - rect.width)
    # In half cells. However thin it is, it reaches all four sides.
    reaches = np.maximum(np.sqrt(1 - down * down) * rect.width, 1).astype(np.intp)
    reaches[np.abs(down) * rect.height < 1.5] = rect.width
    return Patch(rect, across <= reaches[:, None])


def line(start: Point, end: Point, size: int, bounds: Rect) -> Patch:
    """Rasterise a stroke of a round brush. It never steps diagonally, where tiles would show a break."""
    (left, top), (right, bottom) = (
        cell_at((x - (size - 1) / 2, y - (size - 1) / 2)) for x, y in (start, end)
    )
    run, rise = right - left, bottom - top
    count = abs(run) + abs(rise)
    reach = spanned((left, top), (right, bottom))
    rect = Rect(reach.left, reach.top, reach.right + size - 1, reach.bottom + size - 1) & bounds.grown(size)
    mask, tip = np.zeros((rect.height, rect.width), np.bool_), ellipse(Rect(0, 0, size, size)).mask
    for step in range(count + 1):
        across = (2 * step * abs(run) + count) // (2 * count or 1)
        x, y = left + (across if run > 0 else -across), top + (step - across if rise > 0 else across - step)
        if -size < x < bounds.right and -size < y < bounds.bottom:
            mask[y - rect.top : y - rect.top + size, x - rect.left : x - rect.left + size] |= tip
    return Patch(rect, mask).clipped(bounds)


def line_of_blocks(start: Point, end: Point, origin: Cell, block: Size, bounds: Rect) -> Patch:
    """Rasterise a stroke into the whole blocks of a grid that has a corner at `origin`."""
    (width, height), left, top = block, -(-origin[0] % block[0]), -(-origin[1] % block[1])
    first, last = (((x - left) / width, (y - top) / height) for x, y in (start, end))
    rect, mask = line(first, last, 1, Rect(0, 0, bounds.right // width + 2, bounds.bottom // height + 2))
    cells = Rect(rect.left * width, rect.top * height, rect.right * width, rect.bottom * height)
    return Patch(cells.moved(left, top), mask.repeat(height, axis=0).repeat(width, axis=1)).clipped(bounds)
