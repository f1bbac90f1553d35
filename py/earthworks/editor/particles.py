"""Crumbs, sparks and puffs of smoke: round specks, all moved at once."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Pixels
from earthworks.core.rect import Point, Rect
from earthworks.core.rng import Rng

MOST = 600
Span = tuple[float, float]
_X, _Y, _RUN, _FALL, _AGE, _LIFE, _SIZE, _GRAVITY, _DRAG, _GROWTH = range(10)


class Spray(NamedTuple):
    """A kind of speck. Each span is the range that one is drawn from; speeds are pixels a second."""

    size: Span
    speed: Span
    life: Span
    gravity: float = 0
    lift: float = 0
    """An upward speed that all start with."""
    drag: float = 0
    growth: float = 0.01
    """The share of its life that it takes to grow. It shrinks away at the end."""
    layer: int = 4


class Particles:
    def __init__(self) -> None:
        self._rng = Rng(1, "particles")
        self._specks: Floats = np.zeros((10, 0), np.float32)
        self._paints: Array = np.zeros(0, np.uint32)

    def __len__(self) -> int:
        return len(self._paints)

    @property
    def bounds(self) -> Rect:
        places, sizes = self._specks[: _Y + 1], self._specks[_SIZE]
        return Rect.covering(*(places - sizes).min(axis=1).tolist(), *(places + sizes).max(axis=1).tolist())

    def spray(self, kind: Spray, at: Point, colours: Pixels, spread: float = 0, scale: float = 1) -> None:
        """One speck for each colour, flying out from within `spread` of a point."""
        count = len(colours)
        angle, out, size, speed, life = self._rng.many(5 * count).reshape(5, count)
        across, down = np.cos(angle * 6.2832), np.sin(angle * 6.2832)
        speed = _within(kind.speed, speed) * scale
        new = np.zeros((10, count), np.float32)
        new[_X], new[_Y] = at[0] + across * out * spread, at[1] + down * out * spread
        new[_RUN], new[_FALL] = across * speed, down * speed - kind.lift * scale
        new[_LIFE], new[_SIZE] = _within(kind.life, life), _within(kind.size, size * size) * scale
        new[_GRAVITY], new[_DRAG], new[_GROWTH] = kind.gravity, kind.drag, kind.growth
        paints = colours & np.uint32(0xFFFFFF) | np.uint32(kind.layer << 24)
        self._specks = np.concatenate([self._specks, new], axis=1)[:, -MOST:]
        self._paints = np.concatenate([self._paints, paints])[-MOST:]

    def tick(self, seconds: float, wind: float = 0) -> None:
        if len(self):
            specks = self._specks
            specks[_AGE] += seconds
            specks[_FALL] += specks[_GRAVITY] * seconds
            specks[_RUN] += wind * seconds * specks[_DRAG]
            specks[_RUN : _FALL + 1] /= 1 + specks[_DRAG] * seconds
            specks[: _Y + 1] += specks[_RUN : _FALL + 1] * seconds
            alive = specks[_AGE] < specks[_LIFE]
            self._specks, self._paints = specks[:, alive], self._paints[alive]

    def clear(self) -> None:
        self._specks, self._paints = self._specks[:, :0], self._paints[:0]

    def by_colour(self) -> tuple[Floats, list[tuple[int, int]]]:
        """Rows of x, y and radius from the back layer to the front, and each run of a colour with its end."""
        order = self._paints.argsort(kind="stable")
        specks, paints = self._specks[:, order], self._paints[order]
        spent = specks[_AGE] / specks[_LIFE]
        grown = np.sqrt(np.minimum(spent / specks[_GROWTH], 1)) * np.minimum((1 - spent) * 2.2, 1)
        discs = np.stack([specks[_X], specks[_Y], specks[_SIZE] * grown], axis=1)
        ends = {paint: end for end, paint in enumerate(paints.tolist(), 1)}
        return discs, [(paint & 0xFFFFFF, end) for paint, end in ends.items()]


def _within(span: Span, share: Floats) -> Floats:
    return span[0] + (span[1] - span[0]) * share
