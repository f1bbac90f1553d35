"""Napalm and mud for rulesets without the flow, as drops on a coarse grid that pile up in hollows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.shapes import Disc, covered
from earthworks.ground.edit.building import fill
from earthworks.ground.edit.carving import burn
from earthworks.views.battle.rules.battlefield import Act, Battlefield, Pool, Shell
from earthworks.views.battle.rules.behaviours.behaviour import Threat
from earthworks.views.battle.rules.events import Effect

_BURNING_TICKS, _DOSES = 170, 10


def _flow(
    field: Battlefield, shell: Shell, pool: Pool, count: int, run_length: int, ticks: int
) -> Iterator[int]:
    """Pour drops into a pool and move them as a falling-sand automaton, yielding each tick's number.

    A drop is a column, a row, a heading, and how far it may still run on the level. This is a hot path.
    """
    side, solid, taken = pool.side, field.solid, set[tuple[int, int]]()
    columns = field.width // side

    def free(column: int, row: int) -> bool:
        inside = 0 <= column < columns and (column, row) not in taken
        return inside and not solid((column + 0.5) * side, (row + 0.5) * side)

    field.pools.append(pool)
    for tick in range(ticks):
        for across, up in ((0, 1), (-1, 1), (1, 1), (0, 2), (0, 3 + tick // 12)):
            column, row = int(shell.x) // side + across, int(shell.y) // side - up
            if len(pool.drops) < count and free(column, row):
                taken.add((column, row))
                pool.drops.append([column, row, field.rng.pick((-1, 1)), field.rng.integer(2, run_length)])
        for drop in pool.drops:
            column, row, heading, left = drop
            if free(column, row + 1):
                drop[1], drop[3] = row + 1, min(left + 3, run_length)
            elif free(column + heading, row) and (left or free(column + heading, row + 1)):
                drop[0], drop[3] = column + heading, max(left - 1, 0)
            else:
                drop[2] = -heading
                continue
            taken.remove((column, row))
            taken.add((drop[0], drop[1]))
        yield tick
    field.pools.remove(pool)


class Napalm(NamedTuple):
    """Pours burning drops, which water puts out. A tank that sits in them throughout takes `damage`."""

    drops: int
    damage: int

    @property
    def threat(self) -> Threat:
        return Threat(self.damage * 0.7, 50 + self.drops / 2)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        side, gap = max(3, round(8 * field.size)), _BURNING_TICKS // _DOSES
        pool, line = Pool("fire", side, []), field.ground.water_line
        field.events.append(Effect("ignite", shell.at))
        for tick in _flow(field, shell, pool, self.drops, 14, _BURNING_TICKS):
            flames = [((x + 0.5) * side, (y + 0.5) * side) for x, y, _, _ in pool.drops if y * side < line]
            if flames and tick % 5 == 0:
                burn(field.edit, field.rng.pick(flames), side * 1.5, side * 2)
            if tick % gap == gap // 2:
                for tank in field.living:
                    touching = sum(abs(x - tank.x) < 80 and tank.gap((x, y)) < side * 2 for x, y in flames)
                    field.hurt(tank, -(-self.damage * min(touching, 6) // (6 * _DOSES)))
            yield


class Mud(NamedTuple):
    """Pours drops that set into earth where they come to lie."""

    drops: int

    @property
    def threat(self) -> Threat:
        return Threat()

    def act(self, field: Battlefield, shell: Shell) -> Act:
        side = max(4, round(12 * field.size))
        pool, area = Pool("mud", side, []), NOWHERE
        field.events.append(Effect("heap", shell.at))
        for _ in _flow(field, shell, pool, self.drops, 22, 70 + self.drops // 3):
            yield
        for x, y, _, _ in pool.drops:
            area |= Rect.around(x * side, y * side, 2 * side)
        reach = Rect.around(0, 0, 2 * side)
        blob, wet = covered(Disc(side / 2, side, side * 1.1), reach.moved(0, 1)), area & field.ground.bounds
        mask = np.zeros((area.height, area.width), np.bool_)
        for x, y, _, _ in pool.drops:
            mask[reach.moved(x * side, y * side).within(area)] |= blob
        if wet:
            field.react_to_change(fill(field.edit, wet, mask[wet.within(area)]))
