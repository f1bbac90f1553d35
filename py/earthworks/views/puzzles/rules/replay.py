"""A player's solution, sent back with its puzzle to be watched."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from earthworks.core.errors import UserError
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.strokes import Stroke, excess


@dataclass(frozen=True, eq=False)
class Replay(Puzzle):
    """A puzzle with a player's `strokes`. Its `solution` and `par` are still its maker's.

    One that arrives goes to the view's `receive_world`, and is not added to My worlds.
    """

    strokes: tuple[Stroke, ...] = ()
    level: str = ""
    """The name of the built-in level that it is, if it is one. A link then holds no more of the puzzle."""

    @staticmethod
    def of(puzzle: Puzzle, strokes: Sequence[Stroke], level: str = "") -> "Replay":
        """Make a replay, or refuse strokes that could be stored only in part, and so would not win."""
        if cause := excess(strokes):
            raise UserError(f"This solution {cause}, which is too long to send. Win again with less.")
        return Replay(**_shared_fields(puzzle), strokes=tuple(strokes), level=level)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle alone, for the friend to try."""
        return Puzzle(**_shared_fields(self))

    @property
    def metadata(self) -> dict[str, Any]:
        strokes = [stroke.metadata for stroke in self.strokes]
        return super().metadata | {"replay": {"level": self.level, "strokes": strokes}}


def _shared_fields(puzzle: Puzzle) -> dict[str, Any]:
    return {field.name: getattr(puzzle, field.name) for field in fields(Puzzle)} | {"received": True}
