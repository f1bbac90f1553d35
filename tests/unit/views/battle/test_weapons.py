"""What sets each weapon and item apart."""

import numpy as np
import pytest

from earthworks.core.edit import Edit
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.shapes import box
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.pouring import pour
from earthworks.migrations.rulesets import RELEASED
from earthworks.turns.commands import IllegalCommandError
from earthworks.views.battle.rules.commands import Fire, Use
from earthworks.views.battle.rules.items import ITEMS
from earthworks.views.battle.rules.ruleset import BattleRuleset, current_rules
from earthworks.views.battle.rules.state import restore_state, state_of
from earthworks.views.battle.rules.stored_behaviours import BEHAVIOURS, decode
from earthworks.views.battle.rules.weapons import WEAPONS
from tests.helpers.battle_harness import EARTH, LEVEL, ROCK, BattleHarness, ground_under, valley

FAR = (300, 1850)
_covered = set()


def each(names, *rows):
    """Parametrises a test over rows that begin with a item, and notes that those items have a test."""
    _covered.update(row[0] for row in rows)
    return pytest.mark.parametrize(names, rows)


def about(*items):
    _covered.update(items)
    return lambda test: test


def test_every_weapon_and_item_has_an_icon_and_a_line_of_its_own_and_once_released_a_test():
    items = [*WEAPONS.values(), *current_rules().items.values()]
    released = RELEASED["battle"][current_rules().version]
    assert {*released["weapons"], *released["items"]} <= _covered <= {item.name for item in items}
    assert len({item.icon for item in items}) == len({item.help for item in items}) == len(items)
    assert len(WEAPONS) >= 36
    assert len(ITEMS) >= 10


@pytest.mark.parametrize(
    "weapon",
    [
        pytest.param(name, marks=[pytest.mark.slow] * bool(row.behaviour.threat.material))
        for name, row in WEAPONS.items()
    ],
)
def test_any_weapon_comes_to_rest_at_an_edge_leaves_rock_alone_and_scorches_only_ground(weapon):
    ground = ground_under(width=800)
    ground.cells[LEVEL + 10 : LEVEL + 20, 700:780] = ROCK
    range = BattleHarness((200, 720), ground, loose=True, walls="solid").shoot(weapon, at=795)
    assert np.array_equal(range.cells == ROCK, ground.cells == ROCK)
    assert not range.field.ground.scorch[range.cells == 0].any()
    assert not range.field.shells
    assert range.match.players[0].stock.get(weapon, 8) == 8


@each(
    "weapon, radius", ("shell", 46), ("heavy-shell", 72), ("blockbuster", 115), ("nuke", 220), ("needle", 18)
)
def test_a_plain_blast_makes_one_round_crater_and_hurts_by_distance(weapon, radius):
    range = BattleHarness((300, 1200, 1200 + radius * 4 // 3 + 70)).shoot(weapon, at=1200)
    assert [blast.radius for blast in range.blasts] == [radius]
    assert range.health[1] <= 100 - WEAPONS[weapon].behaviour.threat.damage
    assert range.health[2] == 100
    assert BattleHarness(FAR).shoot(weapon).dug.sum() == pytest.approx(np.pi * radius**2 / 2, rel=0.1)


@about("flak")
def test_flak_bursts_over_a_tank_that_a_shell_flies_past():
    assert BattleHarness().shoot("shell", at=1400, angle=25).health == [100, 100]
    range = BattleHarness().shoot("flak", at=1400, angle=25)
    assert range.health[1] < 100
    assert range.blasts[0].at[1] < LEVEL - 40


@about("shover")
def test_a_shover_sends_a_tank_away_from_it():
    assert BattleHarness().shoot("shover", at=1110).tanks[1].x > 1280
    assert BattleHarness().shoot("shover", at=1310, angle=60).tanks[1].x < 1130


@each("weapon, count", ("triplet", 3), ("buckshot", 9))
def test_a_volley_leaves_the_barrel_as_several_shells(weapon, count):
    range = BattleHarness(FAR).shoot(weapon)
    assert len(range.blasts) == count
    assert all(flight[0][0] < 340 for flight in range.flights.values())


@each("weapon, count", ("fork", 3), ("hydra", 7), ("hornets", 4))
def test_a_splitter_fans_out_at_its_apex(weapon, count):
    range = BattleHarness(FAR).shoot(weapon)
    parent, *parts = range.flights.values()
    assert len(parts) == len(range.blasts) == count
    assert parent[-1][1] == pytest.approx(min(y for _, y in parent), abs=1)
    assert np.ptp([blast.at[0] for blast in range.blasts]) > 25 * count


@each("weapon, count", ("cluster", 7), ("firework", 17), ("marbles", 5))
def test_a_cluster_scatters_from_where_it_lands_to_both_sides(weapon, count):
    range = BattleHarness(FAR).shoot(weapon)
    columns = [blast.at[0] for blast in range.blasts]
    assert len(columns) == count
    assert min(columns) < 1150 < 1250 < max(columns)
    assert list(range.flights.values())[1][0] == pytest.approx((1200, LEVEL), abs=25)


@each("weapon, count", ("air-strike", 4), ("carpet", 11), ("fire-rain", 4))
def test_an_air_strike_drops_straight_down_around_its_mark(weapon, count):
    bombs = list(BattleHarness(FAR).shoot(weapon).flights.values())[2:]
    assert len(bombs) == count
    assert all(bomb[0][0] == bomb[-1][0] and bomb[0][1] < 150 for bomb in bombs)
    assert np.mean([bomb[0][0] for bomb in bombs]) == pytest.approx(1200, abs=15)


@each("weapon, count", ("leapfrog", 3), ("bullfrog", 6))
def test_a_frog_blasts_at_each_hop_onwards(weapon, count):
    columns = [blast.at[0] for blast in BattleHarness(FAR).shoot(weapon, at=900).blasts]
    assert len(columns) == count
    assert (np.diff(columns) > 30).all()


@each("weapon, count", ("bouncer", 2), ("superball", 7))
def test_a_ball_bounces_and_blasts_once(weapon, count):
    range = BattleHarness(FAR).shoot(weapon, at=520, angle=70)
    assert sum(getattr(event, "name", "") == "bounce" for event in range.events) == count
    assert [blast.at[0] > 560 for blast in range.blasts] == [True]


@each("weapon, radius", ("roller", 54), ("boulder", 100))
def test_a_roller_finds_the_tank_at_the_bottom_from_either_slope(weapon, radius):
    for at in (980, 1420):
        range = BattleHarness(ground=ground_under(valley)).shoot(weapon, at=at, angle=60)
        assert range.health[1] < 70
        assert range.blasts[0].radius == radius


@about("homing")
def test_a_homing_missile_turns_to_an_enemy_and_not_to_a_friend():
    assert BattleHarness().shoot("homing", at=1400).health[1] < 70
    assert BattleHarness((400, 1200, 40), teams=(1, 1, 2)).shoot("homing", at=1400).health == [100] * 3


@each("weapon, stopped", ("laser", True), ("sunbeam", False))
def test_a_beam_goes_straight_through_thin_earth_and_every_tank(weapon, stopped):
    for thickness, through in ((60, True), (400, not stopped)):
        ground = ground_under()
        ground.cells[100:, 500 : 500 + thickness] = EARTH
        range = BattleHarness((300, 1200, 1500), ground, wind=40).do(Fire(weapon, 0, 0))
        assert [health < 100 for health in range.health] == [False, through, through]
        assert range.dug[:, 530].any()


@about("tracer")
def test_a_tracer_flies_like_a_shell_does_nothing_and_keeps_the_turn():
    range = BattleHarness().shoot("tracer")
    assert (range.match.turn, range.health, range.dug.any()) == (0, [100, 100], False)
    assert list(range.flights.values()) == list(BattleHarness().shoot("shell").flights.values())


@about("digger")
def test_a_digger_bores_a_tunnel_with_no_blast():
    range = BattleHarness(FAR).shoot("digger", at=900)
    assert not range.blasts
    assert Rect.of(range.dug).height > 250
    assert range.top(1100) == LEVEL


@each("weapon, depth", ("drill", 80), ("bunker-buster", 170))
def test_a_tunnelling_charge_goes_off_deep_down(weapon, depth):
    assert [blast.at[1] > LEVEL + depth for blast in BattleHarness(FAR).shoot(weapon).blasts] == [True]


@about("moles")
def test_moles_go_off_apart_and_mostly_underground():
    places = np.array([blast.at for blast in BattleHarness(FAR).shoot("moles").blasts[1:]])
    assert len(places) == 5
    assert np.ptp(places[:, 0]) > 150
    assert np.median(places[:, 1]) > LEVEL + 40


@each("weapon, away", ("tremor", 150), ("earthquake", 380))
def test_a_quake_brings_down_firm_tunnels_and_hurts_through_a_shield(weapon, away):
    ground = ground_under()
    ground.cells[600:630, 1000:1400] = 0
    range = BattleHarness((300, 1200 + away), ground).idle().do(Use("shield")).idle().shoot(weapon)
    assert range.cells[600:630, 1100:1300].all()
    assert range.health[1] < 95
    assert range.tanks[1].shield.strength == 35


@about("sweeper")
def test_a_sweeper_hurts_only_by_the_fall():
    range = BattleHarness().shoot("sweeper", at=1170)
    assert not range.blasts
    assert range.tanks[1].y > LEVEL + 100
    assert 75 < range.health[1] < 100


@each("weapon, radius", ("dirt-ball", 85), ("mountain", 180))
def test_a_ball_of_dirt_buries_a_tank_unhurt(weapon, radius):
    range = BattleHarness().shoot(weapon)
    assert Rect.of(range.built).width == pytest.approx(2 * radius, abs=3)
    assert (range.field.buried(range.tanks[1]), range.tanks[1].y, range.health) == (True, LEVEL, [100, 100])


@about("spade")
@pytest.mark.parametrize("loose", [False, True])
def test_the_spade_digs_a_tank_out_and_leaves_its_footing(loose):
    range = BattleHarness(loose=loose).shoot("dirt-ball").do(Fire("spade", 90, 0))
    assert range.top(1200) >= LEVEL - 10
    assert (range.tanks[1].y, range.health) == (LEVEL, [100, 100])


def test_the_spade_drops_no_tank_into_a_cave_under_it():
    ground = ground_under()
    ground.cells[LEVEL + 80 : LEVEL + 160, 200:400] = 0
    ground.cells[LEVEL - 10 : LEVEL, 330:350] = ground.cells[LEVEL, 340]  # something for it to clear
    ground.cells[LEVEL - 10 : LEVEL, 250:270] = ground.cells[LEVEL, 340]
    range = BattleHarness((300, 1200), ground, loose=True).do(Fire("spade", 90, 0))
    assert range.top(340) > LEVEL - 10
    assert range.tanks[0].y == LEVEL


@about("rampart")
def test_a_rampart_is_a_tall_thin_wall():
    wall = Rect.of(BattleHarness(FAR).shoot("rampart").built)
    assert wall.height > 4 * wall.width


def equipped(item):
    return BattleHarness().idle().do(Use(item)).idle()


@each("item, strength", ("shield", 35), ("heavy-shield", 75))
def test_a_shield_takes_damage_until_it_is_spent(item, strength):
    range = equipped(item).shoot("needle")
    assert range.health[1] == 100 - max(0, 60 - strength)
    assert range.tanks[1].shield == (("plain", strength - 60) if strength > 60 else None)


@about("deflector")
def test_a_deflector_bounces_a_shell_away():
    range = equipped("deflector").shoot()
    assert range.health[1] == 100
    assert all(abs(blast.at[0] - 1200) > 150 for blast in range.blasts)
    assert range.tanks[1].shield.strength == 25


@about("repulsor")
def test_a_repulsor_turns_a_true_shot_aside():
    range = equipped("repulsor").shoot()
    assert (range.health[1], range.tanks[1].shield.strength) == (100, 25)


@about("plating")
def test_plating_takes_a_third_off():
    assert equipped("plating").shoot("needle").health[1] == 60


@each("item, health", ("repair-kit", 65), ("overhaul", 100))
def test_a_repair_mends_and_is_refused_to_a_whole_tank(item, health):
    with pytest.raises(IllegalCommandError, match="whole"):
        BattleHarness().do(Use(item))
    assert BattleHarness().shoot("needle").do(Use(item)).health[1] == health


@about("parachute")
def test_a_parachute_opens_by_itself_once():
    range = BattleHarness()
    range.tanks[1].player.stock["parachute"] = 2
    range.shoot("sweeper", at=1170)
    assert (range.health[1], range.tanks[1].player.stock["parachute"]) == (100, 1)


@about("fuel", "calm", "teleport")
def test_fuel_calm_and_teleport_work_and_keep_the_turn():
    range = BattleHarness(wind=30)
    range.field.wind = 9
    tank = range.do(Use("fuel")).do(Use("calm")).do(Use("teleport")).tanks[0]
    assert (tank.fuel, range.field.wind, range.match.turn) == (60, 0, 0)
    assert min(abs(tank.x - 300), abs(tank.x - 1200)) > 100
    assert (tank.y, tank.health) == (LEVEL, 100)


@about("tracer", "deflector")
def test_a_tracer_bounces_off_a_deflector_and_leaves_it_whole():
    range = equipped("deflector").shoot("tracer").shoot("tracer")
    assert any(getattr(event, "name", "") == "deflect" for event in range.events)
    assert (range.tanks[1].shield.strength, range.match.turn) == (50, 0)


def test_plating_takes_a_third_off_a_tremor():
    bare, plated = (
        100 - each.shoot("tremor", at=1080).health[1] for each in (BattleHarness(), equipped("plating"))
    )
    assert plated == bare - bare // 3 < bare


def test_a_stilled_wind_returns_for_the_next_turn_even_after_a_reload():
    range = BattleHarness(wind=30)
    range.field.wind = 24
    state = state_of(range.do(Use("calm")).shoot("tracer").match)
    assert range.field.wind == 0
    restore_state(range.match, state, range.field.ground)
    range.field = range.match.field
    assert range.idle().field.wind >= 18
    assert "stilled_wind" not in state_of(range.match)


def test_calms_help_follows_the_ruleset_of_the_match():
    old = BattleRuleset(2, RELEASED["battle"][2])
    assert old.items["calm"].help == "Stills the wind until it builds up again."
    assert current_rules().items["calm"].help == "Stills the wind for your shot."


@pytest.mark.parametrize("weaker", ["shield", "deflector", "repulsor"])
def test_a_weaker_shield_is_refused_and_kept(weaker):
    range = BattleHarness().do(Use("heavy-shield"))
    with pytest.raises(IllegalCommandError, match="stronger"):
        range.do(Use(weaker))
    assert (range.tanks[0].shield, range.match.player.stock[weaker]) == (("plain", 75), 9)


def test_a_needle_is_harmless_a_tanks_length_away():
    assert BattleHarness().shoot("needle", at=1130).health == [100, 100]


def hollow(x):
    """Its bottom is at column 600."""
    return LEVEL + np.maximum(0, 110 - np.abs(x - 600) * 2 // 5)


def near(surface=hollow, place=600, liquid="", *used):
    """A tank that has used some items, on ground whose hollow may hold a liquid. Its rival is to fire."""
    ground = ground_under(surface)
    if liquid:
        pour(Edit(ground), box(0, LEVEL + 40, 1000, LEVEL + 120), MATERIALS[liquid])
    range = BattleHarness((250, place), ground)
    range.tanks[1].least_health = 0
    for item in used:
        ITEMS[item].action.use(range.field, range.tanks[1])
    return range


def squares(range, material):
    return int(range.field.ground.mask(material).sum()) // 16


@each("weapon, least", ("napalm", 30), ("inferno", 35))
@pytest.mark.slow
def test_napalm_runs_downhill_and_burns_but_not_through_a_heat_shield(weapon, least):
    range = near().shoot(weapon, at=440, angle=60)
    assert range.health[1] <= 100 - least
    assert range.dug.any() == (weapon == "inferno")
    assert near(hollow, 600, "", "heat-shield").shoot(weapon, at=440, angle=60).health[1] == 100


@each("weapon, depth", ("mud", 40), ("mudslide", 90))
@pytest.mark.slow
def test_mud_fills_the_bottom_of_a_hollow_and_sets_within_the_turn(weapon, depth):
    range = near(place=1200).shoot(weapon, at=520, angle=60)
    assert range.top(600) < hollow(600) - depth
    assert abs(range.top(570) - range.top(630)) < 16
    assert squares(range, "mud") < 60


@each("weapon, used", ("flood", "float"), ("rain-cloud", "float"))
@pytest.mark.slow
def test_water_fills_a_hollow_and_drowns_a_tank_there_unless_it_floats(weapon, used):
    range = near().shoot(weapon, at=540, angle=60)
    assert squares(range, "water") == pytest.approx(3200, rel=0.1)
    assert range.idle().health[1] < 100
    range = near(hollow, 600, "", used).shoot(weapon, at=540, angle=60).idle()
    assert (range.health[1], range.tanks[1].y < LEVEL + 30) == (100, True)


@pytest.mark.slow
def test_a_rain_cloud_drifts_with_the_wind_and_turns_lava_to_stone():
    range = near(hollow, 1200, "lava")
    lava = squares(range, "lava")
    range.field.wind = 5
    *_, cloud = range.shoot("rain-cloud", at=560, angle=60).flights.values()
    assert cloud[-1][0] > cloud[0][0] + 20
    assert squares(range, "lava") < lava / 2
    assert squares(range, "stone") > lava / 4


@about("geyser", "anchor")
@pytest.mark.slow
def test_a_geyser_throws_a_tank_to_a_fall_unless_it_is_anchored():
    range = near(LEVEL).shoot("geyser", at=570)
    assert (range.health[1] <= 75, range.tanks[1].x > 640) == (True, True)
    for weapon, at in ("geyser", 560), ("shover", 500):
        range = near(LEVEL, 600, "", "anchor").shoot(weapon, at=at)
        assert (range.health[1], range.tanks[1].x) == (100, 600)


@about("torpedo")
@pytest.mark.slow
def test_a_torpedo_swims_either_way_to_an_enemy_and_is_weak_on_land():
    for place, at in (760, 520), (440, 680):
        assert near(hollow, place, "water").shoot("torpedo", at=at, angle=65).health[1] < 60
    assert near(LEVEL).shoot("torpedo", at=600).health[1] > 70


@about("freeze")
def test_freeze_bridges_a_lake_and_on_land_seals_a_tank_in():
    range = near(hollow, 1200, "water").shoot("freeze", at=640, angle=65)
    assert {range.top(x) for x in (500, 600, 700)} == {LEVEL + 40}
    assert range.field.ground.material_at(600, LEVEL + 60).name == "ice"
    range = near(LEVEL).shoot("freeze", at=600)
    assert (range.field.buried(range.tanks[1]), range.health[1] < 100) == (True, True)


@each("weapon, material", ("snowdrift", "snow"), ("sand-pour", "sand"), ("quagmire", "earth"))
@pytest.mark.slow
def test_snow_sand_and_a_quagmire_bury_a_tank_unhurt_and_the_spade_frees_it(weapon, material):
    range = near(LEVEL).shoot(weapon, at=600, angle=60)
    tank = range.tanks[1]
    assert (range.field.ground.material_at(*tank.pivot).name, range.health[1]) == (material, 100)
    assert (tank.y > LEVEL + 30) == (weapon == "quagmire")
    assert not range.idle().field.buried(tank)


@about("drain")
def test_a_drain_sinks_and_empties_a_pool():
    range = near(hollow, 1200, "water")
    water = squares(range, "water")
    assert squares(range.shoot("drain", at=680, angle=70).idle(), "water") < water / 3


@each("weapon, material, cause", ("oil-slick", "oil", "fire"), ("powder-keg", "gunpowder", "gunpowder"))
@about("match")
@pytest.mark.slow
def test_oil_and_gunpowder_lie_harmless_until_a_match_lights_them(weapon, material, cause):
    range = near().shoot(weapon, at=550, angle=60)
    laid = squares(range, material)
    assert (laid > 600, range.health[1]) == (True, 100)
    range.match.turn, range.field.shooter = 0, range.tanks[0]
    range.shoot("match", at=550, angle=60)
    assert squares(range, material) < laid / 2
    events = range.events + range.idle().events  # deep oil takes a turn to burn down
    assert any(getattr(event, "cause", "") == cause for event in events)


@each("weapon, at", ("lava-bomb", 540), ("eruption", 500))
@about("heat-shield")
@pytest.mark.slow
def test_lava_burns_turn_after_turn(weapon, at):
    range = near().shoot(weapon, at=at, angle=60)
    first = range.health[1]
    assert range.idle().health[1] < first < 80


@each("weapon, width", ("acid", 60), ("acid-rain", 300))
@pytest.mark.slow
def test_acid_eats_a_tank_and_the_ground(weapon, width):
    range = near(LEVEL).shoot(weapon, at=590, angle=60)
    assert range.health[1] < 85
    assert Rect.of(range.dug).width > width
    assert range.tanks[1].y > LEVEL + 8


@about("cutter")
def test_a_cutter_drops_an_overhang_on_a_tank_and_hurts_one_in_its_way():
    ground = ground_under()
    ground.cells[200:, 760:820] = ground.cells[200:250, 540:760] = EARTH
    range = BattleHarness((250, 1200), ground)
    range.tanks[1].x, range.tanks[1].least_health = 600, 0
    range.shoot("cutter", at=720, angle=65)
    assert range.top(600) > LEVEL - 100
    assert range.health[1] < 100
    assert near(LEVEL).shoot("cutter", at=600, angle=65).health[1] <= 68


@about("pump")
def test_a_pump_empties_a_hollow_and_is_refused_on_dry_ground():
    range = near(hollow, 600, "water")
    with pytest.raises(IllegalCommandError, match="nothing to pump"):
        range.do(Use("pump"))
    range.idle().do(Use("pump"))
    assert (squares(range, "water") < 20, range.match.turn) == (True, 1)


@about("dyke", "float")
def test_a_dyke_keeps_napalm_off():
    assert near(LEVEL, 600, "", "dyke").shoot("napalm", at=440, angle=60).health[1] == 100


def test_a_teleport_never_ends_in_what_was_poured_during_the_round():
    range = BattleHarness()
    pour(Edit(range.field.ground), box(500, LEVEL - 8, 1920, LEVEL), MATERIALS["lava"])
    for _ in "abc":
        range.tanks[0].x = 1200
        ITEMS["teleport"].action.use(range.field, range.tanks[0])
        assert range.tanks[0].x < 470


@pytest.mark.parametrize(
    "stored",
    [
        ["pour", "water", 20_001],
        ["pour", "rock", 10],
        ["pour", "treacle", 10],
        ["volley", 10, 1, ["pour", "water", 3000]],
        ["pour", "water", 15_000, False, ["rain", "water", 15_000, 100]],
        ["transform", "earth", "lava", 1000],
        ["transform", "rock", "mud", 50],
        ["lay", "rock", 50],
        ["jet", "water", 100, 100, 5000],
        ["linger", 301],
        ["swim", 100, ["blast", 9, 9, None], None],
    ],
)
def test_a_stored_weapon_cannot_pour_without_limit_or_touch_rock(stored):
    with pytest.raises((UserError, ValueError, TypeError)):
        decode(stored, BEHAVIOURS)
