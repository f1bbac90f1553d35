"""Runs a campaign in real time: gives the bots their turns, opens each attack, and keeps the record."""

import time
from typing import Literal

from earthworks.core.rect import NOWHERE
from earthworks.editor.effects import Effects
from earthworks.turns.controller import GameController
from earthworks.views.campaign.animation import BoardAnimator, FloatingText
from earthworks.views.campaign.bots import BOTS, DEFAULT
from earthworks.views.campaign.camera import BoardCamera, middle
from earthworks.views.campaign.duel_controller import DuelController
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import CampaignCommand, Crew, Undo, parse
from earthworks.views.campaign.rules.serialization import CampaignRecord
from earthworks.views.campaign.rules.units import Unit
from earthworks.views.campaign.text import name_of, owner

Screen = Literal["board", "section", "post", "result"]

_BREATH, _TURN_BREATH, _LAST_BREATH, _CHALLENGE, _SWING = 0.2, 0.7, 1.6, 0.7, 0.6  # seconds
_PLAY_SLICE, _THINK_SLICE = 0.01, 0.012


class CampaignController(GameController[CampaignRecord]):
    def __init__(
        self, record: CampaignRecord, effects: Effects, camera: BoardCamera, *, replaying: bool = False
    ) -> None:
        self.war: Campaign = record.resume()
        super().__init__(record, self.war, replaying=replaying)
        self.war.events.clear()
        self.animator = BoardAnimator(self.war, effects, camera)
        self.duel_controller: DuelController | None = None
        self._health_before = 0
        self.crew_aims = False
        """For a person, without being asked."""
        self._effects, self._camera = effects, camera
        self._pause = self._swing_left = 0.0
        self._next: CampaignCommand | None = None
        self._greeted = self.war.turns if self.war.over else -1

    @property
    def screen(self) -> Screen:
        if self.duel_controller:
            return "section" if self.duel_controller.open else "board"
        if self.replaying or self.animator.busy or self._pause > 0 or self._greeted != self.war.turns:
            return "board"
        return "result" if self.war.over else "post" if self.hand == "post" else "board"

    @property
    def persons_turn(self) -> bool:
        """On the board."""
        return self.hand == "person" and not (self.war.duel or self.duel_controller)

    @property
    def can_undo(self) -> bool:
        return self.hand == "person" and self.war.can_undo and self._next is None

    @property
    def waiting(self) -> list[Unit]:
        """The pieces that could still move or fire."""
        war = self.war
        ready = filter(war.can_act, war.army(war.turn))
        return [piece for piece in ready if not piece.moved or war.targets(piece)]

    def place_in_replay(self, turn: int, turns: int) -> str:
        war = self.war
        return f"{min(war.round, war.terms.rounds)} of {war.terms.rounds} · {war.terms.seats[war.turn].name}"

    def give(self, command: CampaignCommand) -> None:
        self.war.submit(command)
        self._owed = 0
        self._keep_record()

    def undo(self) -> None:
        if self.can_undo:
            self.give(Undo())

    def fire(self) -> None:
        if self.duel_controller and self.duel_controller.persons_turn:
            self.give(self.duel_controller.shot)

    def let_crew_aim(self) -> None:
        if self.duel_controller and self.duel_controller.persons_turn:
            self._decided(Crew())

    def tick(self, seconds: float) -> bool:
        if not self.pace:
            return False
        seconds *= self.pace
        if self.animator.tick(seconds):
            return True
        self._pause -= seconds
        if self.war.duel:
            self._fight(self.duel_controller or self._challenge(), seconds)
        elif self._greeted != self.war.turns:
            self._greet()
        elif self.hand in ("bot", "script"):
            self._carry_on(seconds)
        return self._lively

    @property
    def _lively(self) -> bool:
        if duel_controller := self.duel_controller:
            return not (duel_controller.persons_turn or (duel_controller.open and self._stalled))
        under_way = self.animator.busy or self._pause > 0 or self._greeted != self.war.turns
        return under_way or self.hand in ("bot", "script")

    @property
    def _stalled(self) -> bool:
        """A replay or a friend's link can end while someone aims."""
        return self.war.at_rest and self.hand in ("post", None)

    def _by_hand(self) -> bool:
        return self.hand == "person" and not self.crew_aims and self._next is None

    def _greet(self) -> None:
        war, self._greeted = self.war, self.war.turns
        if outcome := war.outcome:
            self.animator.lines.append(outcome.text)
            self.animator.celebrate(outcome.winner)
            self._pause = _LAST_BREATH
            return
        last = " · the last" * (war.round == war.terms.rounds)
        self.animator.announce(f"{owner(war, war.turn)} turn{last}")
        if self.hand == "person":
            self._effects.sound("turn")
            self._camera.keep_in_sight(next((middle(piece.cell) for piece in self.waiting), None))
        else:
            self._pause = _TURN_BREATH

    def _challenge(self) -> DuelController:
        duel = self.war.duel
        assert duel
        self._greeted, self._health_before = self.war.turns, duel.defender.health
        watched = not duel.firing and (self._by_hand() or not self.fast)
        self.duel_controller = DuelController(duel, self._effects, self._by_hand, watched=watched)
        self.animator.face(*duel.pieces)
        self.animator.lines.append(" attacks ".join(name_of(self.war, piece) for piece in duel.pieces) + ".")
        self._camera.keep_in_sight(middle(duel.defender.cell))
        self._pause = 0 if self._by_hand() else _CHALLENGE
        return self.duel_controller

    def _fight(self, duel_controller: DuelController, seconds: float) -> None:
        if duel_controller.watched and not duel_controller.open:
            duel_controller.dress()
            if duel_controller.painted and self._pause <= 0:
                duel_controller.open = True
                self._effects.particles.clear()
                self._effects.wind = duel_controller.field.wind * 5
        elif not self.war.at_rest:
            self._play(duel_controller, seconds)
        elif not (self._by_hand() or self._stalled):
            self._carry_on(seconds)
        else:
            duel_controller.watched = True

    def _play(self, duel_controller: DuelController, seconds: float) -> None:
        self._owe(seconds)
        deadline = time.perf_counter() + _PLAY_SLICE
        while (self._owed > 0.5 or not duel_controller.open) and time.perf_counter() < deadline:
            self._owed -= duel_controller.open
            self.war.step()
            duel_controller.show()
            if self.war.at_rest:
                self._keep_record()
                return

    def _carry_on(self, seconds: float) -> None:
        """With a command that no person gives."""
        if self._next is None:
            self._think()
        elif self._pause <= 0:
            if self.duel_controller and self._swing_left > 0:
                self.duel_controller.lay(self._next, seconds, self._swing_left)
            self._swing_left -= seconds
            if self._swing_left <= 0:
                command, self._next = self._next, None
                self.give(command)

    def _think(self) -> None:
        if self.record.ahead:
            self._decided(parse(self.record.ahead[0]))
        elif self.hand == "person":
            self._decided(Crew())
        else:
            bot = BOTS.get(self.record.seats[self.war.turn].bot, DEFAULT)
            self._consult(bot, self._decided, _THINK_SLICE)

    def _decided(self, command: CampaignCommand) -> None:
        self._next = command
        self._swing_left = _SWING if self.duel_controller and self.duel_controller.open else _BREATH

    def _keep_record(self) -> None:
        war, changed = self.war, NOWHERE
        if self.duel_controller and not war.duel:
            defender = self.duel_controller.duel.defender
            if (
                defender.health == self._health_before
                and self.duel_controller.duel.phase == "over"
                and defender.id in war.pieces
            ):
                self.animator.floaters.append(FloatingText("Missed", middle(defender.cell)))
                self.animator.lines.append("Missed.")
            self.duel_controller, self._effects.wind = None, 0
            self._effects.particles.clear()
        for area in war.board.touched:
            changed |= area
        war.board.touched.clear()
        if changed:
            self.on_dig(changed)
        self.animator.add(war.events)
        war.events.clear()
        self.record = self.record.after(war)
        self.on_record(self.record, changed)
