"""Stand-ins for the player of the ladder, and each battle's trick as a list of moves."""

import math
from dataclasses import dataclass, field

from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules.ballistics import clamp_shot, power_for, towards, try_shot
from earthworks.views.battle.rules.commands import Done, Fire, Use
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules


def aim(match, weapon, point):
    """The shot that lands nearest a point."""
    battlefield, tank, trials = match.field, match.tank, []
    for elevation in range(30, 86, 3):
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


def behind(whose, weapon, pixels, up=None):
    """A shot at a point behind a tank, as the other sees it: on the ground, or so far above the track."""

    def shot(match):
        tank, other = (foe(match), match.tank) if whose == "foe" else (match.tank, foe(match))
        x = tank.x + (pixels if tank.x > other.x else -pixels)
        return aim(
            match, weapon, (x, tank.y - up if up else match.field.floor_under(x, 0, match.field.height))
        )

    return shot


def use(item):
    return lambda _: Use(item)


TRICKS = {
    "aiming": [at_foe("tracer")],
    "wind": [use("calm"), at_foe("heavy-shell")],
    "dam": [behind("foe", "blockbuster", 180, up=170)],
    "oil": [behind("foe", "heavy-shell", 150, up=130), at_foe("match")],
    "tide": [use("float"), at_foe("sweeper")],
    "lava": [use("heat-shield"), at_foe("lava-bomb")],
    "sand": [at_foe("sand-pour"), at_foe("drill"), at_foe("sand-pour"), at_foe("drill")],
    "gunpowder": [at_foe("powder-keg"), at_foe("match")],
    "freezing": [behind("self", "freeze", 290, up=280)],
    "digging-in": [behind("self", "rampart", -150)],
    "two-against-one": [use("heavy-shield")],
    "marshal": [use("heat-shield"), at_foe("lava-bomb")],
}


@dataclass
class StandIn:
    """Makes some moves, then fires the best of its plain shells with an error that shrinks as it learns."""

    rng: Rng
    error: float
    moves: list = field(default_factory=list)
    name = "stand-in"

    def decide(self, match):
        yield 1
        tank, stock = match.tank, match.player.stock
        if match.shop:
            return Done()
        if match.field.buried(tank):
            return Fire("spade", 90, tank.power)
        if self.moves:
            return self.moves.pop(0)(match)
        for name in ("heavy-shield", "shield", "overhaul" * (tank.health < 45)):
            if name in stock and not match.rules.items[name].action.why_unusable(match.field, tank):
                return Use(name)
        weapon = next((name for name in ("blockbuster", "heavy-shell") if name in stock), "shell")
        shot, error = at_foe(weapon)(match), self.error * (0.4 + 0.6 / (1 + match.lap))
        return clamp_shot(weapon, shot.angle, shot.power + self.rng.between(-error, error))


def begin(rung, kit=None, ticket=""):
    return finish(Match.begin(rung.settings(kit or Kit(0, current_rules().first_stock), ticket), rung.seed))


def play(rung, player, kit=None):
    return begin(rung, kit).play_to_the_end([player, *(BOTS[each.bot] for each in rung.foes)])
