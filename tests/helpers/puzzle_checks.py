"""What must hold for every level, shared by the tests and by `tests.puzzle_sheet`."""

import random
from functools import lru_cache

import numpy as np

from earthworks.core.components import connected_component
from earthworks.core.work import finish
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.squares import SIDE
from earthworks.views.puzzles.levels import CHAPTER_OF, LEVELS
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.outcome import play
from earthworks.views.puzzles.rules.shortage import shortage
from earthworks.views.puzzles.rules.strokes import Drag, timed
from earthworks.views.puzzles.terrain.level import strokes_of

TRIES = 10
MOST_RESTLESS = 60


@lru_cache(maxsize=2)
def puzzle_of(name):
    return finish(CHAPTER_OF[name].puzzle(LEVELS[name]))


def shaky(drags, seed):
    """Move each point by up to 8 px, and change each wait and speed by up to 20%."""
    rng = random.Random(seed)

    def nudged(x, y):
        while True:
            across, down = rng.uniform(-8, 8), rng.uniform(-8, 8)
            if across * across + down * down <= 64:
                return x + across, y + down

    return [
        drag._replace(
            points=[nudged(*point) for point in drag.points],
            wait=drag.wait * rng.uniform(0.8, 1.2),
            speed=drag.speed / rng.uniform(0.8, 1.2),
        )
        for drag in drags
    ]


def shaky_attempts(name):
    return (play(puzzle_of(name), strokes_of(shaky(LEVELS[name].solution, seed))) for seed in range(TRIES))


def straight_tunnels(puzzle):
    """List ways to dig straight from each body of water, or of what gives it, to every seedling."""
    ground = puzzle.ground
    left = np.logical_or.reduce([ground.mask(name) for name in ("water", "ice", "snow", "spring")])
    left, ways = left[::SIDE, ::SIDE].copy(), []
    while left.any():
        rows, columns = left.nonzero()
        body = connected_component(left, int(columns[0]), int(rows[0]))
        left &= ~body
        rows, columns = (places * SIDE for places in body.nonzero())
        if len(rows) < 25:
            continue
        for start in (columns.mean(), rows.mean()), (columns[rows == rows.max()].mean(), rows.max()):
            ways.append(timed(Drag([start, (x, y - 14)]) for x, y, _ in puzzle.seedlings))
    return ways


def untouched(puzzle):
    """Start the time with a press in the sky, and let all settle."""
    return play(puzzle, timed([Drag([(puzzle.area.left, 0)])]))


def restless_squares(puzzle):
    """Count the squares that change in the first second, with nothing dug."""
    ground = puzzle.ground.copy()
    Flow(ground).advance(1)
    squares = puzzle.area.divided(SIDE)
    return int(np.count_nonzero(ground.squares(squares) != puzzle.ground.squares(squares)))


def false_alarm(puzzle):
    """Return the first shortage that is claimed at some second of the solution, if any is."""
    attempt = Attempt(puzzle)
    found, ticks = shortage(attempt), attempt.replay(puzzle.solution)
    while not (found or attempt.decided or attempt.tally.tick > 3600):
        next(ticks)
        if attempt.tally.tick % 30 == 0:
            found = shortage(attempt)
    return found
