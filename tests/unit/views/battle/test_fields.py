"""The hazard fields, and which fields the terrain "any" draws from."""

import zlib

import pytest

from earthworks.core.errors import NewerError
from earthworks.core.work import finish
from earthworks.ground.model import skyline
from earthworks.migrations.rulesets import RELEASED
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.commands import Drive
from earthworks.views.battle.rules.fields import FIELDS
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import BattleRuleset, current_rules
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.terrain import fresh_ground, terrain_of
from tests.helpers.hazard_fields import (
    CAUSES,
    begin,
    check_start,
    harm_by_weak_point,
    lob_at,
    play,
    shot_away,
    unevenness,
    weak_point_of,
)


@pytest.mark.parametrize("name", FIELDS)
@pytest.mark.parametrize("tanks", [2, 5, 10])
def test_a_field_starts_at_rest_with_its_tanks_level_dry_and_apart(name, tanks):
    check_start(begin(name, tanks, tanks))


@pytest.mark.slow
@pytest.mark.parametrize("name", FIELDS)
def test_a_field_varies_with_its_seed_and_gives_both_tanks_the_same_place(name):
    one, other = begin(name, 1), begin(name, 2)
    assert (skyline(one.scene.cells) != skyline(other.scene.cells)).mean() > 0.5
    assert max(unevenness(one), unevenness(other)) < 12


@pytest.mark.slow
@pytest.mark.parametrize("name", FIELDS)
def test_a_shell_or_two_at_the_weak_point_hurts_only_the_rival(name):
    own, rivals = harm_by_weak_point(begin(name, 1), CAUSES[name])
    assert not own
    assert rivals[CAUSES[name]] >= 20


@pytest.mark.parametrize(("name", "ridge"), [("dam", 1), ("oil-field", 1), ("powder-mine", -1)])
def test_six_tanks_leave_room_for_a_ridge_or_a_gorge_except_under_older_rules(name, ridge):
    def relief(rules):
        ground, layout = finish(fresh_ground(name, 1, 1, rules, 6))
        tops = skyline(ground.cells).astype(int)
        return (tops[layout.places[2]] - tops[900]) * ridge

    assert relief(current_rules()) > 80 > relief(BattleRuleset(3, RELEASED["battle"][3]))


@pytest.mark.parametrize(("name", "checksum"), [("dam", 1674454681), ("volcano", 3926184770)])
def test_ruleset_3_keeps_its_fields_for_a_crowd(name, checksum):
    ground, _ = finish(fresh_ground(name, 1, 1, BattleRuleset(3, RELEASED["battle"][3]), 6))
    assert zlib.crc32(ground.cells.tobytes()) == checksum


def test_a_field_of_a_later_version_is_refused():
    rules = BattleRuleset(3, RELEASED["battle"][3] | {"generators": {"dam": 3}})
    with pytest.raises(NewerError, match="version 3"):
        finish(fresh_ground("dam", 1, 1, rules, 2))


def test_a_flooded_tank_can_drive_out_of_the_dams_valley():
    match = begin("dam", 1)
    rival = match.field.tanks[1]
    play(match, lob_at(match, weak_point_of(match, rival)))
    assert match.field.ground.material_at(*rival.pivot).name == "water"
    inwards = 1 if rival.x < match.field.width / 2 else -1
    while match.can_drive(inwards):
        play(match, Drive(inwards))
    assert not play(match, shot_away(match))


def test_the_tide_rises_once_a_lap_and_drowns_only_a_tank_that_stays_on_its_beach():
    match, tide = begin("tide", 1), FIELDS["tide"].tide
    climber, stayer = match.field.tanks
    outwards = -1 if climber.x < match.field.width / 2 else 1
    while match.can_drive(outwards):
        play(match, Drive(outwards))
    while stayer.alive:
        assert match.scene.mask("water").any(axis=1).argmax() == tide.row(match.lap)
        play(match, shot_away(match))
    assert match.lap >= 5
    assert (climber.health, climber.player.damage) == (100, 0)


def test_the_tide_refills_a_bay_whose_water_has_sunk_into_a_crater():
    match, tide = begin("tide", 1), FIELDS["tide"].tide
    match.player.stock["blockbuster"] = 1
    bay = match.tank.x + (150 if match.tank.x < match.field.width / 2 else -150)

    def surface():
        return match.scene.mask("water")[:, bay].argmax()

    play(match, lob_at(match, (bay, tide.low), "blockbuster"))
    assert surface() > tide.low + 8
    play(match, shot_away(match))
    assert abs(surface() - tide.row(1)) <= 4


def test_teammates_share_a_half_and_either_team_may_get_either():
    seats = [PlayerSlot("", "", team) for team in (1, 2, 1, 2)]
    settings = BattleSettings.create(seats, {"terrain": "tide"})
    halves = {
        tuple(tank.x < 960 for tank in finish(Match.begin(settings, seed)).field.tanks) for seed in range(4)
    }
    assert halves == {(True, False, True, False), (False, True, False, True)}


def test_any_terrain_is_another_hazard_field_in_each_round():
    for seed in range(10):
        names = [terrain_of("any", seed, round, current_rules())[0] for round in range(1, len(FIELDS) + 1)]
        assert sorted(names) == sorted(FIELDS)


def test_older_rules_keep_their_own_landscapes():
    rules = BattleRuleset(2, RELEASED["battle"][2])
    assert terrain_of("any", 5, 1, rules) == ("rolling-hills", "meadow")
    assert terrain_of("any", 5, 2, rules) == ("mountains", "arctic")


def test_a_ruleset_with_no_terrain_or_an_unknown_one_is_refused():
    data = current_rules().data
    with pytest.raises(NewerError, match="moon"):
        BattleRuleset(3, data | {"any-terrain": {"first": [["moon", ""]], "later": [["dam", ""]]}})
    with pytest.raises(ValueError, match="needs a terrain"):
        BattleRuleset(3, data | {"any-terrain": {"first": [], "later": []}})


def test_an_ordinary_field_has_liquids_and_powders():
    ground = begin("rolling-hills", 1).scene
    assert all(ground.mask(name).any() for name in ("water", "oil", "lava", "sand", "gunpowder"))
