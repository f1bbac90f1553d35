"""Bots' matches, played to their end with nobody watching."""

from collections.abc import Mapping, Sequence

from earthworks.core.work import finish
from earthworks.turns.record import PlayerSlot
from earthworks.views.battle.bots import BattleBot
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.settings import BattleSettings


def play(bots: Sequence[BattleBot], seed: int, values: Mapping[str, object] | None = None) -> Match:
    settings = BattleSettings.create([PlayerSlot("", bot.name) for bot in bots], values)
    return finish(Match.begin(settings, seed)).play_to_the_end(bots)
