"""The patterns in which solids are laid. Each depends only on the place, so that strokes join up."""

from collections.abc import Callable
from functools import cache

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, floats, indices
from earthworks.core.noise import spline_noise
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.ground.catalogue import Material

_MAIN, _LIGHT, _DARK = range(3)
_STRIPE, _STRIPE_RIM = 38, 6
_COBBLE, _COBBLES = 32, 4


def pattern_of(material: Material, area: Rect) -> Bytes:
    """Return the number that a solid has at each pixel of an area."""
    shades = _PATTERNS[material.pattern](
        indices(area.left, area.right), indices(area.top, area.bottom)[:, None]
    )
    return np.broadcast_to(shades.astype(np.uint8) + np.uint8(material.number), (area.height, area.width))


def _sway(x: Indices, length: int, pixels: int) -> Indices:
    return (spline_noise(3, floats(int(x[0]), int(x[-1]) + 1) / length) * pixels).astype(np.intp)


def _planks(x: Indices, y: Indices) -> Array:
    plank, down = np.divmod(y, 22)
    along = (x + plank * 57) % 150
    grain = ((y + _sway(x, 45, 3)) % 22 // 2 == 4) & (along > 24) & (along < 110)
    return np.where((down < 2) | (along < 2), _DARK, np.where(grain, _LIGHT, _MAIN))


def _streaks(x: Indices, y: Indices) -> Array:
    across = (x + y) % 96
    return np.where((across < 13) | (across // 4 == 5), _LIGHT, np.where(across // 16 == 4, _DARK, _MAIN))


def _dots(x: Indices, y: Indices) -> Array:
    across, down = (x + y // 14 % 2 * 8) % 16 - 8, y % 14 - 7
    gap = across * across + down * down
    return np.where(gap < 9, _LIGHT, np.where(gap < 22, _DARK, _MAIN))


def _grating(x: Indices, y: Indices) -> Array:
    return np.where((x % 10 < 5) & (y % 26 > 4), _DARK, np.where(x % 10 == 5, _LIGHT, _MAIN))


@cache
def _cobbles() -> Bytes:
    """Make the repeating pattern of rock, as the Voronoi cells of some scattered points."""
    side, rng = _COBBLE * _COBBLES, Rng(5, "cobbles")
    place = indices(0, side)
    gaps = []
    for row in range(_COBBLES):
        for column in range(_COBBLES):
            x = column * _COBBLE + row % 2 * _COBBLE // 2 + rng.integer(-7, 7)
            y = row * _COBBLE + rng.integer(-7, 7)
            across, down = ((place - at + side // 2) % side - side // 2 for at in (x, y))
            gaps.append(across * across + (down * down)[:, None])
    ranked = np.sqrt(np.sort(np.stack(gaps, axis=2), axis=2)[..., :2].astype(np.float32))
    crack = ranked[..., 1] - ranked[..., 0] < 3
    lit = np.roll(crack, 2, axis=0) | np.roll(crack, 4, axis=0)
    return np.where(crack, _DARK, np.where(lit, _LIGHT, _MAIN)).astype(np.uint8)


_PATTERNS: dict[str, Callable[[Indices, Indices], Array]] = {
    "plain": lambda x, y: np.zeros((1, 1), np.uint8),
    "stripes": lambda x, y: (y + _sway(x, 70, 16)) % _STRIPE < _STRIPE_RIM,
    "cobbles": lambda x, y: _cobbles()[y[:, 0] % (_COBBLE * _COBBLES)][:, x % (_COBBLE * _COBBLES)],
    "planks": _planks,
    "streaks": _streaks,
    "dots": _dots,
    "grating": _grating,
}
