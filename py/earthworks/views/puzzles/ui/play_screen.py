"""The screen on which any puzzle is played or replayed."""

import time
from collections.abc import Sequence
from functools import partial

from earthworks.browser.dom import el
from earthworks.browser.keys import Shortcut
from earthworks.core.work import Work
from earthworks.editor.flow_effects import FlowEffects
from earthworks.editor.gestures import Gestures
from earthworks.views.games.ui.elements import LastShown
from earthworks.views.puzzles.camera import AreaCamera
from earthworks.views.puzzles.controller import PlayController
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.ui.hud import Hud, score_in_words
from earthworks.views.puzzles.ui.margins import Margins
from earthworks.views.puzzles.ui.play_mode import PlayMode
from earthworks.views.puzzles.ui.sprites import Sprites, clearings
from earthworks.views.shared.ui.editor_controls import Cursor
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.keyboard_pointer import pointer_shortcuts
from earthworks.views.shared.ui.services import AppServices

_BASE_PIXELS = 150_000
"""The first picture is coarser than Dig's, so that a level opens sooner and is sharp sooner."""


class PlayScreen:
    """Puts a `PlayController` on the page, with its ground, its sprites, its panels and its keys."""

    def __init__(self, app: AppServices, puzzle: Puzzle, mode: PlayMode) -> None:
        self._app = app
        self.controller = PlayController(app.effects, puzzle)
        self._camera = AreaCamera(puzzle.ground.bounds, *app.stage.size, area=puzzle.area)
        self._ground, self._spare = (
            GroundScene(puzzle.ground, app.stage, camera=self._camera, base_pixels=_BASE_PIXELS)
            for _ in range(2)
        )
        self._spare.element.hidden = True
        self._prepared: Attempt | None = None
        """The attempt whose picture is in the spare scene."""
        self._sprites, self._hud = Sprites(self._camera), Hud(self.controller)
        self._margins = Margins(puzzle)
        self._flow_effects, self._shown = FlowEffects(app.effects), LastShown()
        self._ground.mount(self._sprites.element)
        self.scene = el("div", "scene", self._ground.element, self._spare.element)
        self.panels = self._hud.element
        self.gestures = Gestures(self._camera, self.controller)
        self._cursor = Cursor(lambda: ("disc", self.controller.reach), self.gestures, self.scene)
        self.shortcuts: Sequence[Shortcut] = ()
        self.play(puzzle, mode)

    @property
    def drawn(self) -> bool:
        return self._ground.drawn

    @property
    def can_undo(self) -> bool:
        return self.controller.can_undo

    def undo(self) -> None:
        self.controller.undo()

    def prepare(self, puzzle: Puzzle) -> Work[None]:
        """Paint a puzzle out of sight, so that `play` shows it at once. Its Ground has this one's size."""
        self._prepared, attempt = None, Attempt(puzzle)
        yield 0
        self._spare.show(attempt.ground, clearings(puzzle))
        self._prepared = attempt
        yield 0
        while self._spare.frame(busy=True):
            yield 0.5

    def play(self, puzzle: Puzzle, mode: PlayMode) -> None:
        """Begin a puzzle, in place of the last."""
        controller, attempt = self.controller, self._show_ground(puzzle)
        controller.report_win()
        self.mode, controller.on_win = mode, mode.on_win
        controller.load(attempt, guided=mode.guided, replay=mode.replay)
        self._app.effects.particles.clear()
        self._hud.build(mode)
        self._shown.clear()
        self.shortcuts = self._shortcuts()
        self._app.notices.announce(f"{mode.caption}: {puzzle.name}")
        self._app.loop.wake()

    def frame(self, seconds: float) -> bool:
        start, controller, ground = time.perf_counter(), self.controller, self._ground
        attempt, effects = controller.attempt, self._app.effects
        controller.waiting = ground.behind or not ground.drawn or self._app.dialog.element.open
        working = controller.tick(seconds) and not self._app.dialog.element.open
        report = attempt.flow.take_report()
        self._flow_effects.show(attempt.flow, report, seconds)
        ground.follow(attempt.flow, report)
        while attempt.changed:
            ground.changed(attempt.changed.pop())
        busy = working or effects.active or self.gestures.pressed
        unfinished = ground.frame(effects.shake_offset, busy=busy, spent=time.perf_counter() - start)
        # The sprites and the camera wait for the picture, so that they never show with the last puzzle's.
        if ground.drawn:
            self._update_sprites()
        self._update_panels()
        self._cursor.update()
        ground.draw_effects(effects)
        return working or unfinished

    def _show_ground(self, puzzle: Puzzle) -> Attempt:
        """Begin an attempt and its picture, or take up the ones that were prepared."""
        attempt, self._prepared = self._prepared, None
        if attempt and attempt.puzzle is puzzle:
            while not self._spare.drawn:
                self._spare.frame()
            self._ground, self._spare = self._spare, self._ground
            self._ground.element.hidden, self._spare.element.hidden = False, True
            self._ground.mount(self._sprites.element)
        else:
            attempt = Attempt(puzzle)
            self._ground.show(attempt.ground, clearings(puzzle))
        return attempt

    def _update_sprites(self) -> None:
        controller, camera, sprites = self.controller, self._camera, self._sprites
        if self._shown.changed("attempt", controller.attempt):
            camera.area = controller.puzzle.area
            camera.fit()
            sprites.show(controller.puzzle, framed=self.mode.framed)
            self._margins.remove()
            self._margins = Margins(controller.puzzle)
            self._ground.underlay(self._margins.element)
            self._app.loop.wake()
        if self._shown.changed("window", (camera.width, camera.height)):
            self._margins.cover(camera)
            self.panels.dataset.layout = camera.layout
            self.panels.style.setProperty("--below", f"{camera.height - camera.room.bottom:.0f}px")
        sprites.place(self._app.effects.shake_offset)
        sprites.pose(controller.attempt.tally, self._hud.fly_in)
        sprites.show_ghost(controller.ghost)
        if controller.replaying:
            strokes = controller.attempt.strokes
            sprites.show_brush(strokes[-1] if strokes else None, controller.attempt.tally.tick)

    def _update_panels(self) -> None:
        """Bring up the result or the loss at once, and tell screen readers."""
        controller, attempt, announce = self.controller, self.controller.attempt, self._app.notices.announce
        if self._shown.changed("gems", attempt.tally.gems):
            self._app.loop.refresh_soon()
        if self._shown.changed("ending", (controller.finished, controller.loss)):
            self._hud.result = result = self.mode.result(attempt) if controller.finished else None
            self._app.loop.refresh_soon()
            if result or controller.loss:
                announce(f"{result.headline} {score_in_words(attempt)}" if result else controller.loss)

    def _shortcuts(self) -> list[Shortcut]:
        controller, leave, hud = self.controller, self.mode.leave, self._hud
        pointer = pointer_shortcuts(self.gestures, within=lambda: controller.puzzle.area)
        return [
            Shortcut(
                ("enter", "space"),
                "",
                lambda: hud.result.actions[0].run() if hud.result else controller.retry(),
                applies=lambda: hud.result or controller.attempt.tally.killed,
                once=True,
            ),
            *(each._replace(keys=(*each.keys, "space")) if each.release else each for each in pointer),
            Shortcut(("r",), "Retry", controller.retry),
            Shortcut(("z", "backspace"), "Undo a stroke", controller.undo),
            Shortcut(("f",), "Fast-forward", controller.toggle_fast),
            Shortcut(("h",), "Hint, after two failures", controller.toggle_hint),
            Shortcut(("d",), "", partial(controller.choose, "dig")),
            Shortcut(("b",), "", partial(controller.choose, "build")),
            *([Shortcut((leave.key,), leave.label, leave.run)] if leave.key else []),
        ]
