"""Draws a Land's tile, image and object layers."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask, Pixels, floats
from earthworks.core.raster import Sprite
from earthworks.core.rect import Point, Rect, Size
from earthworks.land.model import CELLS_AT_ONCE, Land
from earthworks.land.render2d.animation import Animations, animations_of
from earthworks.land.render2d.cell_size import art_size, cells_under
from earthworks.land.render2d.compositing import composite
from earthworks.land.render2d.object_sprites import ObjectLook, object_sprites
from earthworks.land.render2d.reach import object_margin, tile_reach
from earthworks.land.render2d.tile_cache import TileLook, tile_cache
from earthworks.land.render2d.transforms import Tint, resized, tint_of, tinted
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer, flattened
from earthworks.land.stack.objects import MapObject
from earthworks.land.stack.tile_grid import read_grids
from earthworks.land.tilesets import Tileset, pixels_of

Standing = Callable[[Sequence[Rect]], Sequence[tuple[float, Sprite]]]
"""Lists the scattered decorations over some boxes of pixels, each with the row of its foot."""
Draw = Callable[[Pixels], None]

_LARGEST_CONFINED = 2
"""With so few pixels to a cell, each tile keeps to its own."""


class StackPainter:
    """Draws the layers that show, as they are some milliseconds into their animations."""

    def __init__(self, land: Land, milliseconds: int = 0) -> None:
        self._land, self._content, self._art = land, land.content, art_size(land.content)
        self._milliseconds = milliseconds
        self._layers = [
            layer for layer in flattened(land.content.stack) if layer.visible and layer.opacity > 0
        ]

    @cached_property
    def _animations(self) -> Animations:
        return animations_of(self._content.tilesets)

    @cached_property
    def _reach(self) -> Rect:
        return tile_reach(self._content)

    @cached_property
    def _margin(self) -> int:
        return object_margin(self._content)

    def plan(
        self, rect: Rect, cell: Size, stride: int = 1, standing: Standing | None = None
    ) -> tuple[list[Draw], bool]:
        """List what to draw on some pixels from the bottom up, and say whether that hides all beneath it.

        From afar, `cell` is one pixel, which stands for `stride` cells each way.
        """
        steps: list[Draw] = []
        cells = cells_under(rect, cell)
        hidden = np.zeros((cells.height, cells.width), np.bool_)
        fine = cell[0] / stride, cell[1] / stride
        for run in self._runs:
            if isinstance(run, list):
                step = self._tiles(run, rect, cell, stride, hidden)
            elif isinstance(run, ObjectLayer):
                step = self._objects(run, rect, fine, standing)
            else:
                step = partial(self._draw_image, run, rect, fine)
            if step:
                steps.append(step)
                if isinstance(run, list) and hidden.all():
                    return steps[::-1], True
        return steps[::-1], False

    @cached_property
    def _runs(self) -> list[list[TileLayer] | ObjectLayer | ImageLayer]:
        """The layers from the top down, with neighbouring tile layers together if they are drawn alike."""
        runs: list[list[TileLayer] | ObjectLayer | ImageLayer] = []
        for layer in self._layers:
            if isinstance(layer, ObjectLayer | ImageLayer):
                runs.append(layer)
            elif isinstance(layer, TileLayer) and layer.tiles:
                last = runs[-1] if runs else None
                if isinstance(last, list) and (last[0].offset, _tint(last[0])) == (
                    layer.offset,
                    _tint(layer),
                ):
                    last.append(layer)
                else:
                    runs.append([layer])
        return runs[::-1]

    def tiled(self, cells: Rect) -> Mask:
        """Mask the cells that have a tile in a layer that shows."""
        grids = [layer.tiles for layer in self._layers if isinstance(layer, TileLayer)]
        found = np.empty((cells.height, cells.width), np.bool_)
        for strip in cells.strips(CELLS_AT_ONCE):
            found[strip.within(cells)] = read_grids(grids, strip).any(axis=0)
        return found

    def _tiles(self, run: list[TileLayer], rect: Rect, cell: Size, stride: int, hidden: Mask) -> Draw | None:
        """Plan some tile layers without the tiles in `hidden` cells, and add the cells that they hide."""
        x, y = (math.floor(run[0].offset[axis] * cell[axis] / stride + 0.5) for axis in (0, 1))
        rect, confined = rect.moved(-x, -y), stride > 1 or cell[0] <= _LARGEST_CONFINED < self._art[0]
        cells = wider = cells_under(rect, cell)
        if not confined:
            left, top, right, bottom = self._reach
            wider = cells.widened(max(-left, right - 1), bottom - 1, -top)
        gids = read_grids([layer.tiles for layer in run], wider.scaled(stride), stride)
        if not np.count_nonzero(gids):
            return None
        cache = tile_cache(TileLook(self._content.tilesets, self._art, cell, _tint(run[0]), confined))
        slots: Indices = cache.slots(self._animations.shown(gids, self._milliseconds))
        if not (x or y):
            cache.drop_hidden(slots, hidden, cells.within(wider))
        part = rect.moved(-wider.left * cell[0], -wider.top * cell[1])
        order = str(self._content.extra.get("renderorder", "right-down"))
        return lambda pixels: cache.draw(pixels, part, slots, order)

    def _objects(self, layer: ObjectLayer, rect: Rect, cell: Point, standing: Standing | None) -> Draw | None:
        (x, y), (across, down) = layer.offset, cell
        cells = Rect.covering(
            (rect.left - 1) / across - x,
            (rect.top - 1) / down - y,
            (rect.right + 1) / across - x,
            (rect.bottom + 1) / down - y,
        )
        near = layer.objects.near(cells.grown(self._margin))
        if not (items := [item for item in near if item.visible and item.shape in ("sprite", "tile")]):
            return None
        if layer.by_depth:
            items.sort(key=lambda item: item.y)
        if self._animations:
            items = [self._at_its_frame(item) for item in items]
        sprites = object_sprites(
            ObjectLook(self._content.tilesets, self._land.style.for_sprites, self._art, cell, _tint(layer))
        )
        among = standing if layer.by_depth else None
        return lambda pixels: sprites.draw(pixels, rect, items, layer.offset, among)

    def _at_its_frame(self, item: MapObject) -> MapObject:
        gid = self._animations.frame(item.gid, self._milliseconds) if item.shape == "tile" else item.gid
        return item if gid == item.gid else item._replace(gid=gid)

    def _draw_image(self, layer: ImageLayer, rect: Rect, cell: Point, pixels: Pixels) -> None:
        scales = cell[0] / self._art[0], cell[1] / self._art[1]
        if not (found := _image(self._content.tilesets, layer.gid, max(int(1 / max(scales)), 1))):
            return
        image, size = found
        picks, spans = [], []
        for axis in (0, 1):
            length, start = size[axis] * scales[axis], math.floor(layer.offset[axis] * cell[axis] + 0.5)
            first, last = rect[axis], rect[axis + 2]
            if not layer.repeats[axis]:
                first, last = max(first, start), min(last, start + math.ceil(length - 0.5))
            count = image.shape[1 - axis]
            middles: Array = floats(first, last).astype(np.float64) + (0.5 - start)
            picks.append(np.floor(middles * (count / length)).astype(np.intp) % count)
            spans.append((first, last))
        if part := Rect(spans[0][0], spans[1][0], spans[0][1], spans[1][1]):
            over = image.take(picks[1], axis=0).take(picks[0], axis=1)
            composite(pixels[part.within(rect)], tinted(over, _tint(layer)))


def _tint(layer: Layer) -> Tint:
    return tint_of(layer.tint, layer.opacity)


@lru_cache(maxsize=8)
def _image(tilesets: tuple[Tileset, ...], gid: int, smaller: int) -> tuple[Pixels, Size] | None:
    """Return the picture of an image layer, some times smaller, and its full size."""
    if (pixels := pixels_of(tilesets, gid)) is None or not pixels.size:
        return None
    height, width = pixels.shape
    return resized(pixels, (max(width // smaller, 1), max(height // smaller, 1))), (width, height)
