"""Runs a campaign in real time: gives the bots their turns, opens each attack, and keeps the record."""

import time
from typing import Literal

from earthworks.core.rect import bounding
from earthworks.editor.effects import Effects
from earthworks.turns.controller import GameController
from earthworks.views.campaign.animation import BoardAnimator, FloatingText
from earthworks.views.campaign.bots import BOTS, DEFAULT
from earthworks.views.campaign.camera import BoardCamera, cell_centre
from earthworks.views.campaign.duel_controller import DuelController
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import CampaignCommand, Crew, Undo
from earthworks.views.campaign.rules.serialization import CampaignRecord
from earthworks.views.campaign.rules.units import Unit
from earthworks.views.campaign.text import describe_duel, owner

Screen = Literal["board", "section", "link", "result"]

_PAUSE, _TURN_PAUSE, _END_PAUSE, _DUEL_PAUSE, _SWING = 0.2, 0.7, 1.6, 0.7, 0.6  # seconds
_PLAY_SLICE, _THINK_SLICE = 0.01, 0.012


class CampaignController(GameController[CampaignRecord]):
    """Runs a campaign in real time, on the board and in the cross-section of each duel."""

    bots, default_bot = BOTS, DEFAULT

    def __init__(
        self, record: CampaignRecord, effects: Effects, camera: BoardCamera, *, replaying: bool = False
    ) -> None:
        self.campaign: Campaign = record.resume()
        super().__init__(record, self.campaign, replaying=replaying)
        self.campaign.events.clear()
        self.animator = BoardAnimator(self.campaign, effects, camera)
        self.duel_controller: DuelController | None = None
        self._health_before = 0
        self.crew_aims = False
        """Whether a person's shots are aimed for them, without asking."""
        self._effects, self._camera = effects, camera
        self._announced_turn = self.campaign.turns if self.campaign.over else -1

    @property
    def screen(self) -> Screen:
        if self.duel_controller:
            return "section" if self.duel_controller.open else "board"
        if self.replaying or self._catching_up:
            return "board"
        return "result" if self.campaign.over else "link" if self.command_source == "link" else "board"

    @property
    def persons_turn(self) -> bool:
        """Whether the user may give orders on the board now."""
        return self.command_source == "person" and not (self.campaign.duel or self.duel_controller)

    @property
    def own_sides(self) -> list[int]:
        """The sides that people play at this screen."""
        link, seats = self.record.session, self.campaign.settings.seats
        return [side for side, seat in enumerate(seats) if not seat.bot and (not link or side in link.mine)]

    @property
    def turn_title(self) -> str:
        """Whose turn it is. Someone who plays alone at this screen is told which side is theirs."""
        campaign = self.campaign
        if self.own_sides == [campaign.turn] and not self.replaying:
            return f"Your turn, {campaign.settings.seats[campaign.turn].name}"
        return f"{owner(campaign, campaign.turn)} turn"

    @property
    def can_undo(self) -> bool:
        return self.command_source == "person" and self.campaign.can_undo and self._next is None

    @property
    def waiting(self) -> list[Unit]:
        """The current side's units that could still move or fire."""
        campaign = self.campaign
        ready = filter(campaign.can_act, campaign.army(campaign.turn))
        return [unit for unit in ready if not unit.moved or campaign.targets(unit)]

    def replay_position(self, turn: int, turns: int) -> str:
        campaign, settings = self.campaign, self.campaign.settings
        name = settings.seats[campaign.turn].name
        return f"{min(campaign.round, settings.rounds)} of {settings.rounds} · {name}"

    def undo(self) -> None:
        if self.can_undo:
            self.submit(Undo())

    def fire(self) -> None:
        if self.duel_controller and self.duel_controller.persons_turn:
            self.submit(self.duel_controller.shot)

    def let_crew_aim(self) -> None:
        """Have the user's shot in this duel aimed for them."""
        if self.duel_controller and self.duel_controller.persons_turn:
            self._schedule(Crew())

    def _advance(self, seconds: float) -> bool:
        if self.animator.tick(seconds):
            return True
        self._pause -= seconds
        if self.campaign.duel:
            self._fight(self.duel_controller or self._start_duel(), seconds)
        elif self._announced_turn != self.campaign.turns:
            self._announce_turn()
        elif self.command_source in ("bot", "queue"):
            self._play_automatic(seconds, _THINK_SLICE)
        return self._wants_tick

    @property
    def _wants_tick(self) -> bool:
        if duel_controller := self.duel_controller:
            return not (duel_controller.persons_turn or (duel_controller.open and self._stalled))
        return self._catching_up or self.command_source in ("bot", "queue")

    @property
    def _catching_up(self) -> bool:
        """Whether the board is still showing something that the rules have finished."""
        return self.animator.busy or self._pause > 0 or self._announced_turn != self.campaign.turns

    @property
    def _stalled(self) -> bool:
        """Whether no command can come, because a replay or a friend's link ended while someone was aiming."""
        return self.campaign.at_rest and self.command_source in ("link", None)

    def _person_aims(self) -> bool:
        return self.command_source == "person" and not self.crew_aims and self._next is None

    def _announce_turn(self) -> None:
        """Say whose turn has begun, or how the campaign ended."""
        campaign, self._announced_turn = self.campaign, self.campaign.turns
        if outcome := campaign.outcome:
            self.animator.lines.append(outcome.text)
            self.animator.celebrate(outcome.winner)
            self._pause = _END_PAUSE
            return
        last = " · the last" * (campaign.round == campaign.settings.rounds)
        self.animator.announce(self.turn_title + last)
        if self.command_source == "person":
            self._effects.sound("turn")
            self._camera.keep_in_sight(next((cell_centre(unit.cell) for unit in self.waiting), None))
        else:
            self._pause = _TURN_PAUSE

    def _start_duel(self) -> DuelController:
        """Announce an attack on the board, and make its controller."""
        duel = self.campaign.duel
        assert duel
        self._announced_turn, self._health_before = self.campaign.turns, duel.defender.health
        watched = not duel.firing and (self._person_aims() or not self.fast)
        self.duel_controller = DuelController(duel, self._effects, self._person_aims, watched=watched)
        self.animator.face(*duel.units)
        self.animator.lines.append(f"{describe_duel(self.campaign, duel)}.")
        self._camera.keep_in_sight(cell_centre(duel.defender.cell))
        self._pause = 0 if self._person_aims() else _DUEL_PAUSE
        return self.duel_controller

    def _fight(self, duel_controller: DuelController, seconds: float) -> None:
        """Advance a duel by one frame: prepare and open its cross-section, wait for the shot, or play it."""
        if duel_controller.watched and not duel_controller.open:
            duel_controller.prepare()
            if duel_controller.painted and self._pause <= 0:
                duel_controller.open = True
                self._effects.particles.clear()
                self._effects.wind = duel_controller.field.wind * 5
        elif not self.campaign.at_rest:
            self._play(duel_controller, seconds)
            duel_controller.let_flow(seconds)
        elif not (self._person_aims() or self._stalled):
            self._play_automatic(seconds, _THINK_SLICE)
        else:
            duel_controller.watched = True

    def _play(self, duel_controller: DuelController, seconds: float) -> None:
        """Run the ticks of a shot that are due. One that nobody watches runs as fast as the frame allows."""
        self._add_ticks_due(seconds)
        deadline = time.perf_counter() + _PLAY_SLICE
        while (self._ticks_due > 0.5 or not duel_controller.open) and time.perf_counter() < deadline:
            self._ticks_due -= duel_controller.open
            self.campaign.step()
            duel_controller.show()
            if self.campaign.at_rest:
                self._update_record()
                return

    def _decide(self, budget: float) -> None:
        if self.command_source == "person":
            self._schedule(Crew())
        else:
            super()._decide(budget)

    def _schedule(self, command: CampaignCommand) -> None:
        self._next = command
        self._delay = _SWING if self.duel_controller and self.duel_controller.open else _PAUSE

    def _turn_barrel(self, command: CampaignCommand, seconds: float) -> None:
        if self.duel_controller:
            self.duel_controller.turn_barrel(command, seconds, self._delay)

    def _update_record(self) -> None:
        campaign = self.campaign
        if self.duel_controller and not campaign.duel:
            defender = self.duel_controller.duel.defender
            if (
                defender.health == self._health_before
                and self.duel_controller.duel.phase == "over"
                and defender.id in campaign.units
            ):
                self.animator.floating_texts.append(FloatingText("Missed", cell_centre(defender.cell)))
                self.animator.lines.append("Missed.")
            self.duel_controller, self._effects.wind = None, 0
            self._effects.particles.clear()
        changed = bounding(campaign.board.touched)
        campaign.board.touched.clear()
        if changed:
            self.on_dig(changed)
        self.animator.add(campaign.events)
        campaign.events.clear()
        self.record = self.record.catch_up(campaign)
        self.on_record(self.record, changed)
