"""What a bot works out once a turn: the ways to each goal, and where its foes could go and shoot."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from earthworks.core.arrays import Array, Mask, indices
from earthworks.core.work import Work
from earthworks.views.battle.rules.weapons import WEAPONS
from earthworks.views.campaign.rules.board import LEVELS_A_CELL, MOST_EXTRA_RANGE, Cell, Route
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.units import Unit, UnitType

_CREW = 0.72
"""The share of a weapon's damage that a crew's shot does, on average."""


class Threat(NamedTuple):
    """What a foe could do in its next turn."""

    routes: dict[Cell, Route]
    covers: Mask


class TurnAnalysis(NamedTuple):
    turns: int
    ways: dict[Cell, dict[Cell, int]]
    """From each flag and base. The way back costs about the same."""
    menaces: dict[int, Threat]
    """By the foe's id."""


_LATEST: WeakKeyDictionary[Campaign, TurnAnalysis] = WeakKeyDictionary()


def outlook_of(war: Campaign) -> Work[TurnAnalysis]:
    if (known := _LATEST.get(war)) and known.turns == war.turns:
        return known
    outlook, levels = TurnAnalysis(war.turns, {}, {}), np.zeros(war.land.height.shape, np.int16)
    yield from war.board.chart()
    for goal in (*war.flags, *war.bases):
        outlook.ways[goal] = war.board.costs([goal])
        yield 0
    columns, rows = zip(*war.board.levels, strict=True)
    levels[rows, columns] = np.minimum(list(war.board.levels.values()), 1000)
    for foe in war.pieces.values():
        if foe.side != war.turn:
            # Our own pieces are about to move, so they bar nothing.
            routes = war.board.routes(foe.cell, foe.kind.moves, ())
            outlook.menaces[foe.id] = Threat(routes, _covered(levels, foe.kind, list(routes)))
            yield 0
    _LATEST[war] = outlook
    return outlook


def blow(kind: UnitType) -> float:
    return WEAPONS[kind.weapon].behaviour.threat.damage * _CREW if kind.weapon else 0


def loss(piece: Unit, damage: float) -> float:
    """In money. A piece fights as well as ever until it is gone, so the last of its health is worth most."""
    doom = min(max(0.5 + (damage - piece.health) / (damage * 0.9), 0), 1) if damage else 0
    return (piece.kind.price + 1) * (0.7 * min(damage, piece.health) / piece.kind.health + 0.5 * doom)


def _covered(levels: Array, kind: UnitType, starts: list[Cell]) -> Mask:
    covered = np.zeros(levels.shape, np.bool_)
    if kind.weapon:
        x, y = np.array(starts, np.intp).T[:, :, None, None]
        reach = kind.farthest + MOST_EXTRA_RANGE
        rows = indices(max(int(y.min()) - reach, 0), min(int(y.max()) + reach + 1, levels.shape[0]))[:, None]
        columns = indices(max(int(x.min()) - reach, 0), min(int(x.max()) + reach + 1, levels.shape[1]))
        away = np.sqrt((np.square(columns - x) + np.square(rows - y)).astype(np.float32))
        extra = ((levels[y, x] - levels[rows, columns]) // LEVELS_A_CELL).clip(0, MOST_EXTRA_RANGE)
        within = (away > kind.nearest - 0.5) & (away < extra + (kind.farthest + 0.5))
        covered[rows, columns] = within.any(axis=0)
    return covered
