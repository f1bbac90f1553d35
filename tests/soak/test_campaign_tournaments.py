"""Campaign's bots against each other. With `make soak ARGS=-s`, each test prints its figures."""

import json
from collections import Counter

import pytest
from click.testing import CliRunner

from earthworks.cli.simulate import simulate
from earthworks.core.work import finish
from earthworks.land.generators import GENERATORS
from earthworks.turns.settings import PlayerSlot
from earthworks.views.campaign.bots import BOTS
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.spawning import NoRoomError, fit_to_board


def winners(bots, games, seed=1):
    line = f"campaign --bots {bots} --games {games} --seed {seed} --json"
    results = json.loads(CliRunner().invoke(simulate, line, catch_exceptions=False).stdout)
    print(bots, won := Counter(result["winner"] for result in results))
    return won


@pytest.mark.parametrize(
    ("stronger", "weaker", "fewest"), [("hard", "easy", 80), ("hard", "normal", 55), ("normal", "easy", 55)]
)
def test_the_stronger_bot_wins_most_of_100(stronger, weaker, fewest):
    assert winners(f"{stronger},{weaker}", 50)[0] + winners(f"{weaker},{stronger}", 50, 51)[1] >= fewest


@pytest.mark.parametrize("bot", BOTS)
def test_with_equal_bots_neither_seat_wins_more_than_65_of_100(bot):
    assert max(winners(f"{bot},{bot}", 100).values()) <= 65


@pytest.mark.parametrize(("sides", "board"), [(3, 24), (4, 32), (4, 64)])
def test_long_games_of_many_sides_end(sides, board):
    for seed in range(2):
        assert Campaign.simulate(
            [*BOTS.values(), BOTS["hard"]][-sides:], seed, {"board": board, "rounds": 25}
        ).outcome


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("sides", [2, 4])
def test_every_kind_of_land_is_played_to_the_end_or_refused(generator, sides):
    game_settings = CampaignSettings.create([PlayerSlot("")] * sides, {"board": 48, "rounds": 8})
    home = finish(fit_to_board(finish(GENERATORS[generator].make(sides)), game_settings))
    try:
        campaign = finish(Campaign.begin(game_settings, 1, home))
    except NoRoomError as refusal:
        print(generator, refusal)
        assert generator in ("blank", "archipelago", "peaks")
        return
    while not campaign.over:
        campaign.submit(finish(BOTS["hard"].decide(campaign)))
        finish(campaign.run_to_rest())
