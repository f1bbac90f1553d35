"""Battle's fairness and prices. With `make soak ARGS=-s`, each test prints its figures."""

import pytest

from earthworks.core.work import finish
from earthworks.migrations.rulesets import RELEASED
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.balance.fairness import Fairness
from earthworks.views.battle.balance.worth import measure_worth
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import BattleRuleset, current_rules
from earthworks.views.battle.rules.settings import BattleSettings

NUKES = {"kits": [[0, {"nuke": 3}]] * 2}
SOLD = {name: item.price for name, item in current_rules().shop_items.items() if item.price}


def tally(bot, matches, values, rules=None):
    settings, tallies = BattleSettings.create([PlayerSlot("", bot)] * 2, values), Fairness()
    for seed in range(matches):
        tallies.play(finish(Match.begin(settings, seed, None, rules)), [BOTS[bot]] * 2)
    return tallies


@pytest.mark.parametrize(("bot", "values"), [("ace", {}), ("ace", NUKES), ("cadet", {}), ("mortar", {})])
def test_no_tank_dies_before_its_turn_and_winners_do_not_run_away(bot, values):
    print("Ruleset 2", tally(bot, 50, values, BattleRuleset(2, RELEASED["battle"][2])), sep="\n")
    print("Today", today := tally(bot, 100, values), sep="\n")
    assert today.early_deaths.count == 0
    assert today.repeat_wins.count <= 0.58 * today.repeat_wins.chances


def test_no_price_is_far_from_its_worth():
    astray = {}
    for name, worth in measure_worth(list(SOLD), 20, 1).items():
        price = worth.price(SOLD[name])
        print(f"{name} {worth.points:.0f} +-{worth.margin:.0f} ${SOLD[name]} ${price}", "weak" * worth.weak)
        if not SOLD[name] / 2 - 200 <= price <= 2 * SOLD[name] + 200:
            astray[name] = SOLD[name], price
    assert not astray
