"""Stand-ins for the player of the ladder, and each battle's trick as a list of moves."""

import math
from dataclasses import dataclass, field, replace

from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.ballistics import bearing, clamp_shot, power_for, towards, try_shot
from earthworks.views.battle.rules.commands import Buy, Done, Fire, Use
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from tests.helpers.hazard_fields import weak_point_of


def aim(match, weapon, point, lowest=30):
    """The shot that lands nearest a point."""
    battlefield, tank, trials = match.field, match.tank, []
    for elevation in range(lowest, 86, 3):
        angle = towards(tank, point[0], elevation)
        power = power_for(battlefield, tank, point, angle, battlefield.wind_pull)
        shot = clamp_shot(weapon, angle, min(power, 100))
        impact = try_shot(battlefield, tank, tank, shot.angle, shot.power).impact
        trials.append((math.dist(impact, point), elevation, shot))
        if trials[-1][0] < 10:
            break
    return min(trials)[2]


def foe(match):
    return next(tank for tank in match.field.living if tank.player.index)


def at_foe(weapon):
    return lambda match: aim(match, weapon, foe(match).centre)


def straight_at_foe(weapon):
    return lambda match: Fire(weapon, bearing(match.tank, foe(match).centre), match.tank.power)


def at_weak_point(weapon):
    return lambda match: aim(match, weapon, weak_point_of(match, foe(match)), lowest=57)


def halfway(weapon):
    return lambda match: aim(match, weapon, ((match.tank.x + foe(match).x) / 2, match.tank.y))


def use(item):
    return lambda _: Use(item)


TRICKS = {
    "aiming": [at_foe("tracer"), at_foe("heavy-shell")],
    "wind": [use("calm"), at_foe("heavy-shell")],
    "dam": [at_weak_point("heavy-shell")],
    "oil": [at_foe("oil-slick"), at_foe("match")],
    "tide": [use("float"), at_foe("sweeper")],
    "lava": [use("heat-shield"), at_weak_point("heavy-shell")],
    "sand": [at_foe("sand-pour"), *[straight_at_foe("laser")] * 3],
    "gunpowder": [at_weak_point("match")],
    "freezing": [at_foe("flood"), at_foe("freeze"), at_foe("freeze")],
    "digging-in": [halfway("mountain")],
    "two-against-one": [],
    "marshal": [use("heat-shield"), at_foe("flood"), at_foe("flood")],
}


SHOPPING = {"heavy-shell": 4, "heavy-shield": 1, "overhaul": 1, "blockbuster": 3, "shield": 2}


@dataclass
class StandIn:
    """Shields and mends its tank, makes some moves, then fires shells with an error that shrinks."""

    rng: Rng
    error: float
    moves: list = field(default_factory=list)
    name = "stand-in"

    def decide(self, match):
        yield 1
        tank, stock = match.tank, match.player.stock
        if match.shop:
            wanted = (name for name, count in SHOPPING.items() if stock.get(name, 0) < count)
            name = next((name for name in wanted if match.shop.can_buy(match.rules.shop_items[name])), None)
            return Buy(name) if name else Done()
        if match.field.buried(tank):
            return Fire("spade", 90, tank.power)
        for name in ("heavy-shield", "shield", "overhaul" * (tank.health < 45)):
            if name in stock and not match.rules.items[name].action.why_unusable(match.field, tank):
                return Use(name)
        if self.moves:
            return self.moves.pop(0)(match)
        weapon = next((name for name in ("blockbuster", "heavy-shell") if name in stock), "shell")
        shot, error = at_foe(weapon)(match), self.error * (0.4 + 0.6 / (1 + match.lap))
        return clamp_shot(weapon, shot.angle, shot.power + self.rng.between(-error, error))


def begin(rung, kit=None):
    return finish(Match.begin(rung.settings(kit or Kit(0, current_rules().first_stock)), rung.seed))


def play(rung, player, kit, *, gift=True):
    return begin(rung if gift else replace(rung, gift={}), kit).play_to_the_end(
        [player, *(BOTS[each.bot] for each in rung.foes)]
    )
