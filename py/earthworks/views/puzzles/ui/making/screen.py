"""The screen on which a puzzle is made."""

from collections.abc import Collection, Sequence

from earthworks.browser.dom import el
from earthworks.browser.keys import Shortcut
from earthworks.core.document import Document
from earthworks.core.rect import Rect
from earthworks.editor.gestures import Gestures
from earthworks.views.dig.ui.palette import PALETTE_GUIDE
from earthworks.views.dig.ui.playback_controls import playback_controls
from earthworks.views.dig.ui.workbench import Workbench
from earthworks.views.puzzles.making.camera import FrameCamera
from earthworks.views.puzzles.making.editor import PuzzleEditor
from earthworks.views.puzzles.making.tools import SEEDLING
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.ui.making.marks import Marks
from earthworks.views.puzzles.ui.making.panel import item_options, steps_panel
from earthworks.views.puzzles.ui.play_mode import Action
from earthworks.views.puzzles.ui.sprites import clearings
from earthworks.views.shared.ui.editor_controls import tool_guide
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.services import AppServices


class EditScreen:
    """Puts a `PuzzleEditor` on the page, with Dig's panels and its own."""

    def __init__(self, app: AppServices, document: Document[Puzzle], test: Action, leave: Action) -> None:
        self._app, puzzle = app, document.world
        self.editor = editor = PuzzleEditor(document, app.jobs, app.effects)
        editor.tell = app.notices.tell
        self._camera = FrameCamera(puzzle.bounds, *app.stage.size, area=puzzle.area)
        self._scene = GroundScene(puzzle.ground, app.stage, camera=self._camera)
        self._pictured: object = None
        self.scene, self.gestures = self._scene.element, Gestures(self._camera, editor)
        self._marks = Marks(editor, self._scene)
        self._workbench = bench = Workbench(
            app, editor, self._scene, self.gestures, lambda: item_options(editor)
        )
        self.panels = el(
            "div",
            "dig making",
            bench.panels,
            el(
                "div",
                "over-sky",
                playback_controls(editor.playback),
                hidden=lambda: bool(editor.puzzle.solution),
            ),
            el("div", "panel dock", bench.options),
            steps_panel(editor, test, app.share, leave),
        )
        self.shortcuts: Sequence[Shortcut] = [
            Shortcut((test.key,), "Test the puzzle, or go back to editing", test.run),
            Shortcut(("delete", "backspace"), "Remove the seedling or gem", editor.remove_selected),
            *bench.shortcuts,
        ]
        self.guide = [*tool_guide(editor), *PALETTE_GUIDE]
        document.watchers.append(self._changed)

    @property
    def drawn(self) -> bool:
        return self._scene.drawn

    @property
    def can_undo(self) -> bool:
        return self.editor.can_undo

    def undo(self) -> None:
        self.editor.undo()

    def start(self) -> None:
        """Begin on a puzzle that has just been opened."""
        self._camera.area = self.editor.puzzle.area
        self._camera.fit()
        self.editor.choose(SEEDLING)

    def frame(self, seconds: float) -> bool:
        editor, puzzle = self.editor, self.editor.puzzle
        if (pictured := (puzzle.ground, clearings(puzzle))) != self._pictured:
            self._pictured = pictured
            self._scene.show(*pictured)
        self._camera.area, editor.zoom = puzzle.area, self._camera.zoom
        working = self._workbench.frame(seconds)
        self._app.effects.lifted.clear()  # a puzzle counts no finds
        self._marks.update()
        return working

    def _changed(self, rect: Rect | None, _layers: Collection[str]) -> None:
        if rect:
            self._scene.changed(rect)
