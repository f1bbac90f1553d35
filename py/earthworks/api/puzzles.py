"""Keeps a puzzle's solution and par true when a program edits its Ground."""

import zlib
from dataclasses import replace
from weakref import WeakKeyDictionary

from earthworks.api.validation import check_world
from earthworks.views.puzzles.rules.outcome import outcome_of, play
from earthworks.views.puzzles.rules.puzzle import Puzzle

_AS_LOADED: WeakKeyDictionary[Puzzle, int] = WeakKeyDictionary()


def note_ground(puzzle: Puzzle) -> None:
    """Remember the Ground that a puzzle was loaded with."""
    _AS_LOADED[puzzle] = _checksum(puzzle)


def with_true_solution(puzzle: Puzzle) -> Puzzle:
    """Play the solution of a puzzle that was edited, and return it with the new par, or else unsolved."""
    if _AS_LOADED.get(puzzle) in (None, _checksum(puzzle)):
        return puzzle
    check_world(puzzle)
    outcome = outcome_of(play(puzzle, puzzle.solution))
    return replace(puzzle, par=outcome.dug) if outcome.won else replace(puzzle, solution=(), par=0)


def _checksum(puzzle: Puzzle) -> int:
    return zlib.crc32(puzzle.ground.flow.tobytes(), zlib.crc32(puzzle.ground.cells.tobytes()))
