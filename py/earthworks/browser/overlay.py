"""The canvas over the world, for whatever moves."""

import numpy as np
from js import CanvasRenderingContext2D, Path2D

from earthworks.browser.bridge import Js, methods
from earthworks.browser.dom import el
from earthworks.core.camera import Camera
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.editor.particles import Particles

_FINE = 4  # whole numbers are quicker to write out than fractions
_SLACK, _LARGE = 48, 12
_SIDES = "left", "top", "width", "height"
_DISC = "M%d %da%d %d 0 1 0-.1 0z"
_new_path = Path2D.new
_reset, _set_transform, _scale, _begin_path, _arc, _fill = methods(
    CanvasRenderingContext2D, "reset", "setTransform", "scale", "beginPath", "arc", "fill"
)


class Overlay:
    """A canvas that is redrawn every frame.

    It is no larger than what it shows, because a browser without a GPU composites all of a canvas.
    """

    def __init__(self) -> None:
        self.element = el("canvas", "overlay", hidden=True)
        self._context = self.element.getContext("2d")
        self._box = NOWHERE
        self._in_use = False

    def begin(self, camera: Camera, ratio: float, shake: Point, area: Rect) -> Js:
        """Return a cleared context that draws this part of the world, in world coordinates."""
        scale, x, y = camera.zoom * ratio, (camera.x + shake[0]) * ratio, (camera.y + shake[1]) * ratio
        window = Rect.covering(0, 0, camera.width * ratio, camera.height * ratio)
        needed = area.scaled(scale).moved(int(x), int(y)).grown(2) & window
        if needed & self._box != needed or self._box.area > 2 * needed.grown(_SLACK).area:
            box = self._box = needed.grown(_SLACK) & window
            self.element.width, self.element.height = box.width, box.height
            for side, pixels in zip(_SIDES, (*box[:2], box.width, box.height), strict=True):
                self.element.style.setProperty(side, f"{pixels / ratio}px")
        if not self._in_use:
            self._in_use, self.element.hidden = True, False
        _reset(self._context)
        _set_transform(self._context, scale, 0, 0, scale, x - self._box.left, y - self._box.top)
        return self._context

    def hide(self) -> None:
        if self._in_use:
            self._in_use, self.element.hidden = False, True


def draw_particles(context: Js, particles: Particles) -> None:
    """Draw particles as discs, a colour at a time. It leaves the context scaled.

    This is a hot path. Small discs of one colour cross to JavaScript as one path string. A large one is
    filled alone, which is three times as fast.
    """
    discs, runs = particles.by_colour()
    xs, ys, radii = discs.T * _FINE
    numbers = np.array([xs, ys + radii, radii, radii], np.int32).T.ravel().tolist()
    start = 0
    _scale(context, 1 / _FINE, 1 / _FINE)
    for colour, end in runs:
        context.fillStyle = "#" + colour.to_bytes(3, "little").hex()
        run = numbers[4 * start : 4 * end]
        if max(run[2::4]) < _LARGE * _FINE:
            _fill(context, _new_path(_DISC * (end - start) % tuple(run)))
        else:
            for x, foot, radius in zip(run[::4], run[1::4], run[2::4], strict=True):
                _begin_path(context)
                _arc(context, x, foot - radius, radius, 0, 7)
                _fill(context)
        start = end
