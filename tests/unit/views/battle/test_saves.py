"""A match gives the same result however it is paced, stored or resumed."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.errors import NewerError, UserError
from earthworks.core.work import finish
from earthworks.core.world import arrays, header
from earthworks.editor.effects import Effects
from earthworks.migrations.rulesets.battle_1_2 import BATTLE_1
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import Done, Drive, Fire, Use, parse
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import BattleRuleset
from earthworks.views.battle.rules.serialization import BattleRecord, restore, state_hash
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.weapons import WEAPONS
from tests.helpers.dig_harness import make
from tests.helpers.paths import SAMPLES


def begin(seats=("", ""), home=None, rules=None, seed=7, **game_settings):
    seats = [PlayerSlot("", bot) for bot in seats]
    return finish(
        Match.begin(BattleSettings.create(seats, {"terrain": "flat"} | game_settings), seed, home, rules)
    )


def through_a_file(record):
    return finish(formats.read("it", finish(formats.write(record, formats.named("earthworks")))))


def run(controller, rate=60, until=lambda: False):
    for _ in range(100_000):
        if not controller.tick(1 / rate) or until():
            return controller
    raise AssertionError("it never stops")


def test_rules_1_give_the_same_state_for_ever_and_everywhere():
    match = begin([""] * 4, terrain="rolling-hills", walls="bounce", rules=BattleRuleset(1, BATTLE_1))
    for index, item in enumerate((SAMPLES / "wares-1.txt").read_text().split()):
        for tank in match.field.living:
            tank.health = 99
        match.lap, match.field.wind, match.player.stock[item] = 0, index % 7 * 2 - 7, 1
        if match.can_drive(1):
            match.submit(Drive(1))
            finish(match.run_to_rest())
        if item in WEAPONS:
            match.submit(Fire(item, 35 + index * 37 % 110, 40 + index * 13 % 30))
        elif item != "parachute":
            match.submit(Use(item))
        finish(match.run_to_rest())
    assert state_hash(match) == "f6789558d891bbd1"


def test_a_match_with_a_weapon_from_a_later_version_is_refused_as_newer():
    match = begin()
    match.player.stock["unheard-of"] = 1
    record = BattleRecord.of(match, "Later")
    with pytest.raises(NewerError, match="unheard-of"):
        restore(header(record), arrays(record))


def test_a_match_of_rules_1_keeps_opening_and_its_commands_lead_to_its_state():
    record = finish(formats.read("it", (SAMPLES / "battle-1.earthworks").read_bytes()))
    resumed, replayed = (
        record.resume(),
        finish(Match.begin(record.settings, record.seed, record.source_world, record.rules)),
    )
    for command in record.commands:
        replayed.submit(parse(command))
        finish(replayed.run_to_rest())
    assert resumed.round == 2
    assert state_hash(resumed) == state_hash(replayed)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rate", "fast", "skip"), [(24, False, False), (144, True, False), (60, False, True)]
)
def test_a_match_is_the_same_at_any_frame_rate_and_pace(rate, fast, skip):
    controller = BattleController(BattleRecord.of(begin(("ace", "mortar"), rounds=1), ""), Effects())
    controller.speed, controller.skipping = 4 if fast else 1, skip
    unwatched = Match.simulate([BOTS["ace"], BOTS["mortar"]], 7, {"terrain": "flat", "rounds": 1})
    assert state_hash(run(controller, rate).match) == state_hash(unwatched)
    assert controller.screen == "scores"


@pytest.mark.slow
def test_every_record_on_the_way_plays_on_as_the_match_did_so_no_reload_pays_interest_twice():
    home = make("rolling-hills", size=(500, 300))
    cells, files, hashes = home.cells.copy(), [], {}
    controller = BattleController(
        BattleRecord.of(begin(("ace", "shark"), home, rounds=2, money=1500), ""), Effects()
    )

    def keep(record, _):
        files.append(through_a_file(record))
        if not record.pending:
            hashes[len(record.commands)] = state_hash(controller.match)

    controller.on_record = keep
    while controller.match.phase != "over":
        controller.skip()
        run(controller).leave_scores()
    assert {record.pending for record in files} == {False, True}
    assert {record.state["phase"] for record in files} == {"fighting", "shopping", "over"}
    for record in files:
        match = record.resume()
        finish(match.run_to_rest())
        if not record.pending and not match.over:
            match.submit(parse(controller.match.log[len(record.commands)]))
            finish(match.run_to_rest())
        assert state_hash(match) == hashes[len(match.log)]
    assert (home.cells == cells).all()


def test_a_bot_fires_within_a_second_and_a_persons_aim_is_kept():
    controller = BattleController(BattleRecord.of(begin(("", "ace")), ""), Effects())
    controller.adjust("fork", 100, 90)
    controller.fire()
    run(controller, until=lambda: controller.match.turn == 1)
    controller.adjust(angle=3)
    for _ in range(55):
        controller.tick(1 / 60)
    assert len(controller.match.log) == 2
    assert run(controller).aim == Fire("shell", 100, 90)
    assert controller.battle_effects.traces[0]


def test_a_buried_person_is_handed_the_spade_and_then_a_shell_again():
    controller = BattleController(BattleRecord.of(begin(("", "rookie")), ""), Effects())
    controller.submit(Fire("dirt-ball", 90, 10))
    assert run(controller).aim.weapon == "spade"
    controller.fire()
    assert run(controller).aim.weapon == "shell"


def test_only_a_round_of_bots_can_be_skipped_and_people_get_the_scores_and_then_the_shop():
    controller = BattleController(BattleRecord.of(begin(("", "ace", "ace")), ""), Effects())
    assert not controller.can_skip
    controller.match.tank.health = 1
    controller.submit(Fire("shell", 90, 0))
    run(controller, until=lambda: controller.can_skip).skip()
    assert run(controller).screen == "scores"
    controller.leave_scores()
    assert run(controller).screen == "shop"
    controller.submit(Done())
    assert run(controller, until=lambda: controller.match.round == 2).screen == "field"
    assert not controller.skipping


def _places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[key], (*path, key))


_RECORD = replace(
    BattleRecord.of(begin(home=make(size=(200, 150))), ""), commands=("fire fork 60 30",), pending=True
)
_ODD = [None, True, -1, 0, 1e400, 10**30, 0.5, "", "over", "shopping", [], [1], {}, {"nuke": 1}]


@settings(max_examples=150)
@given(st.sampled_from(list(_places(json.loads(json.dumps(header(_RECORD)))))[1:]), st.sampled_from(_ODD))
def test_any_value_in_a_stored_match_gives_one_that_plays_or_our_own_error(path, value):
    metadata = place = json.loads(json.dumps(header(_RECORD)))
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    try:
        match = restore(metadata, arrays(_RECORD)).resume()
    except UserError as error:
        assert "\n" not in str(error)  # noqa: PT017
    else:
        finish(match.run_to_rest())
        assert len(state_hash(match)) == 16
