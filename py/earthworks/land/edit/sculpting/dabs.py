"""The shape of a sculpting brush: its falloff, and the noise that roughens it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import fractal_noise_2d, smoothstep
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.land.model import Land


class BrushTip(NamedTuple):
    """A round brush with a soft edge."""

    radius: float
    """The radius in cells. Where they are not square, the brush stays round on the ground."""
    falloff: float
    """The share of the radius over which it fades."""

    def radii(self, land: Land) -> Point:
        """Return the radius in columns and in rows."""
        wide = (land.cell_size[0] / land.cell_size[1]) ** 0.5
        return self.radius / wide, self.radius * wide

    def reach(self, land: Land, points: Sequence[Point]) -> Rect:
        """Return the bounding box, on the map, of dabs at these points."""
        (across, down), found = self.radii(land), NOWHERE
        for x, z in points:
            found |= Rect.covering(x - across, z - down, x + across, z + down)
        return found & land.bounds

    def offsets(self, land: Land, rect: Rect, point: Point) -> tuple[Floats, Floats]:
        """Measure from a point to the cells' centres, in radii. It returns a row and a column."""
        across, down = self.radii(land)
        return (
            (floats(rect.left, rect.right) + (0.5 - point[0])) / across,
            (floats(rect.top, rect.bottom)[:, None] + (0.5 - point[1])) / down,
        )

    def weight(self, distance: Floats) -> Floats:
        """Return the brush's strength, from 1 down to 0, at so many radii from its middle."""
        return smoothstep((1 - distance) / max(self.falloff, 1e-3))

    def accumulate(self, land: Land, rect: Rect, dabs: Sequence[tuple[Point, float]]) -> Floats:
        """Sum dabs over `rect`, each given as a point and an amount. A hot path."""
        total = np.zeros((rect.height, rect.width), np.float32)
        for point, amount in dabs:
            if part := self.reach(land, [point]) & rect:
                x, z = self.offsets(land, part, point)
                total[part.within(rect)] += self.weight(np.sqrt(x * x + z * z)) * amount
        return total


class BrushNoise:
    """One stroke's noise, with a few bumps to the brush. It caches a margin around the last rectangle."""

    def __init__(self, seed: int, radius: float) -> None:
        self.seed, self._scale, self._spare = seed, min(2.4 / radius, 0.45), int(radius / 3) + 2
        self._made, self._noise = NOWHERE, np.zeros((0, 0), np.float32)

    def over(self, rect: Rect) -> Floats:
        """Return the noise of these cells."""
        if rect & self._made != rect:
            made = self._made = rect.grown(self._spare)
            x, z = floats(made.left, made.right), floats(made.top, made.bottom)[:, None]
            self._noise = np.asarray(
                fractal_noise_2d(self.seed, x * self._scale, z * self._scale, 2), np.float32
            )
        return self._noise[rect.within(self._made)]
