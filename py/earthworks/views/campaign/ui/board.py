"""The board on the stage: Relief's picture of its land, with marks, figures and a label over it."""

import math

from earthworks.browser.dom import Watch, el, fill
from earthworks.browser.overlay import Overlay, draw_particles
from earthworks.browser.touch import by_touch
from earthworks.core.camera import Camera
from earthworks.core.rect import NOWHERE, Rect
from earthworks.land.model import Land
from earthworks.views.campaign.board_input import BoardInput
from earthworks.views.campaign.camera import BoardCamera, middle
from earthworks.views.campaign.marks import Field, Pointing, field_marks, pointing_marks
from earthworks.views.campaign.ui.unit_layer import UnitLayer
from earthworks.views.relief.ui.scene import Margins, ReliefScene
from earthworks.views.shared.ui.services import AppServices

_NARROW_WINDOW, _LOW_WINDOW, _WIDE_WINDOW = 621, 450, 1100
_LABEL_INSET = 70
_RING = 3  # cells across those that lie round a base or an engineer


class BoardScene:
    def __init__(self, app: AppServices, camera: BoardCamera) -> None:
        self._app, self._camera = app, camera
        self._orders: BoardInput | None = None
        self.land = ReliefScene("Campaign", camera, self._covered, app.stage, app.loop)
        self._paths = {name: el("path", name) for name in (*Field._fields, *Pointing._fields)}
        self._troupe, self._label, self._overlay = (
            UnitLayer(camera),
            el("div", "label", hidden=True),
            Overlay(),
        )
        self._marks = el("svg", "tactics", list(self._paths.values()))
        self._over = el("div", "scene", self._marks, self._troupe.element, self._label, aria_hidden=True)
        self.element = self.land.element
        self.element.append(self._over, el("div", "", self._overlay.element))
        self._watches: list[Watch] = []

    def show(self, land: Land, orders: BoardInput | None) -> None:
        """With no orders, it is only a backdrop."""
        self._camera.position = orders.controller.war if orders else None
        self.land.show(land)
        self._troupe.clear()
        self._orders, self._watches = orders, self._watching(orders) if orders else []
        self.land.measure()

    def changed(self, cells: Rect) -> None:
        self.land.changed(cells)

    def frame(self, seconds: float) -> bool:
        # The full detail waits for an attack's end, which will change the land again.
        attacking = bool(self._orders and self._orders.controller.duel_controller)
        lively, effects = self.land.frame(seconds, stroking=attacking), self._app.effects
        self._over.hidden = not self._orders or bool(self.land.excuse)
        for each in self._watches:
            each.update()
        while self._orders and (floaters := self._orders.controller.animator.floaters):
            self._troupe.float_up(floaters.pop())
        if particles := effects.particles:
            window = Camera(NOWHERE, *self._app.stage.size)
            draw_particles(
                self._overlay.begin(window, self._app.stage.pixel_ratio, (0, 0), particles.bounds), particles
            )
        else:
            self._overlay.rest()
        return lively

    def _covered(self, width: float, height: float) -> Margins:
        if self._orders is None:
            return 470 if width >= _WIDE_WINDOW else 8, 8, 30, 8  # the lobby
        if height < _LOW_WINDOW:
            return 8, 8, 8, min(68, height / 3)
        return (6, 104, 6, 126) if width < _NARROW_WINDOW else (40, 40, 40, 84)

    def _watching(self, orders: BoardInput) -> list[Watch]:
        camera, controller = self._camera, orders.controller
        animator = controller.animator

        def pointing() -> object:
            return camera.pose, orders.moment, orders.cursor, controller.duel_controller

        return [
            Watch(
                lambda: (camera.pose, animator.changes),
                lambda _: self._troupe.place(list(animator.tokens.values())),
            ),
            Watch(lambda: (orders.moment, animator.changes), lambda _: self._troupe.mark(orders)),
            Watch(lambda: (camera.pose, orders.moment), lambda _: self._draw(field_marks(orders, camera))),
            Watch(pointing, lambda _: self._draw(pointing_marks(orders, camera))),
            Watch(pointing, lambda _: self._write_label(orders)),
        ]

    def _draw(self, marks: Field | Pointing) -> None:
        for name, outline in marks._asdict().items():
            self._paths[name].setAttribute("d", outline)

    def _write_label(self, orders: BoardInput) -> None:
        camera, cell, words = self._camera, orders.cursor, orders.label
        in_card = by_touch() and orders.chosen and orders.chosen.cell == cell
        self._label.hidden = bool(in_card) or not (words and orders.controller.persons_turn)
        if cell and words:
            start = orders.chosen.cell if orders.chosen and not orders.mode else cell
            (x, y), (_, start_y) = camera.pins([middle(cell), middle(start)])
            x = min(max(x, _LABEL_INSET), camera.width - _LABEL_INSET)
            if orders.mode:
                sites = [middle(site) for site in orders.plans if math.dist(site, cell) < _RING]
                y = start_y = max([y, *(down for _, down in camera.pins(sites))])
            # It keeps off the path, and off the cells to choose from.
            height = camera.figure_scale * (66 if orders.controller.war.piece_at(cell) else 26)
            down = (
                f"calc({y - height:.0f}px - 100%)"
                if start_y > y + 1
                else f"{y + 8 + camera.zoom * 0.6:.0f}px"
            )
            self._label.style.translate = f"{x:.0f}px {down}"
            fill(self._label, el("b", "", words[0]), [el("small", "", more) for more in words[1:]])
