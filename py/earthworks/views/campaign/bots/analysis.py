"""What a bot works out once a turn: the ways to each goal, and where its foes could go and shoot."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from earthworks.core.arrays import Array, Mask, indices
from earthworks.core.work import Work
from earthworks.views.campaign.rules.board import Board, Cell, Route
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.units import Unit, UnitType

_CREW = 0.72
"""The share of a weapon's damage that a crew's shot does, on average."""


class FoeReach(NamedTuple):
    """Where a foe could move and shoot in its next turn."""

    routes: dict[Cell, Route]
    covers: Mask


class TurnAnalysis(NamedTuple):
    """The distances and dangers that hold for the whole of one turn."""

    turns: int
    ways: dict[Cell, dict[Cell, int]]
    """The cost to every cell from each flag and base. The way back costs about the same."""
    threats: dict[int, FoeReach]
    """Each foe's reach, by its id."""


_LATEST: WeakKeyDictionary[Campaign, TurnAnalysis] = WeakKeyDictionary()


def analyse_turn(campaign: Campaign) -> Work[TurnAnalysis]:
    """Work out the current turn's analysis, or return it from the cache."""
    if (known := _LATEST.get(campaign)) and known.turns == campaign.turns:
        return known
    analysis, levels = TurnAnalysis(campaign.turns, {}, {}), np.zeros(campaign.land.height.shape, np.int16)
    yield from campaign.board.cache_exits()
    for goal in (*campaign.flags, *campaign.bases):
        analysis.ways[goal] = campaign.board.costs([goal])
        yield 0
    columns, rows = zip(*campaign.board.levels, strict=True)
    levels[rows, columns] = np.minimum(list(campaign.board.levels.values()), 1000)
    for foe in campaign.units.values():
        if foe.side != campaign.turn:
            # Our own units are about to move, so they bar nothing.
            routes = campaign.board.routes(foe.cell, foe.kind.moves, ())
            analysis.threats[foe.id] = FoeReach(
                routes, _covered(campaign.board, levels, foe.kind, list(routes))
            )
            yield 0
    _LATEST[campaign] = analysis
    return analysis


def expected_damage(campaign: Campaign, kind: UnitType) -> float:
    """Estimate the damage of one shot by a unit's crew."""
    return campaign.rules.weapons[kind.weapon].behaviour.threat.damage * _CREW if kind.weapon else 0


def loss(unit: Unit, damage: float) -> float:
    """Value some damage to a unit, in money.

    A unit fights as well as ever until it is gone, so the last of its health is worth most.
    """
    kill_chance = min(max(0.5 + (damage - unit.health) / (damage * 0.9), 0), 1) if damage else 0
    return (unit.kind.price + 1) * (0.7 * min(damage, unit.health) / unit.kind.health + 0.5 * kill_chance)


def _covered(board: Board, levels: Array, kind: UnitType, starts: list[Cell]) -> Mask:
    """Return a mask of the cells that a unit type has in range from any of the `starts`."""
    covered = np.zeros(levels.shape, np.bool_)
    if kind.weapon:
        x, y = np.array(starts, np.intp).T[:, :, None, None]
        reach = kind.farthest + board.most_extra_range
        rows = indices(max(int(y.min()) - reach, 0), min(int(y.max()) + reach + 1, levels.shape[0]))[:, None]
        columns = indices(max(int(x.min()) - reach, 0), min(int(x.max()) + reach + 1, levels.shape[1]))
        away = np.sqrt((np.square(columns - x) + np.square(rows - y)).astype(np.float32))
        extra = ((levels[y, x] - levels[rows, columns]) // board.levels_a_cell).clip(
            0, board.most_extra_range
        )
        within = (away > kind.nearest - 0.5) & (away < extra + (kind.farthest + 0.5))
        covered[rows, columns] = within.any(axis=0)
    return covered
