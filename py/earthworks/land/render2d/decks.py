"""Draws a bridge's part of a tile: its shadow, its planks and its rails. Lengths are in cells."""

import math
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.colour import Colour, mix
from earthworks.land.render2d.contours import ALL, DIAGONALS, Contours, mitred, squared
from earthworks.land.render2d.decorations.tones import DARK, SNOW_CAP, sunlit
from earthworks.land.render2d.directions import (
    EAST,
    ROUGHLY_EAST,
    ROUGHLY_SOUTH,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
)
from earthworks.land.render2d.looks.look import Deck

_SLANT = math.sqrt(0.5)
_SHADOW = (16, 44, 92)
_RAIL_INSET, _RAIL_HEIGHT = 0.05, 0.19
_PLANK_TONES = (0.0, 0.5, 0.15, 0.8, 0.3, 1.0)


class _Course(NamedTuple):
    """How a deck that runs in one direction is built."""

    x: float
    y: float
    opposite: tuple[int, int, int, int]
    """The corner that each corner leads to, or itself."""
    period: float
    """The distance along it after which the tiles repeat."""
    planks: int
    posts: int
    first_post: float
    length: float
    """How far it reaches from the middle of a cell, and so onto the bank."""
    width: float
    mitred: bool = False


_COURSES = {
    EAST: _Course(1, 0, (1, 0, 3, 2), 1, 6, 2, 0.5, 0.82, 0.6),
    SOUTH: _Course(0, 1, (2, 3, 0, 1), 1, 6, 2, 0.5, 0.82, 0.6),
    SOUTH_EAST: _Course(_SLANT, _SLANT, (3, 1, 2, 0), _SLANT, 4, 2, 0.5, 0.95, 0.46, mitred=True),
    SOUTH_WEST: _Course(-_SLANT, _SLANT, (0, 2, 1, 3), _SLANT, 4, 2, 0.5, 0.95, 0.46, mitred=True),
}
_COURSES[ROUGHLY_EAST] = _COURSES[EAST]._replace(mitred=True)
_COURSES[ROUGHLY_SOUTH] = _COURSES[SOUTH]._replace(mitred=True)


def strip_of(direction: int, own: int, ways: int, dry: int) -> int:
    """Add to a deck's corners the `ways` that it joins, and the `dry` corners that it leads to.

    The sets of corners are bits, as in `Contours`.
    """
    opposite = _COURSES[direction].opposite
    return own | ways | sum(1 << corner for corner in range(4) if own >> opposite[corner] & 1) & dry


@lru_cache(maxsize=128)
def deck_tile(
    contours: Contours, shape: tuple[int, int, int], colour: Colour, deck: Deck, frozen: bool
) -> Pixels:
    """Draw a deck on a clear tile, with premultiplied alpha. `shape` is its direction, corners and strip."""
    return _DeckTile(contours, *shape).draw(colour, deck, frozen)


class _DeckTile:
    """The shape of a deck in one tile."""

    def __init__(self, contours: Contours, direction: int, own: int, strip: int) -> None:
        self._contours, self._course, self._own, self._strip = contours, _COURSES[direction], own, strip
        self._is_diagonal = bool(self._course.x and self._course.y)

    def draw(self, colour: Colour, deck: Deck, frozen: bool) -> Pixels:
        pixels: Pixels = np.zeros((self._contours.side,) * 2, np.uint32)
        tint, course = self._contours.tint, self._course
        dark, rail, floor = mix(deck.rail.of(colour), DARK, 0.3), deck.rail.of(colour), self._floor(0)
        shadow = np.minimum(self._sides(0.25, 0.1) + 0.06, self._ends(0.04, 0.16) - 0.05)
        pixels = tint(pixels, _SHADOW, shadow, 0.3, blur=0.06)
        pixels = tint(pixels, dark, np.maximum(self._posts(0.1), self._posts(0.2)))
        pixels = tint(pixels, dark, np.maximum(floor, np.minimum(self._sides(0.09), self._ends(0.03))))

        place = self._along(0) / course.period * course.planks + 0.5
        plank = np.floor(place)
        gap = (0.5 - np.abs(place - plank - 0.5)) * (course.period / course.planks) - 0.009
        tones = np.array(_PLANK_TONES, np.float32)[plank.astype(np.intp) % course.planks]
        boards = np.minimum(floor - 0.015, gap)
        pixels = tint(pixels, rail, floor - 0.015)
        pixels = tint(pixels, colour, boards)
        pixels = tint(pixels, SNOW_CAP if frozen else sunlit(colour, 0.5), boards, tones * 0.45)

        pixels = tint(pixels, DARK, self._rail(0.01) + 0.015, 0.22)
        pixels = tint(pixels, rail, np.maximum(self._posts(0), self._posts(-0.1)))
        pixels = tint(pixels, dark, self._rail(0.04 - _RAIL_HEIGHT) + 0.012)
        lit = SNOW_CAP if frozen else mix(colour, rail, 0.5)
        pixels = tint(pixels, lit, self._rail(0.015 - _RAIL_HEIGHT) - 0.006)
        pixels = tint(pixels, dark, self._posts(-_RAIL_HEIGHT + 0.01) + 0.008)
        return tint(
            pixels, SNOW_CAP if frozen else sunlit(colour, 0.3), self._posts(-_RAIL_HEIGHT - 0.02) - 0.008
        )

    def _along(self, drop: float) -> Floats:
        x, y = self._contours.grid(drop)
        along: Floats = x * self._course.x + y * self._course.y
        return along

    def _sides(self, drop: float, aside: float = 0) -> Floats:
        """Measure the distance inside the strip that the deck and its approaches make."""
        x, y = self._contours.grid(drop)
        x = x - aside
        if self._course.mitred:
            return mitred(self._strip, x, y) + 0.06 * self._is_diagonal
        return squared(self._strip, ALL - self._strip, x, y, joined=self._strip in DIAGONALS)

    def _ends(self, drop: float, wider: float = 0) -> Floats:
        """Measure the distance inside the rectangles that lie along the deck, around each of its cells."""
        (x, y), course = self._contours.grid(drop), self._course
        if self._is_diagonal and self._own.bit_count() > 1 and self._own not in DIAGONALS:
            # Rectangles would give a wide deck a jagged end. This meets theirs at the sides of the tile.
            reach = course.width / _SLANT - 0.5
            return mitred(self._own, x, y) + wider + reach * (_SLANT if self._own.bit_count() == 3 else 1)
        offsets = [(x - corner % 2, y - corner // 2) for corner in range(4) if self._own >> corner & 1]
        rectangles: list[Floats] = [
            np.minimum(
                course.length - np.abs(x * course.x + y * course.y),
                course.width + wider - np.abs(x * course.y - y * course.x),
            )
            for x, y in offsets
        ]
        if course.mitred or self._own in DIAGONALS:
            rectangles.append(mitred(self._own, x, y) + wider + 0.07)
        return reduce(np.maximum, rectangles)

    def _floor(self, drop: float) -> Floats:
        return np.minimum(self._sides(drop), self._ends(drop))

    def _rail(self, drop: float) -> Floats:
        rail: Floats = np.minimum(0.036 - np.abs(self._sides(drop) - _RAIL_INSET), self._ends(drop) - 0.015)
        return rail

    def _posts(self, drop: float) -> Floats:
        spacing = self._course.period / self._course.posts
        place = self._along(drop) / spacing + (self._course.first_post + 0.5)
        near = np.abs(place - np.floor(place) - 0.5) * spacing
        posts: Floats = np.minimum(self._rail(drop) + 0.018, 0.05 - near)
        return posts
