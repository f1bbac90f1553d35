"""What bots do in set positions. Their tournaments are in tests/soak."""

import pytest

from earthworks.views.campaign.bots import BOTS
from earthworks.views.campaign.rules.campaign import Campaign
from tests.helpers.campaign_harness import RISE, plain, staged, turn_of

HARD = BOTS["hard"]
every_bot = pytest.mark.parametrize("bot", BOTS.values(), ids=list(BOTS))


@every_bot
def test_a_bot_takes_a_flag(bot):
    campaign = staged((0, "scout", 5, 5), flags=[(9, 8)])
    turn_of(bot, campaign)
    assert campaign.flags[9, 8] == 0


@every_bot
def test_a_bot_shoots_at_the_foe_on_its_base_before_any_other(bot):
    campaign = staged((0, "tank", 5, 3), (1, "howitzer", 7, 3), (1, "tank", 1, 1))
    assert "a0 2" in turn_of(bot, campaign)


@every_bot
@pytest.mark.parametrize(("guards", "money"), [([(0, "engineer", 3, 1)], 0), ([], 2)])
def test_a_bot_stands_on_its_base_when_a_foe_could_get_there(bot, guards, money):
    campaign = staged((1, "scout", 1, 8), *guards)
    campaign.money[0] = money
    turn_of(bot, campaign)
    assert campaign.unit_at((1, 1)).side == 0


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_bot_climbs_a_hill_to_bring_a_foe_in_range(name):
    land = plain()
    land.height[6, 5] += 2 * RISE
    land.height[:, 6:9] = -50
    campaign = staged((0, "tank", 5, 5), (1, "tank", 9, 6), land=land)
    assert turn_of(BOTS[name], campaign)[:2] == ["m0 5 6", "a0 1"]


def test_the_hard_bot_builds_a_causeway_to_a_flag():
    land = plain(25)
    land.height[:20, 7] = -50
    campaign = staged((0, "engineer", 5, 5), land=land, flags=[(9, 5)])
    for _ in range(3):
        turn_of(HARD, campaign)
        campaign.submit_text("e")
    assert campaign.flags[9, 5] == 0


def test_the_hard_bot_floods_the_way_to_its_flag():
    land = plain(25)
    land.height[:, 7], land.height[5, 7] = -50, 25
    campaign = staged((0, "engineer", 6, 4), (1, "scout", 11, 5), land=land)
    campaign.flags, campaign.units[0].moved = {(4, 5): 0}, True
    turn_of(HARD, campaign)
    assert (4, 5) not in campaign.routes(campaign.units[1])


def test_four_bots_play_to_the_end():
    campaign = Campaign.simulate([*BOTS.values(), HARD], 5, {"rounds": 3, "board": 24})
    assert (campaign.turns, campaign.over) == (12, True)
    assert campaign.duels
