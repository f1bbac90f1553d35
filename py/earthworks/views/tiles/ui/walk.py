"""Puts Walk on the page: its buttons and keys, the figure, and the camera that follows it."""

import math
from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, switch
from earthworks.browser.dom import Watch, el
from earthworks.browser.keys import Shortcut
from earthworks.browser.touch import is_touch_device
from earthworks.core.camera import Camera
from earthworks.core.rect import Rect
from earthworks.editor.gestures import Gestures
from earthworks.land.spawns import spawn_of
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.view import Topic
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.objects.pictures import side_for
from earthworks.views.tiles.ui.map_canvas import Bitmap, MapCanvas
from earthworks.views.tiles.ui.solid_overlay import SolidOverlay
from earthworks.views.tiles.walking.figure import figure_picture
from earthworks.views.tiles.walking.following import way_to
from earthworks.views.tiles.walking.walker import KEYS, Walker

_ZOOM = 48  # screen pixels to a cell, at least
_FOLLOWING = 9  # how fast the camera catches up, a second
_DROP, _DROP_SECONDS = 1.5, 0.3  # cells
_ZOOM_STEP = 1.25


class Walk:
    """The Walk mode, in which a figure takes the pointer and the keys from the editor."""

    guide = (
        Topic("Walk", "Drops a figure at the spawn, to try what is solid.", icon="footprints", key="W"),
        Topic("Solid", "Shows what blocks the way.", icon="brick-wall", key="V"),
    )

    def __init__(
        self,
        app: AppServices,
        editor: TileEditor,
        camera: Camera,
        scene: Js,
        solid: SolidOverlay,
        take_input: Callable[[tuple[Gestures, Sequence[Shortcut]] | None], object],
    ) -> None:
        self._take_input = take_input
        self._app, self._editor, self._camera, self._solid = app, editor, camera, solid
        self._canvas, self._bitmap = MapCanvas(camera, scene), Bitmap()
        self.walker: Walker | None = None
        self.gestures: Gestures | None = None
        self._view_before = camera
        self._falling, self._following = 0.0, False
        self._figure = Watch(self._figure_key, lambda _: self._draw())
        how = (
            "Hold where you want to go"
            if is_touch_device()
            else "Arrow keys or WASD, or hold where you want to go"
        )
        self.bar = el(
            "div",
            "panel dock walk-bar",
            el("p", "note", how),
            self._solid_switch(),
            button("Stop", self.stop, "primary", title="Key: Esc"),
        )
        self.buttons = el(
            "div",
            "row trying",
            self._solid_switch(),
            button("Walk", self.start, "soft", icon="footprints", title="Try the map on foot. Key: W"),
        )
        show_solid = Shortcut(("v",), "", lambda: solid.show(not solid.shown))
        self.editor_shortcuts = [Shortcut(("w",), "", self.start), show_solid]
        self._shortcuts = [
            *(
                Shortcut(
                    (key,), "", partial(self._hold, key, True), True, release=partial(self._hold, key, False)
                )
                for key in KEYS
            ),
            Shortcut(("escape",), "Stop walking", self.stop),
            Shortcut(("+", "="), "Zoom in", partial(self._zoom, _ZOOM_STEP), repeats=True),
            Shortcut(("-",), "Zoom out", partial(self._zoom, 1 / _ZOOM_STEP), repeats=True),
            show_solid,
        ]
        editor.document.watchers.append(self._changed)

    def start(self) -> None:
        self._editor.run_in_order(self._start)

    def stop(self) -> None:
        """End the walk, if there is one, and show what was shown before."""
        if self.walker:
            camera, before = self._camera, self._view_before
            self.walker = self.gestures = None
            self._take_input(None)
            self._canvas.hide()
            camera.zoom_at(0, 0, before.zoom / camera.zoom)
            camera.x, camera.y, camera.zoom, camera.fitted = before.x, before.y, before.zoom, before.fitted

    def frame(self, seconds: float) -> bool:
        """Move the figure and the camera, and return whether another frame is wanted."""
        if not (walker := self.walker):
            return False
        walker.tick(seconds)
        self._falling = max(self._falling - seconds, 0)
        self._following |= walker.steered
        if self._following and self.gestures:
            camera = self._camera
            (right, down), share = way_to(camera, walker.place), 1 - math.exp(-_FOLLOWING * seconds)
            before = camera.x, camera.y
            self.gestures.pan(right * share, down * share)
            self._following = math.dist(before, (camera.x, camera.y)) > 0.1
        self._figure.update()
        return bool(walker.steered or walker.walked or self._following or self._falling)

    def _start(self) -> None:
        editor, camera = self._editor, self._camera
        editor.finish()
        spawn = spawn_of(editor.land, editor.objects.state.ids)
        walker = self.walker = Walker(editor.land, spawn or camera.centre)
        self.gestures, self._view_before = Gestures(camera, walker), copy(camera)
        self._take_input((self.gestures, self._shortcuts))
        self._falling = 0 if self._app.effects.reduced_motion else _DROP_SECONDS
        if camera.zoom < _ZOOM:
            camera.zoom_at(0, 0, _ZOOM / camera.zoom)
        camera.pan(*way_to(camera, walker.place))
        self._figure.last = None
        self._app.stage.focus()
        self._app.loop.wake()

    def _solid_switch(self) -> Js:
        return switch(
            "Solid",
            lambda: self._solid.shown,
            self._solid.show,
            aria_label="Show what is solid",
            title="Key: V",
        )

    def _hold(self, key: str, down: bool) -> None:
        if self.walker:
            (self.walker.keys.add if down else self.walker.keys.discard)(key)

    def _zoom(self, factor: float) -> None:
        if self.walker:
            self._camera.zoom_at(*self._camera.to_screen(*self.walker.place), factor)

    def _figure_key(self) -> object:
        walker = self.walker
        return walker and (walker.place, walker.facing, walker.walked, self._falling, self._canvas.view)

    def _draw(self) -> None:
        if not (walker := self.walker):
            return
        ratio, stretch, (x, y) = self._app.stage.pixel_ratio, self._camera.stretch, walker.place
        side = side_for(self._camera.zoom * ratio)
        pixels, rect = figure_picture(walker, side)
        self._canvas.begin(Rect.around(x, y, 1), ratio)
        early = self._falling / _DROP_SECONDS
        self._canvas.context.globalAlpha = 1 - early
        top = y + rect.top / side / stretch - _DROP * early * (2 - early)
        box = x + rect.left / side, top, rect.width / side, rect.height / side / stretch
        self._canvas.picture(self._bitmap.show(pixels), *box, smooth=True)

    def _changed(self, _rect: Rect | None, _layers: Collection[str]) -> None:
        self.stop()
