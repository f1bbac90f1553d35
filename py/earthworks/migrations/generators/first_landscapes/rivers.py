"""Chooses which streams of a drainage become rivers."""

import heapq
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Indices, Mask, indices
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.land.grids.filters import blur, border, dilate
from earthworks.land.hydrology.drainage import Drainage

_SHORTEST, _COURSES_AT_ONCE = 5, 128
_TRIBUTARY_SCORE, _LAKE_SCORE = 0.7, 2


class Rivers(NamedTuple):
    """A river network: trees of points, one for each cell that a river runs through."""

    grid: Size
    cells: Indices
    below: Indices
    """The next point downstream. The last one, which is a pond, has itself."""
    level: Floats
    flow: Floats


def choose_rivers(
    drainage: Drainage,
    level: Floats,
    sea: Mask,
    springs: Mask,
    lakes: Sequence[Indices],
    amount: float,
    least_gap: int = 2,
) -> Work[Rivers]:
    """Greedily pick the longest courses from `springs` to the sea that keep apart, and each lake's outflow.

    `level` is the height with its hollows filled, and each lake is a list of cells. An `amount` of 1 is
    plenty. Rivers go on over the sea bed, so that they still end in water when the sea is lowered.
    """
    shape, flow = level.shape, drainage.flow()
    yield 1
    edge = border(shape)
    stray = drainage.greatest_downstream((edge | drainage.sinks) & ~sea).ravel()
    breadth = math.sqrt(np.count_nonzero(~sea))
    gap = least_gap + int(breadth / 60)
    in_lake = np.zeros(shape, np.bool_)
    for lake in lakes:
        in_lake.put(lake, True)
    springs = springs & (flow >= 2 + breadth / 12) & ~dilate(sea | in_lake, 2)
    courses = _Courses(drainage.receivers, sea, in_lake, gap)
    starts = _heads(drainage, springs.ravel() & ~stray)
    yield 1
    # A course can only lose worth as others are taken, so one that keeps its place in the queue is the best.
    queue: list[tuple[float, int]] = []
    for first in range(0, len(starts), _COURSES_AT_ONCE):
        queue += [(-courses.score(start), start) for start in starts[first : first + _COURSES_AT_ONCE]]
        yield first / len(starts)
    heapq.heapify(queue)
    wanted = math.ceil(amount * breadth / 6)
    tried = 0
    while queue and wanted:
        if not tried % _COURSES_AT_ONCE:
            yield 1 - len(queue) / len(starts)
        tried += 1
        old_score, start = heapq.heappop(queue)
        score = courses.score(start)
        if score >= max(-old_score, _SHORTEST):
            courses.take(start)
            wanted -= 1
        elif score >= _SHORTEST:
            heapq.heappush(queue, (-score, start))
    # An outflow starts in the middle of its lake, or a bend could pull it away from the shore.
    openness = blur(in_lake, 3)
    for lake in lakes if amount else ():
        middle = int(lake[openness.take(lake).argmax()])
        if not stray[middle]:
            courses.take(middle)
    cells = np.array(sorted(courses.taken), np.intp)
    onward = drainage.receivers.take(cells)
    below = np.searchsorted(cells, onward)
    below = np.where(cells.take(below, mode="clip") == onward, below, indices(0, len(cells)))
    return Rivers((shape[1], shape[0]), cells, below, level.take(cells), flow.take(cells))


def _heads(drainage: Drainage, springs: Mask) -> list[int]:
    """List the springs that no other spring drains into."""
    fed = np.zeros(len(springs), np.bool_)
    fed[drainage.receivers[springs]] = True
    heads: list[int] = np.flatnonzero(springs & ~fed).tolist()
    return heads


class _Courses:
    """The cells that rivers have taken so far, and those too near them for another."""

    def __init__(self, receivers: Indices, sea: Mask, in_lake: Mask, gap: int) -> None:
        self.taken: set[int] = set()
        self._next: list[int] = receivers.tolist()
        self._sea, self._in_lake = sea.tobytes(), in_lake.tobytes()
        self._margin = border(sea.shape, 3).tobytes()
        self._gap, self._width = gap, sea.shape[1]
        self._crowded = bytearray(sea.size)

    def score(self, cell: int) -> float:
        """Estimate the length that a river from this cell would add, or 0 if it would run beside another."""
        length = crowded = 0
        while not (self._sea[cell] or cell in self.taken):
            if self._in_lake[cell]:
                length += 0 if self._crowded[cell] else _LAKE_SCORE
            elif self._crowded[cell]:
                crowded += 1
            else:
                length += 1
            cell = self._next[cell]
        if self._sea[cell]:
            return 0 if crowded > 1 else length
        return 0 if crowded > 2 * self._gap + 1 else length * _TRIBUTARY_SCORE

    def take(self, cell: int) -> None:
        """Make the course from this cell a river, down to another river or to the map's margin at sea."""
        crowded = np.frombuffer(self._crowded, np.bool_).reshape(-1, self._width)
        gap = self._gap
        while cell not in self.taken:
            self.taken.add(cell)
            if not self._sea[cell]:
                y, x = divmod(cell, self._width)
                crowded[max(y - gap, 0) : y + gap + 1, max(x - gap, 0) : x + gap + 1] = True
            elif self._margin[cell] or self._margin[self._next[cell]]:
                return
            cell = self._next[cell]
