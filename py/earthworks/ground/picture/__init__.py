"""A Ground's picture, derived from its arrays: the earth, in front of a backdrop of sky and scenery."""

from dataclasses import replace

from earthworks.core.arrays import Pixels
from earthworks.core.colour import lay_over
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.picture.backdrop import Backdrop
from earthworks.ground.picture.earth import Earth


class Picture:
    """Both layers as one. The page stacks them instead, so that digging never repaints the sky."""

    def __init__(self, ground: Ground, *, sky: bool = True) -> None:
        self._earth = Earth(ground if sky else replace(ground, water_level=0))
        self._backdrop = Backdrop(ground) if sky else None

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        earth = self._earth.paint(rect, scale)
        if self._backdrop is None:
            return earth
        pixels = self._backdrop.paint(rect, scale)
        lay_over(pixels, earth)
        return pixels
