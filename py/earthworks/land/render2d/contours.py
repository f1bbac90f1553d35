"""Computes where the edges run inside a tile, which lies between the centres of four cells.

Each corner has a weight that fades to nothing at the far sides, and an edge runs where one kind's weight
equals that of the kinds below it. Along a side only that side's two corners count, and every ripple either
repeats from tile to tile or dies out at the sides. So any two tiles that may meet do match.
"""

from functools import cached_property, lru_cache

import numpy as np

from earthworks.core.arrays import Floats, Mask, floats
from earthworks.core.rng import Rng

# Each variant pushes its edges out or in around a few spots: x, y, reach and push, in cells.
VARIANTS = (
    ((0.5, 0.5, 0.5, 0.11),),
    ((0.5, 0.5, 0.5, -0.12),),
    ((0.35, 0.35, 0.35, 0.09), (0.65, 0.65, 0.35, -0.09)),
    ((0.35, 0.65, 0.35, -0.08), (0.65, 0.35, 0.35, 0.1)),
)
_GENTLEST = 1.8  # a floor for the slope of the weight, which is level far from an edge


class Contours:
    """Signed distance fields for tiles of one size. Distances are in cells, and positive inside."""

    def __init__(self, side: int, nudge: float) -> None:
        """Prepare for tiles of `side` pixels, whose centres are moved by `nudge` cells."""
        self.side = side
        self._padded = (floats(-1, side + 1) + 0.5) / side + nudge
        self._places = self._padded[1:-1]
        self._scallops: dict[tuple[int, float], Floats] = {}

    def edge(self, own: Mask, lower: Mask) -> tuple[Floats, Floats]:
        """Return the distance from the edge between `own` and `lower` corners, and how far it faces south.

        Both masks have a row of four corners for each tile.
        """
        weight = self._weight(own)
        share = 2 * weight / (weight + self._weight(lower) + 1e-9) - 1
        across, down = share[:, 1:-1, 2:] - share[:, 1:-1, :-2], share[:, :-2, 1:-1] - share[:, 2:, 1:-1]
        slope = np.maximum(np.sqrt(across * across + down * down), 2 * _GENTLEST / self.side)
        return share[:, 1:-1, 1:-1] / slope * (2 / self.side), down / slope

    @cached_property
    def meanders(self) -> Floats:
        """How far each variant pushes an edge, at each pixel."""
        x, y = self._places, self._places[:, None]
        fields = np.zeros((len(VARIANTS), self.side, self.side), np.float32)
        for field, spots in zip(fields, VARIANTS, strict=True):
            for left, top, reach, push in spots:
                near = np.maximum(1 - (np.square(x - left) + np.square(y - top)) / (reach * reach), 0)
                field += near * near * push
        return fields

    def scallops(self, count: int, drop: float = 0) -> Floats:
        """Make round bumps (Worley noise) from about -1 to 1, `count` to a side, moved `drop` cells south."""
        if (count, drop) not in self._scallops:
            rng, nearest = Rng(count, "scallops"), np.ones((self.side, self.side), np.float32)
            for row in range(count):
                for column in range(count):
                    left = (column + row % 2 / 2 + rng.between(-0.16, 0.16)) / count
                    top = (row + rng.between(-0.2, 0.2)) / count + drop
                    x, y = ((self._places - start + 2.5) % 1 - 0.5 for start in (left, top))
                    np.minimum(nearest, x * x + (y * y)[:, None], out=nearest)
            self._scallops[count, drop] = 1 - np.minimum(nearest * (5.5 * count * count), 2)
        return self._scallops[count, drop]

    @cached_property
    def _weights(self) -> Floats:
        """The summed weight at each pixel, for each of the 16 sets of corners."""
        ends = np.square(self._padded), np.square(1 - self._padded)
        weights = np.zeros((16, self.side + 2, self.side + 2), np.float32)
        for corner in range(4):
            near = np.maximum(1 - ends[corner % 2] - ends[corner // 2][:, None], 0)
            weights[1 << corner : 2 << corner] = weights[: 1 << corner] + near * np.sqrt(near)
        return weights

    def _weight(self, corners: Mask) -> Floats:
        return self._weights[np.packbits(corners, axis=1, bitorder="little")[:, 0]]


contours = lru_cache(maxsize=4)(Contours)
