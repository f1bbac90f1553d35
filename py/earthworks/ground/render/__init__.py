"""A Ground's picture, derived from its arrays: a backdrop of sky and scenery, the earth, and the flow."""

from typing import Protocol

from earthworks.core.arrays import Pixels
from earthworks.core.colour import lay_over
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.render.backdrop import Backdrop
from earthworks.ground.render.earth import Earth
from earthworks.ground.render.flow import FlowPainter


class Painter(Protocol):
    """A function that paints a rectangle of a world at some scale."""

    def __call__(self, rect: Rect, scale: float) -> Pixels: ...


class Picture:
    """A Ground's whole picture in one layer. The page stacks three, so that each repaints alone."""

    def __init__(
        self,
        ground: Ground,
        *,
        sky: bool = True,
        wall: bool = False,
        fluids: bool = False,
        plants: bool = True,
    ) -> None:
        """Choose what to paint. With the `sky`, the back `wall` and the `fluids` are always painted."""
        self._earth, self._flow = Earth(ground), FlowPainter(ground)
        self._backdrop = Backdrop(ground, plants=plants)
        self._sky, self._wall, self._fluids = sky, wall or sky, fluids or sky

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        pixels = (self._backdrop.paint if self._sky else self._backdrop.paint_plants)(rect, scale)
        earth = self._earth.paint(rect, scale) if self._wall else self._earth.paint_apart(rect, scale)[1]
        lay_over(pixels, earth)
        lay_over(pixels, (self._flow.paint if self._fluids else self._flow.paint_powders)(rect, scale))
        return pixels
