"""Smooth value noise from -1 to 1. It uses only exact arithmetic, because seeds depend on it."""

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.dice import chance_at, scramble


def ease(t: Floats) -> Floats:
    """Rise smoothly from 0 to 1, and stay level outside that range."""
    t = np.clip(t, 0, 1)
    return t * t * (3 - 2 * t)


def wave(seed: int, x: Floats) -> Floats:
    """A line that takes a new random height at each whole number."""
    whole = np.floor(x)
    knots = whole.astype(np.int32)
    before, after = chance_at(seed, knots), chance_at(seed, knots + 1)
    return (before + (after - before) * ease(x - whole)) * 2 - 1


def swell(seed: int, x: Floats) -> Floats:
    """Like `wave`, but a cubic B-spline: rounder, with no level spot at each knot."""
    whole = np.floor(x)
    knots, t = whole.astype(np.int32), x - whole
    a, b, c, d = (chance_at(seed, knots + step) for step in range(4))
    curve = (((d - a + 3 * (b - c)) * t + 3 * (a + c) - 6 * b) * t + 3 * (c - a)) * t + a + 4 * b + c
    return curve / 3 - 1


def rough_wave(seed: int, x: Floats, octaves: int, roughness: float = 0.5) -> Floats:
    total, strength = swell(seed, x), 1.0
    for octave in range(1, octaves):
        strength *= roughness
        x = x * 2.13 + 7.3
        total = total + swell(scramble(seed ^ octave), x) * strength
    return total
