"""Campaigns in set positions, for tests."""

import numpy as np

from earthworks.core.work import finish
from earthworks.land.model import Land
from earthworks.turns.settings import PlayerSlot
from earthworks.views.campaign.rules.board import Board
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.ruleset import current_rules
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.units import UNIT_TYPES, Unit

RISE = 50


def plain(height=125, size=(24, 24)):
    """Grass, at level 3 of a `staged` campaign unless it is given another height."""
    shape = size[::-1]
    layers = [np.zeros(shape, dtype) for dtype in (np.uint8, np.uint16, np.uint8)]
    return Land("Plain", np.full(shape, height, np.float32), *layers, cell_size=(200, 200))


def game_settings(sides=2, **settings):
    return CampaignSettings.create([PlayerSlot("")] * sides, settings)


def staged(*pieces, land=None, flags=(), sides=2, seed=1, **settings):
    """Each piece is its side, kind, column and row. The bases are in the corners, and nobody has money."""
    rules = current_rules()
    campaign = Campaign(
        game_settings(sides, **settings), rules, seed, None, Board(land or plain(), rules.constants, RISE)
    )
    campaign.bases = dict(zip([(1, 1), (22, 22), (22, 1), (1, 22)], range(sides), strict=False))
    campaign.flags = dict.fromkeys(flags)
    for id, (side, kind, x, y) in enumerate(pieces):
        campaign.units[id] = Unit(id, side, UNIT_TYPES[kind], (x, y), UNIT_TYPES[kind].health)
    campaign.recruits = len(pieces)
    return campaign


def do(campaign, *lines):
    """Gives the events."""
    campaign.events.clear()
    for line in lines:
        campaign.submit_text(line)
        while not campaign.at_rest:
            campaign.step()
    return list(campaign.events)


def turn_of(bot, campaign):
    """Gives its commands."""
    turns, before = campaign.turns, len(campaign.log)
    while campaign.turns == turns:
        campaign.submit(finish(bot.decide(campaign)))
        finish(campaign.run_to_rest())
    return campaign.log[before:]
