"""Chooses the tiles of a wang set that fit some fixed colours, and mends their neighbours, as Tiled does.

Colours lie on a lattice of twice the cells' resolution: cell (x, y) has its middle at (2x + 1, 2y + 1), and
shares the eight points round that with its neighbours.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Mask
from earthworks.land.edit.painting.wang_table import WangTable
from earthworks.land.grids.filters import reduce_3x3
from earthworks.land.kinds.art import NEIGHBOURS

FREE = 255
"""In a lattice, a point that keeps whatever colour each tile has there."""
_FIXED = 8
"""How often a point may be mended. One that was given counts as mended so often."""
_PENALTIES = np.array([0, *range(10, 10 * _FIXED, 10), 10_000], np.int32)
"""What it costs to change a point again, by how often it has been mended."""


def point_of(lattice: Bytes, position: int) -> Bytes:
    """View the point at one of the eight positions of every cell."""
    (x, y), (height, width) = NEIGHBOURS[position], lattice.shape
    return lattice[1 + y : height - 1 + y : 2, 1 + x : width - 1 + x : 2]


class Fit(NamedTuple):
    """Some tiles that were chosen. Of two, the one with the lower `cost` is the better."""

    gids: Array
    seams: int
    """How many of them disagree with a neighbour, because no tile fits."""
    changed: Mask

    @property
    def cost(self) -> tuple[int, int]:
        return self.seams, int(np.count_nonzero(self.changed))


def fitted(
    table: WangTable, gids: Array, lattice: Bytes, painted: Mask, chances: Floats, border: int = FREE
) -> Fit:
    """Choose gids that have the colours of a lattice, and differ from `gids` as little as they can.

    Where no tile fits, more points change, so that the colours meet by way of others. With a `border`, that
    starts from this colour all round the painted cells. Other cells keep tiles that are not of the set.
    """
    own, known = table.patterns_of(gids)
    free = painted | known | ((gids == 0) & table.has_none)
    start, nearest = lattice, {}
    if border != FREE:
        start, around = lattice.copy(), reduce_3x3(np.pad(painted, 1), np.logical_or)
        for point in (point_of(start, position) for position in table.positions):
            np.copyto(point, np.uint8(border), where=around & (point == FREE))
    wanted = _wanted(table, own, start)
    indices, exists = table.find(wanted)
    if (lacking := free & ~exists).any():
        mender = _Mender(table, own, start, lattice != FREE, free)
        mender.mend(np.flatnonzero(lacking).tolist())
        wanted, nearest = _wanted(table, own, mender.lattice), mender.nearest
        for cell, index in nearest.items():
            wanted.reshape(-1, 8)[cell] = table.patterns[index]
        indices, exists = table.find(wanted)
    stale = free & exists & (wanted.view(np.uint64) != own.view(np.uint64))[..., 0]
    result = gids.copy()
    result[stale] = table.pick(indices[stale], chances[stale])
    return Fit(result, len(nearest), stale)


def _wanted(table: WangTable, own: Bytes, lattice: Bytes) -> Bytes:
    wanted = own.copy()
    for position in table.positions:
        point = point_of(lattice, position)
        np.copyto(wanted[..., position], point, where=point != FREE)
    return wanted


class _Mender:
    """Spreads outwards from the cells that no tile fits. A point changes only so often, so it ends."""

    def __init__(self, table: WangTable, own: Bytes, lattice: Bytes, given: Mask, free: Mask) -> None:
        self._table, self._own, self._free = table, own.tobytes(), free.tobytes()
        self._height, self._width = free.shape
        self._points = bytearray(lattice.tobytes())
        self._mended = bytearray(np.where(given, np.uint8(_FIXED), lattice != FREE).tobytes())
        self.lattice = np.frombuffer(self._points, np.uint8).reshape(lattice.shape)
        self.nearest: dict[int, int] = {}
        """The pattern for each cell that no tile fits even so."""
        self._steps = [
            (at, NEIGHBOURS[at][1] * lattice.shape[1] + NEIGHBOURS[at][0]) for at in table.positions
        ]
        self._best: dict[tuple[bytes, bytes], int] = {}

    def mend(self, cells: list[int]) -> None:
        queue, waiting, points = deque(cells), set(cells), self._points
        while queue:
            waiting.remove(cell := queue.popleft())
            y, x = divmod(cell, self._width)
            middle = (2 * y + 1) * (2 * self._width + 1) + 2 * x + 1
            wanted, fixed = bytearray(self._own[cell * 8 : cell * 8 + 8]), bytearray(8)
            for at, step in self._steps:
                if points[middle + step] != FREE:
                    wanted[at], fixed[at] = points[middle + step], self._mended[middle + step]
            self.nearest.pop(cell, None)
            if bytes(wanted) in self._table.index:
                continue
            self.nearest[cell] = index = self._closest(bytes(wanted), bytes(fixed))
            chosen = self._table.patterns[index].tobytes()
            for at, step in self._steps:
                if fixed[at] < _FIXED and chosen[at] != wanted[at]:
                    points[middle + step], self._mended[middle + step] = chosen[at], fixed[at] + 1
                    sharing = [each for each in self._sharing(x, y, at) if each not in waiting]
                    queue.extend(sharing)
                    waiting.update(sharing)
            if all(points[middle + step] in (FREE, chosen[at]) for at, step in self._steps):
                del self.nearest[cell]

    def _closest(self, wanted: bytes, fixed: bytes) -> int:
        """Find the pattern that keeps the fixed colours, and whose others are the fewest steps away."""
        if (wanted, fixed) not in self._best:
            patterns, colours = self._table.patterns, np.frombuffer(wanted, np.uint8)
            steps = self._table.distances[colours.astype(np.intp), patterns.astype(np.intp)]
            penalties = (patterns != colours) * _PENALTIES[list(fixed)]
            self._best[wanted, fixed] = int((steps + penalties).sum(axis=1).argmin())
        return self._best[wanted, fixed]

    def _sharing(self, x: int, y: int, position: int) -> list[int]:
        """List the other cells that have a cell's point, and whose tiles may change."""
        across, down = NEIGHBOURS[position]
        places = sorted({(x + across, y), (x, y + down), (x + across, y + down)} - {(x, y)})
        cells = [y * self._width + x for x, y in places if 0 <= x < self._width and 0 <= y < self._height]
        return [cell for cell in cells if self._free[cell]]
