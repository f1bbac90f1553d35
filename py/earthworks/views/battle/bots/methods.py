"""How each bot chooses its shot."""

import math
from dataclasses import dataclass, replace

from earthworks.core.angles import sin
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.views.battle.bots.valuing import Valuer, harm, stage_of, toughness
from earthworks.views.battle.rules.ballistics import (
    Trial,
    bearing,
    clamp_shot,
    find_shot,
    in_sight,
    power_for,
    towards,
    try_shot,
)
from earthworks.views.battle.rules.behaviours.blasts import Beam, Blast, Shove
from earthworks.views.battle.rules.commands import Fire
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import Tank
from earthworks.views.battle.rules.weapons import Weapon

_USUAL = (52, 62, 42, 70, 32, 76, 82, 20, 86)
"""Elevations, the likeliest first."""
_DOLLARS_A_POINT = 400
"""A weapon in stock is paid for, so its price only settles a near tie."""
_WORTH_A_TURN, _GOOD_TRICK = 25, 38
_WIDEST_BREACH = 120
_MORTAR_ERROR, _SNIPER_ERROR, _SHARK_ERROR, _CALM_ERROR, _ANGRY_ERROR = 4.2, 5, 3.4, 1.3, 0.4
"""The most that each bot errs in power. These set the bots' order, which the soak run's tournaments check."""


@dataclass
class Turn:
    """What a bot knows when it aims: what a person sees, and who has a parachute left."""

    match: Match
    rng: Rng
    shopping_list: tuple[str, ...]

    def __post_init__(self) -> None:
        self.field, self.tank = self.match.field, self.match.tank
        self.foes = sorted(self.field.foes_of(self.tank.player), key=lambda foe: abs(foe.x - self.tank.x))
        self.valuer = Valuer(self.field, self.tank)

    def error(self, most: float) -> float:
        return self.rng.between(-most, most)

    def has_range(self, target: Tank, within: int) -> bool:
        """Whether the bot's last shot fell within so many pixels of the target."""
        impact = self.tank.last_impact
        return impact is not None and abs(impact - target.x) < within * self.field.size

    def lobbed(self, target: Tank) -> list[Weapon]:
        """List the bot's harmful flying weapons whose blast at the target would not reach its own tank."""
        room = self.tank.gap(target.centre) / self.field.size
        arsenal = [each for each in self.match.arsenal if each.behaviour.threat.damage and not each.direct]
        return [each for each in arsenal if not each.price or each.behaviour.threat.reach < room]

    def favourite(self, target: Tank, *, shrewd: bool = False) -> str:
        """Choose a safe weapon that was paid for, preferring those on the shopping list.

        A `shrewd` bot takes the one that it expects most of, and the others any.
        """
        # Water on level ground, or a spark on bare earth, would waste the turn.
        weapons = [
            each
            for each in self.lobbed(target)
            if not each.behaviour.threat.material or self.valuer.worth(each, target.centre) >= _WORTH_A_TURN
        ]
        listed = [each for each in weapons if each.name in self.shopping_list]
        weapons = listed or [each for each in weapons if each.price] or weapons
        if shrewd:
            return max(weapons, key=lambda each: self.valuer.worth(each, target.centre)).name
        return self.rng.pick(weapons).name

    def beams(self, target: Tank) -> list[Weapon]:
        """List the bot's beams that would get through to the target."""
        return [
            each
            for each in self.match.arsenal
            if isinstance(beam := each.behaviour, Beam)
            and in_sight(self.field, self.tank, target, beam.depth * self.field.size * 0.8)
        ]


def guess(turn: Turn) -> Work[Fire]:
    """Fire any weapon at a random angle and power towards a random foe."""
    target = turn.rng.pick(turn.foes)
    yield 1
    angle = towards(turn.tank, target.x, turn.rng.integer(30, 78))
    return clamp_shot(turn.rng.pick(turn.lobbed(target)).name, angle, turn.rng.integer(35, 95))


def walk_in(turn: Turn) -> Work[Fire]:
    """Start from a rough guess, and correct it by where the last shot fell."""
    tank, target = turn.tank, turn.foes[0]
    wanted, elevation = target.x - tank.x, min(tank.angle, 180 - tank.angle)
    yield 1
    if tank.last_impact is None or towards(tank, target.x, elevation) != tank.angle:
        angle = towards(tank, target.x, turn.rng.integer(52, 62))
        power = min(power_for(turn.field, tank, target.centre, angle, 0), 100)
        return clamp_shot("shell", angle, power * (1 + turn.rng.pick((-1, 1)) * turn.rng.between(0.1, 0.18)))
    share = (tank.last_impact - tank.x) / (wanted or 1)
    if share < 0.55 and elevation < 76:  # a hill is in the way
        return clamp_shot("shell", towards(tank, target.x, elevation + 8), tank.power + 4)
    power = tank.power * (1 + min(max(1 - share, -0.5), 0.5) * 0.33) + turn.error(2.6)
    if power > 100:
        elevation = max(45, elevation - 4)
    weapon = turn.favourite(target) if turn.has_range(target, 90) else "shell"
    return clamp_shot(weapon, towards(tank, target.x, elevation), power)


def mortar(turn: Turn) -> Work[Fire]:
    """Lob as high as possible by the schoolbook formula, allowing for only part of the wind.

    It spends nothing but Shells until one has landed near the target.
    """
    tank, target, pull = turn.tank, turn.foes[0], turn.field.wind_pull * turn.rng.between(0.3, 1)
    yield 1
    angles = [towards(tank, target.x, elevation) for elevation in (*range(72, 44, -3), 45)]
    shots = [(angle, power_for(turn.field, tank, target.centre, angle, pull)) for angle in angles]
    angle, power = next((each for each in shots if each[1] <= 100), (angles[-1], 100))
    weapon = turn.favourite(target) if turn.has_range(target, 150) else "shell"
    return clamp_shot(weapon, angle, power + turn.error(_MORTAR_ERROR))


def snipe(turn: Turn) -> Work[Fire]:
    """Fire at a foe in sight, with a beam or the flattest shot that clears the ground."""
    field, tank = turn.field, turn.tank
    target = next((foe for foe in turn.foes if in_sight(field, tank, foe)), turn.foes[0])
    if beams := turn.beams(target):
        return clamp_shot(beams[-1].name, bearing(tank, target.centre) + turn.error(1), tank.power)
    best = yield from find_shot(field, tank, target, target.centre, range(4, 80, 8))
    return clamp_shot(
        turn.favourite(target), best.angle + turn.error(1.5), best.power + turn.error(_SNIPER_ERROR)
    )


def bank(turn: Turn) -> Work[Fire]:
    """Play off the walls where they allow it, or else roll a shot down the slope above the target."""
    field, tank, target = turn.field, turn.tank, turn.foes[0]
    if trick := (yield from _trick(turn, target, _SHARK_ERROR)):
        return trick
    (x, y), weapon = target.centre, turn.favourite(target, shrewd=True)
    images = {"bounce": (-x, 2 * field.width - x), "wrap": (x - field.width, x + field.width)}
    for image in sorted(images.get(field.settings.walls, ()), key=lambda image: abs(image - tank.x)):
        best = yield from find_shot(field, tank, target, (image, y), (45, 55, 63))
        for nudge in (-4, -2, 2, 4):  # wind does not mirror
            best = min(best, try_shot(field, tank, target, best.angle, min(max(best.power + nudge, 5), 100)))
            yield 1
        if best.miss < 40 * field.size:
            return clamp_shot(weapon, best.angle, best.power + turn.error(1))
    if weapon in ("roller", "boulder", "marbles") and abs(target.slope) > 0.15:
        x -= (1 if target.slope > 0 else -1) * 60 * field.size
    best = yield from find_shot(field, tank, target, (x, y), _USUAL)
    return clamp_shot(weapon, best.angle, best.power + turn.error(_SHARK_ERROR))


def avenge(turn: Turn) -> Work[Fire]:
    """Fire at whoever has done the most damage, and aim better as that damage grows."""
    grudges = turn.tank.player.grudges
    target = max(turn.foes, key=lambda foe: grudges[foe.player.index])
    anger = min(grudges[target.player.index] / 40, 1)
    error = _CALM_ERROR + (_ANGRY_ERROR - _CALM_ERROR) * anger
    if trick := (yield from _trick(turn, target, error)):
        return trick
    best = yield from find_shot(turn.field, turn.tank, target, target.centre, _USUAL)
    return clamp_shot(turn.favourite(target, shrewd=True), best.angle, best.power + turn.error(error))


def calculate(turn: Turn) -> Work[Fire]:
    """Solve for the wind and the ground, then weigh each weapon against each likely target."""
    field, tank, options = turn.field, turn.tank, []
    for target in {turn.foes[0]: 0, min(turn.foes, key=toughness): 0}:
        best = yield from find_shot(field, tank, target, target.centre, _USUAL)
        options += yield from _weigh(turn, (yield from _correct(turn, target, best)))
        for weapon in turn.beams(target):
            worth = harm(target, weapon.behaviour.threat.damage) - weapon.price / _DOLLARS_A_POINT
            options.append((worth, clamp_shot(weapon.name, bearing(tank, target.centre), tank.power)))
    options += yield from _indirect_shots(turn, turn.foes[0])
    # A tank that is half buried would only hit itself.
    options.append((-1, Fire("spade", towards(tank, turn.foes[0].x, 65), tank.power)))
    return max(options, key=lambda option: option[0])[1]


def _correct(turn: Turn, target: Tank, aim: Trial) -> Work[Trial]:
    """Try other powers for a shot that misses. The parabola knows nothing of the drag of liquids."""
    best = aim
    for change in (2, -2, 4, 7, 11, 16, 24) if turn.field.living_earth else ():
        if best.miss < 6:
            break
        best = min(best, try_shot(turn.field, turn.tank, target, aim.angle, min(aim.power + change, 100)))
        yield 1
    return best


def _trick(turn: Turn, target: Tank, error: float) -> Work[Fire | None]:
    """Return a shot that sets the terrain on the target, if one is far better than a direct hit.

    The bot takes care over it, and errs in power by a quarter of its usual `error`.
    """
    options = yield from _indirect_shots(turn, target)
    worth, shot = max(options, key=lambda option: option[0], default=(0, None))
    if not shot or worth <= _GOOD_TRICK:
        return None
    return clamp_shot(shot.weapon, shot.angle, shot.power + turn.error(error / 4))


def _indirect_shots(turn: Turn, target: Tank) -> Work[list[tuple[float, Fire]]]:
    """Value the shots beside a target: at the wall of a lake above it, at a fuse, or to shove it."""
    field, tank, options = turn.field, turn.tank, []
    if not field.living_earth:
        return []
    weapons = turn.lobbed(target)
    radius = max((blast.radius for each in weapons if (blast := stage_of(each, Blast))), default=0)
    points = turn.valuer.survey.weak_points(target, min(radius, _WIDEST_BREACH) * field.size * 0.8)
    if not points and (fuse := turn.valuer.survey.fuse(target)):
        points.append(fuse)
    yield 1
    if any(stage_of(weapon, Shove) for weapon in weapons):
        beside = (target.x + round(side * 44 * field.size) for side in (-1, 1))
        points += [(x, field.floor_under(x, int(target.y) - 60, 120)) for x in beside]
    for x, y in points:
        mark = replace(target, x=int(x), y=y + 4, size=0.25, slope=0, shield=None)
        options += yield from _weigh(turn, (yield from find_shot(field, tank, mark, (x, y), _USUAL[:5])))
    return options


def _weigh(turn: Turn, aim: Trial) -> Work[list[tuple[float, Fire]]]:
    """Value each flying weapon in stock at one aim, less a little for its price."""
    field, options = turn.field, []
    rising = field.full_speed * aim.power / 100 * sin(aim.angle)
    drop = rising * rising / (2 * field.gravity) + aim.impact[1] - turn.tank.pivot[1]
    descent = math.sqrt(2 * max(drop, 0) / field.gravity)
    for weapon in turn.match.arsenal:
        if weapon.ends_turn and not weapon.direct:
            worth = turn.valuer.worth(weapon, aim.impact, descent) - weapon.price / _DOLLARS_A_POINT
            options.append((worth, clamp_shot(weapon.name, aim.angle, aim.power)))
            yield 1
    return options
