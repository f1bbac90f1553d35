"""The classic island: grown from a high point, stepping down to the sea in random directions with a stack."""

import numpy as np

from earthworks.core import angles
from earthworks.core.arrays import Floats
from earthworks.core.rng import Rng

_STRIDE = 0.11
_FLANK = 2.1
"""How steeply the ground falls away on both sides of a walk."""


def walk_down(rng: Rng, ridges: int) -> list[tuple[float, float, float]]:
    """List the x, y and height of every step of branching random walks from a summit down to the sea.

    The summit is at the origin with a height of 1, and the sea is at 0.
    """
    steps = [(0.0, 0.0, 1.0)]
    first = rng.integer(0, 359)
    headings = (first + ridge * 360 // ridges + rng.integer(-25, 25) for ridge in range(ridges))
    stack = [(0.0, 0.0, 1.0, heading, rng.between(0.075, 0.135)) for heading in headings]
    while stack:
        x, y, height, heading, descent = stack.pop()
        heading += rng.integer(-32, 32)
        x, y = x + angles.cos(heading) * _STRIDE, y + angles.sin(heading) * _STRIDE
        height -= descent * rng.between(0.1, 1.9) * (0.5 + height)
        if height > 0:
            steps.append((x, y, height))
            stack.append((x, y, height, heading, descent))
            if descent < 0.2 and rng.chance(0.3):
                stack.append((x, y, height, heading + rng.pick((-70, 70)), descent * 1.5))
    return steps


def grow_island(rng: Rng, x: Floats, y: Floats, ridges: int = 5) -> Floats:
    """Return a random island's heights at these places. Its coast spans -1 to 1 both ways."""
    steps = np.array(walk_down(rng, ridges), np.float32)
    skirts = steps[:, 2:] / _FLANK + 0.1
    low, high = (steps[:, :2] - skirts).min(axis=0), (steps[:, :2] + skirts).max(axis=0)
    middle, half = (low + high) / 2, (high - low) / 2
    x, y = x * half[0] + middle[0], y * half[1] + middle[1]
    height = np.full(x.shape, -np.inf, np.float32)
    for step_x, step_y, step_height in steps.tolist():
        across, down = x - step_x, y - step_y
        np.maximum(height, step_height - np.sqrt(across * across + down * down) * _FLANK, out=height)
    return height
