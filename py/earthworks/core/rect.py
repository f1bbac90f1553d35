"""Points, sizes and whole-pixel rectangles."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from earthworks.core.arrays import Mask, rows_in_use

Point = tuple[float, float]
Size = tuple[int, int]


class Rect(NamedTuple):
    """A rectangle of whole pixels. It includes its left and top edges, and excludes the other two."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def covering(left: float, top: float, right: float, bottom: float) -> "Rect":
        """Round a rectangle outwards to whole pixels."""
        return _rect((math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)))

    @staticmethod
    def around(x: float, y: float, reach: float) -> "Rect":
        return Rect.covering(x - reach, y - reach, x + reach, y + reach)

    @staticmethod
    def of(mask: Mask) -> "Rect":
        """Find the smallest rectangle that holds every set pixel of a mask."""
        rows = rows_in_use(mask.astype(bool, copy=False))
        if not rows.stop:
            return NOWHERE
        columns = mask[rows].any(axis=0).tobytes()
        return _rect((columns.find(1), rows.start, columns.rfind(1) + 1, rows.stop))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        left, top, right, bottom = self
        return (right - left) * (bottom - top) if right > left and bottom > top else 0

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def __bool__(self) -> bool:
        return self.right > self.left and self.bottom > self.top

    def __and__(self, other: "Rect") -> "Rect":
        # These two run hundreds of times in a frame, and `min` and `max` are slow.
        (left, top, right, bottom), (x0, y0, x1, y1) = self, other
        left, top = left if left > x0 else x0, top if top > y0 else y0
        right, bottom = right if right < x1 else x1, bottom if bottom < y1 else y1
        return _rect((left, top, right, bottom)) if right > left and bottom > top else NOWHERE

    def __or__(self, other: "Rect") -> "Rect":
        (left, top, right, bottom), (x0, y0, x1, y1) = self, other
        if right <= left or bottom <= top or x1 <= x0 or y1 <= y0:
            return self or other
        left, top = left if left < x0 else x0, top if top < y0 else y0
        return _rect((left, top, right if right > x1 else x1, bottom if bottom > y1 else y1))

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def grown(self, by: int) -> "Rect":
        left, top, right, bottom = self
        return _rect((left - by, top - by, right + by, bottom + by))

    def widened(self, sideways: int, up: int, down: int) -> "Rect":
        return _rect((self.left - sideways, self.top - up, self.right + sideways, self.bottom + down))

    def moved(self, x: int, y: int) -> "Rect":
        return _rect((self.left + x, self.top + y, self.right + x, self.bottom + y))

    def scaled(self, by: float) -> "Rect":
        if by == 1:
            return self
        return Rect.covering(self.left * by, self.top * by, self.right * by, self.bottom * by)

    def divided(self, side: int) -> "Rect":
        """Return the columns and rows of the grid squares that this touches."""
        return _rect((self.left // side, self.top // side, -(-self.right // side), -(-self.bottom // side)))

    def within(self, outer: "Rect") -> tuple[slice, slice]:
        """Return the slices for this rectangle in an array that covers `outer`."""
        left, top = outer.left, outer.top
        return slice(self.top - top, self.bottom - top), slice(self.left - left, self.right - left)

    def chunks(self, side: int) -> Iterator["Rect"]:
        """Yield the whole squares of a grid that this touches."""
        if self:
            for top in range(self.top // side * side, self.bottom, side):
                for left in range(self.left // side * side, self.right, side):
                    yield _rect((left, top, left + side, top + side))

    def strips(self, area: int) -> Iterator["Rect"]:
        """Cut this from the top down into pieces of about `area` pixels."""
        rows = max(1, area // max(1, self.width))
        for top in range(self.top, self.bottom, rows):
            yield _rect((self.left, top, self.right, min(top + rows, self.bottom)))


_rect: Callable[[tuple[int, int, int, int]], Rect] = partial(tuple.__new__, Rect)
"""Makes a Rect without the call into Python that its constructor makes. A frame makes hundreds."""
NOWHERE = Rect(0, 0, 0, 0)


def bounding(rects: Iterable[Rect]) -> Rect:
    """Return the smallest rectangle that holds some others."""
    return reduce(or_, rects, NOWHERE)


def between(start: Point, end: Point, share: float) -> Point:
    """Interpolate linearly from one point to another."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
