"""A puzzle's document as Dig's tools see it."""

from dataclasses import replace
from typing import Any

from earthworks.core.document import Document
from earthworks.core.edit import Edit
from earthworks.ground.model import Ground
from earthworks.views.puzzles.rules.puzzle import Puzzle


def unsolved(puzzle: Puzzle) -> Puzzle:
    """Return a puzzle without what solving it has set."""
    return replace(puzzle, solution=(), par=0, lifts_water=False)


def layout_of(puzzle: Puzzle) -> object:
    """Return all that decides how a puzzle plays, besides its Ground."""
    return puzzle.area, puzzle.seedlings, puzzle.gems, puzzle.earth


class GroundDocument:
    """Stands in for a `Document[Ground]`, and keeps its history in the document of the Ground's puzzle.

    A step that changes play also clears the solution, so Undo brings both back.
    """

    def __init__(self, document: Document[Puzzle]) -> None:
        self._document = document
        self.laid_out: Puzzle | None = None
        """The puzzle as the edit under way has rearranged it."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._document, name)

    @property
    def world(self) -> Ground:
        return self._document.world.ground

    def begin(self) -> Edit[Ground]:
        self.laid_out = None
        edit: Edit[Any] = self._document.begin()
        edit.world = edit.first = self.world  # which has the puzzle's layers
        return edit

    def commit(self, edit: Edit[Any]) -> None:
        document = self._document
        before, after = document.world, self.laid_out or document.world
        if before.solution:
            # A stream that found no room has still let the flow play.
            for _, chunk in edit.changes():
                edit.extent |= chunk
        latest = document.past[-1] if document.past else None
        document.commit(edit)
        if not document.past or document.past[-1] is latest:
            self.rearrange(after)
        elif before.solution or after is not before:
            document.amend(unsolved(after))

    def rearrange(self, puzzle: Puzzle, gesture: object = None) -> None:
        """Take another layout as a step of the history, if it differs."""
        document = self._document
        if layout_of(puzzle) == layout_of(document.world):
            return
        start = document.past[-1] if gesture and document.past else None
        if start and start.gesture is gesture and layout_of(start.world) == layout_of(puzzle):
            document.replace(start.world, gesture)
        else:
            document.replace(unsolved(puzzle), gesture)

    def replace(self, ground: Ground, gesture: object = None, **how: Any) -> None:
        """Take the Ground in other colours, which changes nothing in play."""
        self._document.replace(replace(self._document.world, ground=ground), gesture, **how)
