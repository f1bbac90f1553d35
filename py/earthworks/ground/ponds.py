"""Where a cut's lakes and rivers stand now. Each keeps its level for as long as its banks hold."""

from itertools import pairwise

import numpy as np

from earthworks.core.arrays import Indices, indices
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.model import Ground, Pond, skyline

_REACH = 240
"""How far past its first banks a pond may spread."""


class Ponds:
    """The water that a Ground's ponds hold now, which follows from its cells."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        made = ground.cut.ponds if ground.cut else ()
        self._basins = [_Basin(ground, pond) for pond in made if pond.row < ground.water_line]
        self._collect_pools()

    def update(self, changed: Rect) -> Rect:
        """Catch up with changed cells, and return the area where water came or went."""
        if not [basin for basin in self._basins if basin.update(changed)]:
            return NOWHERE
        before, area = self.pools, NOWHERE
        self._collect_pools()
        for left, right, row in set(before) ^ set(self.pools):
            area |= Rect(left, row, right, self._ground.bounds.height)
        return area

    def _collect_pools(self) -> None:
        ground = self._ground
        self.pools = [pool for basin in self._basins for pool in basin.pools if pool.row < ground.water_line]
        """Each level stretch of water."""
        self.water_lines: Indices = np.full(ground.bounds.width, ground.water_line, np.intp)
        """For each column, the first row that is under a pond or the sea."""
        for left, right, row in self.pools:
            self.water_lines[left:right] = self.water_lines[left:right].clip(max=row)


class _Basin:
    """The floor around one pond, and the pools that it traps."""

    def __init__(self, ground: Ground, pond: Pond) -> None:
        self._ground, self._pond = ground, pond
        self._area = Rect(pond.left - _REACH, pond.row, pond.right + _REACH, ground.bounds.height)
        self._area &= ground.bounds
        self._floor = np.zeros(self._area.width, np.intp)
        self.pools: list[Pond] = []
        self.update(self._area)

    def update(self, changed: Rect) -> bool:
        """Measure the floor again where cells changed, and return whether that moved the water."""
        area, before = self._area, self.pools
        if part := changed & area:
            cells = self._ground.cells[area.top :, part.left : part.right]
            self._floor[part.left - area.left : part.right - area.left] = skyline(cells)
            self.pools = self._trapped()
        return self.pools != before

    def _trapped(self) -> list[Pond]:
        """Find the pools: water stands as high as the lower of the highest ground to each side.

        The world's sides hold it.
        """
        area, floor, pond = self._area, self._floor, self._pond
        west = np.minimum.accumulate(floor) * (pond.left > 0)
        east = np.minimum.accumulate(floor[::-1])[::-1] * (pond.right < self._ground.bounds.width)
        level = np.maximum(west, east)
        level = np.where(level < floor, level, -1)
        steps = indices(1, area.width)[level[1:] != level[:-1]].tolist()
        pools = (
            Pond(area.left + start, area.left + end, area.top + int(level[start]))
            for start, end in pairwise([0, *steps, area.width])
            if level[start] >= 0
        )
        return [pool for pool in pools if pool.left < pond.right and pool.right > pond.left]
