"""A pattern of chutes and ribs that run straight down any slope, whatever its direction on the grid."""

import numpy as np

from earthworks.core.arrays import Floats, floats, indices
from earthworks.core.noise import smoothstep
from earthworks.core.rect import Rect
from earthworks.core.rng import chance_at
from earthworks.land.grids.filters import gradient, pad_edges, reduce_3x3

CellSize = tuple[float, float]
"""The width and the depth of a cell."""
_LATTICE = 1.4  # between the points at which the pattern starts afresh, in spacings


def slopes_of(height: Floats, cell: CellSize) -> tuple[Floats, Floats, Floats]:
    """Measure the slope across, the slope down and the steepest slope, for cells of this size."""
    across, down = gradient(height)
    across, down = across / cell[0], down / cell[1]
    return across, down, np.sqrt(across * across + down * down)


def height_above_foot(rock: Floats) -> Floats:
    """Measure how far each cell is above the lowest within two cells. A deeper cut would leave a pit."""
    return rock - reduce_3x3(pad_edges(reduce_3x3(pad_edges(rock), np.minimum)), np.minimum)


def chutes(height: Floats, rect: Rect, cell: CellSize, spacing: float, seed: int) -> Floats:
    """Return 0 on the ribs and up to 1 in the chutes, for the `height` of the cells in `rect`.

    Each point of a lattice has a triangle wave along the contour, with its own phase and length, and a
    cell blends the four around it. It is sparse convolution noise, steered by the slope.
    """
    across, down, slope = slopes_of(height, cell)
    scale = _LATTICE / np.maximum(slope, 1e-20)
    across, down = across * scale, down * scale
    x = floats(rect.left, rect.right) * (cell[0] / (spacing * _LATTICE))
    z = floats(rect.top, rect.bottom) * (cell[1] / (spacing * _LATTICE))
    columns, rows = np.floor(x).astype(np.intp), np.floor(z).astype(np.intp)
    x, z = x - np.floor(x), (z - np.floor(z))[:, None]
    points = indices(rows[0], rows[-1] + 2)[:, None] * 8191 + indices(columns[0], columns[-1] + 2)
    phases, rates = chance_at(seed, points), chance_at(seed ^ 1, points) * 0.7 + 0.6
    columns, rows = columns - columns[0], rows - rows[0]
    total, squares = np.zeros(height.shape, np.float32), np.zeros(height.shape, np.float32)
    for right in (0, 1):
        phase, rate, aside = phases[:, columns + right], rates[:, columns + right], down * (x - right)
        for below in (0, 1):
            wave = (aside - across * (z - below)) * rate[rows + below] + phase[rows + below]
            weight = _fade(x - right) * _fade(z - below)
            total += (np.abs(wave - np.rint(wave)) - 0.25) * weight
            squares += weight * weight
    # Blending flattens the waves between the points, which would show the lattice.
    pattern: Floats = (total / np.sqrt(squares) * 1.7 + 0.5).clip(0, 1)
    return pattern


def _fade(offset: Floats) -> Floats:
    return smoothstep(1 - np.abs(offset))
