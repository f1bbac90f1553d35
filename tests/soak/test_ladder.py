"""A stand-in for the player fights each battle of the ladder, with its trick and without."""

import os
from functools import cache

import pytest

from earthworks.core.rng import Rng
from earthworks.views.battle.ladder.progress import is_win
from earthworks.views.battle.ladder.rungs import RUNGS
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.ruleset import current_rules
from tests.helpers.ladder_player import TRICKS, StandIn, play

GAMES = int(os.environ.get("LADDER_GAMES", "12"))
ERROR = 7
"""How far off the stand-in's first shot may be, in points of power."""
KIT = Kit(0, {"heavy-shell": 3, "shield": 1})
"""The same for every battle, so that their figures compare."""


@cache
def outcome(rung, *, tricky):
    """The share of games won, and the mean lead in health at their ends."""
    matches = [
        play(rung, StandIn(Rng(game), ERROR, TRICKS[rung.name] * tricky), KIT, gift=tricky)
        for game in range(GAMES)
    ]
    leads = [
        each.field.tanks[0].health - sum(tank.health for tank in each.field.tanks[1:]) for each in matches
    ]
    return sum(map(is_win, matches)) / GAMES, sum(leads) / GAMES


@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.name)
def test_the_ladders_trick_wins_at_least_as_often(rung):
    plain, tricky = outcome(rung, tricky=False), outcome(rung, tricky=True)
    print(
        "\n{}: wins {:.0%} (lead {:.0f}), and {:.0%} ({:.0f}) by its trick".format(rung.name, *plain, *tricky)
    )
    assert tricky[0] >= plain[0]


def test_each_third_of_the_ladder_is_harder_than_the_one_below():
    leads = [outcome(rung, tricky=False)[1] for rung in RUNGS]
    assert sum(leads[:4]) > sum(leads[4:8]) > sum(leads[8:])


def test_a_player_who_shops_and_tries_again_climbs_the_whole_ladder():
    kit = Kit(0, current_rules().first_stock)
    for rung in RUNGS:
        tries = (play(rung, StandIn(Rng(game), ERROR, [*TRICKS[rung.name]]), kit) for game in range(10))
        count, won = next(((count, each) for count, each in enumerate(tries, 1) if is_win(each)), (0, None))
        assert won, rung.name
        kit = Kit(won.players[0].money, won.players[0].stock)
        print(f"\n{rung.name}: won at try {count}, leaving ${kit.money}", end="")
