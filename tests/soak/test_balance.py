"""Battle's fairness and prices, on small samples. `make soak ARGS="-s -k balance"` prints the figures."""

from earthworks.core.work import finish
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.balance.fairness import Fairness
from earthworks.views.battle.balance.worth import measure_worth
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.settings import BattleSettings


def tally(bot, matches, values=None):
    settings, tallies = BattleSettings.create([PlayerSlot("", bot)] * 2, values), Fairness()
    for seed in range(1, matches + 1):
        tallies.play(finish(Match.begin(settings, seed)), [BOTS[bot]] * 2)
    print(bot, tallies, sep="\n")
    return tallies


def test_between_aces_winners_do_not_run_away_and_no_seat_is_favoured():
    tallies = tally("ace", 20)
    assert tallies.early_deaths.count == 0
    assert tallies.repeat_wins.count <= 0.58 * tallies.repeat_wins.chances
    low, high = tallies.first_seat_wins.interval
    assert low < 0.5 < high


def test_between_cadets_winners_do_not_run_away():
    """The true rate is near a half, so a sample of this size can only fail to contradict the limit."""
    assert tally("cadet", 10).repeat_wins.interval[0] <= 0.58


def test_no_tank_dies_before_its_turn_with_nukes_in_hand():
    assert tally("ace", 10, {"kits": [[0, {"nuke": 3}]] * 2, "rounds": 1}).early_deaths.count == 0


def test_some_prices_hold_in_duels_that_they_were_not_measured_in():
    names, astray = ("heavy-shell", "nuke", "fork", "dirt-ball", "shield", "heat-shield"), {}
    for name, worth in measure_worth(names, 10, 1001).items():
        price = current_rules().shop_items[name].price
        print(f"{name} {worth.points:.0f} +-{worth.margin:.0f}: ${worth.price}, and ${price} in the shop")
        if abs(price - worth.price) > 2 * worth.doubt + 100:  # the shop's price has a doubt of its own
            astray[name] = price, worth.price
    assert not astray
