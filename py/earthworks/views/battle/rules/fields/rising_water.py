"""The tide: water that comes in from the sides of a field, a little higher after each lap."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import repeat_in_squares
from earthworks.core.components import connected_to
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.model import Ground
from earthworks.ground.squares import CODES, FIRST_POWDER, SIDE, pixels_of, whole_squares

_TICKS_A_ROW = 8


class Tide(NamedTuple):
    """The rows of a tide's surface, in pixels. Each is a whole number of the flow's squares."""

    low: int
    high: int
    rise: int
    """How far it comes up in a lap."""

    def row(self, lap: int) -> int:
        return max(self.low - self.rise * lap, self.high)

    def come_in(self, edit: Edit[Ground], lap: int) -> Iterator[None]:
        """Raise the water to its level for a lap, over some ticks, in the air that it can reach.

        That includes a bay whose water has sunk into a crater.
        """
        ground = edit.world
        for row in range(self.row(lap - 1) - SIDE, self.row(lap) - 1, -SIDE):
            squares = whole_squares(ground.bounds)._replace(top=row // SIDE)
            codes = ground.squares(squares)
            flooded = connected_to(codes < FIRST_POWDER, codes == CODES["water"]) & (codes == 0)
            if found := Rect.of(flooded):
                area = pixels_of(found.moved(squares.left, squares.top))
                edit.touch(area)
                wet = repeat_in_squares(flooded[found.slices], SIDE)
                np.copyto(ground.flow[area.slices], np.uint8(MATERIALS["water"].number), where=wet)
            for _ in range(_TICKS_A_ROW):
                yield
