"""The water in a puzzle's area, and the thirst that suits it."""

import numpy as np

from earthworks.core.arrays import looked_up
from earthworks.ground.squares import SIDE, whole_squares
from earthworks.views.puzzles.rules.puzzle import USUAL_THIRST, Puzzle
from earthworks.views.puzzles.rules.shortage import ENDLESS, GIVES_WATER

THIRST_STEP = 10
_SHARE, _MOST_SUGGESTED = 4, 400
"""A new seedling wants a quarter of the water that the others leave, since a tunnel keeps much of it."""
ENDLESS_SUPPLY = 1 << 20


def supply(puzzle: Puzzle) -> int:
    """Count the squares in the area that are water or can become it. A spring or a sea gives plenty."""
    ground = puzzle.ground
    squares = puzzle.area.divided(SIDE) & whole_squares(ground.bounds)
    if not squares:
        return 0
    codes = ground.squares(squares)
    if looked_up(ENDLESS, codes).any() or (ground.water_level and ground.water_line < puzzle.area.bottom):
        return ENDLESS_SUPPLY
    return int(np.count_nonzero(looked_up(GIVES_WATER, codes)))


def suggested_thirst(puzzle: Puzzle) -> int:
    """Choose the thirst of one more seedling."""
    water = supply(puzzle)
    share = (water - sum(seedling.thirst for seedling in puzzle.seedlings)) // _SHARE
    thirst = min(share, _MOST_SUGGESTED) if water else USUAL_THIRST
    return max(thirst // THIRST_STEP, 1) * THIRST_STEP
