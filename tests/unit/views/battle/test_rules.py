import numpy as np
import pytest

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.turns.commands import IllegalCommandError
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.commands import SYNTAX, Buy, Done, Drive, Fire, Sell, Use, parse
from earthworks.views.battle.rules.events import Damaged
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import state_hash
from earthworks.views.battle.rules.settings import CLASSIC_DUEL, TERRAINS, BattleSettings
from earthworks.views.battle.rules.weapons import WEAPONS
from tests.helpers.battle_harness import EARTH, HEIGHT, LEVEL, ROCK, BattleHarness, ground_under


def begin(count=2, seed=1, home=None, **game_settings):
    return finish(Match.begin(BattleSettings.create([PlayerSlot("")] * count, game_settings), seed, home))


@pytest.mark.parametrize("slant", [0, 1, -1])
@pytest.mark.parametrize("angle", [0, 3, 7, 20])
def test_a_full_power_shot_hits_a_wall_one_pixel_thick(slant, angle):
    range, rows = BattleHarness(), np.arange(LEVEL - 250, LEVEL)
    range.cells[rows, 520 + slant * (rows - LEVEL + 100)] = EARTH
    assert 360 < range.do(Fire("shell", angle, 100)).blasts[0].at[0] < 680
    assert range.blasts[0].at[1] < LEVEL - 3


def test_a_full_power_shot_hits_a_tank_and_a_level_one_never_its_own():
    assert BattleHarness((300, 480)).do(Fire("shell", 0, 100)).health == [100, 70]
    for angle in (0, 180):
        assert BattleHarness((900, 1800)).do(Fire("shell", angle, 45)).health == [100, 100]


def test_a_shell_flies_through_a_blasted_gap():
    ground = ground_under()
    ground.cells[100:, 500:520] = EARTH
    ground.cells[100:110, 500:520] = ROCK  # or the top of the wall would fall into the gap
    range = BattleHarness(ground=ground).do(Fire("shell", 25, 70))
    assert range.blasts[0].at[0] < 500
    assert range.idle().do(Fire("shell", 25, 70)).blasts[0].at[0] > 1000


def test_a_shell_comes_down_from_far_above_onto_its_own_tank_and_the_bare_floor_sets_one_off():
    range = BattleHarness().do(Fire("shell", 90, 100))
    assert min(y for flight in range.flights.values() for _, y in flight) < -900
    assert range.health == [70, 100]
    range = BattleHarness((300, 1800), ground_under(lambda x: np.where(abs(x - 1000) < 400, HEIGHT, LEVEL)))
    assert range.shoot(at=1000).blasts[0].at[1] == pytest.approx(HEIGHT, abs=1)


@pytest.mark.parametrize(("walls", "column"), [("open", None), ("wrap", 1540), ("bounce", 380), ("solid", 0)])
def test_walls(walls, column):
    blasts = BattleHarness(walls=walls).do(Fire("shell", 135, 49)).blasts
    assert [blast.at[0] for blast in blasts] == pytest.approx([] if column is None else [column], abs=25)


def test_wind_and_gravity_bend_a_shot():
    def landing(push=0, **game_settings):
        range = BattleHarness((300, 1850), **game_settings)
        range.field.wind = push
        return range.do(Fire("shell", 45, 55)).blasts[0].at[0]

    assert landing(-10) < landing() - 50 < landing(10) - 100
    assert landing(gravity=140) < landing() - 150


@pytest.mark.parametrize("slope", [-0.8, -0.3, 0, 0.5])
def test_a_tank_rests_on_a_slope_and_tilts_with_it(slope):
    range = BattleHarness(ground=ground_under(lambda x: LEVEL + np.clip(x - 1200, -200, 200) * slope))
    assert range.tanks[1].y == pytest.approx(LEVEL, abs=1.5)
    assert range.tanks[1].slope == pytest.approx(slope, abs=0.06)


@pytest.mark.parametrize("offset", [0, 5, 16, 26])
def test_no_tank_balances_on_a_spike_and_a_fall_hurts_once(offset):
    range = BattleHarness()
    range.cells[LEVEL : LEVEL + 210, 1100:1300] = 0
    range.cells[LEVEL:, 1200 + offset] = EARTH
    range.field.react_to_change(Rect(1100, LEVEL, 1300, HEIGHT))
    range.idle()
    assert range.tanks[1].y == LEVEL + 210
    assert [event for event in range.events if isinstance(event, Damaged)] == [Damaged(1, 30, cause="fall")]


def test_fallen_earth_leaves_no_stripes_of_back_wall():
    range = BattleHarness((300, 1850), loose=True).shoot("moles")
    assert range.dug.sum() > 20_000
    assert not range.field.ground.wall[range.cells == 0].any()


def test_a_tank_slides_off_a_steep_face():
    range = BattleHarness(ground=ground_under(lambda x: np.clip(LEVEL + (x - 1200) * 2, 300, 550)))
    assert range.tanks[1].x > 1250
    assert range.tanks[1].y > 520


def test_a_tank_drowns_in_three_turns_where_its_ground_is_taken_away():
    coast = ground_under(lambda x: LEVEL + 250 * (x > 1240), water_level=HEIGHT - LEVEL - 30)
    range = BattleHarness(ground=coast).shoot("sweeper", at=1200)
    while not range.match.round_is_over and range.match.turns < 6:
        range.do(Fire("shell", 100, 100))
    assert range.health == [100, 0]
    assert range.match.players[0].kills == 1


def test_driving_spends_fuel_climbs_slopes_and_stops_at_walls_tanks_and_edges():
    def drive(direction, **how):
        range = BattleHarness(**how)
        while range.match.can_drive(direction):
            range.do(Drive(direction))
        assert range.match.turn == 0
        return range.tanks[0]

    tank = drive(1, ground=ground_under(lambda x: LEVEL - np.clip(x - 340, 0, 300) * 0.8))
    assert (tank.x, tank.fuel) == (500, 0)
    assert tank.y == pytest.approx(LEVEL - 128, abs=2)
    wall = drive(1, ground=ground_under(lambda x: np.where(x > 400, 200, LEVEL)))
    assert wall.x < 400
    assert wall.y > LEVEL - 40
    assert drive(1, places=(300, 420)).x < 370
    assert drive(-1, places=(100, 900)).x == 26


@pytest.mark.slow
@pytest.mark.parametrize("terrain", TERRAINS)
def test_ten_tanks_start_in_bounds_apart_unburied_and_unhurt(terrain):
    for seed in range(3):
        field = begin(10, seed, terrain=terrain).field
        assert np.diff([0, *sorted(tank.x for tank in field.tanks), field.width]).min() > 26 * field.size
        assert np.diff(sorted(tank.x for tank in field.tanks)).min() > 62 * field.size
        for tank in field.tanks:
            assert (tank.health, field.buried(tank)) == (100, False)
            assert tank.y <= field.ground.water_line
            assert any(field.solid(tank.x + side, tank.y + tank.slope * side + 2) for side in range(-26, 27))


@pytest.mark.parametrize(
    "ground", [ground_under(width=120), ground_under(0), ground_under(water_level=650), ground_under(width=1)]
)
def test_a_map_without_room_is_refused_with_the_reason(ground):
    with pytest.raises(UserError, match=r"room for \d of the 10 tanks"):
        begin(10, home=ground)


def test_the_classic_duel_has_the_classic_field_and_places():
    field = begin(**CLASSIC_DUEL).field
    assert field.ground.size == (700, 450)
    assert [tank.x for tank in field.tanks] == [42, 628]
    assert all(field.solid(tank.x, tank.y) and not field.solid(tank.x, tank.y - 1) for tank in field.tanks)


def test_the_dead_are_skipped_and_nobody_plays_twice():
    range = BattleHarness((300, 800, 1200, 1600))
    range.tanks[1].health = 1
    range.shoot(at=800)
    turns = [range.match.turn, *(range.idle().match.turn for _ in "abcd")]
    assert turns == [2, 3, 0, 2, 3]


def test_a_chain_of_deaths_ends_and_no_survivor_is_a_draw():
    range = BattleHarness((300, 375, 450, 525), rounds=1)
    for tank in range.tanks:
        tank.health = 5
    match = range.shoot(at=530, angle=70).match
    assert (range.health, len(range.blasts), match.phase, match.winners) == ([0] * 4, 5, "over", [])


def test_a_team_wins_together_and_friendly_fire_costs_money():
    range = BattleHarness((300, 800, 1200), teams=(1, 1, 0), rounds=1)
    range.match.players[0].money = 1000
    assert range.shoot(at=800).match.players[0].money == 880
    range.tanks[2].health = 1
    assert range.shoot(at=1200).match.winners == range.match.players[:2]
    with pytest.raises(UserError, match="same team"):
        BattleSettings.create([PlayerSlot("", "", 1)] * 2)


def test_sudden_death_ends_a_round_in_which_nobody_hits():
    range = BattleHarness(rounds=1)
    while range.match.phase != "over":
        assert (range.health == [100, 100]) == (range.match.turns <= 24)
        range.idle()
    assert range.match.turns < 36
    assert len(range.match.winners) == 1


def test_a_round_pays_and_the_shop_buys_sells_and_leads_to_a_fresh_copy_of_the_ground():
    range = BattleHarness()
    match, (winner, loser) = range.match, range.match.players
    winner.money, range.tanks[1].health = 1000, 10
    range.shoot()
    assert (match.phase, winner.money, loser.money) == ("shopping", 1000 + 100 + 80 + 300 + 1800, 2400)
    range.do(Buy("drill")).do(Sell("drill"))
    assert (winner.money, winner.stock["drill"]) == (3280, 9)
    assert range.do(Sell("drill")).match.player.money == 3280 + WEAPONS["drill"].price * 6 // 10
    range.do(Done()).do(Done())
    assert (match.phase, match.round, match.turn) == ("fighting", 2, 1)
    assert np.array_equal(match.field.ground.cells, ground_under().cells)


def test_starting_money_opens_the_shop_and_a_new_match_inherits_no_stock():
    match = begin(money=5000, terrain="flat")
    match.submit(Buy("nuke"))
    assert match.player.stock["nuke"] == 1
    assert "nuke" not in begin(terrain="flat").player.stock


@pytest.mark.parametrize(
    ("money", "command"),
    [
        *[(0, Fire(*shot)) for shot in [("nuke", 45, 50), ("shield", 45, 50), ("shell", 999, 50)]],
        *[(0, Fire("shell", 45, power)) for power in (-1, 101, 50.5, "50")],
        *[(0, each) for each in (Drive(0), Drive(9), Use("shield"), Use("parachute"), Use("fork"))],
        *[(0, each) for each in (Buy("mud"), Sell("fork"), Done())],
        *[(500, each) for each in (Buy("nuke"), Buy("shell"), Buy("moon"), Sell("nuke"), Sell("shell"))],
        *[(500, each) for each in (Fire("shell", 45, 50), Drive(1))],
    ],
)
def test_an_illegal_command_is_refused_and_changes_nothing(money, command):
    match = begin(terrain="flat", money=money)
    before = state_hash(match)
    with pytest.raises(IllegalCommandError):
        match.submit(command)
    assert (state_hash(match), match.log, match.at_rest) == (before, [], True)


def test_no_command_is_taken_while_a_shell_flies():
    match = begin(terrain="flat")
    match.submit(Fire("shell", 80, 50))
    with pytest.raises(IllegalCommandError, match="at rest"):
        match.submit(Drive(1))


def test_commands_are_spelled_and_parsed():
    for command in (Fire("air-strike", -5, 0), Drive(-1), Use("fuel"), Buy("mud"), Sell("mud"), Done()):
        assert parse(SYNTAX.serialize(command)) == command
    for text in ("", "dance", "fire shell 45", "drive left"):
        with pytest.raises(IllegalCommandError):
            parse(text)
