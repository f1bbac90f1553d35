"""What each weapon and item is worth, in points of health, and the price that follows from that.

Ace plays on from the same saved positions with one of the weapon or item, and with Shells alone. The swing
is what that changes in its lead in health.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from earthworks.core.rng import LARGEST_SEED, Rng
from earthworks.core.work import finish
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.balance.fairness import Z_95, play_command
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.ballistics import clamp_shot
from earthworks.views.battle.rules.commands import Done, Fire
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import FULL_HEALTH
from earthworks.views.battle.rules.ruleset import BattleRuleset, current_rules
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.battle.rules.settings import BattleSettings

DOLLARS_A_POINT, PRICE_STEP, LOWEST_PRICE = 30, 50, 100
_BOT = BOTS["ace"]
_TERRAINS = "rolling-hills", "mountains"
"""On a hazard field a swing mostly tells whether a blast chanced to set the hazard off."""
_POWER_ERRORS = 0, 1, -2, -1, 2
"""What each position in turn adds to the power of the first shot. Without it a wide blast gains nothing."""
_CHANCES = 3
"""The turns of a round among which a player can choose when to use something."""
_WEAPON_LAPS, _ITEM_LAPS = 2, 4
"""The most laps of a trial. A round of Shells lasts four."""
_SAME_REPLY = 5
"""The difference in damage within which the rival's turn counts as unaffected."""
_WORN_HEALTH = 40
"""The health with which an item's holder starts, so that there is something to repair."""
_FEWEST_TELLING = 3
"""With fewer trials that made a difference, the interval means nothing."""


class Trial(NamedTuple):
    """The result of having one weapon or item in one position."""

    swing: int
    """It is at most one tank's health either way."""
    chosen: bool
    """Whether the bot used it of its own accord."""


@dataclass
class Worth:
    """The trials of one weapon or item, and what they show."""

    trials: list[Trial] = field(default_factory=list)

    @property
    def uses(self) -> int:
        return sum(trial.chosen for trial in self.trials)

    @property
    def _swings(self) -> list[float]:
        """The swings of the better policy: to use it always, or to wait until the bot chooses to.

        Waiting yields nothing in the rounds that bring no chance.
        """
        weight = len(self.trials) / max(self.uses, len(self.trials) / _CHANCES)
        always = [float(trial.swing) for trial in self.trials]
        return max(always, [trial.swing * trial.chosen * weight for trial in self.trials], key=fmean)

    @property
    def points(self) -> float:
        return fmean(self._swings)

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval round `points`, by a series for Student's t."""
        freedom = max(1, len(self.trials) - 1)
        t = Z_95 + (2.37 + (2.82 + 2.56 / freedom) / freedom) / freedom
        return t * pstdev(self._swings) / sqrt(freedom)

    @property
    def _telling(self) -> bool:
        return sum(swing != 0 for swing in self._swings) >= _FEWEST_TELLING

    @property
    def weak(self) -> bool:
        """Whether it seldom made a difference, or its margin is over half of its worth."""
        return not self._telling or self.margin > max(self.points, LOWEST_PRICE / DOLLARS_A_POINT) / 2

    def price(self, present: int) -> int:
        """Return the price nearest to the present one that the interval allows."""
        low, high = ((self.points + side * self.margin) * DOLLARS_A_POINT for side in (-1, 1))
        allowed = round(min(max(present, low), high) / PRICE_STEP) * PRICE_STEP
        return max(allowed, min(present, LOWEST_PRICE)) if self._telling else present


def measure_worth(
    names: Sequence[str], positions: int, seed: int, values: Mapping[str, object] | None = None
) -> dict[str, Worth]:
    """Try some weapons and items, by their ids, in so many positions of duels with these settings."""
    worths = {name: Worth() for name in names}
    for index, position in zip(range(positions), saved_positions(seed, values), strict=False):
        for name, trial in try_in_position(names, position, index).items():
            worths[name].trials.append(trial)
    return worths


def saved_positions(seed: int, values: Mapping[str, object] | None = None) -> Iterator[BattleRecord]:
    """Yield positions without end, each one or two Shells into a duel on the next terrain."""
    settings, rules = BattleSettings.create([PlayerSlot("", _BOT.name)] * 2, values), _rules_for_trials()
    for number in count(seed):
        terrain = _TERRAINS[number % len(_TERRAINS)] if settings.terrain == "any" else settings.terrain
        match = finish(Match.begin(replace(settings, terrain=terrain), number & LARGEST_SEED, None, rules))
        while match.shop:
            match.submit(Done())
            finish(match.run_to_rest())
        turns = Rng(match.seed, "position").integer(1, 2)
        while match.phase == "fighting" and match.turns < turns:
            play_command(match, _BOT)
        if match.phase == "fighting":
            yield BattleRecord.of(match, "")


def try_in_position(names: Sequence[str], position: BattleRecord, index: int) -> dict[str, Trial]:
    """Try each of some weapons and items in the position of this index, against going without.

    The rival has only Shells against a weapon. Against an item it also fires one weapon, drawn at random.
    """
    error = _POWER_ERRORS[index % len(_POWER_ERRORS)]
    weapons = [name for name, weapon in position.rules.weapons.items() if weapon.price]
    attack = Rng(position.seed, "attack").pick(weapons)
    controls = {rival: _Playout(position, "", rival, error) for rival in ("", attack)}
    trials = {}
    for name in names:
        rival = attack if name in position.rules.items else ""
        playout, control, swing = _Playout(position, name, rival, error), controls[rival], 0
        for lap in range(_ITEM_LAPS if rival else _WEAPON_LAPS):
            (own, reply), (plain_own, plain_reply) = playout.lap(lap), control.lap(lap)
            swing += own + reply - plain_own - plain_reply
            # An item may be waiting for the rival's attack, or still be protecting its tank.
            lasting = abs(reply - plain_reply) > _SAME_REPLY or (rival and (not lap or playout.protected))
            if not lasting or playout.over or control.ended_by(lap):
                break
        trials[name] = Trial(min(max(swing, -FULL_HEALTH), FULL_HEALTH), playout.chosen)
    return trials


def _rules_for_trials() -> BattleRuleset:
    """Return the current rules with no first stock and every price at $1, so that no price sways the bot."""
    rules = current_rules()
    tables = {
        table: {name: [min(price, 1), effect] for name, (price, effect) in rules.data[table].items()}
        for table in ("weapons", "items")
    }
    return BattleRuleset(rules.version, {**rules.data, **tables, "first-stock": {}})


class _Playout:
    """A duel played on from a position, as far as it is asked for.

    Both tanks are restored after each turn, so that a swing does not depend on who was about to die.
    """

    def __init__(self, position: BattleRecord, own: str, rivals: str, error: int) -> None:
        """Give the tank whose turn it is one of `own`, and the other one of `rivals`. Either may be empty."""
        self._match: Match = position.resume()
        self._error, self._forced = error, False
        self._holder = self._match.tank
        (self._rival,) = self._match.field.foes_of(self._holder.player)
        self._holder.health, self._rival.health = _WORN_HEALTH if rivals else FULL_HEALTH, FULL_HEALTH
        for tank, name in ((self._holder, own), (self._rival, rivals)):
            tank.player.stock = {name: 1} if name else {}
        self._laps: list[tuple[int, int]] = []

    @property
    def protected(self) -> bool:
        return bool(self._holder.shield or self._holder.plated)

    @property
    def over(self) -> bool:
        return self._match.phase != "fighting"

    @property
    def chosen(self) -> bool:
        return not self._holder.player.stock and not self._forced

    def ended_by(self, lap: int) -> bool:
        return self.over and len(self._laps) <= lap + 1

    def lap(self, number: int) -> tuple[int, int]:
        """Return the change in the holder's lead over its own turn of a lap, and over the rival's."""
        while len(self._laps) <= number:
            self._laps.append((self._turn(), self._turn()))
        return self._laps[number]

    def _turn(self) -> int:
        """Play a turn, and return the change in the holder's lead. A death counts as full health lost."""
        match, turns, tanks = self._match, self._match.turns, (self._holder, self._rival)
        if self.over:
            return 0
        before = [tank.health for tank in tanks]
        while match.turns == turns:
            command = finish(_BOT.decide(match))
            match.submit(
                command if self._laps or not isinstance(command, Fire) else self._first_shot(command)
            )
            finish(match.run_to_rest())
        own, rival = (
            tank.health - was if tank.alive else -FULL_HEALTH for tank, was in zip(tanks, before, strict=True)
        )
        for tank in match.field.living:
            tank.health = FULL_HEALTH
        return own - rival

    def _first_shot(self, shot: Fire) -> Fire:
        """Fire any weapon in stock in place of a Shell, if it is aimed alike, and add the holder's error."""
        holding, name = self._match.tank is self._holder, shot.weapon
        for weapon in self._match.arsenal:
            if weapon.price and name == "shell" and not weapon.direct:
                name, self._forced = weapon.name, self._forced or holding
        return clamp_shot(name, shot.angle, shot.power + self._error * holding)
