"""Everything behind the earth: sky, distant land, water, and the plants that stand on the turf."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Pixels, floats, indices
from earthworks.core.colour import BLACK, WHITE, Colour, blend, mix, pack
from earthworks.core.noise import swell
from earthworks.core.raster import draw
from earthworks.core.rect import Rect
from earthworks.ground.model import Ground
from earthworks.ground.picture.garden import Garden
from earthworks.ground.picture.ranges import Range, ranges
from earthworks.ground.picture.sky import Sky
from earthworks.ground.themes import THEMES, Theme

FOAM = 4


class Shade(NamedTuple):
    """Colours that run into each other from the top down."""

    colours: tuple[Colour, ...]
    rows: tuple[float, ...] = (0,)

    def at(self, y: Floats) -> Pixels:
        """One column of pixels."""
        parts = [np.interp(y, self.rows, channel) for channel in zip(*self.colours, strict=True)]
        return pack(np.stack(parts, axis=1) + 0.5)[:, None]


class Backdrop:
    def __init__(self, ground: Ground, clearings: Sequence[int] = ()) -> None:
        self._ground = ground
        self._theme = THEMES[ground.look.theme]
        self._ranges = ranges(ground)
        self.sky = Sky(ground)
        self.garden = Garden(ground, clearings)

    def paint(self, rect: Rect, scale: float = 1) -> Pixels:
        area = rect.scaled(scale)
        x = (floats(area.left, area.right) + 0.5) / scale
        y = (floats(area.top, area.bottom) + 0.5) / scale
        pixels = np.empty((area.height, area.width), np.uint32)
        pixels[:] = sky_shade(self._ground).at(y)
        self.sky.paint(pixels, area, scale)
        for land in self._ranges:
            self._paint_range(land, pixels, area, scale, x, y)
        if self._ground.water_level:
            line = self._ground.water_line
            self._paint_water(pixels, (line + swell(0, x / 17) * 3) * scale - area.top, line, scale, y)
        for left, right, row in self.garden.ponds.pools:
            first, last = np.searchsorted(x, (left, right))
            if first < last and y[-1] > row - 2:
                surface = (row + 1.5 + swell(0, x[first:last] / 13) * 2) * scale - area.top
                self._paint_water(pixels[:, first:last], surface, row, scale, y)
        self.garden.paint(pixels, area, scale)
        return pixels

    def _paint_range(
        self, land: Range, pixels: Pixels, area: Rect, scale: float, x: Floats, y: Floats
    ) -> None:
        if y[-1] < land.top:
            return
        for outline, colour in land.faces(x):
            _fill_below(pixels, outline * scale - area.top, range_shade(self._theme, land, colour).at(y))
        draw(land.details(scale), pixels, area)

    def _paint_water(self, pixels: Pixels, surface: Floats, line: int, scale: float, y: Floats) -> None:
        foam, depths = water_shades(self._theme, line)
        _fill_below(pixels, surface, foam.at(y))
        _fill_below(pixels, surface + FOAM * scale, depths.at(y))


def sky_shade(ground: Ground) -> Shade:
    return Shade(THEMES[ground.look.theme].sky, (0, ground.horizon * 0.52, ground.horizon + 1))


def range_shade(theme: Theme, land: Range, colour: Colour) -> Shade:
    """Haze gathers at the foot of distant land."""
    hazy = mix(colour, mix(theme.sky[1], theme.sky[2], 0.6), land.haze)
    return Shade((colour, hazy), (land.top, land.foot))


def water_shades(theme: Theme, line: int) -> tuple[Shade, Shade]:
    """Of the foam, and of the depths below it."""
    water = theme.water
    depths = mix(water, WHITE, 0.22), water, mix(water, BLACK, 0.42)
    return Shade((mix(water, WHITE, 0.75),)), Shade(depths, (line, line + 40, line + 420))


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
