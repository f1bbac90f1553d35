"""The puzzles that users make: editing and testing one's own, playing a friend's, and watching a solution."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from earthworks.browser.bridge import fresh_seed
from earthworks.browser.preferences import recall, remember
from earthworks.core.world import named, tidy_name
from earthworks.ground.generators import DEFAULT
from earthworks.ground.model import Ground
from earthworks.storage.autosaver import Autosaver
from earthworks.storage.names import copy_name, unique_name
from earthworks.storage.open_document import OpenDocument
from earthworks.views.puzzles.levels import LEVELS
from earthworks.views.puzzles.making.first_puzzle import first_puzzle
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.replay import Replay
from earthworks.views.puzzles.terrain.level import Level
from earthworks.views.puzzles.ui.making.screen import EditScreen
from earthworks.views.puzzles.ui.play_mode import Action, PlayMode, Result, headline_of, send_action
from earthworks.views.puzzles.ui.screen import Screen
from earthworks.views.shared.ui.services import AppServices

_IS_OPEN = "puzzle-is-open"
"""Whether a reload brings back a puzzle of My worlds, and not a level."""


class Screens(Protocol):
    """The part of the Puzzles view that switches between screens."""

    def show(self, screen: Screen) -> None: ...
    def play(self, puzzle: Puzzle, mode: PlayMode) -> None: ...
    def play_level(self, level: Level) -> None: ...
    def show_map(self) -> None: ...
    def pause(self) -> None: ...


class UserPuzzles:
    """Holds the puzzle of My worlds that is open, if one is, and leads from each screen to the next."""

    def __init__(self, app: AppServices, view: Screens) -> None:
        self._app, self._view = app, view
        self._open: OpenDocument[Puzzle] | None = None
        self._is_open = self._testing = False
        self._edit_screen: EditScreen | None = None
        self._map = Action("Map", view.show_map, icon="map", key="m")
        self._back = Action("Edit", self._edit, icon="pencil", key="e")

    @staticmethod
    def was_open() -> bool:
        """Return whether this tab showed a puzzle of My worlds before it was reloaded."""
        return bool(recall(_IS_OPEN, this_tab=True))

    @property
    def autosaver(self) -> Autosaver | None:
        return self._open.autosaver if self._open and self._is_open else None

    def open(self, autosaver: Autosaver, *, keep_view: bool = False) -> None:
        """Edit one of the user's own puzzles, or play a friend's."""
        self._view.pause()
        self._cancel_jobs()
        if self._open:
            self._open.open(autosaver)
        else:
            self._open = OpenDocument(self._app.library, autosaver)
        self._is_open = True
        remember(_IS_OPEN, True, this_tab=True)
        self.show()
        if self._edit_screen and not keep_view:
            self._edit_screen.start()

    def show(self) -> None:
        """Go back to the open puzzle."""
        if self._open and self._is_open:
            puzzle = self._open.document.world
            if puzzle.received:
                self._play(puzzle)
            else:
                self._edit()

    def close(self) -> None:
        self._testing = False
        remember(_IS_OPEN, False, this_tab=True)
        if autosaver := self.autosaver:
            self._cancel_jobs()
            self._is_open = False
            autosaver.close()

    def make(self, ground: Ground) -> None:
        """Begin a new puzzle on a Ground that nothing else holds."""
        puzzle = first_puzzle(ground)
        self._add(puzzle, unique_name(tidy_name(puzzle.name), set(self._app.library.names.values())))

    def make_new(self) -> None:
        """Begin a new puzzle on fresh terrain."""
        self._app.jobs.start("Generating", DEFAULT.make(fresh_seed()), self.make, key=self)

    def rename(self, name: str, gesture: object = None) -> None:
        if self._edit_screen:
            self._edit_screen.editor.rename(name, gesture)
        elif self._open:
            self._open.document.replace(named(self._open.document.world, tidy_name(name)), gesture)

    def rename_as_copy(self, name: str) -> None:
        if self._open:
            self._open.rename_as_copy(name)

    def watch(self, replay: Replay) -> None:
        """Play a friend's solution. Nothing of it is stored."""
        self._view.pause()
        self.close()
        attempt = Action("Try it yourself", partial(self._try, replay), icon="play")

        def result(_: Attempt) -> Result:
            return Result("They did it!", [attempt], again="Watch again")

        more = [attempt._replace(label="Try it")]
        mode = PlayMode(
            "A friend's solution",
            self._map,
            result,
            replay=replay.strokes,
            more=more,
            framed=not replay.level,
        )
        self._view.play(replay.puzzle, mode)

    def _try(self, replay: Replay) -> None:
        if replay.level in LEVELS:
            self._view.play_level(LEVELS[replay.level])
        elif replay.name in self._app.library.names.values():
            self._play(replay.puzzle)  # most often its maker, who needs no second copy
        else:
            self._add(replay.puzzle, replay.name)

    def _add(self, puzzle: Puzzle, name: str) -> None:
        self.open(self._app.library.add(named(puzzle, name)))

    def _title_of(self, puzzle: Puzzle) -> Callable[[], str]:
        """Make a played puzzle's title follow the open one's name, if one is open."""
        return lambda: self.autosaver.world.name if self.autosaver else puzzle.name

    def _play(self, puzzle: Puzzle) -> None:
        def result(attempt: Attempt) -> Result:
            return Result(headline_of(attempt), [send_action(self._app.share, attempt), self._map])

        def edit_copy() -> None:
            own = replace(puzzle, ground=puzzle.ground.copy(), received=False)
            self._add(own, copy_name(puzzle.name, self._app.library.names.values()))

        self._testing = False
        more = [Action("Edit copy", edit_copy, icon="pencil")]
        mode = PlayMode(
            "A shared puzzle", self._map, result, more=more, framed=True, title=self._title_of(puzzle)
        )
        self._view.play(puzzle, mode)

    def _edit(self) -> None:
        assert self._open
        self._view.pause()
        if not self._edit_screen:
            test = Action("Test", self._test, icon="play", key=self._back.key)
            self._edit_screen = EditScreen(self._app, self._open.document, test, self._map)
            self._edit_screen.editor.on_refused_win = lambda: self._app.loop.spawn(self._end_test())
        self._testing = False
        self._app.effects.particles.clear()
        self._view.show(self._edit_screen)

    def _test(self) -> None:
        assert self._edit_screen
        self._view.pause()
        editor = self._edit_screen.editor
        if not (puzzle := editor.begin_test()):
            self._app.effects.sound("clink")
            return

        def result(_: Attempt) -> Result:
            return Result("Solved!", [Action("Share it", self._app.share, icon="link"), self._back])

        self._testing = True
        mode = PlayMode(
            "Testing", self._back, result, editor.record_win, framed=True, title=self._title_of(puzzle)
        )
        self._view.play(puzzle, mode)

    async def _end_test(self) -> None:
        """Go back to the editor, which says why a win did not count."""
        if self._testing:
            self._edit()

    def _cancel_jobs(self) -> None:
        if self._edit_screen:
            self._app.jobs.cancel_all(document=self._edit_screen.editor.document)
