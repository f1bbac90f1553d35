"""A Land as a board: its levels, what each step costs, and what digging does to it."""

import heapq
import math
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.params import Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.grids.levels import quantiles
from earthworks.land.kinds.kind import Kind
from earthworks.land.kinds.natural import UNPAINTED
from earthworks.land.model import Land
from earthworks.land.surface import surface

Cell = tuple[int, int]
"""A column and a row. The cell's middle is half a cell further on, both ways."""

_ROUGH = 2
"""The least cost to cross of a kind that slows a unit, as forest and snow do."""
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
_FREEBOARD = 0.3
"""The height of a causeway above the water, in levels."""
_SLACK = 0.001
"""So that rounding cannot take a level off a wall whose foot is exactly on one."""


class Route(NamedTuple):
    """One move's path, and the cost of its steps."""

    path: tuple[Cell, ...]
    """From where the unit stands to where it stops, both included."""
    cost: int


class CellState(NamedTuple):
    """Everything about one cell that the rules can change."""

    x: int
    y: int
    height: float
    water: int
    paint: int


def distance(one: Cell, other: Cell) -> int:
    """Return the straight-line distance between two cells, rounded to whole cells."""
    across, down = one[0] - other[0], one[1] - other[1]
    return int(math.sqrt(across * across + down * down) + 0.5)


def _metres_a_level(land: Land, levels: int, cliff: int) -> float:
    """Choose the height of a level, so that a plain stays flat and at most a tenth of steps are cliffs."""
    tops, dry = surface(land).top, ~land.wet(land.kinds())
    rise = land.climate.span / 50
    steps = [
        np.abs(np.diff(rows))[mask[:, 1:] & mask[:, :-1]] for rows, mask in ((tops, dry), (tops.T, dry.T))
    ]
    if len(slopes := np.concatenate(steps)):
        relief = float(tops[dry].max()) - float(tops[dry].min())
        rise = max(rise, relief / levels, quantiles(slopes, [0.9])[0] / (cliff - 0.5))
    return rise


class Board:
    """A Land with its heights rounded to levels, as a graph of steps between dry cells."""

    def __init__(self, land: Land, constants: Settings, rise: float | None = None) -> None:
        self.land = land
        self.cliff: int = constants["cliff"]
        """No step climbs or drops so many levels. An engineer raises or lowers a cell by as many."""
        self.levels_a_cell: int = constants["levels-a-cell"]
        """A unit shoots one cell farther for every so many levels that it stands above its target."""
        self.most_extra_range: int = constants["most-extra-range"]
        self.flood_spread: int = constants["flood-spread"]
        """The cells that a breached lake floods for each of its own. With 0, no lake can be breached."""
        self.rise = float(rise or _metres_a_level(land, constants["relief-levels"], self.cliff))
        """The metres in a level."""
        self.touched: list[Rect] = []
        """The cells that have changed. Whoever draws them clears it."""
        self.levels: dict[Cell, int] = {}
        """The level of each dry cell. The lowest land by the sea is at 1."""
        self.floods: dict[Cell, tuple[int, int]] = {}
        """For each flooded cell, the count of turns at which it dries, and the paint that it had."""
        self.changes = 0
        """A count that grows whenever a cell changes."""
        self._tops: dict[Cell, float] = {}
        self._kinds: dict[Cell, Kind] = {}
        self._exits: dict[Cell, list[tuple[Cell, int]]] = {}
        self._measure_levels(land.bounds)

    def holds(self, cell: Cell) -> bool:
        return self.land.bounds.holds(*cell)

    def is_solid(self, cell: Cell) -> bool:
        """Return whether a cell's kind keeps units out, as a wall's does."""
        return self._kinds[cell].solid

    def around(self, cell: Cell, *, corners: bool = True) -> Iterator[Cell]:
        beside = ((cell[0] + x, cell[1] + y) for x, y in _SIDES + _CORNERS * corners)
        return filter(self.holds, beside)

    def exits(self, cell: Cell) -> list[tuple[Cell, int]]:
        """List the steps from a dry cell. Each costs 1, plus 1 a level up, plus 1 into a rough kind."""
        if cell not in self._exits:
            (x, y), levels, here = cell, self.levels, self.levels[cell]
            self._exits[cell] = [
                (there, 1 + max(levels[there] - here, 0) + (self._kinds[there].cost >= _ROUGH))
                for across, down in _SIDES
                if (there := (x + across, y + down)) in levels
                and abs(levels[there] - here) < self.cliff
                and not self._kinds[there].solid
            ]
        return self._exits[cell]

    def cache_exits(self) -> Work[None]:
        """Work out every cell's exits now, so that no later search has to in one slice."""
        unknown = [cell for cell in self.levels if cell not in self._exits]
        for done, cell in enumerate(unknown):
            self.exits(cell)
            if done % 500 == 0:
                yield done / len(unknown)

    def costs(
        self,
        starts: Iterable[Cell],
        most: float = math.inf,
        barred: Container[Cell] = (),
        before: dict[Cell, Cell] | None = None,
    ) -> dict[Cell, int]:
        """Find the cheapest cost to each cell within `most`, by Dijkstra's algorithm.

        If `before` is given, it receives each cell's predecessor.
        """
        costs = dict.fromkeys(starts, 0)
        queue = sorted((0, cell) for cell in costs)
        while queue:
            cost, cell = heapq.heappop(queue)
            if cost > costs[cell]:
                continue
            for there, step in self.exits(cell):
                total = cost + step
                if total <= most and total < costs.get(there, math.inf) and there not in barred:
                    costs[there] = total
                    heapq.heappush(queue, (total, there))
                    if before is not None:
                        before[there] = cell
        return costs

    def routes(self, start: Cell, most: int, barred: Container[Cell]) -> dict[Cell, Route]:
        """Find the cheapest route to each cell within a cost of `most` that avoids the `barred` cells."""
        before: dict[Cell, Cell] = {}
        costs, routes = self.costs([start], most, barred, before), {start: Route((start,), 0)}
        for cell in sorted(before, key=costs.__getitem__):
            routes[cell] = Route((*routes[before[cell]].path, cell), costs[cell])
        return routes

    def extra_range(self, start: Cell, target: Cell) -> int:
        """Return the cells of range that height adds to a shot. A target on water counts as level."""
        above = self.levels[start] - self.levels.get(target, self.levels[start])
        return min(max(above // self.levels_a_cell, 0), self.most_extra_range)

    def causeway_level(self, water: Cell) -> int:
        """Return the level that a cell of water would have once it is raised."""
        return int((self.top(water) - self.land.climate.sea_level) / self.rise + _FREEBOARD) + 1

    def cell_state(self, cell: Cell) -> CellState:
        land, at = self.land, cell[::-1]
        return CellState(*cell, float(land.height[at]), int(land.water[at]), int(land.paint[at]))

    def set_cell(self, cell_state: CellState) -> None:
        """Write a cell into the Land, and update its level and the steps around it."""
        land, (x, y) = self.land, cell_state[:2]
        land.height[y, x], land.water[y, x], land.paint[y, x] = cell_state[2:]
        self.touched.append(Rect(x, y, x + 1, y + 1))
        self.changes += 1
        self._tops.pop((x, y), None)
        self._measure_levels(self.touched[-1])
        for cell in ((x, y), *self.around((x, y), corners=False)):
            self._exits.pop(cell, None)

    def raise_cell(self, cell: Cell) -> None:
        """Raise a cell, so that water becomes a causeway and land a wall."""
        dry, cell_state = cell in self.levels, self.cell_state(cell)
        height = self.top(cell) + self.rise * (self.cliff if dry else _FREEBOARD)
        self.set_cell(CellState(*cell, height, 0, cell_state.paint if dry else UNPAINTED))

    def lower_cell(self, cell: Cell, levels: float, *, keep_dry: bool = False) -> None:
        """Lower a dry cell. It floods below sea level, and below a lake or a river that it held back."""
        top, sea = self.top(cell), self.land.climate.sea_level
        wet = (each for each in self.around(cell, corners=False) if each not in self.levels)
        waters = (self.top(each) for each in wet if each not in self.floods)
        level = max([sea, *(water for water in waters if water <= top)])
        height = float(np.float32(top - self.rise * levels))
        if height >= level or keep_dry:
            floor = min(top, level + self.rise / 50)
            self.set_cell(CellState(*cell, max(height, floor), 0, self.cell_state(cell).paint))
        else:
            height = min(height, level - self.rise * _FREEBOARD)
            depth = min(math.ceil((level - height) * 100), 0xFFFF) if level > sea else 0
            self.set_cell(CellState(*cell, height, depth, UNPAINTED))

    def top(self, cell: Cell) -> float:
        """Return the height of a cell's ground, or of the water on it, in metres."""
        if cell not in self._tops:
            x, y = cell
            self._tops[cell] = float(surface(self.land, (slice(y, y + 1), x)).top[0])
        return self._tops[cell]

    def _measure_levels(self, area: Rect) -> None:
        land = self.land
        heights = surface(land, area.slices).top.astype(np.float64) - land.climate.sea_level
        levels, kinds = np.floor(heights / self.rise + _SLACK).tolist(), land.kinds(area.slices).tolist()
        for y, row, row_kinds in zip(range(area.top, area.bottom), levels, kinds, strict=True):
            for x, level, kind in zip(range(area.left, area.right), row, row_kinds, strict=True):
                self._kinds[x, y] = land.content.kinds[kind]
                if self._kinds[x, y].wet:
                    self.levels.pop((x, y), None)
                else:
                    self.levels[x, y] = max(int(level), 0) + 1
