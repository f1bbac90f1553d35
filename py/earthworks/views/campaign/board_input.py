"""The pointer and the keyboard on the board: selecting a unit, and giving it orders."""

import math

from earthworks.core.rect import Point
from earthworks.editor.gestures import PointerHandler
from earthworks.land.edit.painting.patches import cell_at
from earthworks.views.campaign.camera import BoardCamera, cell_centre
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.plans import Plan, buy_plans, dig_plans, is_cliff, unit_plans
from earthworks.views.campaign.rules.board import Cell
from earthworks.views.campaign.rules.commands import End
from earthworks.views.campaign.rules.units import Unit, UnitType
from earthworks.views.campaign.text import ground_at, things_at
from earthworks.views.relief.camera_controls import grid_step

RAISE, LOWER = "raise", "lower"
_CLICK_SLOP, _FINGER = 8, 22  # pixels
# In the art's units: the middle of what can be clicked, from the foot, and its radius.
_BODIES = {"flag": (10, 30, 19), "base": (0, 26, 26)}
_BODY, _LOOSE_REACH = (0, 20, 21), 1.7


class NullInput(PointerHandler):
    """Leaves every drag to the camera, while there is no game to play."""

    @property
    def pans(self) -> bool:
        return True

    def press(self, point: Point, opposite: bool) -> None: ...

    def move(self, point: Point | None) -> None: ...

    def release(self) -> None: ...

    def cancel(self) -> None: ...


class BoardInput(PointerHandler):
    """Holds the cursor and the selected unit, and turns clicks and keys into the campaign's commands."""

    def __init__(self, controller: CampaignController, camera: BoardCamera) -> None:
        self.controller, self._camera, self._campaign = controller, camera, controller.campaign
        self.cursor: Cell | None = None
        self.keyboard_cursor = False
        """Whether the keyboard, and not the pointer, last moved the cursor."""
        self._selected: Unit | None = None
        self._mode, self._selected_in = "", (-1, -1)
        self._pressed: Point | None = None
        self._dragged = False
        self._plans: tuple[object, dict[Cell, Plan]] = None, {}

    @property
    def selected(self) -> Unit | None:
        """The selected unit. It may be a foe, to show what it threatens."""
        unit = self._selected
        return unit if self._current and unit and self._campaign.units.get(unit.id) is unit else None

    @property
    def mode(self) -> str:
        """What a click is for: `RAISE`, `LOWER`, a type of unit to buy, or "" to move and attack."""
        return self._mode if self._current else ""

    @property
    def state_key(self) -> object:
        """A value that changes whenever `plans` may have."""
        return len(self._campaign.log), self.controller.persons_turn, self.selected, self.mode

    @property
    def plans(self) -> dict[Cell, Plan]:
        """What a click would do, for each cell on which it would give a command."""
        if self._plans[0] != self.state_key:
            self._plans = self.state_key, self._make_plans()
        return self._plans[1]

    @property
    def plan(self) -> Plan | None:
        """What a click on the cursor's cell would do, if it would give a command."""
        return self.plans.get(self.cursor) if self.cursor else None

    @property
    def can_breach(self) -> bool:
        """Whether the selected unit could shell a lake's bank from where it stands."""
        unit = self.selected
        return bool(unit and self._campaign.can_act(unit) and self._campaign.banks_in_range(unit))

    @property
    def clickable(self) -> bool:
        """Whether a click on the cursor's cell would give a command or select a unit."""
        return self.controller.persons_turn and bool(
            self.plan or (self.cursor and self._campaign.unit_at(self.cursor))
        )

    @property
    def label(self) -> list[str]:
        """The lines of the cursor's label: what a click would do, or else what is there."""
        cell, campaign, unit = self.cursor, self._campaign, self.selected
        if plan := self.plan:
            return list(filter(None, (plan.title, plan.detail)))
        if cell is None:
            return []
        if unit and campaign.can_move(unit) and not self.mode and not campaign.unit_at(cell):
            beside = campaign.board.around(cell, corners=False)
            reached = (each for each in beside if each in self.plans or each == unit.cell)
            if any(is_cliff(campaign, each, cell) for each in reached):
                return ["Cliff", "Too steep. Go round, or dig with an engineer"]
            if cell in campaign.flags:
                return [*things_at(campaign, cell)[:1], "Out of reach in this turn"]
        return things_at(campaign, cell)

    @property
    def spoken(self) -> str:
        """What a screen reader says about the cell under the keyboard's cursor."""
        if not (self.keyboard_cursor and (cell := self.cursor)):
            return ""
        things, ground = things_at(self._campaign, cell), ground_at(self._campaign, cell)
        words = *things, *self.label, ground, f"{cell[0]}, {cell[1]}"
        return ". ".join(dict.fromkeys(words))

    @property
    def _current(self) -> bool:
        """Whether the selection still holds. It lapses with each turn and each duel."""
        now = self._campaign.turns, self._campaign.duels
        return self._selected_in == now and self.controller.persons_turn

    def press(self, point: Point, opposite: bool) -> None:
        self._pressed, self._dragged = point, False
        self.cursor, self.keyboard_cursor = self._cell_under(point), False

    def move(self, point: Point | None) -> None:
        camera = self._camera
        if point and self._pressed:
            right, down = ((now - then) * camera.zoom for now, then in zip(point, self._pressed, strict=True))
            self._dragged |= math.hypot(right, down) > _CLICK_SLOP
            if self._dragged:
                camera.keep_in_sight(None)
                camera.pan(right, down)
        elif point or not self.keyboard_cursor:
            self.cursor, self.keyboard_cursor = self._cell_under(point) if point else None, False

    def release(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and not self._dragged:
            self.confirm()

    def cancel(self) -> None:
        self._pressed = None

    def confirm(self) -> None:
        """Click the cursor's cell: carry out its plan, or else select or deselect the unit there."""
        if not self.controller.persons_turn:
            return
        campaign, unit = self._campaign, self.selected
        if plan := self.plan:
            for command in plan.commands:
                self.controller.submit(command)
            more = unit and campaign.can_act(unit) and (campaign.targets(unit) or not unit.kind.weapon)
            more = more or self.can_breach
            self.select(unit if more else None)
            return
        found = campaign.unit_at(self.cursor) if self.cursor else None
        # A click on a flag that is out of reach keeps the selection.
        if found or not (self.plans and self.cursor in campaign.flags):
            self.select(None if found is unit and not self.keyboard_cursor else found)

    def select(self, unit: Unit | None, mode: str = "") -> None:
        self._selected, self._mode = unit, mode
        self._selected_in = self._campaign.turns, self._campaign.duels

    def back_out(self) -> None:
        """Leave the current mode, or else drop the selection."""
        self.select(self.selected if self.mode else None)

    def dig(self, mode: str) -> None:
        """Toggle the `RAISE` or `LOWER` mode, or say that it needs an engineer. A gun can lower a bank."""
        unit = self.selected
        digs = unit and not unit.kind.weapon and self._campaign.can_act(unit)
        if digs or (mode == LOWER and self.can_breach):
            self.select(unit, mode * (mode != self.mode))
        elif self.controller.persons_turn:
            self.controller.animator.announce("Digging needs an engineer")

    def buy(self, kind: UnitType) -> None:
        """Toggle the mode that places a new unit, or announce why it cannot be bought."""
        own = self._campaign.rules.unit_types.get(kind.name)
        if own is None or not self.controller.persons_turn:
            return
        if objection := self._campaign.why_not_buy(own):
            self.controller.animator.announce(objection)
        else:
            self.select(None, kind.name * (kind.name != self.mode))
            self._point_at(next(iter(self.plans), None))

    def end_turn(self) -> None:
        if self.controller.persons_turn:
            self.controller.submit(End())

    def next_unit(self, step: int = 1) -> None:
        """Select the next unit that can still act, or the previous for a `step` of -1."""
        if self.controller.persons_turn and (
            units := self.controller.waiting or self._campaign.army(self._campaign.turn)
        ):
            unit = units[(units.index(self.selected) + step) % len(units) if self.selected in units else 0]
            self.select(unit)
            self._point_at(unit.cell)

    def next_goal(self) -> None:
        """Put the cursor on the next foe, flag or base that the unit can reach, or the next place to dig."""
        sites = self._campaign.flags | self._campaign.bases
        goals = [cell for cell, plan in self.plans.items() if self.mode or plan.target or cell in sites]
        if goals:
            self._point_at(goals[(goals.index(self.cursor) + 1) % len(goals) if self.cursor in goals else 0])
        elif self.controller.persons_turn:
            self.controller.animator.announce(
                "No target or flag in reach" if self.selected else "Choose a piece first"
            )

    def move_cursor(self, right: int, down: int) -> None:
        """Move the cursor one cell in a direction of the screen. The first move only shows it."""
        if self.cursor:
            across, along = grid_step(self._camera, right, down)
            cell = self.cursor[0] + across, self.cursor[1] + along
            self._point_at(cell if self._campaign.board.holds(cell) else self.cursor)
        else:
            homes = (cell for cell, side in self._campaign.bases.items() if side == self._campaign.turn)
            self._point_at(self.selected.cell if self.selected else next(homes, None))

    def _point_at(self, cell: Cell | None) -> None:
        self.cursor, self.keyboard_cursor = cell, True
        self._camera.keep_in_sight(cell_centre(cell) if cell else None)

    def _make_plans(self) -> dict[Cell, Plan]:
        if self.mode in self._campaign.rules.unit_types:
            return buy_plans(self._campaign, self._campaign.rules.unit_types[self.mode])
        if self.selected is None:
            return {}
        if self.mode:
            return dig_plans(self._campaign, self.selected, raising=self.mode == RAISE)
        return unit_plans(self._campaign, self.selected)

    def _cell_under(self, point: Point) -> Cell | None:
        """Return the cell that the pointer means: a figure's, a marked cell nearby, or the ground's."""
        ground, at = cell_at(self._camera.model.pick(point)), self._camera.to_screen(*point)
        wanted = ground in self.plans
        if not self.mode and (cell := self._figure_at(at, tight=wanted)):
            return cell
        if not wanted and self.plans:
            cells = [*self.plans] if self.mode else [*self.plans, ground]
            distances = [math.dist(each, at) for each in self._camera.cells_to_window(*cells)]
            away, nearest = min(zip(distances, cells, strict=True))
            if nearest in self.plans and away < (_FINGER if self.mode else _CLICK_SLOP):
                return nearest
        return ground if self._campaign.board.holds(ground) else None

    def _figure_at(self, at: Point, *, tight: bool) -> Cell | None:
        """Return the cell of the figure nearest to a point of the window, if one is near enough.

        With `tight`, figures take less room, because the ground there is a cell that the click may be meant
        for.
        """
        camera, sprites, found = self._camera, list(self.controller.animator.sprites.values()), []
        feet = camera.to_window([sprite.place for sprite in sprites])
        scale, zoomed_out = camera.figure_scale, camera.zoomed_out
        for sprite, (x, y) in zip(sprites, feet, strict=True):
            cell = sprite.unit.cell if sprite.unit else cell_at(sprite.place)
            right, up, radius = (0, 0, _BODY[2]) if zoomed_out else _BODIES.get(sprite.kind, _BODY)
            away = math.dist(at, (x + right * scale, y - up * scale * camera.upright))
            reach = radius * scale if tight else max(radius * scale * _LOOSE_REACH, _FINGER)
            unwanted = not sprite.unit and self.plans and cell not in self.plans
            in_the_way = unwanted or (tight and sprite.unit is self.selected)
            if away < reach and not in_the_way:
                found.append((away + _FINGER * (not sprite.unit), cell))
        return min(found)[1] if found else None
