"""What is drawn on the ground for the chosen piece, as SVG paths in the window."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.rect import Point
from earthworks.views.campaign.board_input import BoardInput
from earthworks.views.campaign.camera import BoardCamera, middle
from earthworks.views.campaign.plans import is_cliff
from earthworks.views.campaign.rules.board import Cell, distance
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.units import Unit

_CORNERS = ((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9))
# The way to a neighbour, and the two ends of the side that lies between.
_SIDES = {(0, -1): (0, 0, 1, 0), (1, 0): (1, 0, 1, 1), (0, 1): (0, 1, 1, 1), (-1, 0): (0, 0, 0, 1)}
_FARTHEST = 9
_HIDDEN = 6  # of a figure's units


class Field(NamedTuple):
    """The marks that stay while the pointer moves."""

    hidden: str = ""
    reach: str = ""
    threat: str = ""
    sites: str = ""
    cliffs: str = ""


class Pointing(NamedTuple):
    range: str = ""
    halo: str = ""
    route: str = ""
    arc: str = ""
    here: str = ""


def field_marks(orders: BoardInput, camera: BoardCamera) -> Field:
    war, piece = orders.controller.war, orders.chosen
    if orders.mode:
        return Field(sites=_tiles(camera, orders.plans))
    if piece and piece.side != war.turn:
        return Field(threat=_tiles(camera, war.routes(piece)))
    cells = [cell for cell, plan in orders.plans.items() if not plan.target]
    if not (piece and cells):
        return Field()
    behind = camera.ridges([middle(cell) for cell in cells], np.zeros(1))[:, 0] > _HIDDEN
    hidden = {cell for cell, out in zip(cells, behind.tolist(), strict=True) if out}
    cliffs = [
        (cell, way)
        for cell in (piece.cell, *cells)
        for way in _SIDES
        if is_cliff(war, cell, _beside(cell, way))
    ]
    return Field(_tiles(camera, hidden), _tiles(camera, set(cells) - hidden), cliffs=_sides(camera, cliffs))


def pointing_marks(orders: BoardInput, camera: BoardCamera) -> Pointing:
    controller, piece, plan = orders.controller, orders.chosen, orders.plan
    if duel := controller.duel_controller and controller.duel_controller.duel:
        return Pointing(arc=_arc(camera, duel.attacker.cell, duel.defender.cell))
    here = _tiles(camera, [orders.cursor] if orders.cursor and controller.persons_turn else [])
    if piece is None:
        return Pointing(here=here)
    start = plan.route.path[-1] if plan and plan.route else piece.cell
    route = _line(camera.pins([middle(cell) for cell in plan.route.path])) if plan and plan.route else ""
    arc = _arc(camera, start, plan.target.cell) if plan and plan.target else ""
    return Pointing(_border(camera, _in_range(controller.war, piece, start)), route, route, arc, here)


def _in_range(war: Campaign, piece: Unit, start: Cell) -> set[Cell]:
    """Nothing while no foe is near, when it would only be clutter."""
    if all(
        other.side == piece.side or distance(start, other.cell) > piece.kind.farthest + 4
        for other in war.pieces.values()
    ):
        return set()
    offsets = range(-_FARTHEST, _FARTHEST + 1) if piece.kind.weapon else ()
    cells = ((start[0] + x, start[1] + y) for x in offsets for y in offsets)
    own = {start} if piece.kind.nearest == 1 else set()
    return own | {cell for cell in cells if war.reaches(piece.kind, start, cell) and war.board.holds(cell)}


def _beside(cell: Cell, way: Cell) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]


def _line(points: Sequence[Point]) -> str:
    return "M" + "L".join([f"{x:.1f} {y:.1f}" for x, y in points])


def _tiles(camera: BoardCamera, cells: Iterable[Cell]) -> str:
    pins = camera.pins([(x + right, y + down) for x, y in cells for right, down in _CORNERS])
    return "".join([_line(pins[first : first + 4]) + "z" for first in range(0, len(pins), 4)])


def _sides(camera: BoardCamera, sides: Iterable[tuple[Cell, Cell]]) -> str:
    pins = camera.pins(
        [_beside(cell, end) for cell, way in sides for end in (_SIDES[way][:2], _SIDES[way][2:])]
    )
    return "".join([_line(pins[first : first + 2]) for first in range(0, len(pins), 2)])


def _border(camera: BoardCamera, cells: Collection[Cell]) -> str:
    return _sides(
        camera, [(cell, way) for cell in cells for way in _SIDES if _beside(cell, way) not in cells]
    )


def _arc(camera: BoardCamera, start: Cell, end: Cell) -> str:
    (x, y), (end_x, end_y) = camera.pins([middle(start), middle(end)])
    lift, top = (
        camera.upright * size
        for size in (28 * camera.figure_scale, 30 + math.dist(start, end) * camera.zoom * 0.7)
    )
    bend = f"{(x + end_x) / 2:.0f} {(y + end_y) / 2 - lift - top:.0f}"
    return f"M{x:.0f} {y - lift:.0f}Q{bend} {end_x:.0f} {end_y - lift:.0f}"
