"""Draws a Land as tiles. The same arrays give the same pixels, however the picture is cut up."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from earthworks.core.arrays import Array, Indices, Pixels, indices, repeat_in_squares
from earthworks.core.colour import blend, pack, shrunk
from earthworks.core.rect import Rect
from earthworks.core.rng import scramble
from earthworks.land.model import Land, Where
from earthworks.land.render2d.atlas import Atlas, keys_between
from earthworks.land.render2d.contours import VARIANTS
from earthworks.land.render2d.scatter import Placements, Scatter, place_decorations
from earthworks.land.render2d.tile_variants import faces, palette
from earthworks.land.themes import LandStyle

_SMALLEST_DECORATED = 4
_LARGEST_WITH_HILLS, _SMOOTH_FROM = 8, 256  # pixels a cell, and the cells a side that this needs
_SUNLIGHT, _SHADE = pack((255, 250, 215)), pack((30, 50, 100))


class Picture:
    """Renders any part of a Land from above, at any zoom."""

    def __init__(self, land: Land, *, decorated: bool = True) -> None:
        self._land, self._decorated = land, decorated

    @staticmethod
    def affected(cells: Rect) -> Rect:
        """Return the cells whose picture changes along with these."""
        return cells.grown(1)

    def paint(self, rect: Rect, tile: int) -> Pixels:
        """Render `rect`, in pixels, of the picture that has `tile` pixels to a cell."""
        if tile == 1:
            return self._flat(rect, 1)
        style, half = self._land.style, tile // 2
        tiles = rect.moved(half, half).divided(tile)
        atlas, scatter = _art(tile, replace(style, density=0, seed=0, shading=True, corner=(0, 0)))
        pixels = _assemble(
            *atlas.find(self.tile_keys(tiles)), rect.moved(half - tiles.left * tile, half - tiles.top * tile)
        )
        if self._decorated and style.density and tile >= _SMALLEST_DECORATED:
            cells = self.affected(rect.divided(tile)) & self._land.bounds
            scatter.draw(pixels, rect, self.decorations(cells, tile))
        if self.shows_hills(tile):
            cells = rect.divided(tile)
            part = rect.within(cells.scaled(tile))
            light, strength = (repeat_in_squares(each, tile)[part] for each in self._hills(cells, 1))
            pixels = blend(pixels, light, strength)
        return pixels

    def tile_keys(self, tiles: Rect) -> Indices:
        """Return the `Atlas` key of each of these tiles.

        Tiles lie between cells: tile (x, y) has cell (x, y) at its bottom right corner.
        """
        cells = Rect(tiles.left - 1, tiles.top - 1, tiles.right, tiles.bottom)
        variants = (self._hashes(tiles, 0) % len(VARIANTS)).astype(np.intp)
        return keys_between(faces(self._land, self._where(cells)), variants)

    def decorations(self, cells: Rect, tile: int) -> Placements:
        """Place the decorations of these cells, at `tile` pixels to a cell."""
        style = self._land.style
        hashes = self._hashes(cells, scramble(style.seed ^ 0x5EED))
        return place_decorations(cells, faces(self._land, cells.slices), hashes, style, tile)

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
        pixels = palette(self._land.style)[faces(self._land, self._where(rect, stride))]
        return blend(pixels, *self._hills(rect, stride)) if self._land.style.shading else pixels

    def _hills(self, rect: Rect, stride: int) -> tuple[Pixels, Array]:
        """Compute the colour and strength of hill shading, lit from the north-west.

        Paint and water lie flat.
        """
        land, where = self._land, self._where(rect, stride)
        before, after = (land.height[self._where(rect, stride, step)] for step in (-1, 1))
        slope = (after - before) / np.float32(land.cell_size[0] + land.cell_size[1])
        steepness = np.abs(slope)
        bare = (
            (land.paint[where] == 0)
            & (land.water[where] == 0)
            & (land.height[where] >= land.climate.sea_level)
        )
        strength = steepness / (steepness + np.float32(0.6)) * np.float32(130) * bare
        return np.where(slope > 0, _SUNLIGHT, _SHADE), strength.astype(np.int32).view(np.uint32)

    def _where(self, rect: Rect, stride: int = 1, step: int = 0) -> Where:
        """Index every `stride`th cell, moved `step` cells south-east.

        Past the border, the last cells repeat.
        """
        bounds, cells = self._land.bounds, rect.scaled(stride).moved(step, step)
        if cells & bounds == cells:
            return slice(cells.top, cells.bottom, stride), slice(cells.left, cells.right, stride)
        rows = indices(cells.top, cells.bottom)[::stride].clip(0, bounds.height - 1)
        return rows[:, None], indices(cells.left, cells.right)[::stride].clip(0, bounds.width - 1)

    def _hashes(self, cells: Rect, seed: int) -> Array:
        """Hash each cell's place to a random 32-bit word."""
        cells = cells.moved(*self._land.style.corner)
        columns = indices(cells.left, cells.right).astype(np.uint32)
        rows = indices(cells.top, cells.bottom).astype(np.uint32)[:, None]
        words: Array = scramble(scramble(rows + np.uint32(seed)) + columns * np.uint32(0x9E3779B9))
        return words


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


@lru_cache(maxsize=4)
def _art(side: int, style: LandStyle) -> tuple[Atlas, Scatter]:
    return Atlas(side, style), Scatter(side, style)


def _assemble(tiles: Pixels, slots: Indices, part: Rect) -> Pixels:
    """Copy part of a grid of tiles into one picture, a tile's row of pixels at a time. A hot path."""
    side, rows = tiles.shape[1], indices(part.top, part.bottom)
    lines = slots.take(rows // side, axis=0) * side + (rows % side)[:, None]
    whole = tiles.reshape(-1, side).take(lines, axis=0).reshape(len(rows), -1)
    return np.ascontiguousarray(whole[:, part.left : part.right])
