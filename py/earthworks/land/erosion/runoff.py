"""Routes water over a patch of a grid, and follows it for only a few cells, so that patches can be small."""

import math

import numpy as np

from earthworks.core.arrays import Floats, indices
from earthworks.land.grids.filters import D8, pad_edges

_JUMPS = 4
REACH = 1 << _JUMPS
"""How many cells the water is followed for."""
_NEVER = np.float32(-1e30)


class Runoff:
    """Sends each cell's water to the lower neighbour toward which `guide` falls most steeply.

    Courses are followed by pointer jumping, as in `Drainage`. The bottom of a hollow is a sink.
    """

    def __init__(self, height: Floats, guide: Floats) -> None:
        rows, columns = height.shape
        walled, around = np.pad(height, 1, constant_values=np.inf), pad_edges(guide)
        best, step = np.full(height.shape, _NEVER / 2, np.float32), np.zeros(height.shape, np.intp)
        for down, across in D8:
            there = slice(1 + down, 1 + down + rows), slice(1 + across, 1 + across + columns)
            drop = guide - around[there]
            if down and across:
                drop *= math.sqrt(0.5)
            # Water crosses level ground only toward later cells, so that it never runs in a circle.
            uphill = walled[there] > height if (down, across) > (0, 0) else walled[there] >= height
            drop += uphill * _NEVER
            step += (drop > best) * (down * columns + across - step)
            np.maximum(best, drop, out=best)
        self.running = step != 0
        self._jumps = [indices(0, height.size).reshape(height.shape) + step]
        for _ in range(_JUMPS - 1):
            self._jumps.append(self._jumps[-1].ravel()[self._jumps[-1]])

    def onward(self, values: Floats) -> Floats:
        """Measure how much the values change from each cell to its receiver."""
        change: Floats = values.ravel()[self._jumps[0]] - values
        return change

    def received(self, amounts: Floats) -> Floats:
        """Total the amounts of the cells that drain straight into each cell."""
        totals = np.bincount(self._jumps[0].ravel(), amounts.ravel(), amounts.size)
        return totals.astype(np.float32).reshape(amounts.shape)

    def flow(self) -> Floats:
        """Count the cells within reach that drain through each cell, itself included."""
        flow = np.ones(self.running.size, np.float64)
        for jump in self._jumps:
            flow += np.bincount(jump.ravel(), flow, len(flow))
        return flow.astype(np.float32).reshape(self.running.shape)

    def incision(self, height: Floats, power: Floats) -> Floats:
        """Compute how far each cell sinks toward its receiver, by the stream power law, solved implicitly."""
        share = power / (1 + power) * self.running
        depth: Floats = self.onward(height) * -share
        for jump in self._jumps:
            depth += share * depth.ravel()[jump]
            share *= share.ravel()[jump]
        return depth

    def falling(self, values: Floats, height: Floats) -> Floats:
        """Raise the values where needed for them to fall downstream, by a little of what `height` does."""
        tilt = height / 8
        level = least = values - tilt
        for jump in self._jumps:
            level = np.maximum(level, level.ravel()[jump])
        return values + (level - least)
