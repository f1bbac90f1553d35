"""Playing a list of strokes to its end with no page, as the command and the tests do."""

from collections.abc import Sequence
from typing import NamedTuple

from earthworks.turns.hashes import long_hash
from earthworks.views.puzzles.rules.attempt import LONGEST_WAIT, Attempt
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.strokes import Stroke


class Outcome(NamedTuple):
    """How an attempt ended."""

    won: bool
    gems: int
    dug: int
    hash: str


def play(puzzle: Puzzle, strokes: Sequence[Stroke]) -> Attempt:
    """Make some strokes, and let the flow run until the result is final or nothing moves."""
    attempt, last = Attempt(puzzle), max((stroke.samples[-1].tick for stroke in strokes), default=-1)
    for _ in attempt.replay(strokes):
        tick = attempt.tally.tick
        if attempt.over or (tick > last and attempt.idle) or (tick > last + LONGEST_WAIT and not attempt.won):
            break
    return attempt


def outcome_of(attempt: Attempt) -> Outcome:
    tally, ground = attempt.tally, attempt.ground
    state = {"drunk": tally.drunk, "gems": sorted(tally.gems), "dug": tally.dug, "tick": tally.tick}
    digest = long_hash({**state, "flow": long_hash({}, ground.flow)}, ground.cells)
    return Outcome(attempt.won, len(tally.gems), attempt.dug, digest)
