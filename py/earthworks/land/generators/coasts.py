"""Shapes the coast of a sketch. `land` is the share of the map that will be above the sea."""

import numpy as np

from earthworks.core.arrays import Floats, Mask
from earthworks.core.noise import smoothstep
from earthworks.land.generators.grid import LandGrid
from earthworks.land.grids.filters import blur, border, dilate
from earthworks.land.grids.levels import quantiles


def edge_falloff(grid: LandGrid, x: Floats, y: Floats) -> Floats:
    """Return 0 well inside a wavy, rounded box from -1 to 1, rising to 1 just outside it.

    The map's edge counts for more still, so that no headland is cut off by it.
    """
    x, y = x * x, y * y
    outside = smoothstep((np.sqrt(np.sqrt(x * x + y * y)) - 0.78 + grid.noise("margin", 5) * 0.13) / 0.3)
    return outside + border(outside.shape) * np.float32(0.4)


def add_bays(grid: LandGrid, height: Floats, land: float, ragged: float) -> None:
    """Lower `height` into three bays, where the shore is most enclosed by land, as between two ridges."""
    rng = grid.rng("bays")
    coast, hills = quantiles(height, (1 - land, 1 - land * 0.4))
    shore = dilate(height < coast) & (height >= coast)
    shelter = blur(height > coast, 8) * shore
    x, y = grid.warped(8, 0.035, 1)
    for _ in range(3):
        row, column = divmod(int(shelter.argmax()), grid.size[0])
        across, down = x - x[row, column], y - y[row, column]
        away = np.sqrt(across * across + down * down)
        height -= (1 - smoothstep(away / rng.between(0.11, 0.17))) * (hills - coast) * ragged * 2
        shelter *= away > 0.36


def add_islets(grid: LandGrid, height: Floats, land: float, allowed: Mask, count: int) -> None:
    """Raise up to `count` small islands in `height`, just off the coast and within `allowed`."""
    rng = grid.rng("islets")
    coast, low_hill = quantiles(height, (1 - land, 1 - land * 0.55))
    allowed = allowed & ~border(height.shape, 5)
    x, y = grid.warped(11, 0.03, 1)
    for _ in range(count):
        radius = rng.between(0.028, 0.05)
        strait = round(radius * grid.cells_per_unit) + 2
        near = dilate(height > coast, strait)
        spots = np.flatnonzero(dilate(near) & ~near & allowed)
        if len(spots):
            row, column = divmod(int(spots[rng.integer(0, len(spots) - 1)]), grid.size[0])
            stretch = rng.between(0.7, 1.4)
            across, down = (x - x[row, column]) / stretch, (y - y[row, column]) * stretch
            away = np.sqrt(across * across + down * down) / radius
            np.maximum(height, coast + (1 - away) * (low_hill - coast), out=height, where=away < 3)
