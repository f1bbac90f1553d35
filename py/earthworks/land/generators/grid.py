"""The grid that a generator works on."""

import math

from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import fractal_noise_2d
from earthworks.core.rect import Rect, Size
from earthworks.core.rng import Rng


class LandGrid:
    """The coordinates and the seeded noise of a map that is being generated.

    Places are measured so that the map's area is 1, which makes a seed the same place at any size.
    """

    def __init__(self, size: Size, seed: int, aspect: float | None = None) -> None:
        self.size, self.seed = size, seed
        self.bounds = Rect(0, 0, *size)
        self.aspect = aspect or size[0] / size[1]
        self.width, self.height = math.sqrt(self.aspect), 1 / math.sqrt(self.aspect)
        self.cells_per_unit = math.sqrt(self.bounds.area)
        self.across = (floats(0, size[0]) + 0.5) / size[0]
        """Each column's place, from 0 at the left to 1 at the right, as a row."""
        self.down = (floats(0, size[1])[:, None] + 0.5) / size[1]
        """Each row's place, from 0 at the top to 1 at the bottom, as a column."""
        self.x, self.y = self.across * self.width, self.down * self.height

    def at_most(self, cells: int) -> "LandGrid":
        """Return the same map on a grid of no more than so many cells."""
        if self.bounds.area <= cells:
            return self
        shrink = math.sqrt(cells / self.bounds.area)
        width, height = (max(2, int(side * shrink)) for side in self.size)
        return LandGrid((width, height), self.seed, self.aspect)

    def with_side(self, cells: int) -> "LandGrid":
        """Return the same map on a grid that depends only on its shape, with so many cells to a unit."""
        width, height = (min(max(round(side * cells), 4), cells * 4) for side in (self.width, self.height))
        return LandGrid((width, height), self.seed, self.aspect)

    def rng(self, purpose: str) -> Rng:
        return Rng(self.seed, purpose)

    def noise(
        self, purpose: str, bumps: float, octaves: int = 1, roughness: float = 0.5, strip: Rect | None = None
    ) -> Floats:
        """Make fractal noise over the map or one strip, with so many of its largest `bumps` to a unit."""
        y = self.y[strip.top : strip.bottom] if strip else self.y
        return fractal_noise_2d(self.rng(purpose).word(), self.x * bumps, y * bumps, octaves, roughness)

    def warped(self, bumps: float, reach: float, octaves: int = 3) -> tuple[Floats, Floats]:
        """Return `x` and `y` displaced by noise (domain warping), to make regular shapes irregular."""
        return (
            self.x + self.noise("east", bumps, octaves) * reach,
            self.y + self.noise("south", bumps, octaves) * reach,
        )
