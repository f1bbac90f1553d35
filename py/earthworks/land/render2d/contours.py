"""Computes where the edges run inside a tile, which lies between the centres of four cells.

Each corner has a weight that fades to nothing at the far sides, and an edge runs where one kind's weight
equals that of the kinds below it. Along a side only that side's two corners count, and every ripple either
repeats from tile to tile or dies out at the sides. So any two tiles that may meet do match.
"""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Pixels, floats
from earthworks.core.colour import Colour, blend, pack
from earthworks.core.rng import Rng

# Each variant pushes its edges out or in around a few spots: x, y, reach and push, in cells.
VARIANTS = (
    ((0.5, 0.5, 0.5, 0.11),),
    ((0.5, 0.5, 0.5, -0.12),),
    ((0.35, 0.35, 0.35, 0.09), (0.65, 0.65, 0.35, -0.09)),
    ((0.35, 0.65, 0.35, -0.08), (0.65, 0.35, 0.35, 0.1)),
)
ALL, CENTRE = 15, 16
"""A set of corners has these bits: top left, top right, bottom left, bottom right, and the centre."""
DIAGONALS = (6, 9)
_SLANT = math.sqrt(0.5)
_JOINT = 0.3  # half the width of the band between two square cells that only touch
_JOINT_DROP = 0.06  # so that it stays inside the tile when the top of a wall is drawn further north
_packed = lru_cache(maxsize=256)(pack)
_PIXELS_KEPT = 2 << 20
_GENTLEST = 1.8  # a floor for the slope of the weight, which is level far from an edge


class Contours:
    """Signed distance fields for tiles of one size. Distances are in cells, and positive inside."""

    def __init__(self, side: int, nudge: float) -> None:
        """Prepare for tiles of `side` pixels, whose centres are moved by `nudge` cells."""
        self.side = side
        self._padded = (floats(-1, side + 1) + 0.5) / side + nudge
        self._places = self._padded[1:-1]
        self._scallops: dict[tuple[int, float], Floats] = {}
        self._plates: dict[tuple[int, float], Floats] = {}
        self._squares: dict[tuple[int, int, float], Floats] = {}

    def grid(self, drop: float = 0) -> tuple[Floats, Floats]:
        """Return the x and the y of the pixels, for drawing something `drop` further south."""
        return self._places[None, :], self._places[:, None] - drop

    def edge(self, own: Bytes, lower: Bytes, *, bevelled: bool = False) -> tuple[Floats, Floats]:
        """Return the distance from the edge between `own` and `lower` corners, and how far it faces south.

        Both have a set of corners for each tile.
        """
        weights = self._bilinear_weights if bevelled else self._weights
        weight = weights[own]
        share = 2 * weight / (weight + weights[lower] + 1e-9) - 1
        down = share[:, :-2, 1:-1] - share[:, 2:, 1:-1]
        if bevelled:
            # This slope jumps from tile to tile, so dividing by it would leave seams.
            return share[:, 1:-1, 1:-1] * 0.55, np.minimum(np.maximum(down * (self.side * 0.275), -1), 1)
        across = share[:, 1:-1, 2:] - share[:, 1:-1, :-2]
        slope = np.maximum(np.sqrt(across * across + down * down), 2 * _GENTLEST / self.side)
        return share[:, 1:-1, 1:-1] / slope * (2 / self.side), down / slope

    def square_edge(self, own: Bytes, lower: Bytes, drop: float) -> Floats:
        """Return the distance from an edge that follows the sides of the cells, moved `drop` south."""
        fields = []
        for inside, outside in zip(own.tolist(), lower.tolist(), strict=True):
            if (inside, outside, drop) not in self._squares:
                if len(self._squares) * self.side**2 > _PIXELS_KEPT:
                    self._squares.clear()
                x, y = self.grid(drop)
                if outside & CENTRE:
                    field = -squared(outside & ALL, inside, x, y, joined=True)
                else:
                    field = squared(inside & ALL, outside, x, y, joined=inside > ALL)
                self._squares[inside, outside, drop] = field
            fields.append(self._squares[inside, outside, drop])
        return np.array(fields, np.float32)

    def share(self, some: Bytes, among: Bytes) -> Floats:
        """Return the share that some corners have in the weight of more, sharpened to a short ramp."""
        weights = self._bilinear_weights[:, 1:-1, 1:-1]
        share: Floats = weights[some] / (weights[among] + 1e-9)
        ramp: Floats = np.minimum(np.maximum(share * 4 - 1.2, 0), 1)
        return ramp

    def tint(
        self, under: Pixels, colour: Colour, inside: Floats, opacity: Floats | float = 1, blur: float = 0
    ) -> Pixels:
        """Blend a colour over pixels where the distance `inside` is positive."""
        return blend(under, _packed(colour), self.coverage(inside, opacity, blur))

    def coverage(self, inside: Floats, opacity: Floats | float = 1, blur: float = 0) -> Array:
        """Turn a signed distance into an antialiased weight for `blend`, from 0 to 256."""
        full = 256 * opacity
        cover = inside * (full / max(blur, 1 / self.side)) + full / 2
        weight: Array = np.minimum(np.maximum(cover, 0), full).astype(np.int32).view(np.uint32)
        return weight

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
            nearest = reduce(np.minimum, self._squared_distances(count, drop))
            self._scallops[count, drop] = 1 - np.minimum(nearest * (5.5 * count * count), 2)
        return self._scallops[count, drop]

    def plates(self, count: int, drop: float = 0) -> Floats:
        """Make the rough distance inside plates that fit together, `count` to a side, moved `drop` south."""
        if (count, drop) not in self._plates:
            nearest, second = np.ones((2, self.side, self.side), np.float32)
            for distance in self._squared_distances(count, drop):
                nearest, second = (
                    np.minimum(nearest, distance),
                    np.minimum(second, np.maximum(nearest, distance)),
                )
            inside = (np.sqrt(second) - np.sqrt(nearest)) / 2
            self._plates[count, drop] = np.minimum(inside, 0.72 / count - np.sqrt(nearest))
        return self._plates[count, drop]

    def _squared_distances(self, count: int, drop: float) -> Iterator[Floats]:
        """Yield the squared distance from each point of a jittered grid that repeats from tile to tile."""
        rng = Rng(count, "scallops")
        for row in range(count):
            for column in range(count):
                left = (column + row % 2 / 2 + rng.between(-0.16, 0.16)) / count
                top = (row + rng.between(-0.2, 0.2)) / count + drop
                x, y = ((self._places - start + 2.5) % 1 - 0.5 for start in (left, top))
                yield x * x + (y * y)[:, None]

    @cached_property
    def _weights(self) -> Floats:
        """The summed weight at each pixel, for each set of corners."""
        ends = np.square(self._padded), np.square(1 - self._padded)
        nears = [np.maximum(1 - ends[corner % 2] - ends[corner // 2][:, None], 0) for corner in range(4)]
        return _summed([*(near * np.sqrt(near) for near in nears), np.square(self._middle) * 2.3])

    @cached_property
    def _bilinear_weights(self) -> Floats:
        ends = np.maximum(1 - self._padded, 0), np.maximum(self._padded, 0)
        corners = [ends[corner % 2] * ends[corner // 2][:, None] for corner in range(4)]
        return _summed([*corners, self._middle * 0.6])

    @property
    def _middle(self) -> Floats:
        """A weight that is 1 in the middle of the tile, and nothing at its sides."""
        arch = np.maximum(4 * self._padded * (1 - self._padded), 0)
        middle: Floats = arch * arch[:, None]
        return middle


contours = lru_cache(maxsize=4)(Contours)


def squared(own: int, lower: int, x: Floats, y: Floats, *, joined: bool) -> Floats:
    """Measure the distance inside the cells of `own` corners, up to half a cell. Others go to the nearer set.

    If they are `joined`, a diagonal band runs between two that only touch.
    """
    gaps = (
        [np.maximum(step, 0) for step in (x - 0.5, 0.5 - x)],
        [np.maximum(step, 0) for step in (y - 0.5, 0.5 - y)],
    )

    def outside(corners: int) -> Floats:
        distance: Floats = np.full(np.broadcast(x, y).shape, 0.5, np.float32)
        for corner in _listed(corners):
            distance = np.minimum(distance, np.maximum(gaps[0][corner % 2], gaps[1][corner // 2]))
        return distance

    distance = outside(lower) - outside(own)
    if joined and own:
        distance = np.maximum(distance, _band(own, x, y - _JOINT_DROP) + _JOINT)
    return distance


def mitred(own: int, x: Floats, y: Floats) -> Floats:
    """Measure the distance inside the outline that marching squares gives `own` corners."""
    corners = _listed(own)
    if own in DIAGONALS:
        return _band(own, x, y) + _SLANT / 2
    if len(corners) == 3:
        return -mitred(ALL - own, x, y)
    if len(corners) != 1:
        return squared(own, ALL - own, x, y, joined=False)
    across, down = (1 - x if corners[0] % 2 else x), (1 - y if corners[0] // 2 else y)
    distance: Floats = (0.5 - across - down) * _SLANT
    return distance


def _band(own: int, x: Floats, y: Floats) -> Floats:
    """Measure the distance from the diagonal through `own` corners, as a negative number."""
    distance: Floats = np.abs(x - y if own & 9 else x + y - 1) * -_SLANT
    return distance


def _listed(corners: int) -> list[int]:
    return [corner for corner in range(4) if corners >> corner & 1]


def _summed(parts: list[Floats]) -> Floats:
    """Sum the weights of the four corners and the centre, for each set of them."""
    weights = np.zeros((2 * CENTRE, *parts[0].shape), np.float32)
    for bit, part in enumerate(parts):
        weights[1 << bit : 2 << bit] = weights[: 1 << bit] + part
    return weights
