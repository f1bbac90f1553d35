"""Breaching a lake, and its flood."""

import pytest

from earthworks.core.work import finish
from earthworks.core.world import arrays, header
from earthworks.turns.commands import IllegalCommandError
from earthworks.views.campaign.bots import BOTS
from earthworks.views.campaign.plans import dig_plans
from earthworks.views.campaign.rules import events
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.serialization import CampaignRecord, restore, state_hash
from tests.helpers.campaign_harness import do, game_settings, plain, staged, turn_of

LAKE, BANK, BELOW = (9, 9), (11, 9), (12, 9)


def by_a_lake(*pieces, **more):
    """A lake of four cells, whose banks stand two levels above a plain."""
    land = plain()
    land.height[8:12, 8:12] = 225
    land.height[9:11, 9:11], land.water[9:11, 9:11] = 175, 4000
    return staged(*pieces, land=land, **more)


@pytest.mark.parametrize("breaker", [(0, "tank", 11, 6), (0, "engineer", 11, 8)])
def test_a_breach_empties_the_lake_over_the_cells_below_and_sweeps_a_unit_aside(breaker):
    campaign = by_a_lake(breaker, (1, "tank", *BELOW), (1, "scout", 13, 9))
    plan = dig_plans(campaign, campaign.units[0], raising=False)[BANK]
    assert plan.detail == "Floods 12 cells, and hits 2 foes"
    do(campaign, "l0 11 9")
    foe, dry = campaign.units[1], campaign.board.levels
    assert (foe.health, 2 in campaign.units) == (60, False)
    assert foe.cell in dry
    assert set(campaign.board.floods) == set(plan.flood)
    assert not any(cell in dry for cell in plan.flood)
    assert LAKE in dry
    assert not campaign.can_undo
    assert not campaign.breaches


def test_a_duels_shot_that_lands_on_a_bank_breaches_it():
    campaign = by_a_lake((0, "tank", 11, 11), (1, "tank", *BANK))
    assert events.Breached in map(type, do(campaign, "a0 1", "c"))
    assert BELOW in campaign.board.floods


def test_a_flag_stays_dry_and_the_unit_on_it_holds_on():
    campaign = by_a_lake((0, "tank", 11, 6), (1, "tank", *BELOW), flags=[BELOW])
    do(campaign, "l0 11 9")
    assert (campaign.units[1].cell, campaign.units[1].health) == (BELOW, 60)
    assert BELOW in campaign.board.levels


def test_a_flood_drains_after_the_next_turn_of_its_maker_also_in_a_resumed_campaign():
    campaign = by_a_lake((0, "tank", 11, 6))
    do(campaign, "l0 11 9", "e", "e")
    record = CampaignRecord.of(campaign, "")
    resumed = restore(header(record), arrays(record)).resume()
    for each in campaign, resumed:
        assert BELOW not in each.board.levels
        do(each, "e")
        assert each.board.levels[BELOW] == 3
    assert state_hash(resumed) == state_hash(campaign)


@pytest.mark.parametrize("cell", ["11 9", "11 2"])
def test_a_gun_breaches_only_a_bank_in_its_range(cell):
    with pytest.raises(IllegalCommandError, match="Only an engineer"):
        do(by_a_lake((0, "tank", 11, 1)), f"l0 {cell}")


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_bot_floods_foes_below_a_lake(name):
    campaign = by_a_lake((0, "howitzer", 5, 9), (1, "scout", *BELOW), (1, "scout", 13, 9))
    turn_of(BOTS[name], campaign)
    assert not campaign.army(1)


@pytest.mark.parametrize("seed", range(3))
def test_a_fresh_island_has_a_lake_to_breach(seed):
    assert finish(Campaign.begin(game_settings(), seed)).breaches


@pytest.mark.slow
def test_a_campaign_with_a_flood_replays_exactly():
    campaign = Campaign.simulate([BOTS["hard"]] * 2, 1, {"rounds": 5})
    assert (campaign.land.water != finish(Campaign.begin(campaign.settings, 1)).land.water).any()
    replayed = finish(finish(CampaignRecord.of(campaign, "").rewind()).play_queued())
    assert state_hash(replayed.resume()) == state_hash(campaign)
