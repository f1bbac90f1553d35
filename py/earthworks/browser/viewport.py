"""A tiled canvas on the stage, seen through a camera."""

import time

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el
from earthworks.browser.stage import Stage
from earthworks.browser.tiled_canvas import TiledCanvas
from earthworks.core.camera import Camera
from earthworks.core.rect import Point, Rect
from earthworks.editor.slow_frames import SlowFrameDetector


class Viewport:
    """Paints the visible part of a tiled canvas, and pans and zooms it with a CSS transform."""

    unit = 1
    """How many of the canvas's pixels make one of the world's units."""

    def __init__(self, stage: Stage, camera: Camera, canvas: TiledCanvas) -> None:
        self.camera, self._stage, self._canvas = camera, stage, canvas
        self._camera_layer = el("div", "camera-layer", canvas.element)
        self.element = el("div", "scene", self._camera_layer)
        self._bounds: Rect = camera.world
        self._view: object = None
        self._slow_frames, self._unsmoothed = SlowFrameDetector(), False
        camera.fit()

    @property
    def drawn(self) -> bool:
        return self._canvas.drawn

    def cover(self, element: Js) -> None:
        """Add an element that is laid out in the canvas's pixels, in front of its picture."""
        self._camera_layer.append(element)

    def on_drawn(self) -> None:
        """Fit the camera to a picture that has just appeared, if its size is new."""
        if self.camera.world != self._bounds:
            self.camera.frame(self._bounds)

    def frame(self, shake: Point = (0, 0), *, busy: bool = False, spent: float = 0) -> bool:
        """Paint and place the picture, and return whether another frame is wanted.

        While the user is `busy`, painting takes a smaller share of the frame.
        """
        camera, ratio, was_drawn = self.camera, self._stage.pixel_ratio, self.drawn
        if (camera.width, camera.height) != self._stage.size:
            camera.resize(*self._stage.size)
        visible, zoom = camera.visible.scaled(self.unit), camera.zoom / self.unit
        unfinished = self._canvas.paint(visible, zoom * ratio, busy=busy, spent=spent)
        if self.drawn and not was_drawn:
            self.on_drawn()
        self._place(shake)
        return unfinished or self._slow_frames.moving

    def _place(self, shake: Point) -> None:
        """Move the picture to where the camera is."""
        camera, ratio = self.camera, self._stage.pixel_ratio
        moved = (view := (camera.x, camera.y, camera.zoom, shake, ratio)) != self._view
        if moved:
            self._view = view
            x, y = (round((at + by) * ratio) / ratio for at, by in zip(view[:2], shake, strict=True))
            self._camera_layer.style.transform = f"translate({x}px, {y}px) scale({camera.zoom / self.unit})"
        self._slow_frames.record_frame(time.perf_counter(), moved=moved)
        if (unsmoothed := any(shake) or self._slow_frames.too_slow) != self._unsmoothed:
            self._unsmoothed = self._camera_layer.classList.toggle("unsmoothed", unsmoothed)
