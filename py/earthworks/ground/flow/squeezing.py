"""Finds air beyond the walls for what has no room left in a sealed cave."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Indices
from earthworks.core.rect import Rect
from earthworks.ground.flow.grid import Grid

_FIRST_REACH = 16


class Trapped(NamedTuple):
    """Liquids and powders that were displaced from a rectangle of squares, and could reach no air."""

    rect: Rect
    codes: list[int]
    """One for each square."""


def nearest_air(grid: Grid, rect: Rect, count: int) -> tuple[Indices, Indices]:
    """Find the rows and columns of some squares of air near a rectangle, or of all if there are fewer."""
    reach = _FIRST_REACH
    while True:
        around = rect.grown(reach) & grid.bounds
        rows, columns = (grid.get(around) == 0).nonzero()
        if len(rows) >= count or around == grid.bounds:
            break
        reach *= 2
    rows, columns = rows + around.top, columns + around.left
    across, down = columns - (rect.left + rect.right) // 2, rows - (rect.top + rect.bottom) // 2
    nearest = np.argsort(across * across + down * down, kind="stable")[:count]
    return rows[nearest], columns[nearest]
