"""Scree cones, which lean on the feet of steep slopes.

They are drawn as true cones, because sliding on a grid blurs the crease where two of them meet.
"""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core import angles
from earthworks.core.arrays import Floats, floats, indices
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.erosion.chutes import CellSize
from earthworks.land.grids.strips import size_of

_SPACING = 3  # between the places where a cone may stand, in cells
_SMALLEST, _LARGEST = 2.5, 9  # radii, in cells
_CONCAVITY = 0.3


class Cone(NamedTuple):
    """A cone, in the units of a cell's size. `slope` is that at its apex, and `top` the height there."""

    x: float
    z: float
    top: float
    radius: float
    slope: float


def place_cones(surface: Floats, supply: Floats, cell: CellSize, repose: float, seed: int) -> list[Cone]:
    """Choose cones whose size follows the `supply` of debris, from 0 to 1.

    No apex is above the ground and no rim is, so a cone shows only where a steep slope meets a gentler one.
    """
    rng, side, (columns, rows) = Rng(seed, "cones"), max(cell), size_of(surface)
    across, down = (
        int(count * each / side / _SPACING) + 1 for count, each in zip((columns, rows), cell, strict=True)
    )
    places = indices(0, across * down)
    x = ((places % across).astype(np.float32) + rng.array(len(places))) * (columns * cell[0] / across)
    z = ((places // across).astype(np.float32) + rng.array(len(places))) * (rows * cell[1] / down)
    # On a small map, a few large cones would take all the debris.
    largest = min(_LARGEST, _SMALLEST + math.sqrt(surface.size) / 18)
    radius = np.sqrt(_sample(supply, cell, x, z)) * rng.array(len(places), 0.45, 1) * (largest * side)
    slope = rng.array(len(places), 1.1, 1.45) * repose
    ground = _sample(surface, cell, x, z)

    def lowest_at(share: float) -> Floats:
        reach = radius * share
        ring = [
            _sample(surface, cell, x + reach * angles.cos(turn), z + reach * angles.sin(turn))
            for turn in range(0, 360, 18)
        ]
        apex: Floats = np.minimum.reduce(ring) + _fall(share) * radius * slope
        return apex

    top = np.minimum(ground, lowest_at(1))
    shows = (radius > _SMALLEST * side) & (top > np.minimum(lowest_at(0.3), lowest_at(0.6)))
    return [Cone(*each) for each in np.stack((x, z, top, radius, slope), axis=1)[shows].tolist()]


def heap_cones(rock: Floats, debris: Floats, cell: CellSize, cones: list[Cone]) -> Work[None]:
    """Deepen the debris in place, up to the surface of each cone. The grid may be finer than theirs."""
    bounds = Rect(0, 0, *size_of(rock))
    for number, (x, z, top, radius, slope) in enumerate(cones, 1):
        reach = radius * 1.2
        box = (x - reach) / cell[0], (z - reach) / cell[1], (x + reach) / cell[0], (z + reach) / cell[1]
        rect = Rect.covering(*box) & bounds
        across = ((floats(rect.left, rect.right) + 0.5) * cell[0] - x) / radius
        down = ((floats(rect.top, rect.bottom)[:, None] + 0.5) * cell[1] - z) / radius
        away, loose = np.sqrt(across * across + down * down), debris[rect.slices]
        depth = top - _fall(away) * (radius * slope) - rock[rect.slices] - loose
        # A gully that is too narrow for the coarse grid may pass under the rim.
        loose += np.maximum(depth, 0) * ((1.2 - away) * 3).clip(0, 1)
        yield number / len(cones)


def _fall(away: Floats | float) -> Floats | float:
    """Give a cone's concave profile, at a share of its radius."""
    return away * (1 - away * _CONCAVITY)


def _sample(grid: Floats, cell: CellSize, x: Floats, z: Floats) -> Floats:
    """Interpolate a grid bilinearly at some places. Its edges repeat."""
    x, z = (x / cell[0] - 0.5).clip(0, grid.shape[1] - 1), (z / cell[1] - 0.5).clip(0, len(grid) - 1)
    left, top = np.minimum(np.floor(x), grid.shape[1] - 2), np.minimum(np.floor(z), len(grid) - 2)
    column, row, x, z = left.astype(np.intp), top.astype(np.intp), x - left, z - top
    upper, lower = (grid[each, column] * (1 - x) + grid[each, column + 1] * x for each in (row, row + 1))
    value: Floats = upper * (1 - z) + lower * z
    return value
