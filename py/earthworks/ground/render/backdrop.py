"""Everything behind the earth: sky, distant land, water, and the plants that stand on the turf."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Pixels, floats, indices
from earthworks.core.colour import BLACK, OPAQUE, WHITE, Colour, blend, mix, pack
from earthworks.core.noise import swell
from earthworks.core.raster import draw
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.render.distant_hills import HillRange, ranges
from earthworks.ground.render.sky import Sky
from earthworks.ground.render.vegetation import Vegetation
from earthworks.ground.themes import THEMES, Theme

FOAM = 4
_BLOCK = 512


class Gradient(NamedTuple):
    """Colours that run into each other from the top down."""

    colours: tuple[Colour, ...]
    rows: tuple[float, ...] = (0,)

    def at(self, y: Floats) -> Pixels:
        """One column of pixels."""
        parts = [np.interp(y, self.rows, channel) for channel in zip(*self.colours, strict=True)]
        return pack(np.stack(parts, axis=1) + 0.5)[:, None]


class Stretch(NamedTuple):
    """Of a picture's rows or columns."""

    start: int
    stop: int
    scale: float

    @property
    def middles(self) -> Floats:
        return (floats(self.start, self.stop) + 0.5) / self.scale


class Backdrop:
    def __init__(self, ground: Ground, clearings: Sequence[int] = (), *, plants: bool = True) -> None:
        self._ground, self._plants = ground, plants
        self._theme = THEMES[ground.look.theme]
        self._ranges = ranges(ground)
        self.sky = Sky(ground)
        self.garden = Vegetation(ground, clearings)

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        pixels, area = self.paint_sky(rect, scale), rect.scaled(scale)
        self._paint_waters(pixels, area, scale)
        if self._plants:
            self.garden.paint(pixels, area, scale)
        return pixels

    def paint_sky(self, rect: Rect, scale: float = 1) -> Pixels:
        """Paint the sky and the distant land."""
        area = rect.scaled(scale)
        pixels = np.empty((area.height, area.width), np.uint32)
        rows, part = _stretch(area.top, area.bottom, scale)
        pixels[:] = _shades(sky_shade(self._ground), rows)[part]
        self.sky.paint(pixels, area, scale)
        for land in self._ranges:
            if (area.bottom - 0.5) / scale >= land.top:
                self._paint_range(land, pixels, area, scale)
        return pixels

    def paint_water(self, rect: Rect, scale: float = 1) -> Pixels:
        """Paint the sea and the ponds alone."""
        area, [foam] = rect.scaled(scale), water_shades(self._theme, 0)[0].colours
        # The surface is blended with what it lies on, which must not darken it.
        pixels = np.full((area.height, area.width), pack(foam) & ~OPAQUE)
        self._paint_waters(pixels, area, scale)
        return pixels

    def paint_plants(self, rect: Rect, scale: float = 1) -> Pixels:
        """Paint the plants alone."""
        area = rect.scaled(scale)
        pixels = np.zeros((area.height, area.width), np.uint32)
        if self._plants:
            self.garden.paint(pixels, area, scale)
        return pixels

    def _paint_waters(self, pixels: Pixels, area: Rect, scale: float) -> None:
        x, y = Stretch(area.left, area.right, scale).middles, Stretch(area.top, area.bottom, scale).middles
        if self._ground.water_level:
            line = self._ground.water_line
            self._fill_water(pixels, sea_surface(line, x) * scale - area.top, line, scale, y)
        for left, right, row in self.garden.ponds.pools:
            first, last = np.searchsorted(x, (left, right))
            if first < last and y[-1] > row - 2:
                surface = pond_surface(row, x[first:last]) * scale - area.top
                self._fill_water(pixels[:, first:last], surface, row, scale, y)

    def _paint_range(self, land: HillRange, pixels: Pixels, area: Rect, scale: float) -> None:
        columns, across = _stretch(area.left, area.right, scale)
        rows, down = _stretch(area.top, area.bottom, scale)
        for outline, shade in _faces(land, self._theme, columns):
            _fill_below(pixels, outline[across] * scale - area.top, _shades(shade, rows)[down])
        draw(land.details(scale), pixels, area)

    def _fill_water(self, pixels: Pixels, surface: Floats, line: int, scale: float, y: Floats) -> None:
        foam, depths = water_shades(self._theme, line)
        _fill_below(pixels, surface, foam.at(y))
        _fill_below(pixels, surface + FOAM * scale, depths.at(y))


def sky_shade(ground: Ground) -> Gradient:
    return Gradient(THEMES[ground.look.theme].sky, (0, ground.horizon * 0.52, ground.horizon + 1))


def range_shade(theme: Theme, land: HillRange, colour: Colour) -> Gradient:
    """Haze gathers at the foot of distant land."""
    hazy = mix(colour, mix(theme.sky[1], theme.sky[2], 0.6), land.haze)
    return Gradient((colour, hazy), (land.top, land.foot))


def sea_surface(line: int, x: Floats) -> Floats:
    return line + swell(0, x / 17) * 3


def pond_surface(row: int, x: Floats) -> Floats:
    return row + 1.5 + swell(0, x / 13) * 2


def water_shades(theme: Theme, line: int) -> tuple[Gradient, Gradient]:
    """Of the foam, and of the depths below it."""
    water = theme.water
    depths = mix(water, WHITE, 0.22), water, mix(water, BLACK, 0.42)
    return Gradient((mix(water, WHITE, 0.75),)), Gradient(depths, (line, line + 40, line + 420))


def _stretch(start: int, stop: int, scale: float) -> tuple[Stretch, slice]:
    """Whole blocks, whose outlines and shades serve many small repaints, and the part that is wanted."""
    first = start // _BLOCK * _BLOCK
    return Stretch(first, -(-stop // _BLOCK) * _BLOCK, scale), slice(start - first, stop - first)


@lru_cache(maxsize=64)
def _shades(shade: Gradient, rows: Stretch) -> Pixels:
    return shade.at(rows.middles)


@lru_cache(maxsize=64)
def _faces(land: HillRange, theme: Theme, columns: Stretch) -> list[tuple[Floats, Gradient]]:
    return [(outline, range_shade(theme, land, colour)) for outline, colour in land.faces(columns.middles)]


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
