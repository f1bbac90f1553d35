"""What a bot's engineer finds worth digging."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from earthworks.views.campaign.rules.board import CLIFF, Cell
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Lower, Raise
from earthworks.views.campaign.rules.units import Unit

_LEAST_SAVING = 6
"""In the cost of the way."""


class Job(NamedTuple):
    worth: float
    command: Raise


def shortcuts(war: Campaign, piece: Unit, ways: Mapping[Cell, Mapping[Cell, int]]) -> dict[Cell, Job]:
    """By the cell to stand on: causeways that bring a flag or a base that it lacks much nearer."""
    if piece.kind.weapon:
        return {}
    board, jobs = war.board, dict[Cell, Job]()
    wanted = [ways[place] for place, side in (war.flags | war.bases).items() if side != piece.side]
    for start in (piece.cell, *(() if piece.moved else war.routes(piece))):
        for water in board.around(start, corners=False):
            if water in board.levels:
                continue
            level = board.causeway_level(water)
            around = board.around(water, corners=False)
            banks = [cell for cell in around if abs(board.levels.get(cell, -CLIFF) - level) < CLIFF]
            if start in banks:
                saving = max(way.get(start, 99) - way.get(bank, 99) - 3 for way in wanted for bank in banks)
                job = Job(min(saving, 16) / 5, Raise(piece.id, *water))
                if saving >= _LEAST_SAVING and job.worth > (jobs[start].worth if start in jobs else 0):
                    jobs[start] = job
    return jobs


def obstacle(war: Campaign, piece: Unit, foes: Sequence[Unit]) -> Raise | Lower | None:
    """A moat or a wall that keeps foes from a flag or a base of ours in their next turn."""
    if piece.kind.weapon:
        return None
    board, friends = war.board, {friend.cell for friend in war.army(piece.side)}
    ours = {place for place, side in (war.flags | war.bases).items() if side == piece.side}

    def raids(barred: set[Cell]) -> list[tuple[Cell, ...]]:
        routes = [board.routes(foe.cell, foe.kind.moves, barred) for foe in foes]
        return [each[place].path for each in routes for place in ours if place in each]

    paths = raids(friends - ours)
    crossed = [cell for cell in war.lowerable(piece) if any(cell in path for path in paths)]
    left = {cell: len(raids(friends - ours | {cell})) for cell in crossed}
    if not left or left[cell := min(left, key=left.__getitem__)] == len(paths):
        return None
    return Lower(piece.id, *cell) if board.levels[cell] <= CLIFF else Raise(piece.id, *cell)
