"""A canvas over the map, which draws in cells what has a size on the screen."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial

from js import Path2D

from earthworks.browser.bridge import Js, put_pixels
from earthworks.browser.dom import Watch, el
from earthworks.browser.overlay import Overlay
from earthworks.core.arrays import Pixels
from earthworks.core.camera import Camera
from earthworks.core.rect import Point, Rect
from earthworks.views.tiles.objects.marks import Marks

INK, AMBER, BLUE = "#211b22", "#ffb84d", "#5fd4ff"
_PIN = "M%.1f %.1fc-2-5-7.5-8.5-7.5-14a7.5 7.5 0 0 1 15 0c0 5.5-5.5 9-7.5 14z"
_DOT = "M%.1f %.1fm-{0} 0a{0} {0} 0 0 0 {1} 0a{0} {0} 0 0 0 -{1} 0z"
_PIN_HEAD = 14
_AFAR, _MOST_PINS_AFAR = 6, 20  # screen pixels to a cell, below which many pins would hide the map
_MARGIN = 110  # screen pixels that a name or a pin may reach from its place


class MapCanvas:
    """Draws paths, pins, names and pictures over the map. Each drawing starts with `begin`."""

    def __init__(self, camera: Camera, scene: Js, slack: int = 0) -> None:
        """`slack` is how many pixels it reaches past the window, and so how far `follow_camera` slides it."""
        self._camera, self._overlay, self._slack = camera, Overlay(), slack
        self._drawn_for = copy(camera)
        self._slide = Watch(lambda: self._shift, partial(setattr, self._overlay.element.style, "translate"))
        self._shift = ""
        self.context: Js = None
        self.hide = self._overlay.hide
        scene.append(self._overlay.element)

    @property
    def view(self) -> object:
        """A value that changes whenever the camera's move calls for a new drawing."""
        camera = self._window
        return camera.x, camera.y, camera.zoom, camera.stretch, camera.width, camera.height

    @property
    def visible(self) -> Rect:
        return self._window.visible

    @property
    def _window(self) -> Camera:
        return self._drawn_for if self._slack else self._camera

    def follow_camera(self, ratio: float) -> None:
        """Slide with the camera, or change `view` if that is not enough."""
        camera, drawn, slack = self._camera, self._drawn_for, self._slack
        width, height = camera.width + 2 * slack, camera.height + 2 * slack
        near = max(abs(camera.x + slack - drawn.x), abs(camera.y + slack - drawn.y)) <= slack
        same_scale = (camera.zoom, camera.stretch) == (drawn.zoom, drawn.stretch)
        if not (near and same_scale and (width, height) == (drawn.width, drawn.height)):
            drawn = self._drawn_for = replace(
                camera, x=camera.x + slack, y=camera.y + slack, width=width, height=height
            )
        right, down = (round(by * ratio) / ratio for by in (camera.x - drawn.x, camera.y - drawn.y))
        self._shift = f"{right}px {down}px"
        self._slide.update()

    def begin(self, cells: Rect, ratio: float) -> None:
        """Clear the canvas, and make it cover some cells."""
        camera = self._window
        area = Rect.covering(
            cells.left, cells.top * camera.stretch, cells.right, cells.bottom * camera.stretch
        )
        context = self.context = self._overlay.begin(
            camera, ratio, (0, 0), area.grown(int(_MARGIN / camera.zoom) + 1)
        )
        context.scale(1, camera.stretch)
        context.lineJoin = context.lineCap = "round"

    def path(self, path: str, colour: str, *, fill: str = "", width: float = 1.5, halo: bool = True) -> None:
        """Draw a path that is given in cells, with a line whose width is in screen pixels."""
        if path:
            self._paint(Path2D.new(path), colour, fill, width, 1 / self._camera.zoom, halo=halo)

    def shapes(self, marks: Marks, colour: str, width: float = 2) -> None:
        self.path(marks.areas, colour, fill=colour + "30", width=width)
        self.path(marks.lines, colour, width=width + 0.5)
        if len(marks.pins) > _MOST_PINS_AFAR and self._camera.zoom < _AFAR:
            self.dots(marks.pins, 2.5, colour)
            return
        self._on_screen(_PIN, marks.pins, INK, colour)
        self._on_screen(_DOT.format(2.5, 5), marks.pins, INK, INK, up=_PIN_HEAD)

    def dots(self, points: Sequence[Point], radius: float, fill: str) -> None:
        self._on_screen(_DOT.format(radius, 2 * radius), points, INK, fill)

    def names(self, names: Sequence[tuple[str, Point]]) -> None:
        """Write each name below its place."""
        context = self._in_pixels()
        context.font = "800 12px Nunito, system-ui, sans-serif"
        context.textAlign, context.textBaseline = "center", "top"
        context.fillStyle, context.strokeStyle, context.lineWidth = "#fff", INK, 3.5
        stroke, fill = context.strokeText, context.fillText
        for name, point in names:
            x, y = self._pixels(point)
            stroke(name, x, y + 4)
            fill(name, x, y + 4)
        context.restore()

    def picture(
        self, image: Js, left: float, top: float, width: float, height: float, *, smooth: bool
    ) -> None:
        self.context.imageSmoothingEnabled = smooth
        self.context.drawImage(image, left, top, width, height)

    def _on_screen(
        self, template: str, points: Sequence[Point], colour: str, fill: str, up: float = 0
    ) -> None:
        if points:
            path = "".join(template % (x, y - up) for x, y in map(self._pixels, points))
            self._in_pixels()
            self._paint(Path2D.new(path), colour, fill, 1.5, 1, halo=False)
            self.context.restore()

    def _paint(self, path: Js, colour: str, fill: str, width: float, unit: float, *, halo: bool) -> None:
        context = self.context
        if fill:
            context.fillStyle = fill
            context.fill(path)
        for style, thickness in [(INK + "55", width + 1.5)] * halo + [(colour, width)]:
            context.strokeStyle, context.lineWidth = style, thickness * unit
            context.stroke(path)

    def _in_pixels(self) -> Js:
        """Switch to screen pixels from the map's corner, until the context is restored."""
        zoom = self._camera.zoom
        self.context.save()
        self.context.scale(1 / zoom, 1 / (zoom * self._camera.stretch))
        return self.context

    def _pixels(self, point: Point) -> Point:
        return point[0] * self._camera.zoom, point[1] * self._camera.zoom * self._camera.stretch


class Bitmap:
    """One canvas off the page, which holds pixels for `MapCanvas.picture`."""

    def __init__(self) -> None:
        self.element = el("canvas")
        self.context = self.element.getContext("2d")

    def show(self, pixels: Pixels) -> Js:
        self.element.height, self.element.width = pixels.shape
        put_pixels(self.context, pixels)
        return self.element
