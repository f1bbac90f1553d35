"""Plays a puzzle for `simulate`."""

import difflib
import json
from pathlib import Path

import click

from earthworks.api import disk
from earthworks.cli.strokes_file import read_strokes_file
from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.views.puzzles.levels import CHAPTER_OF, LEVELS
from earthworks.views.puzzles.rules.outcome import outcome_of, play
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.replay import Replay


def simulate_puzzle(level: str, strokes_file: Path | None, *, as_json: bool) -> None:
    """Play a level or a puzzle's file, with the strokes in a file or else its own, and print the outcome."""
    if (name := level.strip().lower()) in LEVELS:
        puzzle = finish(CHAPTER_OF[name].puzzle(LEVELS[name]))
        origin = puzzle.area.left, puzzle.area.top
    else:
        puzzle, origin = _open(level), (0, 0)
    if strokes_file:
        strokes = read_strokes_file(strokes_file, puzzle.area, origin)
    elif not (strokes := puzzle.strokes if isinstance(puzzle, Replay) else puzzle.solution):
        raise UserError(f"{puzzle.name} has not been solved. Give it some strokes with --strokes FILE.")
    outcome = outcome_of(play(puzzle, strokes))
    if as_json:
        click.echo(json.dumps(outcome._asdict(), indent=2))
        return
    click.echo(
        f"{puzzle.name}: {'won' if outcome.won else 'not won'}, {outcome.gems} of {len(puzzle.gems)} gems, "
        f"{outcome.dug} dug (par {puzzle.par})"
    )


def _open(level: str) -> Puzzle:
    if not (path := Path(level)).is_file():
        close = "".join(f" Did you mean {name}?" for name in difflib.get_close_matches(level, LEVELS, 1))
        raise UserError(f"There is no level or file {level!r}.{close} `earthworks list` names the puzzles.")
    world, _ = disk.read_file(path, None, {})
    if not isinstance(world, Puzzle):
        raise UserError(f"{path.name} holds a {world.kind}, and not a puzzle.")
    return world
