"""Bots' matches, played to their end with nobody watching."""

from collections.abc import Mapping, Sequence

from earthworks.battle.bots import Bot
from earthworks.battle.match import Match
from earthworks.battle.terms import Terms
from earthworks.core.game import Seat
from earthworks.core.work import finish


def play(bots: Sequence[Bot], seed: int, settings: Mapping[str, object] | None = None) -> Match:
    terms = Terms.agreed([Seat("", bot.name) for bot in bots], settings)
    return finish(Match.begin(terms, seed)).play_to_the_end(bots)
