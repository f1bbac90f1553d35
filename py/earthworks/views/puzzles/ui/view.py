"""The Puzzles view, which shows the play screen or another one, and the map over them."""

from asyncio import get_running_loop
from collections.abc import Sequence

from earthworks.browser import dom
from earthworks.browser.controls import button, icon_button
from earthworks.browser.dom import Child, el
from earthworks.browser.keys import ARROWS, Shortcut
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.ground.model import Ground
from earthworks.ground.render.vegetation import preload_sprites
from earthworks.storage.autosaver import Autosaver
from earthworks.views.puzzles.course import Course
from earthworks.views.puzzles.levels import CHAPTERS
from earthworks.views.puzzles.next_level import NextLevel
from earthworks.views.puzzles.rules import serialization
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.replay import Replay
from earthworks.views.puzzles.terrain.level import Level
from earthworks.views.puzzles.ui.level_map import LevelMap
from earthworks.views.puzzles.ui.levels import Levels
from earthworks.views.puzzles.ui.making.screen import EditScreen
from earthworks.views.puzzles.ui.play_mode import PlayMode
from earthworks.views.puzzles.ui.play_screen import PlayScreen
from earthworks.views.puzzles.ui.screen import Screen
from earthworks.views.puzzles.ui.user_puzzles import UserPuzzles
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.view import Topic, View

_FEW_PARTICLES = 30
_GUIDE = (
    Topic(
        "Dig", "Drag through earth to lead the water. Rock, stone, wood and ice hold.", icon="shovel", key="D"
    ),
    Topic("Seedling", "Fill its drop, and it grows. Lava, fire and acid kill it.", icon="sprout"),
    Topic("Gems", "Water collects them. Dig no more than par for a medal.", icon="gem"),
    Topic(
        "Build",
        "Some levels give you earth to lay. The right button lays it too.",
        icon="brick-wall",
        key="B",
    ),
)


class PuzzlesView(View):
    """Switches between its screens. It opens on the level that the player has reached."""

    restore = staticmethod(serialization.restore)
    moves = (("Move the pointer", "Arrow keys, finer with Shift"),)

    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        self._app = app
        self._users = UserPuzzles(app, self)
        self._course = course = Course(CHAPTERS, app.library.scores)
        course.progress.scores.watchers.append(app.loop.wake)
        self._upcoming = NextLevel(course, self._prepare)
        self._levels = Levels(app, course, self._upcoming, self.play_level, self.show_map)
        self._map = LevelMap(course, self.play_level, self._map_buttons)
        self._map.current = course.reached
        self._play_screen = PlayScreen(app, *self._levels.begin(course.reached))
        self._screen: Screen = self._play_screen
        self._screens: list[Screen] = []
        self._tip = ""
        self._screen_panels = el("div", hidden=lambda: self._map.showing)
        self.scene, self.panels = el("div"), el("div", "puzzles", self._screen_panels, self._map.element)
        self.show(self._play_screen)
        if autosaver and UserPuzzles.was_open():
            self.open(autosaver)

    @staticmethod
    async def read_stored(app: AppServices) -> None:
        await app.library.scores.refresh()

    @staticmethod
    def preload_art() -> Work[None]:
        for chapter in CHAPTERS:
            for level in chapter.levels[:1]:
                puzzle = yield from chapter.puzzle(level)
                yield from preload_sprites(puzzle.ground, (), [0.25, 1])

    @property
    def world(self) -> World | None:
        return self.autosaver.world if self.autosaver else None

    @property
    def exportable(self) -> World | None:
        return self.world.ground if isinstance(self.world, Puzzle) else None

    @property
    def autosaver(self) -> Autosaver | None:
        return self._users.autosaver

    @property
    def drawn(self) -> bool:
        # Jobs wait for this, and a screen under the map is not painted.
        return self._map.showing or self._screen.drawn

    @property
    def can_undo(self) -> bool:
        return not self._map.showing and self._screen.can_undo

    def undo(self) -> None:
        if self.can_undo:
            self._screen.undo()

    def show(self, screen: Screen) -> None:
        """Put a screen on the page, in place of the last one and of the map."""
        self._screen.gestures.release_all()
        if screen not in self._screens:
            self._screens.append(screen)
            self.scene.append(screen.scene)
            self._screen_panels.append(screen.panels)
        for each in self._screens:
            each.scene.hidden = each.panels.hidden = each is not screen
        self._screen, self.gestures, self.shortcuts = screen, screen.gestures, screen.shortcuts
        self.editor = screen.editor if isinstance(screen, EditScreen) else None
        self.guide = screen.guide if isinstance(screen, EditScreen) else _GUIDE
        if screen is not self._play_screen:
            self._map.current = None
        self._map.showing = False
        self._app.stage.focus()
        self._app.loop.wake()

    def play(self, puzzle: Puzzle, mode: PlayMode) -> None:
        """Play or replay any puzzle."""
        self._map.current = None
        self._upcoming.drop()
        self._play_screen.play(puzzle, mode)
        self.show(self._play_screen)

    def play_level(self, level: Level) -> None:
        self.pause()
        self._users.close()
        self.play(*self._levels.begin(level))
        self._map.current = level

    def show_map(self) -> None:
        self.pause()
        self._map.showing, self.shortcuts, self.editor = True, self._map_shortcuts(), None
        dom.refresh()
        self._map.focus()

    def pause(self) -> None:
        super().pause()
        self._play_screen.controller.report_win()

    def enter(self) -> None:
        self._close_map()

    def resume_play(self) -> None:
        if self._map.current is None:
            self.play_level(self._course.reached)

    def cancel(self) -> None:
        super().cancel()
        self._close_map()

    def new(self) -> None:
        if self.editor or self._map.showing:
            self._users.make_new()
        else:
            self.show_map()

    def open(self, autosaver: Autosaver) -> None:
        self._users.open(autosaver)

    def follow(self, autosaver: Autosaver) -> None:
        self._users.open(autosaver, keep_view=True)

    def return_to_world(self) -> None:
        self._users.show()

    def receive_world(self, world: World, *, at_once: bool) -> None:
        """Watch a replay, or make a puzzle of a Ground."""
        if isinstance(world, Replay):
            self._users.watch(world)
        elif isinstance(world, Ground):
            self._users.make(world)

    async def close(self) -> None:
        self.play_level(self._course.reached)

    def rename(self, name: str, gesture: object = None) -> None:
        self._users.rename(name, gesture)

    def rename_as_copy(self, name: str) -> None:
        self._users.rename_as_copy(name)

    def frame(self, seconds: float) -> bool:
        self._update_tip()
        working = not self._map.showing and self._screen.frame(seconds)
        # A win's leaves and confetti must not stutter, and an attempt that goes on needs the whole frame.
        spare = self._play_screen.controller.finished and len(self._app.effects.particles) < _FEW_PARTICLES
        return (spare and self._upcoming.advance()) or working

    def _update_tip(self) -> None:
        """Show a level's tip until its first stroke. The editor's own hints are left alone."""
        screen, notices = self._play_screen, self._app.notices
        playing = self._screen is screen and not self._map.showing
        tip = screen.mode.tip if playing and not screen.controller.attempt.strokes else ""
        if notices.hint != tip and (tip or notices.hint == self._tip):
            notices.hint = self._tip = tip
            self._app.loop.refresh_soon()

    def _prepare(self, puzzle: Puzzle) -> Work[None]:
        return self._play_screen.prepare(puzzle)

    def _close_map(self) -> None:
        if self._map.showing:
            self.show(self._screen)

    def _map_buttons(self) -> Child:
        return (
            button("Make a puzzle", self._users.make_new, "make", icon="pencil"),
            icon_button("Close the map", self._close_map, icon="x", keys="M"),
        )

    def _map_shortcuts(self) -> Sequence[Shortcut]:
        return [
            Shortcut(("m",), "Close the map", self._close_map),
            # The stage takes the focus after an arrow's shortcut, so the map must wait for that.
            Shortcut((*ARROWS, "enter"), "", lambda: get_running_loop().call_soon(self._map.focus)),
        ]


VIEW = PuzzlesView
