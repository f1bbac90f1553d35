"""Smooth noise from -1 to 1. It uses only exact arithmetic, because seeds depend on it."""

from functools import cache

import numpy as np

from earthworks.core import angles
from earthworks.core.arrays import Floats, indices
from earthworks.core.rng import Rng, chance_at, scramble

_PERIOD = 64


def smoothstep(t: Floats) -> Floats:
    """Rise smoothly from 0 to 1, and stay level outside that range."""
    t = np.clip(t, 0, 1)
    return t * t * (3 - 2 * t)


def value_noise(seed: int, x: Floats) -> Floats:
    """Compute 1D value noise: a line that takes a new random height at each whole number."""
    whole = np.floor(x)
    knots = whole.astype(np.int32)
    before, after = chance_at(seed, knots), chance_at(seed, knots + 1)
    return (before + (after - before) * smoothstep(x - whole)) * 2 - 1


def spline_noise(seed: int, x: Floats) -> Floats:
    """Compute 1D noise as a cubic B-spline: rounder than `value_noise`, with no level spot at each knot."""
    whole = np.floor(x)
    knots, t = whole.astype(np.int32), x - whole
    a, b, c, d = (chance_at(seed, knots + step) for step in range(4))
    curve = (((d - a + 3 * (b - c)) * t + 3 * (a + c) - 6 * b) * t + 3 * (c - a)) * t + a + 4 * b + c
    return curve / 3 - 1


def fractal_noise_1d(seed: int, x: Floats, octaves: int, roughness: float = 0.5) -> Floats:
    """Sum octaves of `spline_noise`, each `roughness` times as strong as the last."""
    total, strength = spline_noise(seed, x), 1.0
    for octave in range(1, octaves):
        strength *= roughness
        x = x * 2.13 + 7.3
        total = total + spline_noise(scramble(seed ^ octave), x) * strength
    return total


@cache
def _gradients() -> Floats:
    """Tabulate x and y at the four corners of each square of a repeating lattice, so one look-up gets all."""
    wrapped = indices(0, _PERIOD + 1) % _PERIOD
    turns = (chance_at(1, wrapped[:, None] * _PERIOD + wrapped) * 24).astype(np.intp)
    compass = [(angles.cos(degrees) * 1.4, angles.sin(degrees) * 1.4) for degrees in range(0, 360, 15)]
    points = np.array(compass, np.float32)[turns]
    corners = points[:-1, :-1], points[:-1, 1:], points[1:, :-1], points[1:, 1:]
    return np.concatenate(corners, axis=2).reshape(-1, 8)


def gradient_noise(seed: int, x: Floats, y: Floats) -> Floats:
    """Compute 2D Perlin noise, with about one bump a unit. Each seed turns the lattice its own way."""
    rng = Rng(seed)
    turn = rng.integer(12, 78) + 90 * rng.integer(0, 3)
    cos, sin = angles.cos(turn), angles.sin(turn)
    x, y = (
        (x * cos + rng.between(0, _PERIOD)) - y * sin,
        (x * sin + rng.between(0, _PERIOD)) + y * cos,
    )
    left, top = np.floor(x), np.floor(y)
    square = (top.astype(np.intp) & _PERIOD - 1) * _PERIOD + (left.astype(np.intp) & _PERIOD - 1)
    x, y = x - left, y - top
    gradients = _gradients().take(square, axis=0)

    def slope(corner: int, x: Floats, y: Floats) -> Floats:
        height: Floats = gradients[..., 2 * corner] * x + gradients[..., 2 * corner + 1] * y
        return height

    beyond_x, beyond_y, blend = x - 1, y - 1, x * x * (3 - 2 * x)
    upper, lower = slope(0, x, y), slope(2, x, beyond_y)
    upper += (slope(1, beyond_x, y) - upper) * blend
    lower += (slope(3, beyond_x, beyond_y) - lower) * blend
    upper += (lower - upper) * (y * y * (3 - 2 * y))
    return upper


def fractal_noise_2d(seed: int, x: Floats, y: Floats, octaves: int, roughness: float = 0.5) -> Floats:
    """Sum octaves of `gradient_noise`, each `roughness` times as strong as the last."""
    total, strength = gradient_noise(seed, x, y), 1.0
    for octave in range(1, octaves):
        strength *= roughness
        x, y = x * 2.03, y * 2.03
        total += gradient_noise(scramble(seed ^ octave), x, y) * strength
    return total
