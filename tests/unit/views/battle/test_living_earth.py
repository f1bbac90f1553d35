"""The flow as part of Battle's rules: what it does to tanks and shells, and that it stays exact."""

import numpy as np
import pytest

from earthworks import formats
from earthworks.core.edit import Edit
from earthworks.core.shapes import box
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import pour
from earthworks.ground.sea import with_sea
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.battlefield import Shell
from earthworks.views.battle.rules.commands import Drive, Fire
from earthworks.views.battle.rules.events import Damaged, Flowed, Message
from earthworks.views.battle.rules.flight import forecast
from earthworks.views.battle.rules.hazards import CRUSHING, DROWNING, FARTHEST_SWEEP, HAZARDS, POWDER_BLASTS
from earthworks.views.battle.rules.living_earth import FLOW_TICKS
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import BattleRecord, state_hash
from earthworks.views.battle.rules.settings import BattleSettings
from tests.helpers.battle_harness import (
    BANK,
    EARTH,
    HEIGHT,
    LEVEL,
    BattleHarness,
    ground_under,
    lake_beside_a_pit,
    pour_on,
    shot_at,
)

AWAY = Fire("shell", 170, 100)
"""A shot that leaves the field."""


def in_a_pit(material=None, depth=60, places=(300, 1200)):
    """The second tank stands in a pit that is filled to a depth."""
    range = BattleHarness(places, ground_under(lambda x: LEVEL + 80 * (abs(x - 1200) < 120)))
    if material:
        pour(range.field.edit, box(1080, LEVEL + 80 - depth, 1320, LEVEL + 80), MATERIALS[material])
    return range


def harm(range, cause):
    return sum(event.amount for event in range.events if isinstance(event, Damaged) and event.cause == cause)


def ticks_of(match, command):
    match.submit(command)
    return len(list(match.run_to_rest()))


def reloaded(record):
    return finish(formats.read("it", finish(formats.write(record, formats.named("earthworks")))))


def test_a_flooded_tank_is_warned_and_drowns_only_as_its_own_turns_end():
    range = in_a_pit("water").do(AWAY)
    assert range.health == [100, 100]
    assert any(isinstance(event, Message) and "drown" in event.text for event in range.events)
    assert range.do(Fire("shell", 90, 100)).health[1] <= 100 - DROWNING
    assert harm(range, "drowning") == DROWNING
    assert harm(range.do(AWAY), "drowning") == 0


def test_a_tank_that_wins_from_under_water_does_not_drown():
    range = in_a_pit("water").do(AWAY)
    range.tanks[1].health = DROWNING
    range.field.hurt(range.tanks[0], 100)
    assert range.do(Fire("shell", 60, 100)).health == [0, DROWNING]


def test_a_tank_wades_slowly_in_shallow_water_and_does_not_drown():
    distances = []
    for range in (in_a_pit(), in_a_pit("water", 16)):
        distances.append(range.do(AWAY).do(Drive(1)).tanks[1].x - 1200)
        assert harm(range.do(Fire("shell", 80, 100)), "drowning") == 0
    assert distances == [10, 6]


def test_a_floating_tank_rides_on_the_surface_and_drives_there():
    range = in_a_pit()
    range.tanks[1].floats = True
    pour(range.field.edit, box(1080, LEVEL + 20, 1320, LEVEL + 80), MATERIALS["water"])
    range.field.wake(range.tanks[1])
    range.do(AWAY).do(Drive(1)).do(Fire("shell", 80, 100))
    assert (range.tanks[1].x, range.tanks[1].y, range.health) == (1210, LEVEL + 28, [100, 100])


def test_lava_harms_a_tank_by_a_fixed_amount_a_lap_however_many_shoot():
    range, lava = in_a_pit("lava", 16, (300, 1200, 600, 800)), HAZARDS["lava"].harm
    assert [harm(range.do(Fire("shell", 100, 100)), "lava") for _ in "abcd"] == [lava, lava, 0, 0]


def test_a_heatproof_tank_is_safe_in_lava_and_not_in_acid():
    for material, damage in (("lava", 0), ("acid", HAZARDS["acid"].harm)):
        range = in_a_pit()
        range.tanks[1].heatproof = True
        range.cells[LEVEL:] = (range.cells[LEVEL:] != 0) * np.uint8(MATERIALS["rock"].number)
        pour(range.field.edit, box(1080, LEVEL + 64, 1320, LEVEL + 80), MATERIALS[material])
        assert range.do(AWAY).health == [100, 100 - damage]


def test_sand_buries_a_tank_and_does_it_no_harm():
    range = in_a_pit()
    pour_on(range.field, (1200, LEVEL - 40), 70, "sand")
    assert range.do(AWAY).field.buried(range.tanks[1])
    assert range.field.ground.material_at(*range.tanks[1].pivot).name == "sand"
    assert range.health == [100, 100]


def test_running_water_carries_a_tank_a_bounded_way():
    range = BattleHarness((300, 1200), ground_under(lambda x: np.where(x < 960, 150, LEVEL)))
    pour(range.field.edit, box(960, 200, 1120, LEVEL), MATERIALS["water"])
    assert 1230 < range.do(AWAY).tanks[1].x <= 1210 + FARTHEST_SWEEP


def test_a_shell_slows_in_water():
    dry, wet = (
        list(forecast(in_a_pit(fill, 80).field, Shell(1090, LEVEL + 4, 5, 1)))[-1] for fill in (None, "water")
    )
    assert wet.x < dry.x - 10
    assert wet.fall < dry.fall * 0.7


@pytest.mark.parametrize(("material", "cause"), [("oil", "fire"), ("gunpowder", "gunpowder")])
def test_a_blast_lights_fuel_and_the_shooter_is_paid_for_the_harm(material, cause):
    range = in_a_pit(material, 16)
    range.field.explode((1100, LEVEL + 64), 30, 0)
    list(range.field.play())
    range.events = range.field.events
    assert 0 < harm(range, cause) <= POWDER_BLASTS
    assert range.match.players[0].damage == 100 - range.health[1]
    assert range.field.ground.mask(material).sum() < 240 * 16 // 2


def test_a_victim_that_stirs_a_rivals_lava_does_not_take_the_blame_for_it():
    range = in_a_pit()
    pour_on(range.field, (1110, LEVEL + 40), 30, "lava")
    range.field.shooter = range.tanks[1]
    range.field.explode((1100, LEVEL + 20), 10, 0)
    range.settle()
    assert range.match.players[0].damage == 100 - range.health[1] > 0


def test_a_piece_that_is_shot_free_falls_and_crushes():
    ground = ground_under()
    ground.cells[150:LEVEL, 1000:1012] = ground.cells[150:210, 1000:1300] = EARTH
    range = BattleHarness(ground=ground)
    range.field.explode((1020, 180), 50, 0)
    range.settle()
    assert 100 - CRUSHING <= range.health[1] < 80
    assert not range.cells[:250, 1100:1300].any()


@pytest.mark.parametrize("loose", [False, True])
def test_with_loose_earth_the_roof_of_a_crater_breaks_off(loose):
    range = BattleHarness(loose=loose)
    range.field.explode((700, LEVEL + 120), 60, 0)
    range.settle()
    assert (range.top(700) > LEVEL + 10) == loose


def test_the_sea_runs_into_a_crater_that_reaches_it():
    ground = with_sea(ground_under(lambda x: LEVEL + 100 * (x > 1500)), HEIGHT - LEVEL - 12)
    range = BattleHarness(ground=ground).shoot("heavy-shell", at=1470)
    assert range.field.ground.material_at(1450, LEVEL + 30).name == "water"


def test_an_endless_flow_holds_a_turn_for_three_seconds_and_driving_gains_it_no_time():
    dry, ground = ticks_of(BattleHarness().match, AWAY), ground_under()
    ground.cells[100:124, 1400:1500] = MATERIALS["spring"].number
    range = BattleHarness((300, 1200), ground)
    assert dry < ticks_of(range.match, AWAY) <= dry + FLOW_TICKS + 1
    before = range.field.ground.flow.copy()
    assert not [event for event in range.do(Drive(-1)).events if isinstance(event, Flowed)]
    assert np.array_equal(range.field.ground.flow, before)
    assert not np.array_equal(range.do(AWAY).field.ground.flow, before)


def test_the_hash_covers_the_flow():
    match = in_a_pit("water").do(AWAY).match
    before = state_hash(match)
    match.field.ground.flow[:4, :4] = MATERIALS["oil"].number
    assert state_hash(match) != before


def restless_world():
    """A lake, a pit of oil and gunpowder, lava and a spring, which never come to rest together."""
    ground = lake_beside_a_pit()
    edit = Edit(ground)
    carve(edit, box(700, 0, 760, LEVEL + 30), to_sky=True)
    for material, area in {
        "gunpowder": box(BANK + 8, LEVEL + 180, BANK + 120, HEIGHT),
        "oil": box(BANK + 8, LEVEL + 150, BANK + 120, HEIGHT),
        "lava": box(700, LEVEL + 8, 760, HEIGHT),
        "sand": box(280, 200, 330, 260),
    }.items():
        pour(edit, area, MATERIALS[material])
    ground.cells[LEVEL - 40 : LEVEL - 32, 420:428] = MATERIALS["spring"].number
    return ground


@pytest.mark.slow
def test_a_match_that_is_reloaded_at_every_rest_plays_as_one_that_never_stopped():
    settings = BattleSettings.create([PlayerSlot("")] * 3, {"rounds": 1, "wind": 0})
    match = finish(Match.begin(settings, 1, restless_world()))
    record, moved = BattleRecord.of(match, ""), 0
    for turn in range(3):
        command = (
            finish(BOTS["cadet"].decide(match))
            if turn
            else shot_at(match.field, match.tank, BANK, "heavy-shell")
        )
        match.submit(command)
        finish(match.run_to_rest())
        controller, reports = BattleController(reloaded(record), Effects()), []
        controller.on_report = lambda _, report, reports=reports: reports.append(report)
        controller.submit(command)
        while not controller.match.at_rest:
            controller.tick(1 / 60)
        record, moved = controller.record, moved + len(reports)
        assert state_hash(controller.match) == state_hash(match)
        for name, layer in match.scene.layers.items():
            assert np.array_equal(record.scene.layers[name], layer), (turn, name)
        if match.over:
            break
    assert moved > FLOW_TICKS
    assert finish(finish(record.rewind()).play_queued()).state == record.state


def test_a_shot_plays_the_same_when_every_tick_runs_out_of_time():
    def play(out_of_time):
        match = BattleHarness((200, 800), lake_beside_a_pit(), loose=True).match
        match.submit(shot_at(match.field, match.tank, BANK, "shell"))
        stops = []
        while not match.at_rest:
            match.step(out_of_time)
            stops.append(match.mid_tick)
        return stops.count(True), (stops.count(False), state_hash(match))

    (never, whole), (often, sliced) = play(lambda: False), play(lambda: True)
    assert sliced == whole
    assert never == 0
    assert often > whole[0]
