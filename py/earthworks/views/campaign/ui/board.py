"""The board on the stage."""

import math

from earthworks.browser.dom import Watch, el, fill
from earthworks.browser.overlay import Overlay, draw_particles
from earthworks.browser.touch import is_touch_device
from earthworks.core.camera import Camera
from earthworks.core.rect import NOWHERE
from earthworks.land.model import Land
from earthworks.views.campaign.board_input import BoardInput
from earthworks.views.campaign.camera import BoardCamera
from earthworks.views.campaign.marks import (
    CursorMarks,
    SelectionMarks,
    WaterMarks,
    cursor_marks,
    selection_marks,
    water_marks,
)
from earthworks.views.campaign.ui.unit_layer import UnitLayer
from earthworks.views.relief.ui.scene import Margins, ReliefScene
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.svg_paths import NamedPaths

_NARROW_WINDOW, _LOW_WINDOW, _WIDE_WINDOW = 621, 450, 1000
_LABEL_INSET = 70
_RING = 3  # cells across those that lie round a base or an engineer


class BoardScene:
    """Relief's picture of the land, with marks, figures, particles and the cursor's label over it."""

    def __init__(self, app: AppServices, camera: BoardCamera) -> None:
        self._app, self._camera = app, camera
        self._board_input: BoardInput | None = None
        self.land = ReliefScene("Campaign", camera, self._panel_margins, app.stage, app.loop)
        self._paths = NamedPaths((*WaterMarks._fields, *SelectionMarks._fields, *CursorMarks._fields))
        self._units, self._overlay = UnitLayer(camera), Overlay()
        self._label = el("div", "label", hidden=True)
        self._marks = el("svg", "board-marks", self._paths.elements)
        self._over = el("div", "scene", self._marks, self._units.element, self._label, aria_hidden=True)
        self.element = self.land.element
        self.element.append(self._over, el("div", "", self._overlay.element))
        self._watches: list[Watch] = []

    def show(self, land: Land, board_input: BoardInput | None) -> None:
        """Show a game's land, or with no `board_input`, a land that is only the lobby's backdrop."""
        self._camera.position = board_input.controller.campaign if board_input else None
        self.land.show(land)
        self._units.clear()
        self._board_input, self._watches = board_input, self._make_watches(board_input) if board_input else []
        self.land.measure()

    def frame(self, seconds: float) -> bool:
        """Draw one frame, and return whether another is wanted."""
        # The full detail waits for an attack's end, which will change the land again.
        attacking = bool(self._board_input and self._board_input.controller.duel_controller)
        animating, effects = self.land.frame(seconds, stroking=attacking), self._app.effects
        self._over.hidden = not self._board_input or bool(self.land.problem)
        for each in self._watches:
            each.update()
        while self._board_input and (floating_texts := self._board_input.controller.animator.floating_texts):
            self._units.show_floating_text(floating_texts.pop())
        if particles := effects.particles:
            window = Camera(NOWHERE, *self._app.stage.size)
            draw_particles(
                self._overlay.begin(window, self._app.stage.pixel_ratio, (0, 0), particles.bounds), particles
            )
        else:
            self._overlay.hide()
        return animating

    def _panel_margins(self, width: float, height: float) -> Margins:
        """Return how much of the window the panels cover on each side, in pixels."""
        if self._board_input is None:  # the lobby
            if width < _NARROW_WINDOW:
                return 8, 8, 8, height / 2
            return 470 if width >= _WIDE_WINDOW else 8, 8, 30, 8
        if height < _LOW_WINDOW:
            return 8, 8, 8, min(68, height / 3)
        return (6, 104, 6, 168) if width < _NARROW_WINDOW else (40, 44, 40, 80)

    def _make_watches(self, board_input: BoardInput) -> list[Watch]:
        """Return watches that redraw each layer only when what it depends on has changed."""
        camera, controller = self._camera, board_input.controller
        animator = controller.animator

        def pointing() -> object:
            return camera.pose, board_input.state_key, board_input.cursor, controller.duel_controller

        return [
            Watch(
                lambda: (camera.pose, animator.changes),
                lambda _: self._units.place(list(animator.sprites.values())),
            ),
            Watch(lambda: (board_input.state_key, animator.changes), lambda _: self._units.mark(board_input)),
            Watch(
                lambda: (camera.pose, board_input.state_key),
                lambda _: self._draw(selection_marks(board_input, camera)),
            ),
            Watch(
                lambda: (camera.pose, tuple(animator.flooded)),
                lambda _: self._draw(water_marks(animator.flooded, camera)),
            ),
            Watch(pointing, lambda _: self._draw(cursor_marks(board_input, camera))),
            Watch(pointing, lambda _: self._write_label(board_input)),
        ]

    def _draw(self, marks: WaterMarks | SelectionMarks | CursorMarks) -> None:
        self._paths.draw(marks._asdict())

    def _write_label(self, board_input: BoardInput) -> None:
        camera, cell, words = self._camera, board_input.cursor, board_input.label
        in_card = is_touch_device() and board_input.selected and board_input.selected.cell == cell
        self._label.hidden = bool(in_card) or not (words and board_input.controller.persons_turn)
        if cell and words:
            start = board_input.selected.cell if board_input.selected and not board_input.mode else cell
            (x, y), (_, start_y) = camera.cells_to_window(cell, start)
            x = min(max(x, _LABEL_INSET), camera.width - _LABEL_INSET)
            if board_input.mode:
                sites = [site for site in board_input.plans if math.dist(site, cell) < _RING]
                y = start_y = max([y, *(down for _, down in camera.cells_to_window(*sites))])
            # It keeps off the path, and off the cells to choose from.
            height = camera.figure_scale * (66 if board_input.controller.campaign.unit_at(cell) else 26)
            down = (
                f"calc({y - height:.0f}px - 100%)"
                if start_y > y + 1
                else f"{y + 8 + camera.zoom * 0.6:.0f}px"
            )
            self._label.style.translate = f"{x:.0f}px {down}"
            fill(self._label, el("b", "", words[0]), [el("small", "", more) for more in words[1:]])
