"""A Ground's picture, derived from its arrays: the earth, in front of a backdrop of sky and scenery."""

from dataclasses import replace
from typing import Protocol

from earthworks.core.arrays import Pixels
from earthworks.core.colour import lay_over
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.render.backdrop import Backdrop
from earthworks.ground.render.earth import Earth


class Painter(Protocol):
    """A function that paints a rectangle of a world at some scale."""

    def __call__(self, rect: Rect, scale: float) -> Pixels: ...


class Picture:
    """A Ground's whole picture in one layer. The page stacks two, so that digging never repaints the sky."""

    def __init__(self, ground: Ground, *, sky: bool = True, wall: bool = False, plants: bool = True) -> None:
        """Choose what to paint. Without the `sky`, the water goes too, and the back wall unless `wall`."""
        self._earth = Earth(ground if sky else replace(ground, water_level=0))
        self._backdrop = Backdrop(ground, plants=plants)
        self._sky, self._wall = sky, wall or sky

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        pixels = (self._backdrop.paint if self._sky else self._backdrop.paint_plants)(rect, scale)
        earth = self._earth.paint(rect, scale) if self._wall else self._earth.paint_apart(rect, scale)[1]
        lay_over(pixels, earth)
        return pixels


def picture_layers(ground: Ground) -> dict[str, Painter]:
    """Give a painter for each layer of a Ground's picture, by name, from the back to the front."""
    backdrop, earth = Backdrop(ground), Earth(ground)
    return {
        "sky": backdrop.paint_sky,
        "water": backdrop.paint_water,
        "plants": backdrop.paint_plants,
        "wall": lambda rect, scale: earth.paint_apart(rect, scale)[0],
        "earth": lambda rect, scale: earth.paint_apart(rect, scale)[1],
    }
