"""Bots' campaigns, played to their end with nobody watching."""

from collections.abc import Mapping, Sequence

from earthworks.core.work import finish
from earthworks.turns.record import PlayerSlot
from earthworks.views.campaign.bots import CampaignBot
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.settings import CampaignSettings


def play(bots: Sequence[CampaignBot], seed: int, values: Mapping[str, object] | None = None) -> Campaign:
    settings = CampaignSettings.create([PlayerSlot("", bot.name) for bot in bots], values)
    return finish(Campaign.begin(settings, seed)).play_to_the_end(bots)
