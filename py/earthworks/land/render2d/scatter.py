"""Scatters decorations over the tiles. Each follows from its cell's place and face alone."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Indices, Pixels, looked_up
from earthworks.core.colour import OPAQUE, blend
from earthworks.core.raster import Sprite, placed, sprite
from earthworks.core.rect import Rect
from earthworks.core.rng import scramble
from earthworks.land.cells import hashes_of, where_in
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land
from earthworks.land.render2d.decorations import CELL, NAMED, habitats_of
from earthworks.land.render2d.palette import palette_of
from earthworks.land.render2d.tile_variants import ABYSS, DEEP, FACES, FRESH, KIND_OF, faces
from earthworks.land.themes import LandStyle

DECORATIONS = list(NAMED.values())
_NUMBERS = {name: number for number, name in enumerate(NAMED)}
_BY_DEPTH = {"shallows": {FRESH: "fresh", DEEP: "deep", ABYSS: "deep"}}
"""For a habitat of water, the habitats that replace it in fresh water and in the deep sea."""
_JITTER = 0.21  # from the cell's centre, in cells
_FINE = 1 << 12  # pixels to a cell, for a place that suits every zoom
_LARGEST_STAMP = 48  # above this size a picture holds so few sprites that each is laid by itself


class Placements(NamedTuple):
    """Decorations from the back to the front: the number of each, and the pixel that it stands on."""

    numbers: Indices
    xs: Indices
    ys: Indices


class Scattered(NamedTuple):
    """A cell's decoration: its key in `NAMED`, and where its drawing's origin is, in cells."""

    name: str
    x: float
    y: float


def place_decorations(land: Land, cells: Rect, side: int) -> Placements:
    """Choose which of some cells get a decoration, which one, and where, at `side` pixels to a cell."""
    style, content = land.style, land.content
    habitats = tuple((kind.number, kind.decorations) for kind in content.kinds)
    covers, choices = _tables(habitats, style.theme, style.density)
    found, hashes = faces(land, cells.slices), hashes_of(land, cells, scramble(style.seed ^ 0x5EED))
    decorated = hashes & 255 < covers[found]
    if content.cleared.any_in(cells):
        decorated &= content.cleared.read(cells) == 0
    afloat = decorated & (looked_up(KIND_OF, found) == WATER)
    if afloat.any() and (palette := palette_of(content.kinds, style)).has_decks:
        # What swims beside a bridge would be drawn over it.
        decks = looked_up(palette.decks, land.paint[where_in(land, cells.grown(1))])
        decorated &= ~(afloat & (decks[1:-1, :-2] | decks[1:-1, 2:] | decks[:-2, 1:-1] | decks[2:, 1:-1]))
    rows, columns = decorated.nonzero()
    words = (hashes[rows, columns] >> 8).astype(np.intp)
    jitters = _jitters(side)
    # Each row leans to one side, the next to the other, or trees would stand in columns.
    lean = (rows + (cells.top + style.corner[1]) & 1) * 44
    return Placements(
        choices[found[rows, columns], words & 255],
        (columns + cells.left) * side + jitters[lean + (words >> 8 & 127) * 20 // 128],
        (rows + cells.top) * side + jitters[8 + (words >> 15 & 63) * 3 // 4],
    )


def scattered_in(land: Land, cells: Rect) -> list[Scattered]:
    """List the decorations of some cells from the back to the front. Each one's place is in its own cell."""
    if not (cells := cells & land.bounds):
        return []
    numbers, xs, ys = (each.tolist() for each in place_decorations(land, cells, _FINE))
    return [
        Scattered(DECORATIONS[number].name, x / _FINE, y / _FINE)
        for number, x, y in zip(numbers, xs, ys, strict=True)
    ]


@lru_cache(maxsize=4)
def _tables(habitats: tuple[tuple[int, str], ...], theme: str, density: int) -> tuple[Array, Indices]:
    """Tabulate, for each face, its cover and the decoration that each value of a random byte picks."""
    names = dict(habitats)
    names |= _BY_DEPTH.get(names[WATER], dict.fromkeys((FRESH, DEEP, ABYSS), names[WATER]))
    covers, choices = np.zeros(FACES, np.uint32), np.zeros((FACES, 256), np.intp)
    for face, name in names.items():
        if habitat := habitats_of(theme).get(name):
            weighted = [_NUMBERS[each.name] for each in habitat.decorations for _ in range(each.weight)]
            covers[face] = _cover(habitat.cover, density)
            choices[face] = [weighted[byte * len(weighted) // 256] for byte in range(256)]
    return covers, choices


@lru_cache(maxsize=4)
def _jitters(side: int) -> Indices:
    return np.rint(np.linspace(0.5 - _JITTER, 0.5 + _JITTER, 64) * side).astype(np.intp)


def sprite_of(number: int, side: int, style: LandStyle) -> Sprite:
    """Rasterise a decoration, with the pixel that it stands on as the origin."""
    return sprite(placed(DECORATIONS[number].draw(style), scale=side / CELL))


class Scatter:
    """Draws decorations, and caches their sprites for one size of cell and one set of colours."""

    def __init__(self, side: int, style: LandStyle) -> None:
        self._side, self._style = side, style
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

    def sprite(self, number: int) -> Sprite:
        if number not in self._sprites:
            self._rasterise(number)
        return self._sprites[number]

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
        pixels, rect = self._sprites[number] = sprite_of(number, self._side, self._style)
        if self._side <= _LARGEST_STAMP:
            rows, columns = (pixels > ~OPAQUE).nonzero()
            self._starts[number], self._counts[number] = len(self._colours), len(rows)
            self._offsets = np.hstack([self._offsets, [columns + rect.left, rows + rect.top]])
            self._colours = np.concatenate([self._colours, pixels[rows, columns]])


_shared = lru_cache(maxsize=4)(Scatter)


def scatter_of(side: int, style: LandStyle) -> Scatter:
    """Return the `Scatter` that all styles of the same colours share."""
    return _shared(side, style.for_sprites)


def _cover(usual: int, density: int) -> int:
    """Return how many of 256 cells are decorated. `usual` is the percentage at half density."""
    return min(usual * density * 256 // 5000, 256)
