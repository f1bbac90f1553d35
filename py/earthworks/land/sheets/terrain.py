"""The pictures for one kind, before they have gids in a Land."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Mask, Pixels
from earthworks.core.colour import Colour, channels, lay_over
from earthworks.core.rect import Size
from earthworks.core.rng import chance_at
from earthworks.land.kinds.art import Art, Choice, Match
from earthworks.land.sheets.probes import VISIBLE


class PatternPicture(NamedTuple):
    """One of the pictures for a pattern."""

    pixels: Pixels
    weight: float = 1
    tile: int | None = None
    """Its number in the sheet, if it is that tile unchanged."""


PatternPictures = Mapping[int, Sequence[PatternPicture]]


class KindPictures(NamedTuple):
    """A complete set of pictures, by the patterns of `Art`."""

    match: Match
    pieces: PatternPictures
    lower: "KindPictures | None" = None
    """The terrain that was painted around it in the sheet, and is now clear."""

    @property
    def plain(self) -> Pixels:
        return self.pieces[15 if self.match == "corners" else 255][0].pixels

    @property
    def tile_size(self) -> Size:
        return self.plain.shape[1], self.plain.shape[0]

    @property
    def colour(self) -> Colour:
        return mean_colour(self.plain)

    def painted(self, cells: Mask) -> Pixels:
        """Draw it in some cells, over its lower terrain. The cells of the border are left out."""
        pictures, choices = [np.zeros_like(self.plain)], {}
        for pattern, pieces in self.pieces.items():
            choices[pattern] = tuple(Choice(len(pictures) + n, each.weight) for n, each in enumerate(pieces))
            pictures += [piece.pixels for piece in pieces]
        rows, columns = (length - 1 - (self.match == "blob") for length in cells.shape)
        chances = (chance_at(7, np.arange(rows * columns, dtype=np.uint32)) * 256).astype(np.uint8)
        gids = Art(self.match, choices).gids(cells, chances.reshape(rows, columns))
        width, height = self.tile_size
        tiles = np.array(pictures, np.uint32)[gids.astype(np.intp)]
        picture: Pixels = tiles.swapaxes(1, 2).reshape(rows * height, columns * width)
        if self.match == "corners":
            picture = picture[height // 2 :, width // 2 :][: (rows - 1) * height, : (columns - 1) * width]
        if not self.lower:
            return np.ascontiguousarray(picture)
        under = self.lower.painted(np.ones_like(cells))
        lay_over(under, picture)
        return under


def mean_colour(tile: Pixels) -> Colour:
    shown = channels(tile[tile >= VISIBLE])
    red, green, blue = shown[:, :3].mean(axis=0).round().tolist() if len(shown) else (128, 128, 128)
    return int(red), int(green), int(blue)
