"""Bots against bots. With `make soak ARGS="-s -k tournaments"`, each test prints its figures."""

from dataclasses import replace
from itertools import pairwise

import pytest

from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules

DUELS = 30
"""A multiple of ten, so that each bot opens as often on each of the five fields."""


def wins(one, other, duels):
    """Of the first. They take turns to open."""
    won = 0
    for seed in range(duels):
        seat = seed % 2
        match = Match.simulate([other, one] if seat else [one, other], seed, {"rounds": 1})
        won += match.winners == [match.players[seat]]
    return won


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(BOTS)))
def test_each_bot_beats_the_one_before(weaker, stronger):
    print(stronger, weaker, won := wins(BOTS[stronger], BOTS[weaker], DUELS), "of", DUELS)
    assert won >= 0.6 * DUELS


def test_the_strongest_bot_beats_the_weakest_nine_times_in_ten():
    weakest, *_, strongest = BOTS.values()
    print(won := wins(strongest, weakest, 20), "of 20")
    assert won >= 18


@pytest.mark.parametrize(
    ("terrain", "walls"),
    [("dam", "open"), ("caves", "wrap"), ("floating-islands", "bounce"), ("mountains", "solid")],
)
def test_ten_bots_that_share_out_the_whole_shop_finish_a_round(terrain, walls):
    items = [name for name, item in current_rules().shop_items.items() if item.price]
    bots = [
        replace(bot, shopping_list=tuple(items[seat::10])) for seat, bot in enumerate([*BOTS.values()] * 2)
    ][:10]
    match = Match.simulate(
        bots,
        len(terrain + walls),
        {"terrain": terrain, "walls": walls, "money": 6000, "wind": 30, "rounds": 1},
    )
    assert match.round_is_over
    assert match.turns < 140
