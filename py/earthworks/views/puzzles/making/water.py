"""The water in a puzzle's area, and the defaults that follow from it."""

import numpy as np

from earthworks.core.arrays import looked_up
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.squares import SIDE, fluid_codes, pixels_of, whole_squares
from earthworks.views.puzzles.rules.codes import WATERS
from earthworks.views.puzzles.rules.prospects import ENDLESS, GIVES_WATER
from earthworks.views.puzzles.rules.puzzle import USUAL_THIRST, Puzzle

THIRST_STEP = 10
_SHARE, _MOST_SUGGESTED = 4, 400
"""A new seedling wants a quarter of the water that the others leave, since a tunnel keeps much of it."""
PLENTY = 1 << 20
_USUAL_AREA = 800, 880
_SKY = 160
"""How much of the area lies above its water."""


def supply(puzzle: Puzzle) -> int:
    """Count the squares in the area that are water or can become it. A spring or a sea gives plenty."""
    ground = puzzle.ground
    squares = puzzle.area.divided(SIDE) & whole_squares(ground.bounds)
    if not squares:
        return 0
    codes = ground.squares(squares)
    if looked_up(ENDLESS, codes).any() or (ground.water_level and ground.water_line < puzzle.area.bottom):
        return PLENTY
    return int(np.count_nonzero(looked_up(GIVES_WATER, codes)))


def suggested_thirst(puzzle: Puzzle) -> int:
    """Choose the thirst of one more seedling."""
    water = supply(puzzle)
    share = (water - sum(seedling.thirst for seedling in puzzle.seedlings)) // _SHARE
    thirst = min(share, _MOST_SUGGESTED) if water else USUAL_THIRST
    return max(thirst // THIRST_STEP, 1) * THIRST_STEP


def first_puzzle(ground: Ground) -> Puzzle:
    """Begin a puzzle on a Ground, with an area of a level's size around the water that lies highest."""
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
    left, top = min(max(x - width // 2, 0), bounds.width - width), min(max(top, 0), bounds.height - height)
    return Puzzle(f"{ground.name} puzzle", ground, Rect(left, top, left + width, top + height))
