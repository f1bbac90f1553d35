"""A stand-in for the player of the ladder, who aims about as well as a person."""

import math
from dataclasses import dataclass

from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.bots.safety import escape
from earthworks.views.battle.ladder.checks import foe_of
from earthworks.views.battle.ladder.rung import DRIVE, RANGE_FINDER, Rung
from earthworks.views.battle.rules.ballistics import bearing, clamp_shot, power_for, towards, try_shot
from earthworks.views.battle.rules.commands import Buy, Done, Drive, Fire, Sell, Use
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules

ERRORS = (10, 5, 2.5, 1.5)
"""How far off in power a shot may be, by the number of earlier shots at the same place."""
WIND_ERROR = 0.25
"""The share by which it may misjudge the wind, at each shot."""
SHOPPING = {"heavy-shell": 4, "heavy-shield": 1, "blockbuster": 3, "overhaul": 1, "shield": 2}


def aim(match, weapon, point, lowest=45):
    """The shot that lands nearest a point."""
    battlefield, tank, trials = match.field, match.tank, []
    for elevation in range(lowest, 86, 4):
        angle = towards(tank, point[0], elevation)
        power = power_for(battlefield, tank, point, angle, battlefield.wind_pull)
        shot = clamp_shot(weapon, angle, min(power, 100))
        impact = try_shot(battlefield, tank, tank, shot.angle, shot.power).impact
        trials.append((math.dist(impact, point), elevation, shot))
        if trials[-1][0] < 24:
            break
    return min(trials)[2]


@dataclass
class StandIn:
    """Shops, shields and mends its tank, and gets out of danger. It follows a rung's steps if it is `tricky`.

    Otherwise, and when no step is due, it fires its biggest shell at the nearest foe.
    """

    rung: Rung
    rng: Rng
    tricky: bool
    practice: int = 0
    last_point: tuple = (0, 0)
    name = "stand-in"

    def decide(self, match):
        tank, stock = match.tank, match.player.stock
        if match.shop:
            wanted = (name for name, count in SHOPPING.items() if stock.get(name, 0) < count)
            name = next((name for name in wanted if match.shop.can_buy(match.rules.shop_items[name])), None)
            return Buy(name) if name else Done()
        if match.field.buried(tank):
            return Fire("spade", 90, tank.power)
        for name in ("heavy-shield", "shield" * (not tank.shield), "overhaul" * (tank.health < 45)):
            if name in stock and self._may_use(match, name):
                return Use(name)
        step = self.rung.step_due(match) if self.tricky else None
        if step and step.ware in match.rules.items:
            return Use(step.ware)
        if step and step.ware == DRIVE:
            return Drive(1)
        if way_out := (yield from escape(match)):
            return way_out
        if step:
            return self._fire(match, step.ware, step.target(match))
        weapon = next((name for name in ("blockbuster", "heavy-shell") if name in stock), "shell")
        return self._fire(match, weapon, foe_of(match).centre)

    def _may_use(self, match, name):
        """It wastes no shield on one that still has some strength."""
        wasteful = name.endswith("shield") and match.tank.shield and match.tank.shield.strength > 20
        return not (wasteful or match.rules.items[name].action.why_unusable(match.field, match.tank))

    def _fire(self, match, weapon, point):
        field, tank, rng = match.field, match.tank, self.rng
        if match.rules.weapons[weapon].direct:
            return clamp_shot(weapon, bearing(tank, point) + rng.between(-1.2, 1.2), tank.power)
        if math.dist(point, self.last_point) > 100:
            self.practice = min(self.practice, 1)
        ranges = self.tricky or all(step.ware != RANGE_FINDER for step in self.rung.steps)
        if ranges and self.practice < 2 and RANGE_FINDER in match.player.stock:
            weapon = RANGE_FINDER
        shot, most = aim(match, weapon, point), ERRORS[min(self.practice, len(ERRORS) - 1)]
        self.practice, self.last_point = self.practice + 1, point
        pulls = field.wind_pull, field.wind_pull * (1 + rng.between(-WIND_ERROR, WIND_ERROR))
        right, guessed = (min(power_for(field, tank, point, shot.angle, pull), 200) for pull in pulls)
        return clamp_shot(weapon, shot.angle, shot.power + guessed - right + rng.between(-most, most))


def play(rung, kit, game, *, tricky):
    """Play a battle to its end. The number of the `game` seeds the errors of both sides."""
    price = current_rules().shop_items[RANGE_FINDER].price
    match = finish(Match.begin(rung.settings(kit._replace(money=max(kit.money, price))), rung.seed))
    # A bot's errors follow from the number of commands so far, so each game first trades for a while.
    for command in [Buy(RANGE_FINDER), Sell(RANGE_FINDER)] * 23 * game:
        match.submit(command)
    player = StandIn(rung, Rng(game, rung.name), tricky)
    return match.play_to_the_end([player, *(BOTS[foe.bot] for foe in rung.foes)])
