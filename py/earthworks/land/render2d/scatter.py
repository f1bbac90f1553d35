"""Scatters decorations over the tiles. Each follows from its cell's place and face alone."""

from functools import cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, Pixels
from earthworks.core.colour import OPAQUE, blend
from earthworks.core.raster import Sprite, placed, sprite
from earthworks.core.rect import Rect
from earthworks.land.render2d.decorations import CELL, HABITATS
from earthworks.land.render2d.tile_variants import FACES
from earthworks.land.themes import LandStyle

_HABITAT_OF = ("fresh", "grass", "sand", "shallows", "forest", "snow", "deep", "deep")
DECORATIONS = [decoration for habitat in HABITATS.values() for decoration in habitat.decorations]
_JITTER = 0.21  # from the cell's centre, in cells
_LARGEST_STAMP = 48  # above this size a picture holds so few sprites that each is laid by itself


@cache
def _choices() -> Indices:
    """Tabulate, for each face, the decoration that each value of a random byte picks."""
    table = np.zeros((FACES, 256), np.intp)
    for face, name in enumerate(_HABITAT_OF):
        choices = HABITATS[name].decorations
        weighted = [DECORATIONS.index(choice) for choice in choices for _ in range(choice.weight)]
        table[face] = [weighted[byte * len(weighted) // 256] for byte in range(256)]
    return table


class Placements(NamedTuple):
    """Decorations from the back to the front: the number of each, and the pixel that it stands on."""

    numbers: Indices
    xs: Indices
    ys: Indices


def place_decorations(cells: Rect, faces: Bytes, hashes: Array, style: LandStyle, side: int) -> Placements:
    """Choose which cells get a decoration, which one, and where. `faces` and `hashes` cover `cells`."""
    covers = [_cover(HABITATS[name].cover, style.density) for name in _HABITAT_OF]
    rows, columns = (hashes & 255 < np.array(covers, np.uint32)[faces]).nonzero()
    words = (hashes[rows, columns] >> 8).astype(np.intp)
    jitters = np.rint(np.linspace(0.5 - _JITTER, 0.5 + _JITTER, 64) * side).astype(np.intp)
    # Each row leans to one side, the next to the other, or trees would stand in columns.
    lean = (rows + (cells.top + style.corner[1]) & 1) * 44
    return Placements(
        _choices()[faces[rows, columns], words & 255],
        (columns + cells.left) * side + jitters[lean + (words >> 8 & 127) * 20 // 128],
        (rows + cells.top) * side + jitters[8 + (words >> 15 & 63) * 3 // 4],
    )


def sprite_of(number: int, side: int, style: LandStyle) -> Sprite:
    """Rasterise a decoration, with the pixel that it stands on as the origin."""
    return sprite(placed(DECORATIONS[number].draw(style), scale=side / CELL))


class Scatter:
    """Draws decorations, and caches their sprites for one size of cell and one set of colours."""

    def __init__(self, side: int, style: LandStyle) -> None:
        self._side, self._look = side, style
        self._sprites: dict[int, Sprite] = {}
        # The pixels of all the sprites in one list: x, y and colour, and where each sprite's begin.
        self._offsets: Array = np.zeros((2, 0), np.intp)
        self._colours: Pixels = np.zeros(0, np.uint32)
        self._starts, self._counts = np.zeros((2, len(DECORATIONS)), np.intp)

    def draw(self, pixels: Pixels, rect: Rect, placements: Placements) -> None:
        """Draw decorations onto `pixels`, which cover `rect` and are contiguous."""
        chosen, xs, ys = placements.numbers, placements.xs - rect.left, placements.ys - rect.top
        for number in set(chosen.tolist()) - self._sprites.keys():
            self._rasterise(number)
        if self._side <= _LARGEST_STAMP:
            self._stamp(pixels, chosen, xs, ys)
            return
        for number, x, y in zip(chosen.tolist(), xs.tolist(), ys.tolist(), strict=True):
            self._sprites[number].lay_on(pixels, Rect(-x, -y, rect.width - x, rect.height - y))

    def _stamp(self, pixels: Pixels, chosen: Indices, xs: Indices, ys: Indices) -> None:
        """Draw all the sprites in one indexed write: where writes collide, numpy keeps the last.

        A hot path.
        """
        (height, width), counts = pixels.shape, self._counts[chosen]
        texels = (self._starts[chosen] - counts.cumsum(dtype=np.intp) + counts).repeat(counts)
        texels += np.arange(len(texels), dtype=np.intp)
        x, y = (
            xs.repeat(counts) + self._offsets[0][texels],
            ys.repeat(counts) + self._offsets[1][texels],
        )
        inside = (x.view(np.uintp) < width) & (y.view(np.uintp) < height)
        places, colours = (y * width + x)[inside], self._colours[texels[inside]]
        solid, translucent = (colours >= OPAQUE).nonzero()[0], (colours < OPAQUE).nonzero()[0]
        covered, foremost = places[solid], np.full(pixels.size, -1, np.intp)
        flat = pixels.reshape(-1)
        flat[covered], foremost[covered] = colours[solid], solid
        translucent = translucent[foremost[places[translucent]] < translucent]
        places, colours = places[translucent], colours[translucent]
        flat[places] = blend(flat[places], colours | OPAQUE, colours >> 24)

    def _rasterise(self, number: int) -> None:
        pixels, rect = self._sprites[number] = sprite_of(number, self._side, self._look)
        if self._side <= _LARGEST_STAMP:
            rows, columns = (pixels > ~OPAQUE).nonzero()
            self._starts[number], self._counts[number] = len(self._colours), len(rows)
            self._offsets = np.hstack([self._offsets, [columns + rect.left, rows + rect.top]])
            self._colours = np.concatenate([self._colours, pixels[rows, columns]])


def _cover(usual: int, density: int) -> int:
    """Return how many of 256 cells are decorated. `usual` is the percentage at half density."""
    return min(usual * density * 256 // 5000, 256)
