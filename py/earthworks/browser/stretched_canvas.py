"""A tiled canvas whose levels have any number of pixels to a unit, across and down."""

from collections.abc import Callable

from earthworks.browser.tiled_canvas import Level, TiledCanvas
from earthworks.core.arrays import Pixels
from earthworks.core.rect import Point, Rect


class StretchedCanvas(TiledCanvas):
    """Paints each level in pixels of its own, which the browser stretches over the world.

    So its scales need not be powers of two. It has one layer, which is given rectangles in those pixels.
    """

    def __init__(self, base_pixels: int) -> None:
        super().__init__((1,), base_pixels)
        self._densities: dict[float, Point] = {1: (1, 1)}

    def show_levels(
        self, world: Rect, densities: dict[float, Point], paint: Callable[[Rect, float], Pixels]
    ) -> None:
        """Begin a new picture. `densities` has the pixels to a unit, across and down, of each scale."""
        self._scales, self._densities = sorted(densities), densities
        self.show(world, [paint])

    def invalidate_detail(self, rect: Rect) -> None:
        """Mark a part for repainting in the level that suits the zoom, and in no other."""
        self._levels[-1].invalidate(0, rect)

    def _new_level(self, scale: float) -> Level:
        return _StretchedLevel(self._world, scale, self._densities[scale], self._layers[0])


class _StretchedLevel(Level):
    """A level that works in its own pixels, and is told of areas in the world's units."""

    def __init__(
        self, world: Rect, scale: float, density: Point, paint: Callable[[Rect, float], Pixels]
    ) -> None:
        self._density = density
        super().__init__(self._own(world), 1, [lambda rect, _: paint(rect, scale)])
        self.detail = scale
        self.element.style.transformOrigin = "0 0"
        self.element.style.transform = f"scale({1 / density[0]}, {1 / density[1]})"

    def invalidate(self, layer: int, rect: Rect) -> None:
        super().invalidate(layer, self._own(rect))

    def covers(self, area: Rect) -> bool:
        return super().covers(self._own(area))

    def paint(self, area: Rect, deadline: float, frame_start: float) -> bool:
        return super().paint(self._own(area), deadline, frame_start)

    def forget_outside(self, area: Rect) -> None:
        super().forget_outside(self._own(area))

    def _own(self, rect: Rect) -> Rect:
        across, down = self._density
        return Rect.covering(rect.left * across, rect.top * down, rect.right * across, rect.bottom * down)
