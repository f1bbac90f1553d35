"""What a match shows and tells: its screens, its replay, its tanks' plights and their fates."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from earthworks.core.errors import UserError
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.migrations.rulesets import RELEASED
from earthworks.turns.replay import Replay
from earthworks.views.battle.conditions import condition_of
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.effects import BattleEffects
from earthworks.views.battle.pacing import Pacing
from earthworks.views.battle.rules.commands import Buy, Done, Fire
from earthworks.views.battle.rules.events import Effect
from earthworks.views.battle.rules.ruleset import BattleRuleset, current_rules
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.battle.tag_layout import TagBox, lifts
from tests.helpers.battle_harness import BattleHarness, pour_on, shot_at
from tests.unit.views.battle.test_saves import begin, run, through_a_file


@cache
def two_rounds():
    """Both players fire at their own feet. Returns the records in the shop, and at the end."""
    match, in_shop = begin(rounds=2, wind=0), None
    while not match.over:
        if match.shop and not in_shop:
            match.submit(Buy("heavy-shell"))
            in_shop = BattleRecord.of(match, "")
        match.submit(Done() if match.shop else Fire("shell", 90, 0))
        finish(match.run_to_rest())
    return in_shop, BattleRecord.of(match, "")


def test_a_match_that_was_left_in_the_shop_resumes_there():
    assert BattleController(two_rounds()[0], Effects()).screen == "shop"


def test_a_replay_names_the_shot_opens_each_round_whole_and_ends_on_the_result():
    in_shop, ended = two_rounds()
    replay = Replay(ended)
    opening = BattleController(finish(replay.seek(in_shop.state["turns"])), Effects(), replaying=True)
    assert (opening.match.round, len(opening.field.living), opening.screen) == (2, 2, "field")
    assert opening.shown_move == Fire("shell", 90, 0)
    last = BattleController(finish(replay.seek(replay.turns - 1)), Effects(), replaying=True)
    assert (run(last).screen, last.shown_move) == ("scores", None)


def duel():
    """Both tanks are at their last point of health."""
    controller = BattleController(BattleRecord.of(BattleHarness().match, ""), Effects())
    for tank in controller.field.tanks:
        tank.health, tank.least_health = 1, 0
    return controller


def fates_after(controller, shot):
    controller.submit(shot)
    return run(controller).match.fates


def test_a_death_names_the_weapon_and_whose_it_was():
    assert fates_after(duel(), Fire("shell", 90, 0)) == {0: ("Too close to its own Shell", True)}
    controller = duel()
    shot = shot_at(controller.field, controller.tank, 1200, "heavy-shell")
    assert fates_after(controller, shot) == {1: ("Hit by Red’s Heavy shell", False)}


def test_a_tank_that_drowns_on_its_own_turn_is_not_said_to_have_made_the_flood():
    controller = duel()
    pour_on(controller.field, controller.tank.centre, 220, "water")
    controller.field.ground.cells[:, [200, 400]] = controller.field.ground.cells[-1, 0]
    assert fates_after(controller, Fire("spade", 90, 0)) == {
        0: ("Drowned: it ended its turn submerged", False)
    }


def test_the_causes_of_death_outlast_a_reload_and_a_winding_but_not_their_round():
    in_shop, ended = two_rounds()
    fates = through_a_file(in_shop).resume().fates
    assert list(fates.values()) == [("Too close to its own Shell", True)]
    replay = Replay(ended)
    assert finish(replay.seek(replay.turns)).resume().fates == ended.resume().fates != {}
    assert not finish(replay.seek(in_shop.state["turns"])).resume().fates


@pytest.mark.parametrize("fates", [[[2, "Hit", False]], [[0]], 5])
def test_damaged_causes_of_death_are_refused(fates):
    with pytest.raises(UserError):
        through_a_file(replace(two_rounds()[0], notes={"fates": fates}))


def test_a_reload_in_mid_flight_shows_the_shot_though_it_was_the_last_of_its_kind():
    controller, shot = BattleController(BattleRecord.of(begin(), ""), Effects()), Fire("fork", 70, 45)
    controller.submit(shot)
    assert BattleController(through_a_file(controller.record), Effects()).aim == shot


def test_help_tells_how_a_thing_works_under_the_matchs_own_rules():
    old, new = BattleRuleset(2, RELEASED["battle"][2]).shop_items, current_rules().shop_items
    for name, only_old in {"deflector": "Tracers", "shield": "replaces", "calm": "builds up"}.items():
        assert (only_old in old[name].help, only_old in new[name].help) == (True, False)
    for name, only_new in {"plating": "except from falls", "inferno": "crater"}.items():
        assert (only_new in old[name].help, only_new in new[name].help) == (False, True)


def test_name_tags_are_raised_only_where_they_would_cover_each_other():
    assert lifts([TagBox(x, 300, 80, 30) for x in (0, 60, 120, 400)]) == [0, 32, 0, 0]
    rng = Rng(1)
    for _ in range(50):
        boxes = [TagBox(rng.integer(0, 390), rng.integer(0, 90), 90, rng.pick((29, 49))) for _ in range(10)]
        raised = [box._replace(bottom=box.bottom - up) for box, up in zip(boxes, lifts(boxes), strict=True)]
        for upper, lower in combinations(sorted(raised, key=lambda box: box.bottom), 2):
            assert abs(upper.middle - lower.middle) >= 90 or upper.bottom <= lower.bottom - lower.height


def test_a_shell_that_bursts_in_a_buried_barrel_is_explained():
    controller = duel()
    cells, (x, y) = controller.field.ground.cells, map(int, controller.tank.pivot)
    cells[y - 60 : y + 30, x - 60 : x + 60] = cells[-1, x]
    assert condition_of(controller.field, controller.tank).label == "Buried"
    assert "burst in the barrel" in fates_after(controller, Fire("shell", 50, 60))[0].text


@pytest.mark.parametrize(
    ("material", "radius", "label"),
    [("water", 16, "Wading"), ("water", 60, "Drowning"), ("lava", 20, "In lava"), ("acid", 20, "In acid")],
)
def test_a_tank_in_a_liquid_is_told_so(material, radius, label):
    harness = BattleHarness()
    field, (wet, dry) = harness.field, harness.tanks
    pour_on(field, (wet.x, wet.y), radius, material)
    assert [condition_of(field, tank).label for tank in (wet, dry)] == [label, ""]


def test_a_late_frame_does_less_and_a_slow_machine_has_a_larger_budget():
    pacing = Pacing()
    on_time = pacing.play_slice(0, hurried=False)
    assert 0 < pacing.play_slice(0.015, hurried=False) < on_time < pacing.play_slice(0, hurried=True)
    assert pacing.left(0.015) < 0 < pacing.left(on_time)
    for _ in range(100):
        pacing.record_frame(0.05, 0)
    assert pacing.play_slice(0, hurried=False) > 2 * on_time
    assert pacing.spent(0.015) < Pacing().spent(0.015) / 2


def test_a_blast_shows_before_its_tick_ends_and_only_once():
    field, shown = BattleHarness().field, BattleEffects(Effects())
    field.events[:] = [Effect("split", (100, 100), 10)]
    shown.show_blasts(field)
    sparks = len(shown.effects.particles)
    shown.show(field)
    assert len(shown.effects.particles) == sparks > 0
    shown.show(field)
    assert len(shown.effects.particles) == 2 * sparks
