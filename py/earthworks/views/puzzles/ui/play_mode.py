"""What surrounds a puzzle while it is played: its titles, the way out, and what a win leads to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.replay import Replay
from earthworks.views.puzzles.rules.strokes import Stroke


class Action(NamedTuple):
    """A button of the play screen."""

    label: str
    run: Callable[[], object]
    icon: str
    key: str = ""


class Result(NamedTuple):
    """What a win shows beside its gems and its par."""

    headline: str
    actions: Sequence[Action]
    """The first is the main one, which Enter runs."""
    again: str = "Retry"
    """The label of the button that starts again."""


class PlayMode(NamedTuple):
    """All that differs between playing a level, testing one's own puzzle and watching a replay."""

    caption: str
    """The small line over the puzzle's name."""
    leave: Action
    result: Callable[[Attempt], Result]
    """Called after `on_win`, and at the end of a replay that wins."""
    on_win: Callable[[Attempt], object] = lambda _: None
    """The attempt changes again if the player goes on, so keep a copy of its strokes."""
    replay: Sequence[Stroke] = ()
    """Strokes to watch. The pointer then does nothing, and Retry starts them again."""
    guided: bool = False
    """Whether the hint shows by itself."""
    tip: str = ""
    """Words that show until the first stroke."""
    more: Sequence[Action] = ()
    """Buttons besides the usual ones."""
    framed: bool = False
    """Whether a line marks the area. A level needs none, since its walls do."""
    title: Callable[[], str] | None = None
    """The name to show, for a puzzle that can be renamed while it is played."""


def headline_of(attempt: Attempt) -> str:
    """Praise a win, the more if it has every gem and is within par."""
    puzzle = attempt.puzzle
    perfect = len(attempt.tally.gems) == len(puzzle.gems) and attempt.dug <= puzzle.par
    return "Perfect!" if perfect else "It grew!"


def send_action(share: Callable[[Replay], object], attempt: Attempt, level: str = "") -> Action:
    """Make the button that shares a win as a replay."""
    puzzle, strokes = attempt.puzzle, tuple(attempt.strokes)
    return Action("Send my solution", lambda: share(Replay.of(puzzle, strokes, level)), icon="send")
