"""A Ground on the stage, seen through a camera."""

import time
from collections.abc import Sequence
from functools import partial

import numpy as np

from earthworks.browser.bridge import Js
from earthworks.browser.canvas_tile import LiveLayer
from earthworks.browser.dom import el
from earthworks.browser.overlay import Overlay, draw_particles
from earthworks.browser.stage import Stage
from earthworks.browser.tiled_canvas import TiledCanvas
from earthworks.browser.viewport import Viewport
from earthworks.core.camera import Camera
from earthworks.core.colour import css
from earthworks.core.rect import Point, Rect
from earthworks.editor.effects import Effects
from earthworks.editor.live_edits import add_joined
from earthworks.ground.flow.report import Report
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import Ground
from earthworks.ground.render.backdrop import Backdrop
from earthworks.ground.render.earth import Earth
from earthworks.ground.render.flow import AIRY, LAYERS
from earthworks.ground.render.flow_changes import FlowChanges
from earthworks.ground.squares import MATERIAL_OF
from earthworks.ground.themes import THEMES

_BACKDROP, _EARTH = 0, 1
_MATERIAL_LAYERS = {code: layer for layer, code in enumerate(LAYERS, _EARTH + 1)}
_PERIODS = {code: 3 if MATERIAL_OF[code].speed <= 1 else 1 for code in LAYERS}
"""A slow material still looks smooth when it is painted in every third frame."""
_CROWDED = 0.007
"""Once this many seconds of a frame are spent, changes to the earth may wait for the next."""
_RECOLOURING_WAITS = 4
"""The frames for which scorch and turf may wait, while materials move."""
_WAITS_A_SKIP = 3
_SPARE_SKY = 0.3
_SCALES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8)
_BASE_PIXELS = 600_000
_LARGE_FALL = 70_000
"""A piece that changes more pixels than this is moved in one frame, and painted in the next."""


class GroundScene(Viewport):
    """Shows a Ground as a backdrop, earth and a layer for each moving material, with particles over them."""

    def __init__(
        self,
        ground: Ground,
        stage: Stage,
        least_height: float = 0,
        camera: Camera | None = None,
        base_pixels: int = _BASE_PIXELS,
    ) -> None:
        camera = camera or Camera(ground.bounds, *stage.size, spare_top=_SPARE_SKY, least_height=least_height)
        super().__init__(stage, camera, TiledCanvas(_SCALES, base_pixels))
        self._overlay, self._sky, self._underground = Overlay(), el("div", "sky"), el("div", "underground")
        self._camera_layer.prepend(self._sky, self._underground)
        self.element.append(self._overlay.element)
        self._changes: list[Rect] = []
        self._moves: list[Rect] = []
        self._recolourings: list[Rect] = []
        self._shores: list[Rect] = []
        """The changes that the earth's layer has been told of, and the materials' layers have not."""
        self._falling = False
        """Whether a piece is falling. Its changes are then painted all at once, or it would tear."""
        self._earth_waits, self._skipping = 0, False
        self._waits = 0
        """The frames for which the flow has waited, and has not yet been repaid."""
        self.show(ground)

    def show(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        self._ground, self._bounds, self._backdrop = ground, ground.bounds, Backdrop(ground, clearings)
        for rects in (self._changes, self._moves, self._recolourings, self._shores):
            rects.clear()
        self._flow_changes = changes = FlowChanges(ground)
        paint = changes.painter.paint_in_slices
        live = [
            LiveLayer(partial(paint, code), partial(changes.may_show, code), _PERIODS[code], code in AIRY)
            for code in LAYERS
        ]
        self._canvas.show(ground.bounds, (self._backdrop.paint, Earth(ground).paint), live, self._read_moves)

    @property
    def behind(self) -> bool:
        """Whether more has flowed than a frame could paint. Until it catches up, the flow should wait."""
        return self._canvas.behind and not self._skipping

    def mount(self, element: Js) -> None:
        """Add an element over the ground and under the particles."""
        self._overlay.element.before(element)

    def underlay(self, element: Js) -> None:
        """Add an element that is laid out in the ground's pixels, behind its picture."""
        self._canvas.element.before(element)

    def changed(self, rect: Rect) -> None:
        """Note a part of the ground that the next frame must repaint."""
        self._changes.append(rect)

    def follow(self, flow: Flow, report: Report) -> None:
        """Note all that a flow has changed."""
        self._changes += report.reshaped
        self._recolourings += report.recoloured
        self._moves += report.moved
        self._falling = flow.pieces.falling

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
        start = time.perf_counter() - spent
        due = not self._put_off_earth(spent)
        self._canvas.all_at_once = due and self._falling and bool(self._changes)
        if due:
            self._read_changes()
        self._skipping = self._put_off_moves()
        unfinished = super().frame(shake, busy=busy, spent=time.perf_counter() - start)
        return unfinished or bool(self._moves or self._shores or self._earth_waits)

    def _put_off_earth(self, spent: float) -> bool:
        """Decide whether this frame leaves the earth's changes to the next, which paints both as one."""
        if self._changes:
            large = self._falling and sum(rect.area for rect in self._changes) > _LARGE_FALL
            patience = int(large or spent > _CROWDED)
        else:
            patience = _RECOLOURING_WAITS * bool(self._recolourings and self._moves)
        self._earth_waits = self._earth_waits + 1 if self._earth_waits < patience else 0
        return bool(self._earth_waits)

    def _read_changes(self) -> None:
        """Find where the earth and its plants are stale."""
        rects: list[Rect] = []
        for rect in (*self._changes, *self._recolourings):
            add_joined(rects, rect)
        for rect in rects:
            self._canvas.invalidate(_EARTH, rect, Earth.affected)
            for plant in self._backdrop.vegetation.update(rect):
                self._canvas.invalidate(_BACKDROP, plant)
        self._shores += self._changes
        self._changes, self._recolourings = [], []

    def _read_moves(self) -> None:
        """Find where the materials' layers are stale. That is slow, so it waits until one can be painted."""
        if (self._moves or self._shores) and not self._skipping:
            for code, stale in self._flow_changes.update(self._moves, self._shores):
                self._canvas.invalidate(_MATERIAL_LAYERS[code], stale)
            self._moves, self._shores = [], []

    def _put_off_moves(self) -> bool:
        """Decide whether this frame leaves the flow's moves unpainted.

        A picture that took many frames is followed by several ticks, or a vast flow would all but stop.
        """
        if self.behind:
            self._waits += 1
        elif self._waits >= 2 * _WAITS_A_SKIP:
            self._waits -= _WAITS_A_SKIP
            return True
        else:
            self._waits = 0
        return False

    def on_drawn(self) -> None:
        """Extend the colours of the sky and of the bottom row beyond the picture's edges."""
        super().on_drawn()
        self._sky.style.background = css(THEMES[self._ground.style.theme].sky[0])
        floor = np.bincount(self._ground.cells[-1]).argmax()
        self._underground.style.background = (
            css(tuple(self._ground.materials[floor, :3].tolist())) if floor else ""
        )
