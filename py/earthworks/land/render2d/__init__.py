"""Draws a Land as tiles. The same arrays give the same pixels, however the picture is cut up."""

import numpy as np

from earthworks.core.arrays import Array, Pixels, repeat_in_squares
from earthworks.core.colour import blend, pack, shrunk
from earthworks.core.rect import Rect
from earthworks.land.model import Land
from earthworks.land.render2d.cells import where_in
from earthworks.land.render2d.ground import DrawnGround
from earthworks.land.render2d.scatter import Placements, place_decorations, scatter_of

_SMALLEST_DECORATED = 4
_LARGEST_WITH_HILLS, _SMOOTH_FROM = 8, 256  # pixels a cell, and the cells a side that this needs
_SUNLIGHT, _SHADE = pack((255, 250, 215)), pack((30, 50, 100))


class Picture:
    """Renders any part of a Land from above, at any zoom."""

    def __init__(self, land: Land, *, decorated: bool = True) -> None:
        self._land, self._decorated = land, decorated
        self._ground = DrawnGround(land)

    @staticmethod
    def affected(cells: Rect) -> Rect:
        """Return the cells whose picture changes along with these."""
        return cells.grown(1)

    def paint(self, rect: Rect, tile: int) -> Pixels:
        """Render `rect`, in pixels, of the picture that has `tile` pixels to a cell."""
        if tile == 1:
            return self._flat(rect, 1)
        style, pixels = self._land.style, self._ground.paint(rect, tile)
        if self._decorated and style.density and tile >= _SMALLEST_DECORATED:
            cells = self.affected(rect.divided(tile)) & self._land.bounds
            scatter_of(tile, style).draw(pixels, rect, self.decorations(cells, tile))
        if self.shows_hills(tile):
            cells = rect.divided(tile)
            part = rect.within(cells.scaled(tile))
            light, strength = (repeat_in_squares(each, tile)[part] for each in self._hills(cells, 1))
            pixels = blend(pixels, light, strength)
        return pixels

    def decorations(self, cells: Rect, tile: int) -> Placements:
        """Place the decorations of these cells, at `tile` pixels to a cell."""
        return place_decorations(self._land, cells, tile)

    def shows_hills(self, tile: int) -> bool:
        """Say whether hill shading is drawn at this zoom."""
        largest = _LARGEST_WITH_HILLS if max(self._land.size) >= _SMOOTH_FROM else 2
        return self._land.style.shading and tile <= largest

    def paint_far(self, rect: Rect, cells_per_pixel: int) -> Pixels:
        """Render part of a picture that is smaller than the map. `cells_per_pixel` is 1, or even."""
        if cells_per_pixel == 1:
            return self._flat(rect, 1)
        return shrunk(self._flat(rect.scaled(2), cells_per_pixel // 2), 2)

    def _flat(self, rect: Rect, stride: int) -> Pixels:
        """Render every `stride`th cell as one pixel."""
        pixels = self._ground.flat(rect, stride)
        return blend(pixels, *self._hills(rect, stride)) if self._land.style.shading else pixels

    def _hills(self, rect: Rect, stride: int) -> tuple[Pixels, Array]:
        """Compute the colour and strength of hill shading, lit from the north-west.

        Paint and water lie flat.
        """
        land, where = self._land, where_in(self._land, rect, stride)
        before, after = (land.height[where_in(land, rect, stride, step)] for step in (-1, 1))
        slope = (after - before) / np.float32(land.cell_size[0] + land.cell_size[1])
        steepness = np.abs(slope)
        bare = (
            (land.paint[where] == 0)
            & (land.water[where] == 0)
            & (land.height[where] >= land.climate.sea_level)
        )
        strength = steepness / (steepness + np.float32(0.6)) * np.float32(130) * bare
        return np.where(slope > 0, _SUNLIGHT, _SHADE), strength.astype(np.int32).view(np.uint32)


def overview(land: Land, side: int) -> Pixels:
    """Render the whole map, no larger than `side` pixels."""
    longest = max(land.size)
    if longest <= side:
        tile = 1 << min((side // longest).bit_length() - 1, 6)
        return Picture(land).paint(land.bounds.scaled(tile), tile)
    stride = overview_stride(land, side)
    return Picture(land).paint_far(land.bounds.divided(stride), stride)


def overview_stride(land: Land, side: int) -> int:
    """Return the fewest cells to a pixel at which `paint_far` fits the map into `side` pixels."""
    return 1 if max(land.size) <= side else 2 * -(-max(land.size) // (2 * side))
