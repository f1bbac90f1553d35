"""The stronger bots use the living earth, and keep out of its way."""

import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.shapes import box
from earthworks.core.work import finish
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.pouring import pour
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.bots.survey import STEP, Survey
from earthworks.views.battle.rules.commands import Drive, Fire, Use
from earthworks.views.battle.rules.immersion import cabin_is_under, harmful
from tests.helpers.battle_harness import HEIGHT, LEVEL, BattleHarness, ground_under, valley
from tests.helpers.hazard_fields import begin, play


def battle(places, surface, liquid="", area=None, **stock):
    ground = ground_under(surface)
    if liquid:
        pour(Edit(ground), area, MATERIALS[liquid])
    harness = BattleHarness(places, ground)
    harness.tanks[0].player.stock = {name.replace("_", "-"): count for name, count in stock.items()}
    harness.tanks[1].player.stock = {}
    return harness


def turn(harness, bot="ace"):
    commands = []
    while not commands or not isinstance(commands[-1], Fire):
        commands.append(finish(BOTS[bot].decide(harness.match)))
        harness.do(commands[-1])
    return commands


def pit_below_a_lake(x):
    return np.select([x < 1140, x < 1260, x < 1280, x < 1600], [LEVEL, LEVEL + 150, 200, 380], 200)


def pit(x):
    return np.where(abs(x - 300) < 60, LEVEL + 100, LEVEL)


def test_a_spill_runs_downhill_and_fills_the_hollow_to_its_true_level():
    spill = Survey(battle((300, 1800), valley).field).spill("water", 1000, 5000)
    # The valley's sides rise one in two, so a depth of 50 holds 5,000 pixels.
    assert spill.pools[-1][1] == pytest.approx(LEVEL + 100, abs=STEP)
    assert 1000 // STEP in spill.wetted
    assert 1400 // STEP not in spill.wetted


@pytest.mark.parametrize("bot", ["ace", "shark"])
def test_a_strong_bot_shells_the_dam_above_its_rival(bot):
    harness = battle((300, 1180), pit_below_a_lake, "water", box(1280, 210, 1600, HEIGHT))
    turn(harness, bot)
    assert cabin_is_under(harness.field.ground, harness.tanks[1])


def test_the_ace_floods_a_pit_but_wastes_no_water_on_level_ground():
    assert turn(battle((1200, 300), pit, flood=1))[-1].weapon == "flood"
    assert turn(battle((1200, 700), pit, flood=1))[-1].weapon == "shell"


def test_the_ace_shoves_a_rival_over_a_cliff():
    harness = battle((300, 1200), lambda x: np.where(x < 1250, 300, 650), shover=1)
    assert turn(harness)[-1].weapon == "shover"
    assert harness.tanks[1].y > 600


def test_the_ace_buries_a_rival_only_where_that_holds_it_in_danger():
    assert turn(battle((1200, 300), pit, dirt_ball=1))[-1].weapon == "shell"
    harness = battle((1200, 300), pit, "water", box(0, LEVEL + 55, 1920, HEIGHT), dirt_ball=1)
    assert turn(harness)[-1].weapon == "dirt-ball"


def test_a_careful_bot_refuels_and_drives_out_of_a_lake_and_the_cadet_stays():
    lake = (1200, 300), valley, "water", box(0, LEVEL + 90, 1920, HEIGHT)
    harness = battle(*lake, fuel=1)
    harness.tanks[0].fuel = 0
    commands = turn(harness, "mortar")
    assert commands[0] == Use("fuel")
    assert isinstance(commands[1], Drive)
    assert harness.health[0] == 100
    assert isinstance(finish(BOTS["cadet"].decide(battle(*lake).match)), Fire)


@pytest.mark.parametrize(("liquid", "item"), [("water", "float"), ("lava", "heat-shield")])
def test_a_bot_that_cannot_drive_out_uses_the_item_that_helps(liquid, item):
    harness = battle((300, 1200), pit, liquid, box(0, LEVEL + 40, 1920, HEIGHT), float=1, heat_shield=1)
    command = finish(BOTS["ace"].decide(harness.match))
    assert command == Use(item)
    harness.do(command)
    assert not harmful(harness.field.ground, harness.tanks[0])
    assert not cabin_is_under(harness.field.ground, harness.tanks[0])


def test_a_bot_that_is_drowning_in_a_pit_drains_it():
    harness = battle((300, 1200), pit, "water", box(0, LEVEL + 40, 1920, HEIGHT), drain=1)
    assert turn(harness)[-1].weapon == "drain"
    assert harness.health[0] == 100


def test_the_ace_finishes_a_rival_rather_than_bury_it():
    harness = battle((1200, 700), pit, dirt_ball=1)
    harness.tanks[0].health, harness.tanks[1].health = 16, 8
    harness.tanks[1].least_health = 0
    turn(harness)
    assert harness.health[1] == 0


def test_the_ace_counts_the_warheads_that_would_hit_and_saves_them_while_the_rival_is_spared():
    harness = battle((1200, 700), pit, fork=1, heavy_shell=1)
    harness.tanks[1].least_health = 50
    assert finish(BOTS["ace"].decide(harness.match)).weapon == "heavy-shell"
    harness.tanks[1].least_health = 0
    assert turn(harness)[-1].weapon == "fork"


def test_the_ace_lights_the_trail_to_the_powder_under_its_rival():
    match = begin("powder-mine", 1)
    match.player.stock = {}
    harms = play(match, finish(BOTS["ace"].decide(match)))
    assert {harm.seat for harm in harms if harm.cause == "gunpowder"} == {1}
