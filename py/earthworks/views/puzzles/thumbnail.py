"""A small picture of a puzzle, for My worlds."""

from earthworks.core.arrays import Pixels
from earthworks.core.raster import Drawing, ShapeFill, draw, placed
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc
from earthworks.formats.images.ground_picture import reduced_view
from earthworks.ground.render import Picture
from earthworks.views.puzzles.rules.puzzle import Puzzle

_SEEDLING: Drawing = [
    ShapeFill((255, 255, 255), [Disc(0, -6, 8)]),
    ShapeFill((90, 190, 70), [Disc(0, -6, 6)]),
]
_GEM: Drawing = [ShapeFill((255, 255, 255), [Disc(0, 0, 6)]), ShapeFill((230, 70, 160), [Disc(0, 0, 4)])]


def thumbnail(puzzle: Puzzle, side: int) -> Pixels:
    """Paint a puzzle's Ground within `side` pixels, with its seedlings and gems large enough to see."""
    rect, scale = reduced_view(puzzle.ground, side)
    pixels = Picture(puzzle.ground).paint(rect, scale)
    bounds = Rect(0, 0, pixels.shape[1], pixels.shape[0])
    for art, places in (_GEM, puzzle.gems), (_SEEDLING, puzzle.seedlings):
        for place in places:
            draw(placed(art, place.x * scale, place.y * scale), pixels, bounds)
    return pixels
