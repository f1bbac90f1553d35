"""A coarse map of a battlefield, on which a bot follows liquids and trails of gunpowder."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Mask, indices, looked_up
from earthworks.core.components import connected_to
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.ground.model import skyline
from earthworks.ground.squares import CODES, FLUID_CODES, IS_LIQUID, MATERIAL_OF, SIDE
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.players import Tank

STEP = 2 * SIDE
"""The pixels between two samples."""
_MOST_HOLLOWS = 6
_LEAST_LAKE = 2500
"""A smaller area of liquid, in pixels, is not worth a shot."""
_POWDER_REACH = 40
"""Gunpowder within so many pixels of a tank's track does it most of the harm that it can."""


class Spill(NamedTuple):
    """Where an amount of liquid ends up."""

    material: str
    wetted: range
    """The columns of samples that it runs over."""
    pools: list[tuple[range, float]]
    """The columns and the surface's row of each pool that it leaves."""

    def reaches(self, tank: Tank) -> bool:
        return self.wetted.start - 2 <= tank.x // STEP < self.wetted.stop + 2

    def depth_at(self, tank: Tank) -> float:
        return max((tank.y - row for columns, row in self.pools if tank.x // STEP in columns), default=0)


class Survey:
    """The solids and liquids of a battlefield, sampled every `STEP` pixels."""

    def __init__(self, field: Battlefield) -> None:
        cells = field.ground.cells[::STEP, ::STEP]
        self._solid = cells != 0
        self._powder: Mask = looked_up(field.ground.cell_codes == CODES["gunpowder"], cells)
        self._trails: dict[Tank, Mask | None] = {}
        codes = looked_up(FLUID_CODES, field.ground.flow[::STEP, ::STEP])
        self._liquid = codes * (looked_up(IS_LIQUID, codes) & ~self._solid)
        self._bounds = Rect(0, 0, *self._solid.shape[::-1])
        self._tops: list[int] = (skyline(self._solid | (self._liquid != 0)) * STEP).tolist()

    def spill(self, material: str, x: float, area: float, direction: int = 0) -> Spill:
        """Run an `area` of liquid downhill from a column, filling each hollow on its way.

        With a `direction` it comes out of a wall, and cannot run back.
        """
        tops, last = [*self._tops, -(2**20)], self._bounds.right - 1  # the sides hold, at -1 too
        start = at = min(max(int(x) // STEP, 0), last)
        if direction:
            tops[start - direction] = tops[-1]
        pools, reached = [], [start]
        for _ in range(_MOST_HOLLOWS):
            direction = direction or (1 if tops[at + 1] >= tops[at - 1] else -1)
            while tops[at + direction] >= tops[at]:
                at += direction
            left, right, level = at, at, float(tops[at])
            while (brim := max(tops[left - 1], tops[right + 1])) <= level:
                width = (right - left + 1) * STEP
                rise = min(level - brim, area / width)
                level, area = level - rise, area - rise * width
                if area < 1:
                    break
                left, right = (left - 1, right) if tops[left - 1] == brim else (left, right + 1)
            pools.append((range(left, right + 1), level))
            reached += [left, right]
            if area < 1:
                break
            at, direction = (left - 1, -1) if tops[left - 1] == brim else (right + 1, 1)
            tops[left : right + 1] = [int(level)] * (right - left + 1)
        return Spill(material, range(min(reached), max(reached) + 1), pools)

    def weak_points(self, tank: Tank, radius: float) -> list[Point]:
        """Find, on each side of a tank, the lowest place where a blast would open a lake above it."""
        points: list[Point] = []
        column = min(tank.x // STEP, self._bounds.right - 1)
        rows = self._liquid[: max(int(tank.y) // STEP - 4, 0)].any(axis=1).nonzero()[0].tolist()
        for side in (-1, 1):
            for row in reversed(rows):
                wet = self._liquid[row, column::side].tobytes()
                far = len(wet) - len(wet.lstrip(b"\0"))
                wall = self._solid[row, column::side][:far].tobytes().lstrip(b"\0")
                if far < len(wet) and 0 < len(wall) * STEP <= radius:
                    points.append(((column + side * (far - len(wall))) * STEP, row * STEP))
                    break
        return points

    def breach(self, at: Point, radius: float) -> Spill | None:
        """Return what a blast would let out of a lake, if it reaches one through its wall."""
        x, y = int(at[0]) // STEP, int(at[1]) // STEP
        box, inside = self._disc(at, radius)
        rows, columns = (inside & (self._liquid[box.slices] != 0)).nonzero()
        if not len(rows):
            return None
        row, column = min(int(rows[-1]) + box.top, y + 2), int(columns[-1]) + box.left
        code, direction = int(self._liquid[rows[-1] + box.top, column]), 1 if x >= column else -1
        outlet = min(max(at[0] + direction * radius, 0), (self._bounds.right - 1) * STEP)
        row = min(row, self._tops[int(outlet) // STEP] // STEP)
        area = sum(self._width_of_lake(each, column) for each in range(max(row, 0))) * STEP * STEP
        return self.spill(MATERIAL_OF[code].name, outlet, area, direction) if area > _LEAST_LAKE else None

    def fuse(self, tank: Tank) -> Point | None:
        """Return the highest point at which the gunpowder by a tank lies open to the sky, if it does."""
        if (trail := self.trail_to(tank)) is None:
            return None
        columns, last = np.flatnonzero(trail.any(axis=0)).tolist(), self._bounds.bottom - 1
        bare = [(self._tops[x], x * STEP) for x in columns if trail[min(self._tops[x] // STEP, last), x]]
        return min(bare)[::-1] if bare else None

    def sets_off(self, at: Point, radius: float, tank: Tank) -> bool:
        """Whether a spark that reaches so far from a point would light the gunpowder by a tank."""
        if (trail := self.trail_to(tank)) is None:
            return False
        box, inside = self._disc(at, radius)
        return bool((inside & trail[box.slices]).any())

    def trail_to(self, tank: Tank) -> Mask | None:
        """Mask the gunpowder that joins any by a tank, or return None if there is none."""
        if tank not in self._trails:
            box = Rect.around(tank.x // STEP, tank.y // STEP, _POWDER_REACH * tank.size / STEP) & self._bounds
            self._trails[tank] = None
            if box and self._powder[box.slices].sum() > 3:
                seeds = np.zeros_like(self._powder)
                seeds[box.slices] = True
                self._trails[tank] = connected_to(self._powder, seeds)
        return self._trails[tank]

    def _disc(self, at: Point, radius: float) -> tuple[Rect, Mask]:
        """Return the box of samples around a disc, and mask those inside it."""
        x, y = int(at[0]) // STEP, int(at[1]) // STEP
        box = (Rect.around(x, y, radius / STEP) & self._bounds) or NOWHERE
        across, down = indices(box.left, box.right) - x, indices(box.top, box.bottom)[:, None] - y
        return box, (across * across + down * down) * (STEP * STEP) < radius * radius

    def _width_of_lake(self, row: int, column: int) -> int:
        """Count the samples of liquid that run both ways from one, along its row."""
        left, right = self._liquid[row, :column].tobytes(), self._liquid[row, column:].tobytes()
        return len(left.rpartition(b"\0")[2]) + len(right.partition(b"\0")[0])
