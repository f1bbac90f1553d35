"""Repeating textures with a value for each square, which anchor the flow's details to the world."""

from functools import cache

import numpy as np

from earthworks.core.arrays import Floats, floats, indices
from earthworks.core.rng import Rng, chance_at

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
    """Scatter ovals of up to these radii. Each is 1 on its outline, and more inside."""
    field, rng = np.zeros((_HEIGHT, _WIDTH), np.float32), Rng(3, "ovals")
    x, y = floats(0, _WIDTH), floats(0, _HEIGHT)[:, None]
    for top in range(0, _HEIGHT, spacing[1]):
        for left in range(0, _WIDTH, spacing[0]):
            size = rng.between(0.45, 1)
            dx = _wrapped(x - left - rng.integer(0, spacing[0] * 3 // 4), _WIDTH) / (across * size)
            dy = _wrapped(y[:, 0] - top - rng.integer(0, spacing[1] * 3 // 4), _HEIGHT) / max(
                down * size, 0.7
            )
            rows, columns = (abs(dy) < 2).nonzero()[0][:, None], (abs(dx) < 2).nonzero()[0]
            oval = 2 - np.sqrt(dx[columns] * dx[columns] + dy[rows] * dy[rows])
            field[rows, columns] = np.maximum(field[rows, columns], oval)
    return field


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


def _wrapped(offsets: Floats, period: int) -> Floats:
    return (offsets + period // 2) % period - period // 2
