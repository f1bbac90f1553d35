"""Makes the tiles that a block lacks from parts of those that it has. Patterns are as in `layouts`."""

import numpy as np

from earthworks.core.arrays import Floats, Mask, Pixels, floats
from earthworks.land.kinds.art import PATTERNS
from earthworks.land.sheets.layouts import CORNER_BITS, CORNERS, FULL, SIDES, from_corners
from earthworks.land.sheets.terrain import PatternPicture, PatternPictures

_QUARTERS = {128: (1, 64), 2: (1, 4), 32: (16, 64), 8: (16, 4)}
"""For each corner, the top or bottom side that it touches, and the left or right one."""


class _Parts:
    """Some tiles, and the ways to cut them."""

    def __init__(self, pieces: PatternPictures) -> None:
        self._tiles = {pattern: each[0].pixels for pattern, each in pieces.items()}
        self._height, self._width = next(iter(self._tiles.values())).shape

    def _depths(self, corner: int) -> tuple[Floats, Floats]:
        """Return how far each column and each row is from a corner, as a share of the tile."""
        xs, ys = (floats(0, self._width) + 0.5) / self._width, (floats(0, self._height) + 0.5) / self._height
        level, upright = _QUARTERS[corner]
        return xs if upright == 64 else 1 - xs, (ys if level == 1 else 1 - ys)[:, None]

    def _quarter(self, corner: int) -> Mask:
        xs, ys = self._depths(corner)
        quarter: Mask = (xs <= 0.5) & (ys <= 0.5)
        return quarter

    def like(self, pattern: int, corner: int) -> Pixels:
        """Return a tile that looks like a pattern at one corner, and as far as it can elsewhere."""
        level, upright = _QUARTERS[corner]
        bits = corner | level | upright
        if alike := [other for other in self._tiles if other & bits == pattern & bits]:
            return self._tiles[min(alike, key=lambda other: _unlikeness(pattern, other, corner))]
        edges = [
            from_corners(CORNERS & ~sum(c for c in _QUARTERS if side in _QUARTERS[c]))
            for side in (level, upright)
        ]
        sides = pattern & (level | upright)
        has_edges = all(any(other & bits == edge & bits for other in self._tiles) for edge in edges)
        if has_edges and sides in (0, level | upright) and not pattern & corner:  # mitre the two edges
            xs, ys = self._depths(corner)
            one, other = (self.like(edge, corner) for edge in edges)
            return np.where((ys >= xs) == bool(sides), one, other)
        return self._tiles[min(self._tiles, key=lambda other: ((other ^ pattern) & bits).bit_count())]

    def from_quarters(self, pattern: int) -> Pixels:
        tile = np.zeros((self._height, self._width), np.uint32)
        for corner in _QUARTERS:
            np.copyto(tile, self.like(pattern, corner), where=self._quarter(corner))
        return tile

    def between_corners(self, pattern: int) -> Pixels:
        """Make a tile of a set whose edges cross the middle of a tile, and so spill over its quarters."""
        outside = [corner for corner in _QUARTERS if not pattern & corner]
        if len(outside) == 1:
            return self.like(pattern, outside[0])
        if pattern & SIDES == SIDES and outside:
            xs, ys = self._depths(outside[0])
            one, other = (self.like(FULL & ~corner, corner) for corner in outside)
            inside = [corner for corner in _QUARTERS if pattern & corner]
            if all(from_corners(corner) in self._tiles for corner in inside):
                xs, ys = self._depths(inside[0])
                one, other = (self._tiles[from_corners(corner)] for corner in inside)
            return np.where(xs + ys <= 1, one, other)
        return self.from_quarters(pattern)


def _unlikeness(pattern: int, other: int, corner: int) -> tuple[int, int]:
    """Rank a tile as the source of a quarter. An edge is best taken where it goes on, away from a bend."""
    return ((pattern ^ other) & SIDES).bit_count() * (not other & corner), (FULL ^ other).bit_count()


def complete_blob(pieces: PatternPictures) -> PatternPictures:
    parts = _Parts(pieces)
    return {
        bits: pieces.get(bits) or [PatternPicture(parts.from_quarters(bits))] for bits in PATTERNS["blob"]
    }


def complete_sides(pieces: PatternPictures) -> PatternPictures:
    """Make a blob from tiles that know only their sides."""
    parts = _Parts(pieces)
    sides = {bits & SIDES for bits in PATTERNS["blob"]}
    made = {bits: pieces.get(bits) or [PatternPicture(parts.from_quarters(bits))] for bits in sides}
    return {bits: made[bits & SIDES] for bits in PATTERNS["blob"]}


def complete_corners(pieces: PatternPictures) -> PatternPictures:
    """Return the pieces for each pattern of `corners` art."""
    parts, complete = _Parts(pieces), {}
    for pattern in PATTERNS["corners"]:
        bits = from_corners(sum(bit for place, bit in enumerate(CORNER_BITS) if pattern >> place & 1))
        complete[pattern] = pieces.get(bits) or [PatternPicture(parts.between_corners(bits))]
    return complete
