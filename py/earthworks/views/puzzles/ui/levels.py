"""Plays the built-in levels on the play screen, and records their wins."""

from collections.abc import Callable
from functools import partial

from earthworks.views.puzzles.course import Course
from earthworks.views.puzzles.effects import throw_confetti
from earthworks.views.puzzles.next_level import NextLevel
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.terrain.level import Level
from earthworks.views.puzzles.ui.play_mode import Action, PlayMode, Result, headline_of, send_action
from earthworks.views.shared.ui.services import AppServices

_HOW_TO_DIG = "Drag to dig from the lake to the seedling"
_HOW_TO_BUILD = "Here you can also choose Build, and lay earth"


class Levels:
    """Makes each level's puzzle and its play mode."""

    def __init__(
        self,
        app: AppServices,
        course: Course,
        upcoming: NextLevel,
        play: Callable[[Level], object],
        show_map: Callable[[], object],
    ) -> None:
        self._app, self._course, self._play = app, course, play
        self._upcoming = upcoming
        self._map = Action("Map", show_map, icon="map", key="m")
        self._milestone = ""

    def begin(self, level: Level) -> tuple[Puzzle, PlayMode]:
        course, puzzle = self._course, self._upcoming.take(level)
        first = level is course.levels[0]
        builds_first = level is next(each for each in course.levels if each.earth)
        mode = PlayMode(
            f"Level {course.number(level)}",
            self._map,
            partial(self._result, level),
            partial(self._record, level),
            guided=first,
            tip=_HOW_TO_DIG if first else _HOW_TO_BUILD if builds_first else "",
        )
        course.progress.record_play(level.name)
        return puzzle, mode

    def _record(self, level: Level, attempt: Attempt) -> None:
        course, first = self._course, not self._course.is_won(level)
        course.progress.record_win(level.name, len(attempt.tally.gems), attempt.dug)
        ends_chapter = first and course.is_complete(course.chapter_of(level))
        self._milestone = ends_chapter * ("Every tree has grown!" if course.complete else "Chapter complete!")

    def _result(self, level: Level, attempt: Attempt) -> Result:
        course, following, area = self._course, self._course.after(level), attempt.puzzle.area
        if self._milestone:
            for share in (0.2, 0.5, 0.8):
                throw_confetti(self._app.effects, (area.left + area.width * share, area.height * 0.35), 7)
        headline = self._milestone or headline_of(attempt)
        send = send_action(self._app.share, attempt, level.name)
        if following is None or (self._milestone and course.complete):
            return Result(headline, [self._map, send])
        self._upcoming.expect(following)
        return Result(headline, [Action("Next", partial(self._play, following), icon="arrow-right"), send])
