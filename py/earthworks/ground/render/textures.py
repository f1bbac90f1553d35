"""Repeating textures with a value for each square, which anchor the flow's details to the world."""

from functools import cache

import numpy as np

from earthworks.core.arrays import Floats, floats, indices
from earthworks.core.rng import chance_at

_HEIGHT, _WIDTH = 96, 160


def _chances(seed: int, height: int = _HEIGHT, width: int = _WIDTH) -> Floats:
    return chance_at(seed, indices(0, height * width)).astype(np.float32).reshape(height, width)


@cache
def noise(across: int, down: int, seed: int = 0) -> Floats:
    """Make noise from about -1 to 1, with a new random value every so many squares."""
    field = _chances(seed, _HEIGHT // down, _WIDTH // across) * 2 - 1
    for step in (down, across):
        t = (floats(0, step) / step)[None, :, None]
        knots = [np.roll(field, -knot, axis=0)[:, None] for knot in range(3)]
        mixed = knots[0] * (1 - t) * (1 - t) + knots[1] * (1 + 2 * t * (1 - t)) + knots[2] * t * t
        field = mixed.reshape(-1, field.shape[1]).T * 0.7
    return field.copy()


@cache
def specks() -> Floats:
    """Make a texture that is 0, but for scattered squares that never touch, which have from 0.75 to 1."""
    chances = _chances(0)
    highest = chances > 0.7
    for down, right in ((0, 1), (1, -1), (1, 0), (1, 1)):
        for way in (1, -1):
            highest &= chances > np.roll(chances, (down * way, right * way), axis=(0, 1))
    return np.where(highest, _chances(1) * 0.25 + 0.75, 0)


@cache
def ovals(across: float, down: float, spacing: tuple[int, int]) -> Floats:
    """Scatter ovals up to these radii, one to a cell of a grid. Each is 1 on its outline, and 2 inside."""
    cells = _HEIGHT // spacing[1], _WIDTH // spacing[0]
    size, right, lower = (_chances(seed, *cells).reshape(-1, 1, 1) for seed in (3, 4, 5))
    row, column = np.divmod(indices(0, size.size).reshape(-1, 1, 1), cells[1])
    dx, dy = (indices(-round(radius * 2), round(radius * 2) + 1) for radius in (across, down))
    x = (column * spacing[0] + (right * spacing[0] * 0.8).astype(np.intp) + dx) % _WIDTH
    y = (row * spacing[1] + (lower * spacing[1] * 0.8).astype(np.intp) + dy[:, None]) % _HEIGHT
    size = size * 0.55 + 0.45
    u, v = dx / (size * across), dy[:, None] / np.maximum(size * down, 0.7)
    field = np.zeros(_HEIGHT * _WIDTH, np.float32)
    np.maximum.at(field, (y * _WIDTH + x).ravel(), (2 - np.sqrt(u * u + v * v)).astype(np.float32).ravel())
    return field.reshape(_HEIGHT, _WIDTH)


@cache
def plates(across: int, down: int) -> Floats:
    """Measure the distance to the nearest crack between Voronoi cells of about this size, in cells."""
    x, y = floats(0, _WIDTH) / across, floats(0, _HEIGHT) / down
    cells = _HEIGHT // down, _WIDTH // across
    jitter_x, jitter_y = (_chances(seed, *cells) * 0.8 + 0.1 for seed in (1, 2))
    nearest = second = np.full((_HEIGHT, _WIDTH), 9, np.float32)
    for row in (np.floor(y) + step for step in (-1, 0, 1)):
        for column in (np.floor(x) + step for step in (-1, 0, 1)):
            at = row.astype(np.intp)[:, None] % cells[0], column.astype(np.intp) % cells[1]
            dx, dy = column + jitter_x[at] - x, (row - y)[:, None] + jitter_y[at]
            gap = np.sqrt(dx * dx + dy * dy)
            nearest, second = np.minimum(nearest, gap), np.minimum(second, np.maximum(nearest, gap))
    return second - nearest
