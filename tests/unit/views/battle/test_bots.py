from itertools import cycle

import numpy as np
import pytest

from earthworks.core.work import finish
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.commands import Fire, Use
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.settings import PARAMS, TERRAINS
from tests.helpers.battle_harness import LEVEL, BattleHarness, ground_under

WALLS = next(param for param in PARAMS if param.name == "walls").options


def bare(range):
    for tank in range.tanks:
        tank.player.stock = {}
    return range


def turn(range, bot):
    """The bot's commands up to its shot."""
    commands = []
    while not commands or not isinstance(commands[-1], Fire):
        commands.append(finish(BOTS[bot].decide(range.match)))
        range.do(commands[-1])
    return commands


@pytest.mark.slow
@pytest.mark.parametrize(("terrain", "walls"), list(zip(TERRAINS, cycle(WALLS))))
def test_bots_finish_a_match_on_each_terrain_and_within_each_wall(terrain, walls):
    seed = TERRAINS.index(terrain)
    bots = [list(BOTS.values())[(seed + seat * 3) % len(BOTS)] for seat in range(3)]
    match = Match.simulate(
        bots, seed, {"terrain": terrain, "walls": walls, "rounds": 1, "money": 2000, "loose": seed % 2}
    )
    assert match.round_is_over
    assert 2 <= match.turns < 70
    assert sum(command.startswith("buy") for command in match.log) >= 3


def test_two_hopeless_bots_either_side_of_a_mountain_finish_their_round():
    range = BattleHarness((200, 1700), ground_under(lambda x: np.where(abs(x - 950) < 500, 5, 650)), rounds=1)
    while range.match.phase != "over":
        turn(bare(range), "rookie")
    assert range.match.turns < 40


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_raises_a_shield_and_digs_itself_out(bot):
    range = BattleHarness().shoot("dirt-ball")
    range.tanks[1].player.stock = {"shield": 1}
    assert turn(range, bot)[0] == Use("shield")
    assert not range.field.buried(range.tanks[1])


def test_the_cadet_walks_its_shots_in():
    range, misses = bare(BattleHarness((300, 1500))), []
    for _ in "abc":
        turn(range, "cadet")
        misses.append(abs(range.tanks[0].last_impact - 1500))
        range.do(Fire("spade", 90, 0))
    assert misses[0] > 200
    assert misses[2] < misses[0] / 2


def test_the_mortar_lobs_and_the_sniper_shoots_flat():
    assert turn(bare(BattleHarness()), "mortar")[0].angle > 65
    assert turn(bare(BattleHarness()), "sniper")[0].angle < 25


def test_the_shark_banks_off_a_wall():
    range = bare(BattleHarness((300, 700), walls="bounce"))
    assert turn(range, "shark")[0].angle > 90
    assert range.health[1] < 100


def test_the_avenger_goes_for_whoever_hurt_it_and_not_the_nearest():
    range = bare(BattleHarness((300, 1200, 1500)).shoot("needle"))
    turn(range, "avenger")
    assert range.tanks[1].last_impact == pytest.approx(300, abs=70)


def test_the_ace_hits_over_a_hill_in_a_gale_and_spares_a_friend_the_nuke():
    range = BattleHarness(
        (300, 1200, 1330), ground_under(lambda x: np.where(abs(x - 750) < 99, 150, LEVEL)), (1, 0, 1)
    )
    range.field.wind, range.tanks[0].player.stock = -35, {"nuke": 1, "needle": 1}
    assert turn(range, "ace")[0].weapon == "needle"
    assert range.health == [100, 40, 100]
