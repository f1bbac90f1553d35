"""Boards, and where bases and flags stand on them."""

import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.land.generators import GENERATORS
from earthworks.migrations.rulesets import RELEASED
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.ruleset import CampaignRuleset
from earthworks.views.campaign.rules.spawning import NoRoomError, fit_to_board
from tests.helpers.campaign_harness import game_settings, plain


def unfairness(campaign, count):
    """The most by which the home bases differ in the way to their Nth flag or forward base."""
    bases, sides = list(campaign.bases), len(campaign.sides)
    ways = [campaign.board.costs([base]) for base in bases[:sides]]
    assert all(base in way for way in ways for base in bases)
    nearest = [sorted(way[place] for place in (*campaign.flags, *bases[sides:]))[:count] for way in ways]
    return np.ptp(np.array(nearest), axis=0).max()


@pytest.mark.parametrize(("sides", "board"), [(2, 24), (2, 32), (3, 32), (4, 24), (4, 40)])
def test_every_side_can_reach_everything_and_is_as_near_to_its_flags(sides, board):
    campaign = finish(Campaign.begin(game_settings(sides, board=board), sides + board))
    assert unfairness(campaign, 4) <= 2
    assert [len(campaign.army(side)) for side in campaign.sides] == [3] * sides
    assert sorted(campaign.bases.values()) == sorted(campaign.sides * 2)
    assert not any(unit.cell in campaign.bases for unit in campaign.units.values())


@pytest.mark.parametrize(
    ("size", "board"), [((80, 42), (48, 25)), ((10, 200), (24, 48)), ((48, 48), (48, 48))]
)
def test_a_land_is_resampled_to_the_board_and_never_changed(size, board):
    land = plain(size=size)
    home = finish(fit_to_board(land, game_settings(board=48)))
    campaign = finish(Campaign.begin(game_settings(board=48), 1, home))
    assert campaign.land.size == board
    assert not np.shares_memory(home.height, land.height)
    assert not np.shares_memory(campaign.land.height, home.height)


def test_a_rugged_land_of_any_scale_can_be_played():
    home = finish(fit_to_board(finish(GENERATORS["continent"].make(3, None, (60, 60))), game_settings()))
    home.height[:] *= 9
    assert len(finish(Campaign.begin(game_settings(), 1, home)).flags) == 5


@pytest.mark.parametrize(
    ("dry", "reason"), [(np.s_[:0], "has 0"), (np.s_[::2], "has 24"), (np.s_[5:14, 5:13], "far enough apart")]
)
def test_a_land_with_no_room_is_refused_with_the_reason(dry, reason):
    land = plain(-50)
    land.height[dry] = 50
    with pytest.raises(NoRoomError, match=reason):
        finish(Campaign.begin(game_settings(), 1, land))


@pytest.mark.parametrize("sides", [1, 5])
def test_there_are_two_to_four_sides(sides):
    with pytest.raises(UserError, match="2 to 4"):
        game_settings(sides)


def test_where_no_flag_can_be_shared_fairly_each_side_gets_three_as_near_as_the_others():
    home = finish(fit_to_board(finish(GENERATORS["island"].make(4)), game_settings(board=48)))
    campaign = finish(Campaign.begin(game_settings(4, board=48), 1, home))
    assert len(campaign.flags) == 8
    assert unfairness(campaign, 3) <= 2


def test_each_later_side_starts_with_more_money_by_its_ruleset():
    for version, money in {2: [5, 6, 7], 3: [5, 8, 12]}.items():
        rules = CampaignRuleset(version, RELEASED["campaign"][version])
        assert finish(Campaign.begin(game_settings(3), 1, plain(), rules)).money == money
