"""The lakes of a board: making them, finding their banks, and where the water goes when one is breached."""

from typing import NamedTuple

from earthworks.core.rng import Rng
from earthworks.land.kinds.natural import UNPAINTED
from earthworks.views.campaign.rules.board import Board, Cell, CellState, distance

# In levels.
_SAME_SURFACE, _SPLASH = 0.3, 0.35
"""How far one lake's cells may differ in height, and how far a flood runs uphill in one step."""
_LAKE_DEPTH, _BANK, _PERCH, _FLOOD_DEPTH = 0.8, 0.2, 0.7, 0.15
# In cells.
_SMALLEST_LAKE, _LONGEST_FLOOD, _LAKES_APART = 2, 18, 5
_LAKE = (0, 0), (1, 0), (0, 1), (1, 1)


class Breach(NamedTuple):
    """What breaking one cell of a lake's bank would do."""

    lake: tuple[Cell, ...]
    sill: float
    """The height that the bank is cut down to, and the lake falls to, in metres."""
    flood: tuple[Cell, ...]
    """The dry cells that the water runs over, in its order. The first is the bank."""


def add_lakes(board: Board, count: int, rng: Rng) -> None:
    """Bank up some small lakes on high ground near the board's middle, where the sides meet."""
    width, height = board.land.size
    middle, made = (width // 2 - 1, height // 2 - 1), list[Cell]()
    sites = [(distance(at, middle) - level + rng.between(0, 3), at) for at, level in board.levels.items()]
    for _, (x, y) in sorted(sites):
        lake = [(x + right, y + down) for right, down in _LAKE]
        block = [(x + right, y + down) for right in range(-1, 3) for down in range(-1, 3)]
        if len(made) == count:
            return
        if any(distance((x, y), other) < _LAKES_APART for other in made):
            continue
        if not all(cell in board.levels for cell in block):
            continue
        made.append((x, y))
        surface = sorted(map(board.top, block))[len(block) // 2] + board.rise * _PERCH
        for cell in block:
            if cell in lake:
                board.set_cell(_under_water(cell, surface - board.rise * _LAKE_DEPTH, surface))
            else:
                board.set_cell(CellState(*cell, surface + board.rise * _BANK, 0, UNPAINTED))


def find_breaches(board: Board) -> dict[Cell, Breach]:
    """Find every cell that holds a lake back from lower land, and what breaking it would do."""
    breaches = dict[Cell, Breach]()
    for lake in _find_lakes(board) if board.flood_spread else ():
        surface = min(map(board.top, lake))
        for bank in sorted({cell for wet in lake for cell in board.around(wet, corners=False)}):
            if bank in board.levels and board.top(bank) < surface + board.rise * board.cliff:
                flood = _spread(board, bank, surface, min(len(lake) * board.flood_spread, _LONGEST_FLOOD))
                if len(flood) > 1:
                    sill = max(surface - board.rise, min(map(board.top, flood[1:])))
                    breaches.setdefault(bank, Breach(lake, min(sill, surface - board.rise / 2), flood))
    return breaches


def drain(board: Board, breach: Breach) -> None:
    """Cut the bank down to the sill, and let the lake fall to it. A bed that is left shallow dries."""
    sill = max(breach.sill, board.land.climate.sea_level + board.rise / 50)
    bank = board.cell_state(breach.flood[0])
    board.set_cell(bank._replace(height=min(bank.height, sill)))
    for cell in breach.lake:
        bed = board.cell_state(cell).height
        dries = bed > sill - board.rise / 2
        board.set_cell(
            CellState(*cell, max(bed, sill), 0, UNPAINTED) if dries else _under_water(cell, bed, sill)
        )


def flood_cell(board: Board, cell: Cell, until: int) -> None:
    """Put a dry cell under shallow water, until so many turns have ended."""
    board.floods[cell] = until, board.cell_state(cell).paint
    top = board.top(cell)
    board.set_cell(_under_water(cell, top, top + board.rise * _FLOOD_DEPTH))


def recede(board: Board, turns: int) -> list[Cell]:
    """Dry the flooded cells whose time has come, and return them."""
    due = [cell for cell, (until, _) in board.floods.items() if until <= turns]
    for cell in due:
        _, paint = board.floods.pop(cell)
        board.set_cell(board.cell_state(cell)._replace(water=0, paint=paint))
    return due


def _under_water(cell: Cell, bed: float, surface: float) -> CellState:
    return CellState(*cell, bed, min(max(int((surface - bed) * 100), 1), 0xFFFF), UNPAINTED)


def _find_lakes(board: Board) -> list[tuple[Cell, ...]]:
    """Group the cells of level water above the sea. A river falls from cell to cell, and so makes none."""
    rows, columns = board.land.water.nonzero()
    lowest = board.land.climate.sea_level + board.rise / 2
    wet = (cell for cell in zip(columns.tolist(), rows.tolist(), strict=True) if cell not in board.levels)
    left = {cell: top for cell in wet if cell not in board.floods and (top := board.top(cell)) > lowest}
    lakes = []
    while left:
        first, surface = left.popitem()
        lake = [first]
        for cell in lake:
            for beside in board.around(cell, corners=False):
                if beside in left and abs(left[beside] - surface) < board.rise * _SAME_SURFACE:
                    del left[beside]
                    lake.append(beside)
        if len(lake) >= _SMALLEST_LAKE:
            lakes.append(tuple(lake))
    return lakes


def _spread(board: Board, bank: Cell, surface: float, most: int) -> tuple[Cell, ...]:
    """List the cells that water fans out over from a bank, breadth first, and hardly ever uphill."""
    flood = [bank]
    for cell in flood:
        limit = min(surface, board.top(cell) + board.rise * _SPLASH)
        beside = (each for each in board.around(cell, corners=False) if each in board.levels)
        lower = [each for each in beside if board.top(each) < limit and not board.is_solid(each)]
        flood += [each for each in sorted(lower, key=board.top) if each not in flood]
        if len(flood) >= most:
            break
    return tuple(flood[:most])
