"""What hangs in the sky. Each feature is a function from an area of sky to drawings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from earthworks.core.arrays import Pixels, floats
from earthworks.core.colour import WHITE, blend, mix, pack, rgb
from earthworks.core.noise import spline_noise, value_noise
from earthworks.core.raster import Drawing, ShapeFill, draw, extent, placed
from earthworks.core.rect import Point, Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Polygon, Shape, path
from earthworks.ground.model import Ground
from earthworks.ground.render.distant_hills import scenery_unit
from earthworks.ground.themes import THEMES, Theme


@dataclass(frozen=True)
class SkyArea:
    """The sky above the horizon, measured as if the world were of the default height."""

    theme: Theme
    width: float
    height: float
    rng: Rng

    def spots(self, gap: float, highest: float, lowest: float) -> Iterator[Point]:
        """Yield about one place in each `gap` of the way across, between two shares of the height."""
        for step in range(int(self.width / gap) + 1):
            x = (step + self.rng.between(0.1, 0.9)) * gap
            yield x, self.height * self.rng.between(highest, lowest)


def _sun(sky: SkyArea) -> Iterator[Drawing]:
    x, y, light = sky.width * sky.rng.between(0.58, 0.68), min(sky.height * 0.42, 240), sky.theme.light
    yield [
        ShapeFill(light, [Disc(x, y, radius)], opacity)
        for radius, opacity in ((128, 0.14), (92, 0.24), (60, 1))
    ]


def _moon(sky: SkyArea) -> Iterator[Drawing]:
    x, y, light = sky.width * sky.rng.between(0.58, 0.68), min(sky.height * 0.52, 220), sky.theme.light
    craters = [
        Disc(x - 15, y - 12, 10),
        Disc(x + 16, y + 13, 8),
        Disc(x - 8, y + 23, 5),
        Disc(x + 15, y - 21, 4),
    ]
    glow = [
        ShapeFill(light, [Disc(x, y, radius)], opacity)
        for radius, opacity in ((92, 0.07), (66, 0.12), (44, 1))
    ]
    yield [*glow, ShapeFill(mix(light, sky.theme.sky[1], 0.16), craters)]


def _clouds(sky: SkyArea) -> Iterator[Drawing]:
    rng, colour = sky.rng, sky.theme.cloud
    for x, y in sky.spots(390, 0.24, 0.56):
        count = rng.integer(4, 5)
        half, puffs = 21.0 * count, list[Shape]()
        for puff in range(count):
            across = (puff + 0.5) / count * 2 - 1
            radius = (50 - 32 * abs(across + 0.1)) * rng.between(0.85, 1.12)
            puffs.append(Disc(across * half, 14 - radius, radius))
        puffs.append(Line((-half, 0), (half, 0), 17))
        belly = Oval(14, 22, half * 1.25, 22)
        cloud = [
            ShapeFill(colour, puffs),
            ShapeFill(mix(colour, sky.theme.sky[1], 0.3), [Clipped(puff, belly) for puff in puffs]),
        ]
        yield placed(cloud, x, y, rng.between(0.5, 1.05), mirrored=rng.chance(0.5))


def _stars(sky: SkyArea) -> Iterator[Drawing]:
    for x, y in sky.spots(26, 0, 0.75):
        size = sky.rng.between(1.1, 2.4)
        rays = [Oval(x, y, 9, 1.3), Oval(x, y, 1.3, 9)] if size > 2.28 else []
        yield [ShapeFill(WHITE, [Disc(x, y, size), *rays], 1 - 0.9 * y / sky.height)]


def _birds(sky: SkyArea) -> Iterator[Drawing]:
    wings = [
        ShapeFill(
            mix(sky.theme.sky[0], rgb("#1d2b4d"), 0.6),
            path([(-13, -2), (-6, -6), (0, 0), (6, -7), (13, -4)], 1.5),
        )
    ]
    for x, y in sky.spots(1500, 0.3, 0.45):
        for across, down, size in ((0, 0, 1.1), (42, -20, 0.85), (-34, -28, 0.7)):
            yield placed(wings, x * 0.6 + across, y + down, size)


def _fish(sky: SkyArea) -> Iterator[Drawing]:
    rng = sky.rng
    for x, y in sky.spots(430, 0.25, 0.7):
        colour, leftward = rgb(rng.pick(("#ffb347", "#ff7f86", "#ffe873", "#bff3ff"))), rng.chance(0.5)
        fish = [
            ShapeFill(
                mix(colour, sky.theme.sky[2], 0.25),
                [Polygon([(-12, 0), (-28, -10), (-25, 0), (-28, 10)], 1.5)],
            ),
            ShapeFill(colour, [Oval(0, 0, 19, 11)]),
            ShapeFill(WHITE, [Oval(-2, 0, 2.6, 10.5)], 0.6),
            ShapeFill(rgb("#16304f"), [Disc(10, -2, 2)]),
        ]
        for _ in range(rng.integer(2, 4)):
            yield placed(
                fish, x + rng.between(-90, 90), y + rng.between(-50, 50), rng.between(0.6, 1.1), leftward
            )


def _bubbles(sky: SkyArea) -> Iterator[Drawing]:
    for x, y in sky.spots(60, 0.1, 1):
        size = sky.rng.between(3, 10)
        glint = Disc(x - size * 0.35, y - size * 0.35, size * 0.25)
        yield [ShapeFill(sky.theme.cloud, [Disc(x, y, size)], 0.22), ShapeFill(WHITE, [glint], 0.7)]


def _embers(sky: SkyArea) -> Iterator[Drawing]:
    for x, y in sky.spots(45, 0.1, 0.9):
        yield [
            ShapeFill(
                rgb("#ffb04d"), [Oval(x, y, sky.rng.between(2, 4.5), 1.8, -50)], sky.rng.between(0.4, 1)
            )
        ]


_FEATURES: dict[str, Callable[[SkyArea], Iterator[Drawing]]] = {
    "sun": _sun,
    "moon": _moon,
    "clouds": _clouds,
    "stars": _stars,
    "birds": _birds,
    "fish": _fish,
    "bubbles": _bubbles,
    "embers": _embers,
}
"""Each key also names a stream of random numbers, so it never changes."""


class Sky:
    """Paints the sun, clouds, stars and other features of a Ground's theme."""

    def __init__(self, ground: Ground) -> None:
        self._theme, self._unit, self._seed = THEMES[ground.style.theme], scenery_unit(ground), ground.seed
        self._height = max(ground.horizon / self._unit, 1)
        self.drawings = [
            (drawing, extent(drawing))
            for name in self._theme.sky_features
            if name in _FEATURES
            for drawing in _FEATURES[name](
                SkyArea(self._theme, ground.bounds.width / self._unit, self._height, Rng(ground.seed, name))
            )
        ]

    def paint(self, pixels: Pixels, area: Rect, scale: float) -> None:
        scale *= self._unit
        near = area.scaled(1 / scale)
        if near.top < self._height:
            self.glow(pixels, area, scale)
        for drawing, bounds in self.drawings:
            if bounds & near:
                draw(placed(drawing, scale=scale), pixels, area)

    def glow(self, pixels: Pixels, area: Rect, scale: float) -> None:
        """Paint the aurora and the rays, which are light and have no outline."""
        x = (floats(area.left, area.right) + 0.5) / scale
        y = (floats(area.top, area.bottom)[:, None] + 0.5) / (scale * self._height)
        if "aurora" in self._theme.sky_features:
            above = 0.5 + spline_noise(self._seed, x / 230) * 0.2 - y
            curtain = np.maximum(np.minimum(above * 22, 1 - above * 3), 0)
            strength = (
                curtain
                * curtain
                * (125 + 28 * value_noise(self._seed, x / 16) + 70 * spline_noise(self._seed ^ 1, x / 300))
            )
            pixels[...] = blend(pixels, pack(rgb("#6dffc4")), strength.astype(np.uint32))
        if "rays" in self._theme.sky_features:
            slant = (x + y * (0.35 * self._height)) / 330
            beam = np.clip((np.abs(slant - np.floor(slant) - 0.5) - 0.3) * 30, 0, 1)
            strength = beam * np.maximum(1 - y, 0) * 56
            pixels[...] = blend(pixels, pack(self._theme.light), strength.astype(np.uint32))
