"""A small picture of a puzzle, for My worlds."""

from earthworks.core.arrays import Pixels
from earthworks.core.colour import WHITE, rgb
from earthworks.core.raster import Drawing, ShapeFill, draw, placed
from earthworks.core.shapes import Disc, Line, Oval, Polygon
from earthworks.ground.render import Picture
from earthworks.views.puzzles.rules.puzzle import Puzzle

_CARD = 16 / 10
"""The shape that My worlds crops a picture to."""
_LEAST_SCALE = 0.5
_DARK = rgb("#3a2418")
_FACETS = (-8, -2), (-4, -7), (4, -7), (8, -2), (0, 8)


def _bulb(grown: float) -> list[Disc | Line]:
    return [Disc(0, -9, 9 + grown), Line((0, -12), (0, -21), 4 + grown, 1 + grown)]


def _leaves(grown: float) -> list[Oval]:
    return [Oval(7 * side, -25, 7 + grown, 3.5 + grown, -25 * side) for side in (-1, 1)]


_SEEDLING: Drawing = [
    ShapeFill(WHITE, [*_bulb(3), *_leaves(3)]),
    ShapeFill(_DARK, [*_bulb(1.3), *_leaves(1.3)]),
    ShapeFill(rgb("#ffe3a3"), _bulb(0)),
    ShapeFill(rgb("#7ccf4a"), _leaves(0)),
    ShapeFill(_DARK, [Disc(-3.5, -10, 1.6), Disc(3.5, -10, 1.6)]),
]
_GEM: Drawing = [
    ShapeFill(WHITE, [Polygon(_FACETS, 2.8)]),
    ShapeFill(rgb("#6d1243"), [Polygon(_FACETS, 1.2)]),
    ShapeFill(rgb("#ff5fa2"), [Polygon(_FACETS)]),
    ShapeFill(rgb("#ffe3ef"), [Polygon([(-3.5, -2), (-2, -7), (2, -7), (3.5, -2)])]),
]


def thumbnail(puzzle: Puzzle, side: int) -> Pixels:
    """Paint a puzzle's area within `side` pixels, with its seedlings and gems large enough to see."""
    area = puzzle.area
    across, down = round(area.height * _CARD - area.width), round(area.width / _CARD - area.height)
    shown = area.widened(max(across, 0) // 2, max(down, 0) // 2, max(down, 0) // 2) & puzzle.bounds
    step = 1 << ((max(shown.width, shown.height) - 1) // side).bit_length()
    reduced = shown.divided(step)
    pixels = Picture(puzzle.ground).paint(reduced.scaled(step), 1 / step)
    for art, places in (_GEM, puzzle.gems), (_SEEDLING, puzzle.seedlings):
        for place in places:
            draw(
                placed(art, place.x / step, place.y / step, max(reduced.width / side, _LEAST_SCALE)),
                pixels,
                reduced,
            )
    return pixels
