"""Makes and paints the level that is likely to be played next, a little in each frame."""

from collections.abc import Callable

from earthworks.core.work import Job, Work, finish
from earthworks.views.puzzles.course import Course
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.terrain.level import Level

_SECONDS_A_FRAME = 0.004


class NextLevel:
    """Holds at most one level that is being prepared."""

    def __init__(self, course: Course, paint: Callable[[Puzzle], Work[None]]) -> None:
        self._course, self._paint = course, paint
        self._level: Level | None = None
        self._puzzle: Puzzle | None = None
        self._job: Job | None = None

    def expect(self, level: Level) -> None:
        if level is not self._level:
            self.drop()
            self._level, self._job = level, Job(level.title, self._prepare(level), lambda _: None)

    def drop(self) -> None:
        self._level = self._puzzle = self._job = None

    def advance(self) -> bool:
        """Work for part of a frame, and return whether there was anything to do."""
        if self._job is None or self._job.over:
            return False
        self._job.advance(_SECONDS_A_FRAME)
        return True

    def take(self, level: Level) -> Puzzle:
        """Return a level's puzzle, doing at once whatever has not been prepared."""
        while level is self._level and self._puzzle is None and self.advance():
            pass
        puzzle = self._puzzle if level is self._level else None
        self.drop()
        return puzzle or finish(self._course.chapter_of(level).puzzle(level))

    def _prepare(self, level: Level) -> Work[None]:
        self._puzzle = yield from self._course.chapter_of(level).puzzle(level)
        yield from self._paint(self._puzzle)
