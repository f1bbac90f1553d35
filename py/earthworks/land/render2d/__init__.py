"""Draws a Land from above. The same Land gives the same pixels, however the picture is cut up."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import Colour, lay_over, mix, shrunk
from earthworks.core.raster import Sprite
from earthworks.core.rect import Rect, Size
from earthworks.land.content import Content
from earthworks.land.model import Land
from earthworks.land.render2d.cell_size import art_size, cells_under
from earthworks.land.render2d.kinds import KindPainter
from earthworks.land.render2d.reach import stack_changes
from earthworks.land.render2d.scatter import Placements, place_decorations, scatter_of
from earthworks.land.render2d.stack import StackPainter
from earthworks.land.render2d.transforms import resized
from earthworks.land.stack.layers import argb_of

NEUTRAL = 0xFF5C5458
"""A grey to show through a map where nothing can be clear."""
_DUSK = 20, 30, 70
_SMALLEST_DECORATED = 4
_SMALLEST_WITH_DEPTH = 12  # pixels a cell, from which a scattered tree can stand in front of an object
_LARGEST_WITH_HILLS, _SMOOTH_FROM = 8, 160  # pixels a cell, and the cells a side that this needs


class Picture:
    """Renders any part of a Land from above, at any zoom: its kinds, its decorations and then its layers."""

    def __init__(
        self, land: Land, *, decorated: bool = True, backdrop: int = 0, milliseconds: int = 0
    ) -> None:
        """`backdrop` is the pixel that lies under all, and `milliseconds` the time of the animations."""
        self._land, self._backdrop = land, backdrop
        self._decorated = decorated and land.content.shows_kinds and bool(land.style.density)
        self._kinds, self._stack = KindPainter(land, milliseconds), StackPainter(land, milliseconds)

    def affected(self, cells: Rect, before: Content | None = None) -> Rect:
        """Return the cells whose picture changes along with these.

        The change is to the Land's arrays, or else it is from the content `before`.
        """
        content = self._land.content
        if before is None:
            return self._kinds.affected(cells)
        if before.kinds.steep != content.kinds.steep:
            return self._land.bounds
        changed = stack_changes(before, content, cells)
        if before.kinds is not content.kinds or before.cleared is not content.cleared or not changed:
            changed |= self._kinds.affected(cells)
        elif self._decorated and content.stack:  # a tile decides whether its cell's tree hides objects
            changed |= cells.grown(1)
        return changed

    def paint(self, rect: Rect, tile: int | Size) -> Pixels:
        """Render `rect`, in pixels, of the picture that has `tile` pixels to a cell: a side, or both."""
        cell = (tile, tile) if isinstance(tile, int) else tile
        return self._composed(rect, cell)

    def paint_far(self, rect: Rect, cells_per_pixel: int) -> Pixels:
        """Render part of a picture that is smaller than the map. `cells_per_pixel` is 1, or even."""
        if cells_per_pixel == 1:
            return self._composed(rect, (1, 1))
        return shrunk(self._composed(rect.scaled(2), (1, 1), cells_per_pixel // 2), 2)

    def decorations(self, cells: Rect, tile: int) -> Placements:
        """Place the decorations of these cells, at `tile` pixels to a cell."""
        return place_decorations(self._land, cells, tile)

    def shows_hills(self, tile: int) -> bool:
        """Say whether hill shading is drawn at this zoom."""
        largest = _LARGEST_WITH_HILLS if max(self._land.size) >= _SMOOTH_FROM else 2
        return self._land.style.shading and tile <= largest

    def _composed(self, rect: Rect, cell: Size, stride: int = 1) -> Pixels:
        placed = self._placements(rect, cell) if self._decorated and cell[0] >= _SMALLEST_DECORATED else None
        deep = placed and len(placed.numbers) and cell[0] >= _SMALLEST_WITH_DEPTH
        standing = partial(self._standing, placed, rect, cell) if placed and deep else None
        steps, hides_all = self._stack.plan(rect, cell, stride, standing)
        if hides_all or not self._land.content.shows_kinds:
            pixels = np.full((rect.height, rect.width), self._background(), np.uint32)
        else:
            pixels = self._ground(rect, cell, stride, placed)
        for step in steps:
            step(pixels)
        return pixels

    def _background(self) -> int:
        pixel = np.full(1, self._backdrop, np.uint32)
        if colour := argb_of(self._land.content.extra.get("backgroundcolor")):
            lay_over(pixel, np.frombuffer(colour[1:] + colour[:1], np.uint32))
        return int(pixel[0])

    def _ground(self, rect: Rect, cell: Size, stride: int, placed: Placements | None) -> Pixels:
        pixels = self._kinds.flat(rect, stride) if cell == (1, 1) else self._kinds.paint(rect, cell)
        if placed:
            scatter_of(cell[0], self._land.style).draw(pixels, rect, placed)
        return self._kinds.shaded(pixels, rect, cell, stride) if self.shows_hills(cell[0]) else pixels

    def _placements(self, rect: Rect, cell: Size) -> Placements:
        """Place the decorations that can reach some pixels."""
        width, height = cell
        placed = self.decorations(cells_under(rect.grown(width), cell) & self._land.bounds, width)
        return placed if width == height else placed._replace(ys=placed.ys * height // width)

    def _standing(
        self, placed: Placements, rect: Rect, cell: Size, boxes: Sequence[Rect]
    ) -> list[tuple[float, Sprite]]:
        """List the decorations over some boxes that no tile has covered, each with the row of its foot."""
        edges, (width, height) = np.array(boxes, np.intp), cell
        around = Rect(*edges[:, :2].min(axis=0).tolist(), *edges[:, 2:].max(axis=0).tolist()) & rect
        numbers, xs, ys = placed
        (left, top, right, bottom), reach = edges.T[..., None], width + width // 2
        near = (xs > left - reach) & (xs < right + reach) & (ys > top - reach) & (ys < bottom + reach)
        scatter, kept, found = scatter_of(width, self._land.style), near.any(axis=0), []
        for number, x, y in zip(numbers[kept].tolist(), xs[kept].tolist(), ys[kept].tolist(), strict=True):
            if (sprite := scatter.sprite(number).moved(x, y)).rect & around:
                found.append((x // width, y, sprite))
        if not found:
            return []
        tiled = self._stack.tiled(cells := cells_under(around.grown(width), cell))
        return [(y, sprite) for x, y, sprite in found if not tiled[y // height - cells.top, x - cells.left]]


def overview(land: Land, side: int) -> Pixels:
    """Render the whole map with square cells, no larger than `side` pixels. It is opaque."""
    longest, picture = max(land.size), Picture(land, backdrop=NEUTRAL)
    if longest <= side:
        tile = 1 << min((side // longest).bit_length() - 1, 6)
        return picture.paint(land.bounds.scaled(tile), tile)
    stride = overview_stride(land, side)
    return picture.paint_far(land.bounds.divided(stride), stride)


def surroundings(land: Land) -> Colour:
    """Choose a colour to show around a map: the commonest along its top and bottom, a little darker."""
    rows = (land.bounds._replace(top=y, bottom=y + 1) for y in (0, land.bounds.height - 1))
    pixels = np.concatenate([KindPainter(land).flat(row, 1)[0] for row in rows])
    red, green, blue, _ = Counter(pixels.tolist()).most_common(1)[0][0].to_bytes(4, "little")
    return mix((red, green, blue), _DUSK, 0.16)


def thumbnail(land: Land, side: int) -> Pixels:
    """Render an overview in the proportions of the map's tiles."""
    pixels, (across, down) = overview(land, side), art_size(land.content)
    height, width = pixels.shape
    longer = max(across, down)
    return resized(pixels, (max(width * across // longer, 1), max(height * down // longer, 1)))


def overview_stride(land: Land, side: int) -> int:
    """Return the fewest cells to a pixel at which `paint_far` fits the map into `side` pixels."""
    return 1 if max(land.size) <= side else 2 * -(-max(land.size) // (2 * side))
