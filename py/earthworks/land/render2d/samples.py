"""Small pictures of a kind and of a theme, for buttons."""

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import pack
from earthworks.core.raster import draw, placed
from earthworks.core.rect import Rect
from earthworks.land.kinds.natural import FOREST, GRASS, SAND, SNOW, WATER
from earthworks.land.render2d.atlas import Atlas, keys_between
from earthworks.land.render2d.decorations import CELL, HABITATS
from earthworks.land.themes import THEMES, LandStyle

# The habitat and the name of the decoration that stands for each kind, and where and how large it is drawn.
_ICONS = {
    GRASS: ("grass", "daisies", 0.56, 1.15),
    SAND: ("sand", "starfish", 0.56, 1.15),
    WATER: ("shallows", "wavelets", 0.56, 1.15),
    FOREST: ("forest", "oak", 0.76, 0.78),
    SNOW: ("snow", "twin peaks", 0.66, 0.8),
}
_COAST = np.array([[3, 3, 2, 1, 1], [3, 2, 1, 1, 1], [3, 2, 1, 1, 4], [3, 3, 3, 2, 1]], np.uint8)


def kind_sample(kind: int, style: LandStyle, side: int) -> Pixels:
    """Draw a square of one kind's colour, with a typical decoration."""
    pixels = np.full((side, side), pack(style.colour(kind)), np.uint32)
    _, _, down, scale = _ICONS[kind]
    _draw_icon(pixels, kind, style, side * 0.56, side * down, side * scale)
    return pixels


def theme_sample(theme: str, tile: int) -> Pixels:
    """Draw a bit of coast with a tree in one theme, four tiles by three."""
    style = LandStyle(theme, THEMES[theme].colours)
    tiles, slots = Atlas(tile, style).find(keys_between(_COAST, np.zeros((3, 4), np.intp)))
    pixels = np.ascontiguousarray(tiles[slots].transpose(0, 2, 1, 3)).reshape(3 * tile, 4 * tile)
    _draw_icon(pixels, FOREST, style, tile * 2.7, tile * 1.9, tile * 1.7)
    return pixels


def _draw_icon(pixels: Pixels, kind: int, style: LandStyle, x: float, y: float, cell: float) -> None:
    habitat, name = _ICONS[kind][:2]
    icon = next(each for each in HABITATS[habitat].decorations if each.name == name)
    draw(placed(icon.draw(style), x, y, cell / CELL), pixels, Rect(0, 0, *pixels.shape[::-1]))
