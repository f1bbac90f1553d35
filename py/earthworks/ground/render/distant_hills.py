"""The outlines of distant land."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.colour import WHITE, Colour, mix, rgb
from earthworks.core.noise import fractal_noise_1d, smoothstep, spline_noise, value_noise
from earthworks.core.raster import Drawing, ShapeFill, placed
from earthworks.core.rng import Rng
from earthworks.core.shapes import Disc, Oval, path
from earthworks.ground.model import Ground
from earthworks.ground.themes import THEMES, Skyline


@dataclass(frozen=True)
class HillRange:
    """One range of hills on the horizon."""

    skyline: Skyline
    colour: Colour
    seed: int
    foot: float
    tall: float
    unit: float
    """The size of scenery, where 1 suits the default world."""
    haze: float
    crater: float

    @property
    def top(self) -> float:
        return self.foot - self.tall * 1.75

    def faces(self, x: Floats) -> Iterator[tuple[Floats, Colour]]:
        """Yield the range's outlines from the back to the front, each with the colour below it."""
        profiles = {
            "hills": self._hills,
            "peaks": self._peaks,
            "alps": self._peaks,
            "mesas": self._mesas,
            "volcano": self._volcano,
        }
        span = x / (1080 * self.unit)
        rise = profiles[self.skyline](span)
        outline = self.foot - rise * self.tall
        if self.skyline == "alps":
            yield outline, mix(self.colour, WHITE, 0.72)
            snow_line = 0.74 + 0.06 * value_noise(self.seed, span * 55)
            outline = self.foot - np.minimum(rise + 0.01, snow_line) * self.tall
        yield outline, self.colour

    def details(self, scale: float) -> Drawing:
        """Draw what stands on the range, which is a volcano's lava and smoke or else nothing."""
        if self.skyline != "volcano":
            return []
        lava = [
            *path([(-22, 2), (-30, 34), (-22, 62), (-44, 104), (-48, 140)], 7, 1.5),
            *path([(14, 2), (22, 40), (42, 70), (46, 100)], 6, 1.5),
        ]
        smoke = [Disc(4 + i * i * 2.6, -26 - i * 25, 17 + i * 6.5) for i in range(6)]
        eruption = [
            ShapeFill(rgb("#4a2440"), smoke, 0.75),
            ShapeFill(rgb("#ff7b31"), [Oval(0, 0, 44, 9), *lava]),
            ShapeFill(rgb("#ffd36b"), [Oval(0, -1, 30, 4)]),
        ]
        return placed(
            eruption, self.crater * scale, (self.foot - self.tall * 1.15) * scale, self.unit * scale
        )

    def _hills(self, span: Floats) -> Floats:
        return 0.55 + 0.6 * spline_noise(self.seed, span * 4.2)

    def _peaks(self, span: Floats) -> Floats:
        place = span * 2.6 + spline_noise(self.seed, span * 3) * 0.3
        ridge = 1 - np.abs(2 * (place - np.floor(place)) - 1)
        tall = 0.56 + 0.26 * value_noise(self.seed ^ 1, np.floor(place))
        rise: Floats = 0.3 + ridge * tall + fractal_noise_1d(self.seed, span * 20, 2) * 0.05
        return rise

    def _mesas(self, span: Floats) -> Floats:
        lie = fractal_noise_1d(self.seed, span * 7, 2, 0.3)
        cliffs = 0.3 * smoothstep((lie - 0.03) * 9) + 0.2 * smoothstep((lie - 0.34) * 12)
        return 0.22 + 0.26 * smoothstep((lie + 0.4) * 2) + cliffs

    def _volcano(self, span: Floats) -> Floats:
        flank = np.maximum(1 - np.abs(span - self.crater / (1080 * self.unit)) * 1.9, 0)
        cone = np.minimum(0.1 + 1.22 * flank * flank, 1.15)
        rise: Floats = np.maximum(cone, 0.5 * self._hills(span))
        return rise


def scenery_unit(ground: Ground) -> float:
    """Return the scale of scenery for a Ground's height, where 1 suits the default world."""
    return min(max(ground.bounds.height / 1080, 0.45), 2.5)


def hill_ranges(ground: Ground) -> list[HillRange]:
    """Lay out a Ground's three ranges of distant hills, from the farthest."""
    rng, unit = Rng(ground.seed, "ranges"), scenery_unit(ground)
    room = min(1, max(ground.horizon, 1) / (480 * unit))
    crater = ground.bounds.width * rng.between(0.25, 0.45)
    return [
        HillRange(
            skyline, colour, rng.word(), ground.horizon + drop * unit, tall * unit * room, unit, haze, crater
        )
        for (skyline, colour), drop, tall, haze in zip(
            THEMES[ground.style.theme].ranges,
            (10, 50, 105),
            (260, 215, 160),
            (0.4, 0.25, 0.08),
            strict=True,
        )
    ]
