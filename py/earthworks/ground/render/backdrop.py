"""Everything behind the earth: sky, distant land, and the plants that stand on the turf."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Pixels, floats, indices
from earthworks.core.colour import Colour, blend, mix, pack
from earthworks.core.raster import draw
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.render.distant_hills import HillRange, hill_ranges
from earthworks.ground.render.sky import Sky
from earthworks.ground.render.vegetation import Vegetation
from earthworks.ground.themes import THEMES, Theme

_BLOCK = 512


class Gradient(NamedTuple):
    """Colours that run into each other from the top down."""

    colours: tuple[Colour, ...]
    rows: tuple[float, ...] = (0,)

    def at(self, y: Floats) -> Pixels:
        """Sample the gradient at these rows, as one column of pixels."""
        parts = [np.interp(y, self.rows, channel) for channel in zip(*self.colours, strict=True)]
        return pack(np.stack(parts, axis=1) + 0.5)[:, None]


class Span(NamedTuple):
    """A range of a picture's rows or columns, at some scale."""

    start: int
    stop: int
    scale: float

    @property
    def middles(self) -> Floats:
        return (floats(self.start, self.stop) + 0.5) / self.scale


class Backdrop:
    """Paints what lies behind a Ground's earth."""

    def __init__(self, ground: Ground, clearings: Sequence[int] = (), *, plants: bool = True) -> None:
        self._ground, self._plants = ground, plants
        self._theme = THEMES[ground.style.theme]
        self._ranges = hill_ranges(ground)
        self.sky = Sky(ground)
        self.vegetation = Vegetation(ground, clearings)

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        pixels, area = self.paint_sky(rect, scale), rect.scaled(scale)
        if self._plants:
            self.vegetation.paint(pixels, area, scale)
        return pixels

    def paint_sky(self, rect: Rect, scale: float = 1) -> Pixels:
        """Paint the sky and the distant land."""
        area = rect.scaled(scale)
        pixels = np.empty((area.height, area.width), np.uint32)
        rows, part = _block_span(area.top, area.bottom, scale)
        pixels[:] = _gradient_column(sky_gradient(self._ground), rows)[part]
        self.sky.paint(pixels, area, scale)
        for hills in self._ranges:
            if (area.bottom - 0.5) / scale >= hills.top:
                self._paint_range(hills, pixels, area, scale)
        return pixels

    def paint_plants(self, rect: Rect, scale: float = 1) -> Pixels:
        """Paint the plants alone."""
        area = rect.scaled(scale)
        pixels = np.zeros((area.height, area.width), np.uint32)
        if self._plants:
            self.vegetation.paint(pixels, area, scale)
        return pixels

    def _paint_range(self, hills: HillRange, pixels: Pixels, area: Rect, scale: float) -> None:
        columns, across = _block_span(area.left, area.right, scale)
        rows, down = _block_span(area.top, area.bottom, scale)
        for outline, gradient in _faces(hills, self._theme, columns):
            _fill_below(pixels, outline[across] * scale - area.top, _gradient_column(gradient, rows)[down])
        draw(hills.details(scale), pixels, area)


def sky_gradient(ground: Ground) -> Gradient:
    return Gradient(THEMES[ground.style.theme].sky, (0, ground.horizon * 0.52, ground.horizon + 1))


def range_gradient(theme: Theme, hills: HillRange, colour: Colour) -> Gradient:
    """Make the gradient of a range of distant hills, with haze at its foot."""
    hazy = mix(colour, mix(theme.sky[1], theme.sky[2], 0.6), hills.haze)
    return Gradient((colour, hazy), (hills.top, hills.foot))


def _block_span(start: int, stop: int, scale: float) -> tuple[Span, slice]:
    """Round a range out to whole blocks, and return them with the slice that is wanted.

    The outlines and gradients of a block are cached, and serve many small repaints.
    """
    first = start // _BLOCK * _BLOCK
    return Span(first, -(-stop // _BLOCK) * _BLOCK, scale), slice(start - first, stop - first)


@lru_cache(maxsize=64)
def _gradient_column(gradient: Gradient, rows: Span) -> Pixels:
    return gradient.at(rows.middles)


@lru_cache(maxsize=64)
def _faces(hills: HillRange, theme: Theme, columns: Span) -> list[tuple[Floats, Gradient]]:
    return [
        (outline, range_gradient(theme, hills, colour)) for outline, colour in hills.faces(columns.middles)
    ]


def _fill_below(pixels: Pixels, outline: Floats, shades: Pixels) -> None:
    """Colour each row below an outline with its shade. Only the pixels that the outline crosses are mixed."""
    height = len(pixels)
    first = min(max(int(outline.min()), 0), height)
    last = min(max(int(outline.max()) + 1, 0), height)
    pixels[last:] = shades[last:]
    if first < last:
        crossed = np.floor(outline).astype(np.intp)
        np.copyto(pixels[first:last], shades[first:last], where=indices(first, last)[:, None] > crossed)
        columns = ((crossed >= 0) & (crossed < height)).nonzero()[0]
        rows = crossed[columns]
        cover = ((rows + 1 - outline[columns]) * 256).astype(np.uint32)
        pixels[rows, columns] = blend(pixels[rows, columns], shades[rows, 0], cover)
