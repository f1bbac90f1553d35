"""The pointer and the keyboard on the board: choosing a piece, and telling it what to do."""

import math

from earthworks.core.rect import Point
from earthworks.editor.gestures import PointerHandler
from earthworks.land.edit.painting.patches import cell_at
from earthworks.views.campaign.camera import BoardCamera, middle
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.plans import Plan, diggings, is_cliff, marches, musterings
from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.commands import End
from earthworks.views.campaign.rules.units import KINDS, Unit, UnitType
from earthworks.views.campaign.text import ground_at, things_at
from earthworks.views.relief.camera_controls import grid_step

RAISE, LOWER = "raise", "lower"
_SLOP, _FINGER = 8, 22  # pixels
# In the art's units: the middle of what can be clicked, from the foot, and its radius.
_BODIES = {"flag": (12, 42, 19), "base": (0, 46, 30)}
_BODY, _GENEROUS = (0, 20, 21), 1.7


class NullInput(PointerHandler):
    """While there is no game to play."""

    @property
    def pans(self) -> bool:
        return True

    def press(self, point: Point, opposite: bool) -> None: ...

    def move(self, point: Point | None) -> None: ...

    def release(self) -> None: ...

    def cancel(self) -> None: ...


class BoardInput(PointerHandler):
    def __init__(self, controller: CampaignController, camera: BoardCamera) -> None:
        self.controller, self._camera, self._war = controller, camera, controller.war
        self.cursor: Cell | None = None
        self.keyed = False
        """Whether the cursor is the keyboard's."""
        self._chosen: Unit | None = None
        self._mode, self._chosen_in = "", (-1, -1)
        self._pressed: Point | None = None
        self._dragged = False
        self._plans: tuple[object, dict[Cell, Plan]] = None, {}

    @property
    def chosen(self) -> Unit | None:
        """It may be a foe, to see what it threatens."""
        piece = self._chosen
        return piece if self._current and piece and self._war.pieces.get(piece.id) is piece else None

    @property
    def mode(self) -> str:
        """`RAISE`, `LOWER`, the kind that is being bought, or nothing."""
        return self._mode if self._current else ""

    @property
    def moment(self) -> object:
        return len(self._war.log), self.controller.persons_turn, self.chosen, self.mode

    @property
    def plans(self) -> dict[Cell, Plan]:
        if self._plans[0] != self.moment:
            self._plans = self.moment, self._planned()
        return self._plans[1]

    @property
    def plan(self) -> Plan | None:
        return self.plans.get(self.cursor) if self.cursor else None

    @property
    def answers_a_click(self) -> bool:
        return self.controller.persons_turn and bool(
            self.plan or (self.cursor and self._war.piece_at(self.cursor))
        )

    @property
    def label(self) -> list[str]:
        """What a click would do, or else what is under the cursor."""
        cell, war, piece = self.cursor, self._war, self.chosen
        if plan := self.plan:
            return list(filter(None, (plan.title, plan.detail)))
        if cell is None:
            return []
        if piece and war.can_move(piece) and not self.mode and not war.piece_at(cell):
            reached = (
                each
                for each in war.board.around(cell, corners=False)
                if each in self.plans or each == piece.cell
            )
            if any(is_cliff(war, each, cell) for each in reached):
                return ["Cliff", "Too steep here. Go round, or dig"]
            if cell in war.flags:
                return [*things_at(war, cell)[:1], "Out of reach in this turn"]
        return things_at(war, cell)

    @property
    def spoken(self) -> str:
        """What is under the keyboard's cursor."""
        if not (self.keyed and (cell := self.cursor)):
            return ""
        words = *things_at(self._war, cell), *self.label, ground_at(self._war, cell), f"{cell[0]}, {cell[1]}"
        return ". ".join(dict.fromkeys(words))

    @property
    def _current(self) -> bool:
        return self._chosen_in == (self._war.turns, self._war.duels) and self.controller.persons_turn

    def press(self, point: Point, opposite: bool) -> None:
        self._pressed, self._dragged = point, False
        self.cursor, self.keyed = self._cell_under(point), False

    def move(self, point: Point | None) -> None:
        camera = self._camera
        if point and self._pressed:
            right, down = ((now - then) * camera.zoom for now, then in zip(point, self._pressed, strict=True))
            self._dragged |= math.hypot(right, down) > _SLOP
            if self._dragged:
                camera.keep_in_sight(None)
                camera.pan(right, down)
        elif point or not self.keyed:
            self.cursor, self.keyed = self._cell_under(point) if point else None, False

    def release(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and not self._dragged:
            self.confirm()

    def cancel(self) -> None:
        self._pressed = None

    def confirm(self) -> None:
        """A click on the cell under the cursor."""
        if not self.controller.persons_turn:
            return
        war, piece = self._war, self.chosen
        if plan := self.plan:
            for command in plan.commands:
                self.controller.give(command)
            more = piece and war.can_act(piece) and (war.targets(piece) or not piece.kind.weapon)
            self.choose(piece if more else None)
        elif not (self.plans and self.cursor and self.cursor in war.flags and not war.piece_at(self.cursor)):
            found = war.piece_at(self.cursor) if self.cursor else None
            self.choose(None if found is piece and not self.keyed else found)

    def choose(self, piece: Unit | None, mode: str = "") -> None:
        self._chosen, self._mode, self._chosen_in = piece, mode, (self._war.turns, self._war.duels)

    def back_out(self) -> None:
        self.choose(self.chosen if self.mode else None)

    def dig(self, mode: str) -> None:
        if (piece := self.chosen) and not piece.kind.weapon and self._war.can_act(piece):
            self.choose(piece, mode * (mode != self.mode))

    def buy(self, kind: UnitType) -> None:
        if not self.controller.persons_turn:
            return
        if objection := self._war.why_not_buy(kind):
            self.controller.animator.announce(objection)
        else:
            self.choose(None, kind.name * (kind.name != self.mode))
            self._point_at(next(iter(self.plans), None))

    def end_turn(self) -> None:
        if self.controller.persons_turn:
            self.controller.give(End())

    def next_piece(self, step: int = 1) -> None:
        if self.controller.persons_turn and (
            pieces := self.controller.waiting or self._war.army(self._war.turn)
        ):
            piece = pieces[(pieces.index(self.chosen) + step) % len(pieces) if self.chosen in pieces else 0]
            self.choose(piece)
            self._point_at(piece.cell)

    def next_goal(self) -> None:
        """Put the cursor on the next foe, flag or base that the piece can reach, or the next place to dig."""
        war = self._war
        goals = [
            cell
            for cell, plan in self.plans.items()
            if self.mode or plan.target or cell in war.flags | war.bases
        ]
        if goals:
            self._point_at(goals[(goals.index(self.cursor) + 1) % len(goals) if self.cursor in goals else 0])
        elif self.controller.persons_turn:
            self.controller.animator.announce(
                "No target or flag in reach" if self.chosen else "Choose a piece first"
            )

    def move_cursor(self, right: int, down: int) -> None:
        """The first move only shows it."""
        if self.cursor:
            across, along = grid_step(self._camera, right, down)
            cell = self.cursor[0] + across, self.cursor[1] + along
            self._point_at(cell if self._war.board.holds(cell) else self.cursor)
        else:
            homes = (cell for cell, side in self._war.bases.items() if side == self._war.turn)
            self._point_at(self.chosen.cell if self.chosen else next(homes, None))

    def _point_at(self, cell: Cell | None) -> None:
        self.cursor, self.keyed = cell, True
        self._camera.keep_in_sight(middle(cell) if cell else None)

    def _planned(self) -> dict[Cell, Plan]:
        if self.mode in KINDS:
            return musterings(self._war, KINDS[self.mode])
        if self.chosen is None:
            return {}
        if self.mode:
            return diggings(self._war, self.chosen, raising=self.mode == RAISE)
        return marches(self._war, self.chosen)

    def _cell_under(self, point: Point) -> Cell | None:
        """A figure takes less room where it stands before a cell that a click is meant for."""
        ground, at = cell_at(self._camera.model.pick(point)), self._camera.to_screen(*point)
        wanted = ground in self.plans
        if not self.mode and (cell := self._figure_at(at, tight=wanted)):
            return cell
        if not wanted and self.plans:
            cells = [*self.plans] if self.mode else [*self.plans, ground]
            pins = self._camera.pins([middle(cell) for cell in cells])
            away, nearest = min((math.dist(pin, at), cell) for pin, cell in zip(pins, cells, strict=True))
            if nearest in self.plans and away < (_FINGER if self.mode else _SLOP):
                return nearest
        return ground if self._war.board.holds(ground) else None

    def _figure_at(self, at: Point, *, tight: bool) -> Cell | None:
        camera, found = self._camera, []
        tokens, scale, afar = list(self.controller.animator.tokens.values()), camera.figure_scale, camera.afar
        for token, (x, y) in zip(tokens, camera.pins([token.place for token in tokens]), strict=True):
            cell = token.piece.cell if token.piece else cell_at(token.place)
            right, up, radius = (0, 0, _BODY[2]) if afar else _BODIES.get(token.kind, _BODY)
            away = math.dist(at, (x + right * scale, y - up * scale * camera.upright))
            reach = radius * scale if tight else max(radius * scale * _GENEROUS, _FINGER)
            unwanted = not token.piece and self.plans and cell not in self.plans
            in_the_way = unwanted or (tight and token.piece is self.chosen)
            if away < reach and not in_the_way:
                found.append((away + _FINGER * (not token.piece), cell))
        return min(found)[1] if found else None
