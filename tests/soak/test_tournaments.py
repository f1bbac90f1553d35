"""Bots against bots. With `make soak ARGS=-s`, each test prints its table."""

from dataclasses import replace
from itertools import pairwise

import pytest

from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.settings import TERRAINS


def wins(one, other, games, **game_settings):
    """Of the first. They take turns to open."""
    won = 0
    for seed in range(games):
        seat = seed % 2
        match = Match.simulate([other, one] if seat else [one, other], seed, {"rounds": 1} | game_settings)
        won += match.winners == [match.players[seat]]
    return won


def test_the_strongest_bot_beats_the_weakest_90_times_in_100():
    weakest, *_, strongest = BOTS.values()
    print(won := wins(strongest, weakest, 100))
    assert won >= 90


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(BOTS)))
def test_each_bot_at_least_holds_its_own_against_the_one_before(weaker, stronger):
    print(stronger, weaker, won := wins(BOTS[stronger], BOTS[weaker], 100))
    assert won >= 50


@pytest.mark.parametrize("walls", ["open", "wrap", "bounce", "solid"])
@pytest.mark.parametrize("terrain", TERRAINS)
def test_ten_rich_bots_finish_three_rounds(terrain, walls):
    items = [name for name, item in current_rules().shop_items.items() if item.price]
    bots = [
        replace(bot, shopping_list=tuple(items[seat::10])) for seat, bot in enumerate([*BOTS.values()] * 2)
    ][:10]
    match = Match.simulate(
        bots, len(terrain + walls), {"terrain": terrain, "walls": walls, "money": 6000, "wind": 30}
    )
    assert match.round == 3 or match.decided
    assert match.turns < 3 * 140
