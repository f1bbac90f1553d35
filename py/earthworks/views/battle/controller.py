"""Runs a match in real time: steps the rules, gives the bots their turns, and keeps the record."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from earthworks.core.rect import NOWHERE, Rect
from earthworks.editor.effects import Effects
from earthworks.ground.flow.report import Report
from earthworks.ground.flow.simulation import TICKS_A_SECOND, Flow
from earthworks.turns.controller import GameController
from earthworks.views.battle.aim_state import AimState
from earthworks.views.battle.bots import BOTS, DEFAULT
from earthworks.views.battle.effects import BattleEffects
from earthworks.views.battle.first_aim import first_aim
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import BattleCommand, Drive, Fire, Shopping, parse
from earthworks.views.battle.rules.events import Flowed
from earthworks.views.battle.rules.fluids import Fluids
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import Tank
from earthworks.views.battle.rules.serialization import BattleRecord

Screen = Literal["field", "scores", "shop", "link"]

_PAUSE, _LINK_PAUSE, _ROUND_PAUSE, _SWING = 0.3, 0.8, 1.5, 0.4  # seconds
_LAGGING = 6  # ticks
_THINK_SLICE, _SKIP_SLICE = 0.006, 0.025


class BattleController(GameController[BattleRecord], AimState):
    """Runs a Battle match in real time, and holds the aim of the tank whose turn it is."""

    bots, default_bot = BOTS, DEFAULT
    play_slice = 0.008
    """The seconds of a frame after which a shot stops, even in the middle of a tick."""

    def __init__(self, record: BattleRecord, effects: Effects, *, replaying: bool = False) -> None:
        self.match: Match = record.resume()
        super().__init__(record, self.match, replaying=replaying)
        self.battle_effects = BattleEffects(effects)
        self.battle_effects.fates = self.match.fates
        self.skipping = False
        """Whether the rest of the round is being played at full speed, unseen."""
        self.driving = 0
        """The direction in which the person is holding a drive button: -1, 1, or 0 for neither."""
        self.aim = self._last_aim()
        self._field, self._aim_turn = self.match.field, (self.match.turn, self.match.turns)
        self.on_flow: Callable[[list[Rect]], object] = lambda _: None
        """Called with the areas of the live scene where only liquids or gases have moved."""
        self.on_report: Callable[[Flow, Report], object] = lambda *_: None
        """Called with what each tick of the living earth has changed."""
        self._fluids = _shown_fluids(self._field)
        self._unsaved = NOWHERE
        log = self.match.log
        self.scores_seen = bool(log) and isinstance(parse(log[-1]), Shopping)
        """Whether the user has left the scores of the round that has just ended."""

    @property
    def field(self) -> Battlefield:
        return self.match.field

    @property
    def tank(self) -> Tank:
        return self.match.tank

    @property
    def fighting(self) -> bool:
        return self.match.phase == "fighting"

    @property
    def firing(self) -> bool:
        return bool(self.match.firing)

    @property
    def state_key(self) -> object:
        return len(self.match.log), self.match.at_rest

    @property
    def screen(self) -> Screen:
        match = self.match
        if not match.at_rest or self._pause > 0:
            return "field"
        if self.replaying:
            return "scores" if match.round_is_over and self.command_source is None else "field"
        if match.phase != "fighting" and match.round_is_over and not self.scores_seen:
            return "scores"
        if self.command_source == "link":
            return "link"
        return "shop" if match.shop and self.command_source == "person" else "field"

    @property
    def persons_turn(self) -> bool:
        match = self.match
        return (
            match.phase == "fighting"
            and self.command_source == "person"
            and not match.firing
            and match.tank.alive
        )

    @property
    def shown_move(self) -> BattleCommand | None:
        """The command that is playing out in a round, or else the next one that is queued."""
        if not self.fighting:
            return None
        lines = self.record.queued if self.match.at_rest else self.match.log[-1:]
        return parse(lines[0]) if lines else None

    @property
    def flow_paused(self) -> bool:
        """Whether the living earth has been stopped while it moved, to go on with the next shot."""
        return self.fighting and not self.firing and self.field.earth.instigator is not None

    @property
    def next_tide(self) -> int | None:
        """The row that the tide will reach after this lap, if it is to rise."""
        tide, lap = self.fighting and (field := self.match.hazard_field) and field.tide, self.match.lap
        return tide.row(lap + 1) if tide and tide.row(lap + 1) < tide.row(lap) else None

    @property
    def changing_rounds(self) -> bool:
        """Whether the last round has been dealt with, and the next is still to come."""
        if self.match.phase == "shopping":
            return self.match.round_is_over and self.screen == "field" and self._pause <= 0
        return self.match.phase == "building"

    @property
    def hurried(self) -> bool:
        """Whether the rules need more of each frame, because they are sped up or have fallen behind."""
        return self.speed > 1 or self._ticks_due > _LAGGING

    @property
    def can_skip(self) -> bool:
        """Whether only bots are left in the round, so that the user need not watch it."""
        only_bots = all(tank.player.seat.bot for tank in self.match.field.living)
        return self.fighting and only_bots and not self.replaying

    def submit(self, command: BattleCommand) -> None:
        """Give a command to the match.

        One that comes while the tank is still rolling waits for it to stop.
        """
        if not self.match.at_rest:
            self._next = command
            return
        super().submit(command)
        if isinstance(command, Fire):
            self.driving = 0
            self.battle_effects.begin_trace(self.match.turn)

    def next_weapon(self, step: int) -> None:
        names = [weapon.name for weapon in self.match.arsenal]
        if self.persons_turn:
            self.adjust(names[(names.index(self.aim.weapon) + step) % len(names)])

    def fire(self) -> None:
        if self.persons_turn:
            self.submit(self.aim)

    def drive(self, direction: int) -> None:
        """Drive one step to the left (-1) or right (1), if the tank can."""
        if self.persons_turn and self.match.at_rest and self.match.can_drive(direction):
            self.submit(Drive(direction))

    def start_driving(self, direction: int) -> None:
        """Drive in a direction until `stop_driving`."""
        if self.persons_turn:
            self.drive(direction)
            self.driving = direction

    def stop_driving(self, direction: int) -> None:
        """Stop driving in a direction, unless the other direction has taken over."""
        if self.driving == direction:
            self.driving = 0

    def skip(self) -> None:
        self.skipping = self.can_skip

    def leave_scores(self) -> None:
        self.scores_seen |= self.screen == "scores" and self.match.phase != "over"

    def catch_up(self, seconds: float) -> bool:
        """Spend spare seconds of a frame on ticks that are overdue. Return whether they ended the move."""
        if self.match.at_rest or not (self.speed and self.fighting):
            return False
        self._play_until(time.perf_counter() + seconds)
        return self.match.at_rest

    def _play_until(self, deadline: float) -> None:
        while self._ticks_due > 0.5 and not self.match.at_rest and time.perf_counter() < deadline:
            self._step(lambda: time.perf_counter() >= deadline)
            self._ticks_due -= not self.match.mid_tick

    def _advance(self, seconds: float) -> bool:
        match, start = self.match, time.perf_counter()
        self.battle_effects.effects.wind = match.field.wind * 5
        if self.skipping or match.phase in ("building", "shopping"):
            self._pause -= seconds
            while self._skip_ahead() and time.perf_counter() < start + _SKIP_SLICE:
                pass
        elif not match.at_rest:
            self._add_ticks_due(seconds)
            self._play_until(start + self.play_slice)
        else:
            self._pause -= seconds
            self._wait_for_command(seconds)
        flowing = self._let_flow(seconds)
        automatic = self.command_source in ("bot", "queue") and self.screen == "field"
        return bool(
            not match.at_rest or self._pause > 0 or automatic or self._next or self.driving or flowing
        )

    def _let_flow(self, seconds: float) -> bool:
        """Move the liquids and gases, which no turn waits for, and return whether they still move."""
        if not (fluids := self._fluids):
            return False
        fluids.advance(seconds, self.battle_effects.flow.show)
        if moved := fluids.take_moved():
            self.on_flow(moved)
        if fluids.at_rest and self.match.at_rest and (changed := fluids.take_unsaved()):
            self._save(changed)
        return not fluids.at_rest

    def _show_flow(self, event: Flowed) -> None:
        flow, report, written = event
        self._unsaved |= written
        self.on_report(flow, report)
        if not self.skipping:
            self.battle_effects.flow.show(flow, report, 1 / TICKS_A_SECOND)

    def _wait_for_command(self, seconds: float) -> None:
        if not self.fighting or self.command_source in ("link", None):
            return
        if self.command_source != "person":
            self._play_automatic(seconds, _THINK_SLICE)
        elif self._next:
            self._submit_next()
        elif self.driving:
            self.drive(self.driving)

    def _schedule(self, command: BattleCommand) -> None:
        self._next, self._delay = command, 0 if isinstance(command, Drive) else _SWING * (1 + self.replaying)

    def _turn_barrel(self, command: BattleCommand, seconds: float) -> None:
        if isinstance(command, Fire):
            self.swing_towards(command, seconds, self._delay)

    def _skip_ahead(self) -> bool:
        """Play one step that nobody needs to watch, such as a bot's shopping.

        Return whether there was one.
        """
        match = self.match
        if not match.at_rest:
            self._step()
        elif not (
            self.skipping
            or (match.shop and self.command_source and self.screen == "field" and self._pause <= 0)
        ):
            return False
        elif self._next is None:
            self._decide(0)
        else:
            self._submit_next()
        return True

    def _step(self, out_of_time: Callable[[], bool] = lambda: False) -> None:
        """Run one tick of the rules, and pass its changes to the scene and the effects."""
        match = self.match
        match.step(out_of_time)
        if match.mid_tick:
            self.battle_effects.show_blasts(match.field)
            return
        field = match.field
        for area in field.touched:
            self._unsaved |= area
            if field is self._field:
                self.on_dig(area)
                if self._fluids:
                    self._fluids.disturb(area)
        for event in field.events:
            if isinstance(event, Flowed) and field is self._field:
                self._show_flow(event)
        if not self.skipping and match.phase != "building":
            self.battle_effects.show(field)
        field.touched.clear()
        field.events.clear()
        if match.at_rest:
            if match.round_is_over:
                self.skipping, self._pause, self.scores_seen = False, _ROUND_PAUSE, False
                self.battle_effects.celebrate(field, match.round_winners)
            elif self.command_source != "person" and not match.log[-1].startswith("drive"):
                self._pause = _LINK_PAUSE if self.command_source == "link" else _PAUSE
            self._update_record()

    def _save(self, changed: Rect) -> None:
        self.record = self.record.catch_up(self.match, changed)
        self.on_record(self.record, changed)

    def _update_record(self) -> None:
        match = self.match
        if match.field is self._field:
            # A record takes all that has flowed or none of it, so that it holds each drop once.
            flowed = self._fluids.take_unsaved() if self._fluids and match.at_rest else NOWHERE
            self._save(self._unsaved | flowed)
        else:
            self._field, self._fluids = match.field, _shown_fluids(match.field)
            self.record = self.record.catch_up(match, None)
            self.battle_effects.clear()
            self.on_record(self.record, None)
            self._aim_turn = -1, -1
        self._unsaved = NOWHERE
        aim_turn, self._aim_turn = self._aim_turn, (match.turn, match.turns)
        if aim_turn != self._aim_turn:
            self.aim, self._next, self.driving = self._last_aim(), None, 0
            if self.persons_turn:
                self.battle_effects.effects.sound("turn")
        elif match.at_rest and self.aim.weapon not in (weapon.name for weapon in match.arsenal):
            self.aim = replace(self.aim, weapon="shell")

    def _last_aim(self) -> Fire:
        """Return the aim that a turn starts with: the tank's last, or the Spade upwards if it is buried."""
        tank = self.match.tank
        if self.firing and isinstance(shot := self.shown_move, Fire):  # resumed in mid-flight
            return shot
        if self.match.field.buried(tank):
            return Fire("spade", 90, tank.power)
        if self.persons_turn and self.match.hazard_field and not self.match.lap and tank.last_impact is None:
            return first_aim(self.match.field, tank)
        return Fire("shell" if tank.weapon == "spade" else tank.weapon, tank.angle, tank.power)


def _shown_fluids(field: Battlefield) -> Fluids | None:
    """Return the flow that is only shown, for a ruleset whose own rules have none."""
    return None if field.living_earth else Fluids(field.ground)
