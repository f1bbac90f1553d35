"""The puzzle that a maker begins with."""

import numpy as np

from earthworks.core.arrays import looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.ground.edit.burying import object_at, remove_object
from earthworks.ground.materials import CRUST, GEM, GLINT
from earthworks.ground.model import Ground
from earthworks.ground.squares import SIDE, fluid_codes, pixels_of, whole_squares
from earthworks.views.puzzles.rules.codes import WATERS
from earthworks.views.puzzles.rules.puzzle import Puzzle

_USUAL_AREA, _LEAST_HEIGHT = (800, 880), 640
_SKY = 120
"""How much of the area lies above its water."""


def first_puzzle(ground: Ground) -> Puzzle:
    """Begin a puzzle on a Ground, which it takes over and changes."""
    area = _first_area(ground)
    _remove_buried_gems(ground, area)
    return Puzzle(f"{ground.name} puzzle", ground, area)


def _remove_buried_gems(ground: Ground, area: Rect) -> None:
    """Take Dig's gems out of an area, since a player would take them for the puzzle's."""
    is_gem = ground.has_flag(GEM).copy()
    is_gem[:GLINT] = is_gem[CRUST:] = False
    left = looked_up(is_gem, ground.cells[area.slices])
    while left.any():
        y, x = divmod(int(left.argmax()), area.width)
        found = object_at(ground, x + area.left, y + area.top, on_wall=False)
        remove_object(Edit(ground), found)
        shared = found.area & area
        left[shared.within(area)] &= found.numbers[shared.within(found.area)] == 0


def _first_area(ground: Ground) -> Rect:
    """Choose an area of about a level's size around the water that lies highest."""
    bounds = ground.bounds
    width, height = min(_USUAL_AREA[0], bounds.width), min(_USUAL_AREA[1], bounds.height)
    wet = looked_up(WATERS, fluid_codes(ground.flow[pixels_of(whole_squares(bounds)).slices]))[
        : ground.sea_row
    ]
    x, top = bounds.width // 2, bounds.height
    if wet.any():
        # A drop counts for more the farther it can fall.
        weights = (wet * np.arange(len(wet), 0, -1, dtype=np.int32)[:, None]).sum(axis=0, dtype=np.int32)
        reach = min(max(width // SIDE // 2, 1), len(weights))
        totals = np.concatenate((np.zeros(1, np.int64), weights.cumsum(dtype=np.int64)))
        first = int((totals[reach:] - totals[:-reach]).argmax())
        pool = Rect.of(wet[:, first : first + reach]).moved(first, 0)
        x, top = (pool.left + pool.right) * SIDE // 2, pool.top * SIDE - _SKY
        height = min(height, max(bounds.height - top, _LEAST_HEIGHT))
    left, top = min(max(x - width // 2, 0), bounds.width - width), min(max(top, 0), bounds.height - height)
    return Rect(left, top, left + width, top + height)
