"""A stand-in for the player fights each battle of the ladder, with its trick and without."""

import os
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import pytest

from earthworks.views.battle.ladder.progress import is_win, turns_taken
from earthworks.views.battle.ladder.rung import Step
from earthworks.views.battle.ladder.rungs import RUNGS
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.ruleset import current_rules
from tests.helpers.ladder_player import play

GAMES = int(os.environ.get("LADDER_GAMES", "8"))
KIT = Kit(0, {"heavy-shell": 4, "heavy-shield": 1})
"""About what one win pays for. It is the same for every battle, so that their figures compare."""


class Outcome(NamedTuple):
    wins: int
    turns: float
    """The mean length of a game."""


@cache
def outcome(rung, *, tricky):
    matches = (play(rung, KIT, game, tricky=tricky) for game in range(GAMES))
    wins, turns = zip(*((is_win(match), turns_taken(match)) for match in matches), strict=True)
    return Outcome(sum(wins), sum(turns) / GAMES)


def wins_of(rungs):
    return sum(outcome(rung, tricky=tricky).wins for rung in rungs for tricky in (False, True))


@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.name)
def test_the_ladders_trick_wins_more_often_than_shelling_or_else_sooner(rung):
    plain, tricky = outcome(rung, tricky=False), outcome(rung, tricky=True)
    print(
        "\n{}: of {}, shelling wins {} ({:.1f} turns), the trick {} ({:.1f})".format(
            rung.name, GAMES, *plain, *tricky
        )
    )
    assert (tricky.wins, -tricky.turns) > (plain.wins, -plain.turns)


def test_each_three_battles_are_harder_than_the_three_below():
    wins = [wins_of(RUNGS[first : first + 3]) for first in range(0, len(RUNGS), 3)]
    assert all(lower > higher for lower, higher in pairwise(wins)), wins


def test_the_last_battle_is_the_hardest():
    assert wins_of(RUNGS[-1:]) <= min(wins_of([rung]) for rung in RUNGS[:-1])


def test_a_flood_does_not_settle_the_last_battle():
    flooding = replace(RUNGS[-1], gift={"flood": 1}, steps=(Step("flood", ""),))
    assert sum(is_win(play(flooding, KIT, game, tricky=True)) for game in range(4)) <= 1


def test_a_player_who_shops_and_tries_again_climbs_the_whole_ladder():
    kit = Kit(0, current_rules().first_stock)
    for rung in RUNGS:
        tries = (play(rung, kit, game, tricky=True) for game in range(10))
        count, won = next(((count, each) for count, each in enumerate(tries, 1) if is_win(each)), (0, None))
        assert won, rung.name
        kit = Kit(won.players[0].money, won.players[0].stock)
        print(f"\n{rung.name}: won at try {count}, leaving ${kit.money}", end="")
