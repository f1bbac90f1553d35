"""The patterns in which solids are laid. Each depends only on the place, so that strokes join up."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, floats, indices
from earthworks.core.noise import spline_noise
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import Clipped, Disc, Line, Oval, Placed, Shape, covered
from earthworks.ground.catalogue import Material

_MAIN, _LIGHT, _DARK = range(3)
_STRIPE, _STRIPE_RIM = 38, 6
_COBBLE, _COBBLES = 32, 4
_PLANK, _PLANK_LENGTH = 24, 168

Marks = Sequence[tuple[int, Shape]]
"""Shapes with their shades, from the back to the front."""


def pattern_of(material: Material, area: Rect) -> Bytes:
    """Return the number that a solid has at each pixel of an area."""
    shades = _PATTERNS[material.pattern](
        indices(area.left, area.right), indices(area.top, area.bottom)[:, None]
    )
    return np.broadcast_to(shades.astype(np.uint8) + np.uint8(material.number), (area.height, area.width))


def has_emblem(material: Material) -> bool:
    """Return whether a disc of this solid is one object, with a picture of its own."""
    return material.pattern in _EMBLEMS


def emblem_of(material: Material, disc: Disc, area: Rect) -> Bytes:
    """Return the number at each pixel of an area, for a disc of a solid that `has_emblem`."""
    marks = [
        (shade, Placed(shape, disc.x, disc.y, disc.radius / 100))
        for shade, shape in _EMBLEMS[material.pattern]
    ]
    return _drawn(marks, area) + np.uint8(material.number)


def pebbles_in(area: Rect) -> Bytes:
    """Return 1 for each pixel of an area where a laid stratum has a pebble, and 0 for the rest."""
    return _tiled(_pebbles)(indices(area.left, area.right), indices(area.top, area.bottom)[:, None])


def _drawn(marks: Marks, area: Rect) -> Bytes:
    shades = np.zeros((area.height, area.width), np.uint8)
    for shade, shape in marks:
        if near := shape.bounds & area:
            shades[near.within(area)][covered(shape, near)] = shade
    return shades


def _tiled(tile: Callable[[], Bytes]) -> Callable[[Indices, Indices], Array]:
    """Make the pattern that repeats a tile."""
    return lambda x, y: tile()[y[:, 0] % len(tile())][:, x % tile().shape[1]]


def _sway(x: Indices, length: int, pixels: int) -> Indices:
    return (spline_noise(3, floats(int(x[0]), int(x[-1]) + 1) / length) * pixels).astype(np.intp)


@cache
def _planks() -> Bytes:
    """Draw four rows of boards, each with a lit edge, nails, grain and perhaps a knot."""
    rows = []
    for shift, knot in ((12, 96), (101, 0), (55, 58), (139, 0)):
        marks: list[tuple[int, Shape]] = [
            (_LIGHT, Line((22 + shift // 4, 10), (64 + shift // 4, 10), 1.3)),
            (_LIGHT, Line((112, 16), (146, 16), 1.3)),
            (_DARK, Line((30, 17), (44 + shift // 3, 17), 0.8)),
            (_DARK, Line((108, 9), (124 + shift // 6, 9), 0.8)),
            *((_DARK, Disc(x, y, 1.9)) for x in (10, _PLANK_LENGTH - 8) for y in (9, 18)),
        ]
        if knot:
            rings = (_MAIN, 14, 7), (_DARK, 9, 5.2), (_LIGHT, 7, 3.6), (_DARK, 3.4, 1.8)
            marks += [(shade, Oval(knot, 13.5, across, down)) for shade, across, down in rings]
        board = _drawn(marks, Rect(0, 0, _PLANK_LENGTH, _PLANK))
        board[3:5] = _LIGHT
        board[:3] = board[:, :3] = _DARK
        rows.append(np.roll(board, shift, axis=1))
    return np.concatenate(rows)


@cache
def _streaks() -> Bytes:
    """Draw slanting glints with round ends, over darker facets, among a few bubbles."""
    marks: list[tuple[int, Shape]] = [
        (_DARK, Line((58, 60), (96, 22), 10)),
        (_DARK, Line((14, 100), (40, 74), 8)),
    ]
    for x, y, length in ((12, 44, 30), (62, 100, 26), (84, 62, 16)):
        marks += [
            (_LIGHT, Line((x, y), (x + length, y - length), 3.6)),
            (_LIGHT, Line((x + 15, y - 1), (x + 9 + length // 2, y + 5 - length // 2), 1.7)),
        ]
    bubbles = (60, 14, 3), (66, 22, 1.8), (40, 58, 2.2), (102, 96, 3), (8, 70, 2), (44, 104, 1.8)
    return _drawn([*marks, *((_LIGHT, Disc(*bubble)) for bubble in bubbles)], Rect(0, 0, 112, 112))


@cache
def _pores() -> Bytes:
    """Draw the hollows that gas leaves in lava, each with a lit lower lip."""
    rng, marks = Rng(2, "pores"), list[tuple[int, Shape]]()
    for place in range(16):
        x, y = place % 4 * 24 + rng.integer(8, 16), place // 4 * 24 + rng.integer(7, 15)
        size = rng.between(2, 6.5)
        marks += [(shade, Oval(x, y + lip, size * 1.2, size)) for shade, lip in ((_LIGHT, 2), (_DARK, 0))]
    rows = np.split(_drawn(marks, Rect(0, 0, 96, 96)), 4)
    return np.concatenate([np.roll(row, 11 * index, axis=1) for index, row in enumerate(rows)])


@cache
def _pebbles() -> Bytes:
    places = (
        (14, 12, 4),
        (71, 27, 2.5),
        (112, 9, 3),
        (38, 58, 3),
        (98, 72, 4.5),
        (17, 97, 2.5),
        (66, 110, 3.5),
    )
    return _drawn([(1, Oval(x, y, size * 1.4, size)) for x, y, size in places], Rect(0, 0, 128, 128))


def _drop(x: float, y: float, radius: float) -> Shape:
    return Line((x, y), (x, y - radius * 2), radius, radius / 12)


@cache
def _drops() -> Bytes:
    row = _drawn([(_DARK, _drop(14, 19, 6.5)), (_LIGHT, _drop(14, 16.5, 6.5))], Rect(0, 0, 28, 26))
    return np.concatenate([row, np.roll(row, 14, axis=1)])


@cache
def _grating() -> Bytes:
    slots = [(shade, Line((7, 8 + lip), (7, 24 + lip), 3.6)) for shade, lip in ((_LIGHT, 2), (_DARK, 0))]
    return _drawn(slots, Rect(0, 0, 14, 34))


@cache
def _cobbles() -> Bytes:
    """Make the repeating pattern of rock, as the Voronoi cells of some scattered points."""
    side, rng = _COBBLE * _COBBLES, Rng(5, "cobbles")
    place = indices(0, side)
    nearest = second = np.full((side, side), side * side, np.intp)
    for row in range(_COBBLES):
        for column in range(_COBBLES):
            x = column * _COBBLE + row % 2 * _COBBLE // 2 + rng.integer(-7, 7)
            y = row * _COBBLE + rng.integer(-7, 7)
            across, down = ((place - at + side // 2) % side - side // 2 for at in (x, y))
            gap = across * across + (down * down)[:, None]
            nearest, second = np.minimum(nearest, gap), np.minimum(second, np.maximum(nearest, gap))
    crack = np.sqrt(second.astype(np.float32)) - np.sqrt(nearest.astype(np.float32)) < 3
    lit = np.roll(crack, 2, axis=0) | np.roll(crack, 4, axis=0)
    return np.where(crack, _DARK, np.where(lit, _LIGHT, _MAIN)).astype(np.uint8)


_PATTERNS: dict[str, Callable[[Indices, Indices], Array]] = {
    "plain": lambda x, y: np.zeros((1, 1), np.uint8),
    "stripes": lambda x, y: (y + _sway(x, 70, 16)) % _STRIPE < _STRIPE_RIM,
    "cobbles": _tiled(_cobbles),
    "pores": _tiled(_pores),
    "planks": _tiled(_planks),
    "streaks": _tiled(_streaks),
    "drops": _tiled(_drops),
    "grating": _tiled(_grating),
}

# Each is drawn for a disc of radius 100 around the origin.
_EMBLEMS: dict[str, Marks] = {
    "drops": (
        (_LIGHT, Disc(0, 0, 102)),
        (_DARK, Disc(0, 0, 76)),
        (_MAIN, Clipped(Disc(0, 9, 72), Disc(0, 0, 76))),
        (_DARK, _drop(0, 23, 33)),
        (_LIGHT, _drop(0, 16, 33)),
        (_MAIN, Line((-18, 19), (-9, 32), 5)),
    ),
    "grating": (
        (_LIGHT, Disc(0, 0, 102)),
        (_MAIN, Disc(0, 0, 72)),
        *(
            (_DARK, Line((x, -reach), (x, reach), 9.5))
            for x, reach in ((-45, 27), (-15, 49), (15, 49), (45, 27))
        ),
        *((_MAIN, Disc(x, y, 6)) for x in (-58, 58) for y in (-58, 58)),
    ),
}
