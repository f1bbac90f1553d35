"""The marks on the ground for the selected unit, as SVG paths in the window's pixels."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.rect import Point
from earthworks.views.campaign.board_input import BoardInput
from earthworks.views.campaign.camera import BoardCamera, cell_centre
from earthworks.views.campaign.plans import is_cliff
from earthworks.views.campaign.rules.board import Cell, distance
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.units import Unit

_CORNERS = ((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9))
# The way to a neighbour, and the two ends of the side that lies between.
_SIDES = {(0, -1): (0, 0, 1, 0), (1, 0): (1, 0, 1, 1), (0, 1): (0, 1, 1, 1), (-1, 0): (0, 0, 0, 1)}
_FARTHEST = 9
_HIDDEN = 6  # of a figure's units


class WaterMarks(NamedTuple):
    """The marks of a flood. Each field's name is its CSS class."""

    flood: str = ""
    ripples: str = ""


class SelectionMarks(NamedTuple):
    """The marks that stay while the pointer moves. Each field's name is its CSS class."""

    hidden: str = ""
    reach: str = ""
    threat: str = ""
    sites: str = ""
    cliffs: str = ""


class CursorMarks(NamedTuple):
    """The marks that follow the cursor. Each field's name is its CSS class."""

    range: str = ""
    halo: str = ""
    route: str = ""
    arc: str = ""
    here: str = ""
    spill: str = ""


def water_marks(cells: Sequence[Cell], camera: BoardCamera) -> WaterMarks:
    """Cover the flooded cells with water, and put a ripple on each."""
    half = camera.zoom * 0.16
    wave = f"q{half / 2:.1f} {-half:.1f} {half:.1f} 0" + f"t{half:.1f} 0" * 3
    ripples = (f"M{x - 2 * half:.1f} {y:.1f}{wave}" for x, y in camera.cells_to_window(*cells))
    return WaterMarks(_tiles(camera, cells), "".join(ripples))


def selection_marks(board_input: BoardInput, camera: BoardCamera) -> SelectionMarks:
    """Outline where the selected unit can go and the cliffs in its way, or the cells to dig or buy on."""
    campaign, unit = board_input.controller.campaign, board_input.selected
    if board_input.mode:
        return SelectionMarks(sites=_tiles(camera, board_input.plans))
    if unit and unit.side != campaign.turn:
        return SelectionMarks(threat=_tiles(camera, campaign.routes(unit)))
    cells = [cell for cell, plan in board_input.plans.items() if not plan.target]
    if not (unit and cells):
        return SelectionMarks()
    behind = camera.ridges([cell_centre(cell) for cell in cells], np.zeros(1))[:, 0] > _HIDDEN
    hidden = {cell for cell, out in zip(cells, behind.tolist(), strict=True) if out}
    cliffs = [
        (cell, way)
        for cell in (unit.cell, *cells)
        for way in _SIDES
        if is_cliff(campaign, cell, _beside(cell, way))
    ]
    return SelectionMarks(
        _tiles(camera, hidden), _tiles(camera, set(cells) - hidden), cliffs=_sides(camera, cliffs)
    )


def cursor_marks(board_input: BoardInput, camera: BoardCamera) -> CursorMarks:
    """Outline the cursor's cell, and the route, range and shot that a click there would lead to."""
    controller, unit, plan = board_input.controller, board_input.selected, board_input.plan
    if duel := controller.duel_controller and controller.duel_controller.duel:
        return CursorMarks(arc=_arc(camera, duel.attacker.cell, duel.defender.cell))
    here = _tiles(camera, [board_input.cursor] if board_input.cursor and controller.persons_turn else [])
    if unit is None:
        return CursorMarks(here=here)
    path = plan.route.path if plan and plan.route else ()
    start = path[-1] if path else unit.cell
    route = _line(camera.cells_to_window(*path)) if path else ""
    arc = _arc(camera, start, plan.target.cell) if plan and plan.target else ""
    if plan and plan.flood:
        arc = _arc(camera, start, plan.flood[0]) if unit.kind.weapon else ""
        return CursorMarks(arc=arc, here=here, spill=_tiles(camera, plan.flood[1:]))
    return CursorMarks(_border(camera, _in_range(controller.campaign, unit, start)), route, route, arc, here)


def _in_range(campaign: Campaign, unit: Unit, start: Cell) -> set[Cell]:
    """Return the cells that a unit could hit from `start`, or none while no foe is near, to avoid clutter."""
    if all(
        other.side == unit.side or distance(start, other.cell) > unit.kind.farthest + 4
        for other in campaign.units.values()
    ):
        return set()
    offsets = range(-_FARTHEST, _FARTHEST + 1) if unit.kind.weapon else ()
    cells = ((start[0] + x, start[1] + y) for x in offsets for y in offsets)
    own = {start} if unit.kind.nearest == 1 else set()
    return own | {
        cell for cell in cells if campaign.reaches(unit.kind, start, cell) and campaign.board.holds(cell)
    }


def _beside(cell: Cell, way: Cell) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]


def _line(points: Sequence[Point]) -> str:
    return "M" + "L".join([f"{x:.1f} {y:.1f}" for x, y in points])


def _tiles(camera: BoardCamera, cells: Iterable[Cell]) -> str:
    """Return a path of one small square on each cell."""
    points = camera.to_window([(x + right, y + down) for x, y in cells for right, down in _CORNERS])
    return "".join([_line(points[first : first + 4]) + "z" for first in range(0, len(points), 4)])


def _sides(camera: BoardCamera, sides: Iterable[tuple[Cell, Cell]]) -> str:
    """Return a path along sides of cells, each given as a cell and the direction of its neighbour."""
    points = camera.to_window(
        [_beside(cell, end) for cell, way in sides for end in (_SIDES[way][:2], _SIDES[way][2:])]
    )
    return "".join([_line(points[first : first + 2]) for first in range(0, len(points), 2)])


def _border(camera: BoardCamera, cells: Collection[Cell]) -> str:
    """Return a path round the edge of a set of cells."""
    return _sides(
        camera, [(cell, way) for cell in cells for way in _SIDES if _beside(cell, way) not in cells]
    )


def _arc(camera: BoardCamera, start: Cell, end: Cell) -> str:
    """Return a curve like a shot's from one cell to another."""
    (x, y), (end_x, end_y) = camera.cells_to_window(start, end)
    lift, top = (
        camera.upright * size
        for size in (28 * camera.figure_scale, 30 + math.dist(start, end) * camera.zoom * 0.7)
    )
    bend = f"{(x + end_x) / 2:.0f} {(y + end_y) / 2 - lift - top:.0f}"
    return f"M{x:.0f} {y - lift:.0f}Q{bend} {end_x:.0f} {end_y - lift:.0f}"
