"""Bots' campaigns, played to their end with nobody watching."""

from collections.abc import Mapping, Sequence

from earthworks.campaign.bots import Bot
from earthworks.campaign.terms import Terms
from earthworks.campaign.war import War
from earthworks.core.game import Seat
from earthworks.core.work import finish


def play(bots: Sequence[Bot], seed: int, settings: Mapping[str, object] | None = None) -> War:
    terms = Terms.agreed([Seat("", bot.name) for bot in bots], settings)
    return finish(War.begin(terms, seed)).play_to_the_end(bots)
