"""The streams of a landscape that is being generated, and measurements along them."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Mask, indices
from earthworks.core.work import Work
from earthworks.land.generators.grid import LandGrid
from earthworks.land.hydrology.drainage import Drainage, drain_in_steps


class Streams(NamedTuple):
    """Where water runs on one grid."""

    grid: LandGrid
    drainage: Drainage
    level: Floats
    """The height of the ground, or of the lake that would fill its hollow."""
    basin: Floats
    """The side of a square as large as the land that drains through each cell, in the grid's units."""


def find_streams(grid: LandGrid, height: Floats, ends: Mask) -> Work[Streams]:
    """Route the water of every cell to one of the `ends`."""
    drainage = yield from drain_in_steps(height, ends, None, ends)
    yield 1
    level = drainage.greatest_downstream(height)
    yield 1
    return Streams(grid, drainage, level, np.sqrt(drainage.flow()) / grid.cells_per_unit)


def step_lengths(drainage: Drainage) -> Floats:
    """Measure the way from each cell to its receiver, in cells. It is 0 at a sink."""
    step = np.abs(drainage.receivers - indices(0, len(drainage.receivers))).reshape(drainage.shape)
    straight: Mask = (step == 1) | (step == drainage.shape[1])
    return np.where(straight, np.float32(1), np.float32(1.4142) * (step > 0))


def sum_downstream(drainage: Drainage, amounts: Floats) -> Floats:
    """Total the amounts on the way from each cell to its sink."""
    return drainage.solve_upstream(amounts, np.ones(amounts.shape, np.float32))


def sample(field: Floats, x: Floats, y: Floats) -> Floats:
    """Interpolate a grid bilinearly at places given in cells. Its edge goes on outside it."""
    rows, columns = field.shape
    x, y, values = x.clip(0, columns - 1.01), y.clip(0, rows - 1.01), field.ravel()
    left, top = np.floor(x), np.floor(y)
    corner, across = top.astype(np.intp) * columns + left.astype(np.intp), x - left
    upper, lower = values[corner], values[corner + columns]
    upper += (values[corner + 1] - upper) * across
    lower += (values[corner + columns + 1] - lower) * across
    result: Floats = upper + (lower - upper) * (y - top)
    return result
