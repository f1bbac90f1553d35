"""What a bot's engineer finds worth digging."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Lower, Raise
from earthworks.views.campaign.rules.units import Unit

_LEAST_SAVING = 6
"""The least that a causeway must take off the cost of a route."""


class Causeway(NamedTuple):
    """A causeway that an engineer could raise, and its worth in money."""

    worth: float
    command: Raise


def find_causeways(
    campaign: Campaign, unit: Unit, ways: Mapping[Cell, Mapping[Cell, int]]
) -> dict[Cell, Causeway]:
    """Find causeways that bring a wanted flag or base much nearer, by the cell to dig them from."""
    if unit.kind.weapon:
        return {}
    board, causeways = campaign.board, dict[Cell, Causeway]()
    wanted = [ways[place] for place, side in (campaign.flags | campaign.bases).items() if side != unit.side]
    for start in (unit.cell, *(() if unit.moved else campaign.routes(unit))):
        for water in board.around(start, corners=False):
            if water in board.levels:
                continue
            level = board.causeway_level(water)
            around = board.around(water, corners=False)
            banks = [
                cell for cell in around if abs(board.levels.get(cell, -board.cliff) - level) < board.cliff
            ]
            if start in banks:
                saving = max(way.get(start, 99) - way.get(bank, 99) - 3 for way in wanted for bank in banks)
                causeway = Causeway(min(saving, 16) / 5, Raise(unit.id, *water))
                if saving >= _LEAST_SAVING and causeway.worth > (
                    causeways[start].worth if start in causeways else 0
                ):
                    causeways[start] = causeway
    return causeways


def find_obstacle(campaign: Campaign, unit: Unit, foes: Sequence[Unit]) -> Raise | Lower | None:
    """Find a moat or a wall that keeps foes from one of our flags or bases in their next turn."""
    if unit.kind.weapon:
        return None
    board, friends = campaign.board, {friend.cell for friend in campaign.army(unit.side)}
    ours = {place for place, side in (campaign.flags | campaign.bases).items() if side == unit.side}

    def raids(barred: set[Cell]) -> list[tuple[Cell, ...]]:
        routes = [board.routes(foe.cell, foe.kind.moves, barred) for foe in foes]
        return [each[place].path for each in routes for place in ours if place in each]

    paths = raids(friends - ours)
    crossed = [cell for cell in campaign.lowerable(unit) if any(cell in path for path in paths)]
    left = {cell: len(raids(friends - ours | {cell})) for cell in crossed}
    if not left or left[cell := min(left, key=left.__getitem__)] == len(paths):
        return None
    return Lower(unit.id, *cell) if board.levels[cell] <= board.cliff else Raise(unit.id, *cell)
