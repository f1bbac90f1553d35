"""Draws a Land's kinds by rank: those with art from their tiles, and the rest by their looks."""

from functools import cached_property, lru_cache
from itertools import groupby

import numpy as np

from earthworks.core.arrays import Array, Mask, Pixels, indices, looked_up, repeat_in_squares
from earthworks.core.colour import OPAQUE, blend, pack
from earthworks.core.rect import Rect, Size
from earthworks.land import art_tiles
from earthworks.land.art_tiles import ArtTiles
from earthworks.land.cells import where_in
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import GRASS
from earthworks.land.model import Land
from earthworks.land.render2d.animation import animations_of
from earthworks.land.render2d.cell_size import art_size, cells_under
from earthworks.land.render2d.compositing import composite
from earthworks.land.render2d.ground import DrawnGround
from earthworks.land.render2d.tile_cache import TileLook, tile_cache
from earthworks.land.render2d.tile_variants import KIND_OF, faces
from earthworks.land.render2d.transforms import mean_colour
from earthworks.land.tilesets import Tileset, pixels_of

_SUNLIGHT, _SHADE = pack((255, 250, 215)), pack((30, 50, 100))


class KindPainter:
    """Draws the kinds, as they are some milliseconds into their animations. The result is opaque."""

    def __init__(self, land: Land, milliseconds: int = 0) -> None:
        self._land, self._milliseconds, self._drawn = land, milliseconds, DrawnGround(land)
        self._with_art = [kind for kind in land.content.kinds.ranked if kind.art]

    def affected(self, cells: Rect) -> Rect:
        """Return the cells whose picture changes along with the kinds or heights of these."""
        cells = cells.grown(bool(self._land.content.kinds.steep))
        return self._drawn.affected(cells) | cells.grown(art_tiles.REACH * bool(self._with_art))

    def paint(self, rect: Rect, cell: Size) -> Pixels:
        if not self._with_art:
            return self._paint_drawn(rect, cell, None)
        content, (width, height) = self._land.content, cell
        between = rect.moved(width // 2, height // 2)
        tiles = cells_under(rect, cell) | cells_under(between, cell)
        art = ArtTiles(self._land, tiles)
        steps = self._steps(art.kinds)
        if len(steps) == 1 and isinstance(steps[0], range):
            return self._paint_drawn(rect, cell, steps[0])
        pixels = np.full((rect.height, rect.width), self.colours[GRASS], np.uint32)  # for holes in the art
        cache = tile_cache(TileLook(content.tilesets, art_size(content), cell, confined=True))
        for step in steps:
            if isinstance(step, range):
                composite(pixels, self._paint_drawn(rect, cell, step))
            else:
                part = between if _match(step[0]) == "corners" else rect
                gids = np.array([art.gids(kind) for kind in step], np.uint32)
                slots = cache.slots(animations_of(content.tilesets).shown(gids, self._milliseconds))
                cache.draw(pixels, part.moved(-tiles.left * width, -tiles.top * height), slots)
        return pixels

    def flat(self, rect: Rect, stride: int) -> Pixels:
        """Render every `stride`th cell as one pixel of its colour, which for art is that of its tiles."""
        return self.colours.take(faces(self._land, where_in(self._land, rect, stride)))

    def shaded(self, pixels: Pixels, rect: Rect, cell: Size, stride: int = 1) -> Pixels:
        """Add hill shading, lit from the north-west. Paint, water and art lie flat."""
        if cell == (1, 1):
            return blend(pixels, *self._hills(rect, stride))
        cells = cells_under(rect, cell)
        columns = rect.within(cells.scaled(cell[0]))[1]
        rows = (indices(rect.top, rect.bottom) // cell[1] - cells.top) * cell[0]
        light, strength = (
            repeat_in_squares(each, cell[0])[:, columns].take(rows, axis=0) for each in self._hills(cells, 1)
        )
        return blend(pixels, light, strength)

    def _steps(self, present: list[Kind]) -> list[list[Kind] | range]:
        """List what to draw from the bottom up: kinds with one sort of art, or a span of ranks without."""
        steps: list[list[Kind] | range] = []
        numbers = {kind.number for kind in present}
        for ranks, kinds in self._spans:
            if shown := [kind for kind in kinds if kind.number in numbers]:
                steps.append(shown if shown[0].art else ranks)
        return steps

    @cached_property
    def _spans(self) -> list[tuple[range, list[Kind]]]:
        spans, start = [], 0
        for _, group in groupby(self._land.content.kinds.ranked, _match):
            kinds = list(group)
            spans.append((range(start, start := start + len(kinds)), kinds))
        return spans

    def _paint_drawn(self, rect: Rect, cell: Size, ranks: range | None) -> Pixels:
        """Draw some ranks by their looks, which are stretched if a cell is not square."""
        width, height = cell
        if width == height:
            return self._drawn.paint(rect, width, ranks)
        rows = (indices(rect.top, rect.bottom) * 2 + 1) * width // (2 * height)
        square = rect._replace(top=int(rows[0]), bottom=int(rows[-1]) + 1)
        return self._drawn.paint(square, width, ranks).take(rows - square.top, axis=0)

    @cached_property
    def colours(self) -> Pixels:
        """The colour of each face."""
        colours = self._drawn.palette.colours.copy()
        for kind in self._with_art:
            assert kind.art
            colours[kind.number == KIND_OF] = _mean(self._land.content.tilesets, kind.art.plain_gid) | int(
                OPAQUE
            )
        return colours

    @cached_property
    def _without_art(self) -> Mask:
        return self._land.content.kinds.where(lambda kind: not kind.art)

    def _hills(self, rect: Rect, stride: int) -> tuple[Pixels, Array]:
        """Compute the colour and strength of hill shading."""
        land, where = self._land, where_in(self._land, rect, stride)
        before, after = (land.height[where_in(land, rect, stride, step)] for step in (-1, 1))
        slope = (after - before) / np.float32(land.cell_size[0] + land.cell_size[1])
        steepness = np.abs(slope)
        bare = (
            (land.paint[where] == 0)
            & (land.water[where] == 0)
            & (land.height[where] >= land.climate.sea_level)
        )
        if self._with_art:
            bare &= looked_up(self._without_art, land.natural_kinds(where))
        strength = steepness / (steepness + np.float32(0.6)) * np.float32(130) * bare
        return np.where(slope > 0, _SUNLIGHT, _SHADE), strength.astype(np.int32).view(np.uint32)


def _match(kind: Kind) -> str:
    return kind.art.match if kind.art else ""


@lru_cache(maxsize=64)
def _mean(tilesets: tuple[Tileset, ...], gid: int) -> int:
    pixels = pixels_of(tilesets, gid)
    return 0 if pixels is None else mean_colour(pixels)
