"""What a maker's win sets in the puzzle."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from earthworks.core.work import Work
from earthworks.ground.flow.simulation import TICKS_A_SECOND
from earthworks.views.puzzles.rules.attempt import LONGEST_WAIT, Attempt
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.shortage import shortage
from earthworks.views.puzzles.rules.strokes import Sample, Stroke

_SHORTAGE_TICKS = TICKS_A_SECOND // 4


class Win(NamedTuple):
    """The strokes that won a test, and how well."""

    strokes: tuple[Stroke, ...]
    gems: int
    dug: int


def with_solution(puzzle: Puzzle, win: Win, *, lifts_water: bool) -> Puzzle:
    return replace(puzzle, solution=win.strokes, par=win.dug, lifts_water=lifts_water)


def judged(puzzle: Puzzle, win: Win) -> Work[Puzzle | None]:
    """Return a puzzle with the better of a win and its own solution, or None if it wins by itself.

    More gems are better, and then less digging.
    """
    plain = replace(puzzle, lifts_water=False)
    if not puzzle.solution and (yield from _wins_by_itself(plain)):
        return None
    lifts_water = puzzle.lifts_water or (yield from _replayed(plain, win.strokes, watch=True))[1]
    if puzzle.solution:
        best = (yield from _replayed(plain, puzzle.solution, watch=False))[0]
        if (len(best.tally.gems), -best.dug) >= (win.gems, -win.dug):
            return replace(puzzle, lifts_water=lifts_water)
    return with_solution(puzzle, win, lifts_water=lifts_water)


def _wins_by_itself(puzzle: Puzzle) -> Work[bool]:
    attempt = Attempt(puzzle)
    attempt.strokes.append(Stroke("dig", (Sample(0, 0, 0),)))  # which starts the time, and digs nothing
    while attempt.tally.tick < LONGEST_WAIT and not (attempt.decided or attempt.idle):
        attempt.step()
        attempt.flow.take_report()
        yield attempt.tally.tick / LONGEST_WAIT
    return attempt.won


def _replayed(puzzle: Puzzle, strokes: Sequence[Stroke], *, watch: bool) -> Work[tuple[Attempt, bool]]:
    """Play a solution. With `watch`, stop if its water is ever too low to run to a seedling, and say so."""
    attempt, last, was_idle = Attempt(puzzle), strokes[-1].samples[-1].tick, True
    if watch and shortage(attempt) == "low":
        return attempt, True
    for _ in attempt.replay(strokes):
        tick, idle = attempt.tally.tick, attempt.idle
        if attempt.over or (watch and attempt.won) or (tick > last and idle) or tick > last + LONGEST_WAIT:
            break
        due = not was_idle if idle else tick % _SHORTAGE_TICKS == 0
        if watch and due and shortage(attempt) == "low":
            return attempt, True
        was_idle = idle
        yield min(tick / (last + 5 * TICKS_A_SECOND), 1)
    return attempt, False
