"""A particle system for crumbs, sparks and smoke: discs in one array, all moved at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Pixels
from earthworks.core.rect import Point, Rect
from earthworks.core.rng import Rng

_MAX_PARTICLES = 600
Range = tuple[float, float]
_X, _Y, _VX, _VY, _AGE, _LIFE, _SIZE, _GRAVITY, _DRAG, _GROWTH = range(10)


class Spray(NamedTuple):
    """How one kind of particle is emitted and moves.

    Values are drawn from the ranges; speeds are pixels a second.
    """

    size: Range
    speed: Range
    life: Range
    gravity: float = 0
    lift: float = 0
    """An upward speed that all start with."""
    drag: float = 0
    growth: float = 0.01
    """The share of its life that it takes to grow. It shrinks away at the end."""
    layer: int = 4


class Particles:
    """The live particles, one to a column. Beyond the limit, the oldest are dropped."""

    def __init__(self) -> None:
        self._rng = Rng(1, "particles")
        self._state: Floats = np.zeros((10, 0), np.float32)
        self._colours: Array = np.zeros(0, np.uint32)

    def __len__(self) -> int:
        return len(self._colours)

    @property
    def bounds(self) -> Rect:
        places, sizes = self._state[: _Y + 1], self._state[_SIZE]
        return Rect.covering(*(places - sizes).min(axis=1).tolist(), *(places + sizes).max(axis=1).tolist())

    def spray(self, kind: Spray, at: Point, colours: Pixels, spread: float = 0, scale: float = 1) -> None:
        """Emit one particle for each colour, flying out from within `spread` of a point."""
        colours, first = colours[:_MAX_PARTICLES], self._rng.integer(0, _MAX_PARTICLES)
        factors = spread, spread, scale, scale, 0, 1, scale, 0, 0, 0
        offsets = *at, 0, -kind.lift * scale, 0, 0, 0, kind.gravity, kind.drag, kind.growth
        terms = np.array(factors + offsets, np.float32).reshape(2, -1, 1)
        new = (
            _samples(kind.size, kind.speed, kind.life)[:, first : first + len(colours)] * terms[0] + terms[1]
        )
        layered = colours & np.uint32(0xFFFFFF) | np.uint32(kind.layer << 24)
        self._state = np.concatenate([self._state, new], axis=1)[:, -_MAX_PARTICLES:]
        self._colours = np.concatenate([self._colours, layered])[-_MAX_PARTICLES:]

    def tick(self, seconds: float, wind: float = 0) -> None:
        """Move the particles by a semi-implicit Euler step, and drop those whose life is over."""
        if len(self):
            state = self._state
            state[_AGE] += seconds
            state[_VY] += state[_GRAVITY] * seconds
            if wind:
                state[_VX] += wind * seconds * state[_DRAG]
            state[_VX : _VY + 1] /= 1 + state[_DRAG] * seconds
            state[: _Y + 1] += state[_VX : _VY + 1] * seconds
            alive = state[_AGE] < state[_LIFE]
            self._state, self._colours = state[:, alive], self._colours[alive]

    def clear(self) -> None:
        self._state, self._colours = self._state[:, :0], self._colours[:0]

    def by_colour(self) -> tuple[Floats, list[tuple[int, int]]]:
        """Sort the particles for drawing, from the back layer to the front and then by colour.

        Return rows of x, y and radius, and for each run of one colour that colour and the row where it ends.
        """
        order = self._colours.argsort(kind="stable")
        state, layered = self._state[:, order], self._colours[order]
        spent = state[_AGE] / state[_LIFE]
        grown = np.sqrt(np.minimum(spent / state[_GROWTH], 1)) * np.minimum((1 - spent) * 2.2, 1)
        discs = np.array([state[_X], state[_Y], state[_SIZE] * grown]).T
        ends = {colour: end for end, colour in enumerate(layered.tolist(), 1)}
        return discs, [(colour & 0xFFFFFF, end) for colour, end in ends.items()]


@lru_cache(maxsize=64)
def _samples(sizes: Range, speeds: Range, lives: Range) -> Floats:
    """Draw the states of many particles within 1 of the origin. Drawing a few takes nearly as long."""
    angle, out, size, speed, life = Rng(1, "samples").array(10 * _MAX_PARTICLES).reshape(5, -1)
    ways = np.array([np.cos(angle * 6.2832), np.sin(angle * 6.2832)])
    states = np.zeros((10, len(angle)), np.float32)
    states[: _Y + 1], states[_VX : _VY + 1] = ways * out, ways * _lerp(speeds, speed)
    states[_LIFE], states[_SIZE] = _lerp(lives, life), _lerp(sizes, size * size)
    return states


def _lerp(limits: Range, share: Floats) -> Floats:
    return limits[0] + (limits[1] - limits[0]) * share
