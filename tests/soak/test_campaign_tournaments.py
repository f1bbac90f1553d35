"""Campaign's bots against each other. With `make soak ARGS=-s`, each test prints its figures."""

from collections import Counter

import pytest

from earthworks.core.work import finish
from earthworks.land.generators import GENERATORS
from earthworks.turns.settings import PlayerSlot
from earthworks.views.campaign.bots import BOTS
from earthworks.views.campaign.rules import events
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.spawning import NoRoomError, fit_to_board

GAMES = 24
_COUNTED = {"digs": events.Dug, "breaches": events.Breached}


def play(first, second, seeds):
    """Count the wins of each seat, and the digs, breached lakes and taken bases."""
    counts, bots = Counter(), (BOTS[first], BOTS[second])
    settings = CampaignSettings.create([PlayerSlot("", bot.name) for bot in bots])
    for seed in seeds:
        campaign = finish(Campaign.begin(settings, seed))
        while not campaign.over:
            campaign.submit(finish(bots[campaign.turn].decide(campaign)))
            while not campaign.at_rest:
                campaign.step()
        for name, kind in _COUNTED.items():
            counts[name] += sum(isinstance(event, kind) for event in campaign.events)
        counts["bases"] += sum(isinstance(event, events.Captured) and event.base for event in campaign.events)
        counts[campaign.winner] += 1
    print(first, second, dict(counts))
    return counts


@pytest.mark.parametrize(
    ("stronger", "weaker", "fewest"), [("hard", "easy", 18), ("hard", "normal", 13), ("normal", "easy", 15)]
)
def test_the_stronger_bot_wins_most_games(stronger, weaker, fewest):
    seeds = range(1, GAMES + 1)
    assert play(stronger, weaker, seeds[::2])[0] + play(weaker, stronger, seeds[1::2])[1] >= fewest


def test_equal_bots_win_from_either_seat_and_dig_breach_and_take_bases():
    starts = enumerate(BOTS, 1)
    counts = sum((play(bot, bot, range(100 * n, 100 * n + GAMES)) for n, bot in starts), Counter())
    games = GAMES * len(BOTS)
    # Fair seats stay within 2.5 standard deviations of a half in 99 samples of 100.
    assert max(counts[0], counts[1]) <= games / 2 + 1.25 * games**0.5
    assert min(counts["digs"] / 3, counts["breaches"], counts["bases"] * 3) >= games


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
