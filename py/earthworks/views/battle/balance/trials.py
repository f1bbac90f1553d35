"""Tries a weapon or an item in a position.

Ace plays on twice: with it, and with Shells alone. The swing is what that changes in its lead in health.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.views.battle.balance.situations import Position, Situation, hazards_near
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.bots.safety import danger_to
from earthworks.views.battle.rules.ballistics import clamp_shot
from earthworks.views.battle.rules.commands import BattleCommand, Fire, Use
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import FULL_HEALTH, Tank, length
from earthworks.views.battle.rules.ruleset import BattleRuleset, current_rules

_BOT = BOTS["ace"]
_TURNS, _PROTECTED_TURNS = 4, 8
"""The most turns of a trial. A round of Shells lasts eight."""
_SAME_DAMAGE, _SAME_PLACE = 5, 50
"""The differences in health and in pixels within which a turn or a tank counts as unaffected."""


class Trial(NamedTuple):
    """The result of having one weapon or item in one position."""

    swing: int
    """It is at most one tank's health either way."""
    chosen: bool
    """Whether the bot used it of its own accord."""


def try_in_position(
    names: Sequence[str], position: Position, situation: Situation, error: int
) -> Iterator[Trial]:
    """Try each of some weapons and items against going without. The first shot is `error` off in power."""
    sold = [name for name, weapon in current_rules().weapons.items() if weapon.price]
    attacks = {
        "": "",
        "reply": position.reply.weapon,
        "random": Rng(position.record.seed, "attack").pick(sold),
    }
    attack = attacks[situation.attack] if attacks[situation.attack] in sold else ""
    control = _Playout(position, situation, "", attack, error)
    for name in names:
        playout, swing = _Playout(position, situation, name, attack, error), 0
        for number in range(_PROTECTED_TURNS):
            turn, plain = playout.turn(number), control.turn(number)
            swing += turn.gain - plain.gain
            if turn.last or plain.last:
                break
            waiting = situation.attack and not number
            # The rival's turn shows what the holder's has left behind, such as a turn lost to digging.
            hindered = number % 2 and abs(turn.gain - plain.gain) > _SAME_DAMAGE
            lasting = number + 1 < _TURNS and (hindered or not turn.ends_like(plain))
            if not (waiting or lasting or playout.protected):
                break
        yield Trial(min(max(swing, -FULL_HEALTH), FULL_HEALTH), playout.chosen)


@cache
def _rules_for_trials() -> BattleRuleset:
    """Return the current rules with every price at $1, so that no price sways the bot."""
    rules = current_rules()
    tables = {
        table: {name: [min(price, 1), effect] for name, (price, effect) in rules.data[table].items()}
        for table in ("weapons", "items")
    }
    return BattleRuleset(rules.version, {**rules.data, **tables})


class _Turn(NamedTuple):
    """How a turn of a playout ended."""

    gain: int
    """The change in the holder's lead. A death counts as full health lost."""
    last: bool
    places: list[tuple[float, float]]
    troubles: list[object]
    """What each tank is buried by or stands near."""

    def ends_like(self, other: "_Turn") -> bool:
        pairs = zip(self.places, other.places, strict=True)
        apart = max(length(x - other_x, y - other_y) for (x, y), (other_x, other_y) in pairs)
        return apart <= _SAME_PLACE and self.troubles == other.troubles


class _Playout:
    """A duel played on from a position, as far as it is asked for.

    Both tanks are restored after each turn, so that a swing does not depend on who was about to die.
    """

    def __init__(self, position: Position, situation: Situation, own: str, rivals: str, error: int) -> None:
        """Give the holder one of `own`, and its rival one of `rivals`. Either may be empty."""
        self._match: Match = replace(position.record, rules=_rules_for_trials()).resume()
        self._wind_seen, self._forced = situation.wind_seen, False
        self._error = error * (self._wind_seen == 1)  # two errors might cancel
        self._holder = self._match.tank
        (self._rival,) = self._match.field.foes_of(self._holder.player)
        for tank, name in ((self._holder, own), (self._rival, rivals)):
            tank.player.stock, tank.health, tank.least_health = {name: 1} if name else {}, FULL_HEALTH, 0
        if own:
            self._holder.health = situation.health
        self._opening = [Use(own)] if own and situation.at_once and self._usable(own) else []
        self._turns: list[_Turn] = []

    @property
    def protected(self) -> bool:
        return bool(self._holder.shield or self._holder.plated)

    @property
    def chosen(self) -> bool:
        return not self._holder.player.stock and not self._forced

    def turn(self, number: int) -> _Turn:
        while len(self._turns) <= number:
            self._turns.append(self._play_turn())
        return self._turns[number]

    def _usable(self, item: str) -> bool:
        return not self._match.rules.items[item].action.why_unusable(self._match.field, self._holder)

    def _play_turn(self) -> _Turn:
        match, turns, tanks = self._match, self._match.turns, (self._holder, self._rival)
        before = [tank.health for tank in tanks]
        while match.turns == turns:
            match.submit(self._opening.pop() if self._opening else self._decide())
            finish(match.run_to_rest())
        own, rival = (
            tank.health - was if tank.alive else -FULL_HEALTH for tank, was in zip(tanks, before, strict=True)
        )
        for tank in match.field.living:
            tank.health = FULL_HEALTH
        places = [(float(tank.x), tank.y) for tank in tanks]
        return _Turn(own - rival, match.phase != "fighting", places, [self._troubles(tank) for tank in tanks])

    def _troubles(self, tank: Tank) -> object:
        field = self._match.field
        return field.buried(tank), danger_to(field, tank), hazards_near(self._match, tank)

    def _decide(self) -> BattleCommand:
        """Ask the bot. In each tank's first turn, a weapon in stock takes the place of a Shell."""
        match, first = self._match, not self._turns
        wind = match.field.wind
        match.field.wind = round(wind * self._wind_seen) if first else wind
        command = finish(_BOT.decide(match))
        match.field.wind = wind
        if len(self._turns) > 1 or not isinstance(command, Fire):
            return command
        name, error = command.weapon, self._error * first
        for weapon in match.arsenal:
            if not weapon.ends_turn and first:  # a Tracer shows the error, and the shot then has none
                self._error = 0
                return clamp_shot(weapon.name, command.angle, command.power + error)
            if weapon.price and name == "shell" and not weapon.direct:
                name, self._forced = weapon.name, self._forced or first
        return clamp_shot(name, command.angle, command.power + error)
