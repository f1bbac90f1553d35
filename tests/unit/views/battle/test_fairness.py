"""When a match ends, who opens, who is paid, and the health that a tank keeps until its first turn."""

import pytest

from earthworks.core.work import finish
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.balance.fairness import Fairness, Proportion
from earthworks.views.battle.balance.situations import SITUATIONS, Position, Reply, Scene, situation_of
from earthworks.views.battle.balance.trials import Trial, try_in_position
from earthworks.views.battle.balance.worth import VERSIONS, Worth, measure_worth, prices_of
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.ballistics import power_for
from earthworks.views.battle.rules.commands import Done, Fire
from earthworks.views.battle.rules.events import Message
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import Shield
from earthworks.views.battle.rules.ruleset import BattleRuleset, current_rules
from earthworks.views.battle.rules.serialization import BattleRecord, state_hash
from earthworks.views.battle.rules.settings import BattleSettings
from tests.helpers.battle_harness import BattleHarness, ground_under

NOBODY = None


def begin(teams=(0, 0), ground=None, rules=None, seed=1, **values):
    settings = BattleSettings.create([PlayerSlot("", "", team) for team in teams], {"wind": 0} | values)
    return finish(Match.begin(settings, seed, ground or ground_under(width=1000), rules))


def play(match, line):
    match.submit_text(line)
    finish(match.run_to_rest())


def nuke(match):
    """A direct hit by the opener."""
    match.player.stock = {"nuke": 1}
    opener, other = match.field.tanks
    angle = 45 if other.x > opener.x else 135
    return Fire("nuke", angle, round(power_for(match.field, opener, other.centre, angle, 0)))


def win_round(match, seat):
    """Leave only that seat alive, and go on to the next round if there is one."""
    for tank in match.field.tanks:
        tank.health, tank.least_health = 100 * (tank.player.index == seat), 0
    play(match, "fire spade 90 0")
    while match.shop:
        match.submit(Done())
    finish(match.run_to_rest())


@pytest.mark.parametrize(
    ("teams", "rounds", "winners"),
    [
        ((0, 0), 3, [0, 0]),
        ((0, 0), 3, [0, 1, 1]),
        ((0, 0), 3, [0, NOBODY, 1]),  # level on rounds is still open, because damage settles it
        ((0, 0), 4, [0, NOBODY, 0]),
        ((0, 0), 4, [0, 0, 1, 1]),
        ((1, 1, 2), 3, [0, 1]),
        ((0, 0, 0), 5, [0, 1, 2, 0, 1]),
        ((0, 0, 0), 5, [0, 1, 0, 0]),
    ],
)
def test_a_match_ends_as_soon_as_nobody_can_draw_level(teams, rounds, winners):
    match = begin(teams, rounds=rounds)
    for seat in winners:
        assert not match.over
        win_round(match, seat)
    assert match.over
    assert BattleRecord.of(match, "").resume().over


def test_the_loser_with_the_fewest_wins_opens_and_equals_take_turns():
    match, openers = begin((0, 0, 0), rounds=9), []
    for seat in (1, 1, 1, 2):
        win_round(match, seat)
        openers.append(match.turn)
        assert BattleRecord.of(match, "").resume().opener == match.turn
    assert openers == [2, 0, 2, 0]


def test_a_toss_decides_who_opens_a_last_round_that_starts_level():
    openers = []
    for seed in range(4):
        match = begin(seed=seed)
        win_round(match, 0)
        assert match.turn == 1
        win_round(match, 1)
        openers.append(BattleRecord.of(match, "").resume().opener)
    assert set(openers) == {0, 1}


@pytest.mark.parametrize(
    ("winners", "pay"),
    [([0], [1800, 2400]), ([0, 1], [2400, 1800]), ([0, 0, 1], [1500, 1800]), ([0, 0, 0], [1800, 1500])],
)
def test_a_loser_gets_catch_up_pay_unless_it_leads_or_the_match_is_over(winners, pay):
    match = begin(rounds=5)
    for seat in winners[:-1]:
        win_round(match, seat)
    match.field.tanks[1 - winners[-1]].health = 0
    match.turn = winners[-1]
    play(match, "fire spade 90 0")
    assert [player.earned for player in match.players] == pay


def test_damage_to_a_shield_pays_and_counts_but_a_friends_is_fined():
    range = BattleHarness((300, 1200, 700), teams=(1, 2, 1))
    (own, foe, friend), player = range.tanks, range.match.player
    foe.shield = friend.shield = Shield("plain", 20)
    range.field.hurt(foe, 30)
    assert (player.money, player.damage, player.kills, foe.health) == (240, 30, 0, 90)
    range.field.hurt(friend, 10)
    assert (own.player.money, player.damage) == (200, 30)


def test_a_tank_keeps_half_its_health_until_its_first_turn_even_after_a_reload():
    match = BattleRecord.of(begin(), "").resume()
    opener, other = match.field.tanks
    other.player.stock = {}
    match.submit(nuke(match))
    while not match.at_rest:
        match.step()
    assert (other.health, opener.player.damage) == (50, 50)
    name = other.player.seat.name
    assert match.field.events.count(Message(f"{name} keeps 50 health until its first turn")) == 1
    assert state_hash(BattleRecord.of(match, "").resume()) == state_hash(match)
    match.field.hurt(other, 50)
    assert not other.alive


@pytest.mark.slow
@pytest.mark.parametrize(("least_health", "deaths"), [(0, 1), (50, 0)])
def test_the_tally_finds_a_death_before_a_first_turn(least_health, deaths):
    data = current_rules().data
    rules = BattleRuleset(
        current_rules().version, {**data, "constants": data["constants"] | {"least-health": least_health}}
    )
    match, tallies = begin(rules=rules, rounds=1), Fairness()
    match.field.tanks[1].health = least_health + 1
    tallies.play(match, [BOTS["ace"]] * 2)
    assert (tallies.early_deaths, tallies.opener_wins) == (Proportion(deaths, 1), Proportion(1, 1))


def test_the_interval_is_wilsons():
    assert Proportion(10, 100).interval == pytest.approx((0.0552, 0.1744), abs=1e-4)


def test_a_repair_is_worth_what_it_mends():
    (worth,) = measure_worth(["overhaul"], 1, 1, {"terrain": "flat"}).values()
    assert (worth.points, worth.uses, worth.weak) == (60, 1, True)


def worth_of(swings, chosen=(), rounds=(10, 10), chances=30, **more):
    trials = [Trial(swing, index in chosen) for index, swing in enumerate(swings)]
    return Worth(trials, Proportion(*rounds), chances, **more)


def test_a_weapon_for_rare_chances_is_priced_by_the_rounds_that_bring_one():
    assert worth_of([60] + [-30] * 5, chosen=[0]).points == 30
    assert worth_of([40] * 4, rounds=(2, 8), chances=4).points == 10
    assert worth_of([40] * 4, rounds=(2, 8), chances=4, lasts=True).points == 20


def test_a_price_is_the_estimate_but_never_nothing():
    assert worth_of([15, 25, 15, 28]).price == 600
    assert (worth_of([-30] * 12).price, worth_of([-30] * 12).weak) == (100, False)
    assert (worth_of([], rounds=(0, 10)).price, worth_of([], rounds=(0, 10)).weak) == (100, True)


def test_a_bigger_version_is_priced_above_a_smaller_one():
    worths = {"heavy-shell": worth_of([20]), "nuke": worth_of([10]), "needle": worth_of([10])}
    assert prices_of(worths) == {"heavy-shell": 600, "nuke": 650, "needle": 300}


def test_a_bigger_version_costs_more_in_the_shop():
    for versions in VERSIONS:
        prices = [current_rules().shop_items[name].price for name in versions]
        assert prices == sorted(set(prices)), versions


def test_each_thing_that_a_situation_names_is_sold_and_named_once():
    names = [name for situation in SITUATIONS for name in situation.names]
    assert len(names) == len(set(names))
    assert all(current_rules().shop_items[name].price for name in names)


@pytest.mark.slow
def test_a_heat_shield_is_tried_against_the_fire_that_followed():
    position = Position(BattleRecord.of(begin(), ""), 0, Reply("napalm", frozenset({"fire"})))
    situation = situation_of("heat-shield")
    assert situation.holds(Scene(position))
    assert not situation.holds(Scene(position._replace(reply=Reply("shell"))))
    (trial,) = try_in_position(["heat-shield"], position, situation, 0)
    assert trial.swing > 0
