"""What a bot's units find worth digging, or worth flooding."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from earthworks.views.campaign.bots.analysis import loss
from earthworks.views.campaign.rules.board import Cell, distance
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Lower, Raise
from earthworks.views.campaign.rules.units import Unit

_LEAST_SAVING = 4
"""The least that a causeway must take off the cost of a route."""
_FOES_HINDERED, _LEAST_FLOOD = 3, 0.6
_DETOUR, _FLOODED_CELL = 0.35, 0.12
"""The worth of each step that an obstacle adds to a foe's way, and of flooding a cell near a foe."""


class Dig(NamedTuple):
    """A change to the land that a unit could make, and its worth in money."""

    worth: float
    command: Raise | Lower


def find_causeways(
    campaign: Campaign, unit: Unit, ways: Mapping[Cell, Mapping[Cell, int]]
) -> dict[Cell, Dig]:
    """Find causeways that bring a wanted flag or base much nearer, by the cell to dig them from."""
    if unit.kind.weapon:
        return {}
    board, causeways = campaign.board, dict[Cell, Dig]()
    wanted = [ways[place] for place, side in (campaign.flags | campaign.bases).items() if side != unit.side]
    for start in _starts(campaign, unit):
        for water in board.around(start, corners=False):
            if water in board.levels or water in board.floods:
                continue
            level = board.causeway_level(water)
            around = board.around(water, corners=False)
            banks = [
                cell for cell in around if abs(board.levels.get(cell, -board.cliff) - level) < board.cliff
            ]
            if start in banks:
                saving = max(way.get(start, 99) - way.get(bank, 99) - 3 for way in wanted for bank in banks)
                causeway = Dig(min(saving, 16) / 5, Raise(unit.id, *water))
                if saving >= _LEAST_SAVING and causeway.worth > (
                    causeways[start].worth if start in causeways else 0
                ):
                    causeways[start] = causeway
    return causeways


def find_obstacles(campaign: Campaign, unit: Unit, foes: Sequence[Unit]) -> dict[Cell, Dig]:
    """Find moats and walls that lengthen a foe's way to our flags and bases, by the cell to dig them from."""
    board, starts = campaign.board, _starts(campaign, unit)
    ours = [place for place, side in (campaign.flags | campaign.bases).items() if side == unit.side]
    if unit.kind.weapon or not ours:
        return {}
    sites = {start: campaign.lowerable(unit, start) for start in starts}
    near, worths = {cell for cells in sites.values() for cell in cells}, dict[Cell, float]()
    for foe in sorted(foes, key=lambda foe: distance(foe.cell, unit.cell))[:_FOES_HINDERED]:
        most = foe.kind.moves * 2
        routes = board.routes(foe.cell, most, ())
        raids = [routes[place] for place in ours if place in routes]
        if raid := min(raids, key=lambda route: route.cost, default=None):
            for cell in near.intersection(raid.path):
                cost = board.costs([foe.cell], raid.cost + 4, (cell,)).get(raid.path[-1], raid.cost + 5)
                worths[cell] = worths.get(cell, 0) + (cost - raid.cost) * _DETOUR
    digs = {}
    for start, cells in sites.items():
        worth, cell = max(((worths.get(cell, 0), cell) for cell in cells), default=(0, start))
        if worth and cell not in campaign.breaches:
            digs[start] = Dig(worth, (Lower if board.levels[cell] <= board.cliff else Raise)(unit.id, *cell))
    return digs


def find_breaches(campaign: Campaign, unit: Unit) -> dict[Cell, Dig]:
    """Find banks whose flood would hurt or hinder foes more than friends, by the cell to breach them from."""
    damage, worths = campaign.rules.constants["flood-damage"], dict[Cell, float]()
    others = [other for other in campaign.units.values() if other is not unit]
    for bank, breach in campaign.breaches.items():
        worths[bank] = 0
        for other in others:
            hurt = loss(other, damage) * 1.5 * (other.cell in breach.flood)
            hindered = _FLOODED_CELL * sum(distance(cell, other.cell) <= 2 for cell in breach.flood)
            worths[bank] += (hurt + hindered) * (-1 if other.side == unit.side else 1)
    digs, wanted = (
        {},
        sorted((bank for bank in worths if worths[bank] > _LEAST_FLOOD), key=worths.__getitem__),
    )
    for start in _starts(campaign, unit) if wanted else ():
        banks = campaign.banks_in_range(unit, start) + campaign.lowerable(unit, start)
        for bank in wanted:
            if bank in banks and start not in campaign.breaches[bank].flood:
                digs[start] = Dig(worths[bank], Lower(unit.id, *bank))
    return digs


def _starts(campaign: Campaign, unit: Unit) -> list[Cell]:
    """List the cells from which a unit could act in this turn."""
    return [unit.cell, *(() if unit.moved else campaign.routes(unit))]
