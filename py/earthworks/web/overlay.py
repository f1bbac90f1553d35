"""The canvas over the world, for whatever moves."""

import numpy as np
from js import Path2D

from earthworks.core.camera import Camera
from earthworks.core.rect import Point
from earthworks.editor.particles import Particles
from earthworks.web.bridge import Js
from earthworks.web.dom import el

_FINE = 4  # whole numbers are quicker to write out than fractions
_DISC = "M%d %da%d %d 0 1 0-.1 0z"


class Overlay:
    def __init__(self) -> None:
        self.element = el("canvas", "overlay", hidden=True)
        self._context = self.element.getContext("2d")
        self._size = 0, 0
        self._in_use = False

    def begin(self, camera: Camera, pixel_ratio: float, jolt: Point) -> Js:
        """A cleared context that draws in world coordinates."""
        context, size = self._context, (round(camera.width * pixel_ratio), round(camera.height * pixel_ratio))
        if size != self._size:
            self._size = self.element.width, self.element.height = size
        if not self._in_use:
            self._in_use, self.element.hidden = True, False
        context.resetTransform()
        context.clearRect(0, 0, *size)
        scale = camera.zoom * pixel_ratio
        context.setTransform(
            scale, 0, 0, scale, (camera.x + jolt[0]) * pixel_ratio, (camera.y + jolt[1]) * pixel_ratio
        )
        return context

    def rest(self) -> None:
        if self._in_use:
            self._in_use, self.element.hidden = False, True


def draw_particles(context: Js, particles: Particles) -> None:
    """A hot path. All the specks of one colour cross to the browser as one path."""
    discs, runs = particles.by_colour()
    discs[:, 1] += discs[:, 2]
    numbers = (discs[:, (0, 1, 2, 2)] * _FINE).astype(np.int32).ravel().tolist()
    start, fill, new_path = 0, context.fill, Path2D.new
    context.save()
    context.scale(1 / _FINE, 1 / _FINE)
    for colour, end in runs:
        context.fillStyle = "#" + colour.to_bytes(3, "little").hex()
        fill(new_path(_DISC * (end - start) % tuple(numbers[4 * start : 4 * end])))
        start = end
    context.restore()
