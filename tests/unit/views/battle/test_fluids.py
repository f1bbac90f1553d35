"""The sea, lakes and powders of a ruleset whose flow is only shown: they never change the rules."""

import numpy as np
import pytest

from earthworks import formats
from earthworks.core.edit import Edit
from earthworks.core.shapes import Disc
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.carving import carve
from earthworks.ground.edit.pouring import pour
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.sea import with_sea
from earthworks.ground.squares import whole_squares
from earthworks.migrations.rulesets import RELEASED
from earthworks.turns.replay import Replay
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import Done
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import BattleRuleset
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.spawning import free_spawn_points
from tests.helpers.battle_harness import BANK, HEIGHT, LEVEL, ground_under, lake_beside_a_pit, shot_at

WIDTH = 960
SHOWN_ONLY = BattleRuleset(2, RELEASED["battle"][2])


def begin(ground, seats=2, rules=SHOWN_ONLY, **values):
    settings = BattleSettings.create([PlayerSlot("")] * seats, {"wind": 0, "loose": False} | values)
    return finish(Match.begin(settings, 1, ground, rules))


def control(match):
    return BattleController(BattleRecord.of(match, ""), Effects())


def shoot(controller, x, weapon="heavy-shell"):
    controller.submit(shot_at(controller.field, controller.tank, x, weapon))


def run(controller, until=lambda: False):
    for _ in range(20_000):
        if until() or not controller.tick(1 / 60):
            return controller
    raise AssertionError("It never came to rest.")


def reloaded(record):
    return finish(formats.read("it", finish(formats.write(record, formats.named("earthworks")))))


def amount(ground):
    return int(ground.mask("water").sum())


def has_drained(ground):
    return ground.mask("water")[:, BANK + 8 :].any() and Flow(ground.copy(), inert=True).play(1)


def test_a_lake_that_is_shot_open_runs_out_and_no_turn_waits_for_it():
    ground = lake_beside_a_pit()
    controller = control(begin(ground))
    shoot(controller, BANK)
    run(controller, until=lambda: controller.match.at_rest)
    assert controller.persons_turn
    assert not has_drained(controller.field.ground)
    run(controller)
    assert has_drained(controller.field.ground)
    assert amount(controller.field.ground) == amount(ground)
    assert np.array_equal(controller.record.scene.flow, controller.field.ground.flow)


def test_every_record_on_the_way_holds_the_whole_lake_and_runs_on_after_a_reload():
    ground, records = lake_beside_a_pit(), []
    controller = control(begin(ground))
    controller.on_record = lambda record, _: records.append(reloaded(record))
    for weapon, x in (("heavy-shell", BANK), ("dirt-ball", BANK - 60)):
        shoot(controller, x, weapon)
        run(controller, until=lambda: controller.match.at_rest)
    run(controller)
    assert len(records) >= 4
    for record in records:
        assert amount(run(BattleController(record, Effects())).field.ground) == amount(ground)


def test_a_replay_gives_the_same_hashes_without_the_flow_and_seeks_to_a_lake_at_rest():
    ground = lake_beside_a_pit()
    controller = control(begin(ground))
    shoot(controller, BANK)
    replay = Replay(run(controller).record)
    for turn in (1, 0, 1):
        scene = finish(replay.seek(turn)).scene
        assert (amount(scene), has_drained(scene)) == (amount(ground), turn == 1)


def test_the_next_round_starts_with_the_lake_full_again():
    ground = lake_beside_a_pit()
    controller = control(begin(ground))
    shoot(controller, BANK)
    controller.field.tanks[1].health = 0
    run(controller)
    controller.submit(Done())
    controller.submit(Done())
    assert run(controller).match.round == 2
    assert np.array_equal(controller.field.ground.flow, ground.flow)
    assert np.array_equal(controller.record.scene.flow, ground.flow)


@pytest.mark.parametrize("loose", [False, True])
def test_all_the_air_under_the_water_line_shows_water_and_none_above_it(loose):
    ground = with_sea(ground_under(width=WIDTH), HEIGHT - LEVEL - 12)
    carve(Edit(ground), Disc(BANK, LEVEL + 90, 40))
    controller = control(begin(ground, loose=loose))
    for weapon in ("heavy-shell", "dirt-ball"):
        shoot(controller, BANK, weapon)
        scene = run(controller).record.scene
        squares = scene.squares(whole_squares(scene.bounds))
        assert squares[scene.sea_row :].all()
        assert scene.mask("water")[scene.water_line :].any()
        assert not scene.flow[: scene.water_line].any()


def test_floating_islands_stand_over_a_sea():
    ground = begin(None, terrain="floating-islands").scene
    assert ground.mask("water")[ground.water_line + 4 :].mean() > 0.9


@pytest.mark.parametrize("liquid", ["water", "lava"])
def test_no_tank_starts_in_a_lake_or_is_teleported_into_one_even_after_a_reload(liquid):
    ground = lake_beside_a_pit(liquid, left=100)
    match = reloaded(BattleRecord.of(begin(ground, seats=6), "")).resume()
    places = [each.x for each in match.field.tanks + free_spawn_points(match.field)]
    assert not [x for x in places if 90 < x < BANK]
    old = begin(ground, seats=6, rules=BattleRuleset(1, RELEASED["battle"][1]))
    assert [tank for tank in old.field.tanks if 100 < tank.x < BANK]


def test_powders_and_springs_are_plain_smooth_earth_of_their_own_colours():
    ground = ground_under(width=WIDTH)
    pour(Edit(ground), Disc(BANK, LEVEL - 90, 80), MATERIALS["sand"])
    Flow(ground).play(2000)
    ground.cells[LEVEL - 8 : LEVEL, 40:48] = MATERIALS["spring"].number
    controller = run(control(begin(ground)))
    field, sand = controller.field.ground, MATERIALS["sand"].number
    assert not field.mask("sand").any()
    assert not field.flow.any()
    assert np.array_equal(field.materials[sand, :3], ground.materials[sand, :3])
    assert 0.02 < field.scorch[field.cells == sand].mean() < 0.2
    heap = (field.cells == sand).sum(axis=0)
    assert heap.sum() == pytest.approx(ground.mask("sand").sum(), rel=0.02)
    assert np.abs(np.diff(heap)).max() <= 2
