"""Flow routing: where water runs on a grid of heights (D8). Cells are numbered row by row."""

import heapq
from collections import defaultdict

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, Mask, indices
from earthworks.core.rng import chance_at
from earthworks.core.work import Work, finish
from earthworks.land.grids.filters import D8

_NEGLIGIBLE = 1e-4
_PASSES_AT_ONCE = 2048


class Drainage:
    """The flow directions of a grid: each cell drains to one of its eight neighbours, or is a sink.

    Its methods follow whole courses at once by pointer jumping, in jumps that double in length. They index
    rather than `take`, which is half as fast in the browser.
    """

    def __init__(self, receivers: Indices, shape: tuple[int, ...]) -> None:
        self.receivers = receivers
        """For each cell, the next one downstream. A sink is its own."""
        self.shape = shape
        self._jumps = _jumps(receivers)

    @property
    def sinks(self) -> Mask:
        mask: Mask = self.receivers == indices(0, len(self.receivers))
        return mask.reshape(self.shape)

    def flow(self) -> Floats:
        """Count the cells that drain through each cell, itself included."""
        # Whole numbers add up exactly, in any order.
        return self.accumulate(np.ones(self.shape, np.float32))

    def accumulate(self, amounts: Floats) -> Floats:
        """Total the amounts that drain through each cell, its own included."""
        count, sinks = len(self.receivers), self.sinks.ravel()
        totals: Array = amounts.astype(np.float64).ravel()
        ends = np.bincount(self._jumps[-1], totals, count)
        for jump in self._jumps:
            totals += np.bincount(jump, totals, count)
        # A jump that overshoots stays at its sink, which has therefore counted cells twice.
        totals[sinks] = ends[sinks]
        return totals.astype(np.float32).reshape(self.shape)

    def greatest_downstream(self, values: Array) -> Array:
        """Give each cell the greatest value between it and its sink.

        For heights, that is the level to which hollows fill.
        """
        values = values.ravel()
        for jump in self._jumps:
            values = np.maximum(values, values[jump])
        return values.reshape(self.shape)

    def solve_upstream(self, own: Floats, share: Floats) -> Floats:
        """Solve `value = own + share * the receiver's value`, in which a sink has only its own."""
        values, share = own.ravel(), np.where(self.sinks, np.float32(0), share).ravel()
        for jump in self._jumps:
            values = values + share * values[jump]
            share = share * share[jump]
            share *= share > _NEGLIGIBLE
            if not share.any():
                break
        return values.reshape(self.shape)


def drain(height: Floats, outlets: Mask, seed: int | None = None) -> Drainage:
    """Route water downhill, and out of every hollow whose bottom is not among the `outlets`.

    With a seed it takes any fairly steep way down, so that courses do not follow the grid's eight directions.
    """
    return finish(drain_in_steps(height, outlets, seed))


def drain_in_steps(
    height: Floats, outlets: Mask, seed: int | None = None, ends: Mask | None = None
) -> Work[Drainage]:
    """Do the work of `drain` in slices. Water stops at `ends`, which are outlets, even if it could run on."""
    receivers = _downhill(height, seed)
    if ends is not None:
        receivers[ends.ravel()] = np.flatnonzero(ends)
    yield 1
    yield from _spill(receivers, height, outlets)
    yield 1
    return Drainage(receivers, height.shape)


def _jumps(receivers: Indices) -> list[Indices]:
    """List where each cell's water is after 1, 2, 4... steps, until all of it is in the sinks."""
    jumps = [receivers]
    while not np.array_equal(further := jumps[-1][jumps[-1]], jumps[-1]):
        jumps.append(further)
    return jumps


def _downhill(height: Floats, seed: int | None) -> Indices:
    """Find each cell's steepest lower neighbour, or the cell itself. A seed jitters the slopes."""
    rows, columns = height.shape
    cells = indices(0, height.size)
    walled = np.full((rows + 2, columns + 2), np.inf, np.float32)
    walled[1:-1, 1:-1] = height
    jitter = None if seed is None else chance_at(seed, indices(0, height.size + len(D8))) + 0.5
    steepest, step = np.zeros(height.shape, np.float32), np.zeros(height.shape, np.intp)
    for turn, (down, across) in enumerate(D8):
        drop = height - walled[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]
        if down and across:
            drop *= 0.7071
        if jitter is not None:
            drop *= jitter[turn : turn + height.size].reshape(height.shape)
        step += (drop > steepest) * (down * columns + across - step)
        np.maximum(steepest, drop, out=steepest)
    return cells + step.ravel()


def _spill(receivers: Indices, height: Floats, outlets: Mask) -> Work[None]:
    """Redirect `receivers` so that each hollow drains over its lowest pass, by a priority flood.

    It visits basins, not cells, because there are far fewer of them.
    """
    bottoms = _jumps(receivers)[-1]
    drained = outlets.ravel()[bottoms]
    if not drained.any():
        drained = bottoms == bottoms[height.argmin()]
    basins = np.where(drained, np.intp(-1), bottoms)
    yield 1
    passes = yield from _find_passes(basins.reshape(height.shape), height)
    shore = passes.pop(-1, [])
    heapq.heapify(shore)
    count, tried = len(passes) + 1, 0
    while shore:
        tried += 1
        if not tried % _PASSES_AT_ONCE:
            yield 1 - len(passes) / count
        _, basin, cell, receiver = heapq.heappop(shore)
        if basin in passes:
            for onward in passes.pop(basin):
                if onward[1] in passes:
                    heapq.heappush(shore, onward)
            # Turn the course from the pass to the basin's bottom around, so that it leads out.
            while receiver != basin:
                below = receivers.item(cell)
                receivers[cell] = receiver
                cell, receiver = below, cell


def _find_passes(basins: Indices, height: Floats) -> Work[dict[int, list[tuple[float, int, int, int]]]]:
    """List each basin's lowest pass to each neighbour: its level, the neighbour, the far and near cells."""
    cells = indices(0, height.size).reshape(height.shape)
    west, north = cells[:, :-1][basins[:, :-1] != basins[:, 1:]], cells[:-1][basins[:-1] != basins[1:]]
    near, far = np.concatenate((west, north)), np.concatenate((west + 1, north + height.shape[1]))
    levels = np.maximum(height.take(near), height.take(far))
    here, there = basins.take(near), basins.take(far)
    pairs = np.minimum(here, there).astype(np.int64) * height.size + np.maximum(here, there)
    yield 1
    # Two stable sorts are one `lexsort` with a pause in it.
    order = np.argsort(levels, kind="stable")
    yield 1
    order = order[np.argsort(pairs[order], kind="stable")]
    lowest = np.concatenate((order[:1], order[1:][pairs[order[1:]] != pairs[order[:-1]]]))
    passes = defaultdict(list)
    for first in range(0, len(lowest), _PASSES_AT_ONCE):
        yield first / len(lowest)
        some = lowest[first : first + _PASSES_AT_ONCE]
        columns = (column[some].tolist() for column in (levels, here, there, near, far))
        for level, one, other, ones_cell, others_cell in zip(*columns, strict=True):
            passes[one].append((level, other, others_cell, ones_cell))
            passes[other].append((level, one, ones_cell, others_cell))
    return passes
