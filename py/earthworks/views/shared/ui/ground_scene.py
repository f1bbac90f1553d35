"""A Ground on the stage, seen through a camera."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el
from earthworks.browser.overlay import Overlay, draw_particles
from earthworks.browser.stage import Stage
from earthworks.browser.tiled_canvas import LiveLayer, TiledCanvas
from earthworks.browser.viewport import Viewport
from earthworks.core.camera import Camera
from earthworks.core.colour import css
from earthworks.core.rect import Point, Rect
from earthworks.editor.effects import Effects
from earthworks.ground.model import Ground
from earthworks.ground.render.backdrop import Backdrop
from earthworks.ground.render.earth import Earth
from earthworks.ground.render.flow import LAYERS, FlowPainter
from earthworks.ground.render.flow_changes import FlowChanges
from earthworks.ground.themes import THEMES

_BACKDROP, _EARTH = 0, 1
_MATERIAL_LAYERS = {code: layer for layer, code in enumerate(LAYERS, _EARTH + 1)}
_SPARE_SKY = 0.3
_SCALES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8)
_BASE_PIXELS = 600_000
_LARGE_FALL = 70_000
"""A piece that changes more pixels than this is moved in one frame, and painted in the next."""


class GroundScene(Viewport):
    """Shows a Ground as a backdrop, earth and a layer for each moving material, with particles over them."""

    def __init__(self, ground: Ground, stage: Stage, least_height: float = 0) -> None:
        camera = Camera(ground.bounds, *stage.size, spare_top=_SPARE_SKY, least_height=least_height)
        super().__init__(stage, camera, TiledCanvas(_SCALES, _BASE_PIXELS))
        self._overlay, self._sky, self._underground = Overlay(), el("div", "sky"), el("div", "underground")
        self._camera_layer.prepend(self._sky, self._underground)
        self.element.append(self._overlay.element)
        self._changes: list[Rect] = []
        self._moves: list[Rect] = []
        self.falling = False
        """Whether a piece is falling. Its changes are then painted all at once, or it would tear."""
        self._postponed = False
        self.show(ground)

    def show(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        self._ground, self._bounds, self._backdrop = ground, ground.bounds, Backdrop(ground, clearings)
        self._changes.clear()
        self._moves.clear()
        self._flow_changes = changes = FlowChanges(ground)
        paint = FlowPainter(ground).paint_material
        live = [LiveLayer(partial(paint, code), partial(changes.may_show, code)) for code in LAYERS]
        self._canvas.show(ground.bounds, (self._backdrop.paint, Earth(ground).paint), live)

    @property
    def behind(self) -> bool:
        """Whether more has flowed than a frame could paint. Until it catches up, the flow should wait."""
        return self._canvas.behind

    def mount(self, element: Js) -> None:
        """Add an element over the ground and under the particles."""
        self._overlay.element.before(element)

    def changed(self, rect: Rect) -> None:
        """Note a part of the ground that the next frame must repaint."""
        self._changes.append(rect)

    def flowed(self, rects: Sequence[Rect]) -> None:
        """Note the parts of the ground where only gases, liquids or powders have moved."""
        self._moves += rects

    def draw_effects(self, effects: Effects) -> None:
        if particles := effects.particles:
            ratio = self._stage.pixel_ratio
            draw_particles(
                self._overlay.begin(self.camera, ratio, effects.shake_offset, particles.bounds), particles
            )
        else:
            self._overlay.hide()

    def frame(self, shake: Point = (0, 0), *, busy: bool = False, spent: float = 0) -> bool:
        whole = self._postponed or (self.falling and bool(self._changes))
        self._postponed = (
            whole and not self._postponed and sum(rect.area for rect in self._changes) > _LARGE_FALL
        )
        if self._postponed:
            super().frame(shake, busy=busy, spent=spent)
            return True
        for rect in self._changes:
            self._canvas.invalidate(_EARTH, rect, Earth.affected)
            for plant in self._backdrop.vegetation.update(rect):
                self._canvas.invalidate(_BACKDROP, plant)
        for code, stale in self._flow_changes.update(self._moves, self._changes):
            self._canvas.invalidate(_MATERIAL_LAYERS[code], stale)
        self._changes.clear()
        self._moves.clear()
        return super().frame(shake, busy=busy and not whole, spent=spent)

    def on_drawn(self) -> None:
        """Extend the colours of the sky and of the bottom row beyond the picture's edges."""
        super().on_drawn()
        self._sky.style.background = css(THEMES[self._ground.style.theme].sky[0])
        floor = np.bincount(self._ground.cells[-1]).argmax()
        self._underground.style.background = (
            css(tuple(self._ground.materials[floor, :3].tolist())) if floor else ""
        )
