"""The player's way through the levels: where to go on, and what a win completes."""

from collections.abc import Sequence

from earthworks.storage.scores import Scores
from earthworks.views.puzzles.progress import Progress
from earthworks.views.puzzles.terrain.level import Chapter, Level


class Course:
    """Some chapters in their order, with the player's progress through them."""

    def __init__(self, chapters: Sequence[Chapter], scores: Scores) -> None:
        self.chapters = [chapter for chapter in chapters if chapter.levels]
        self.levels = [level for chapter in chapters for level in chapter.levels]
        self.progress = Progress(scores, (level.name for level in self.levels))

    @property
    def reached(self) -> Level:
        """The level to resume at: the last one played or, if that is won, the next that is not."""
        last = next((each for each in self.levels if each.name == self.progress.last_played), self.levels[0])
        return self._unwon_from(last) or last

    @property
    def complete(self) -> bool:
        return all(map(self.is_won, self.levels))

    def is_won(self, level: Level) -> bool:
        return self.progress.best(level.name) is not None

    def is_complete(self, chapter: Chapter) -> bool:
        return all(map(self.is_won, chapter.levels))

    def chapter_of(self, level: Level) -> Chapter:
        return next(each for each in self.chapters if any(level is other for other in each.levels))

    def number(self, level: Level) -> int:
        return next(number for number, each in enumerate(self.levels, 1) if each is level)

    def after(self, level: Level) -> Level | None:
        """Return the level that follows a win of this one. The last leads back to any that was skipped."""
        skipped = (each for each in self.levels[:-1] if not self.is_won(each))
        return next(iter(self.levels[self.number(level) :] or skipped), None)

    def _unwon_from(self, level: Level) -> Level | None:
        index = self.number(level) - 1
        return next(
            (each for each in self.levels[index:] + self.levels[:index] if not self.is_won(each)), None
        )
