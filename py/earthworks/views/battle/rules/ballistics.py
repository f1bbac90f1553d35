"""Aiming: the angle and power that bring a shell to a point.

Campaign's crews aim with `find_shot` and `clamp_shot`, so a change to their results is a change of its rules.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from earthworks.core.angles import cos, sin
from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import ANGLE, POWER, Fire
from earthworks.views.battle.rules.flight import forecast, launch
from earthworks.views.battle.rules.players import Tank, length

_MOST_TRIALS = 9


class Trial(NamedTuple):
    """A shot that has been tried against the ground, and how many pixels it missed by."""

    miss: float
    angle: int
    power: int
    impact: Point


def clamp_shot(weapon: str, angle: float, power: float) -> Fire:
    """Return the nearest legal shot to an angle and a power."""
    return Fire(weapon, min(max(round(angle), ANGLE.low), ANGLE.high), min(max(round(power), 5), POWER.high))


def towards(tank: Tank, x: float, elevation: int) -> int:
    """Return the barrel angle that has this elevation and faces column `x`."""
    return elevation if x >= tank.x else 180 - elevation


def bearing(tank: Tank, point: Point) -> int:
    """Return the whole angle that points a tank's barrel most nearly at a point."""
    across, up = point[0] - tank.pivot[0], tank.pivot[1] - point[1]
    return max(range(ANGLE.low, ANGLE.high + 1), key=lambda angle: across * cos(angle) + up * sin(angle))


def power_for(field: Battlefield, tank: Tank, point: Point, angle: int, pull: float) -> float:
    """Solve the parabola for the power that reaches a point, given the wind's pull and no obstacles.

    The result is infinite if no power does.
    """
    across, up = point[0] - tank.pivot[0], tank.pivot[1] - point[1]
    bend = sin(angle) * pull + cos(angle) * field.gravity
    squared = 2 * (sin(angle) * across - cos(angle) * up) / bend if bend else 0
    if squared <= 0:
        return math.inf
    along = (across - pull * squared / 2) * cos(angle) + (up + field.gravity * squared / 2) * sin(angle)
    return 100 * along / math.sqrt(squared) / field.full_speed if along > 0 else math.inf


def try_shot(field: Battlefield, tank: Tank, target: Tank, angle: int, power: int) -> Trial:
    """Fly a plain shell without changing anything, and measure how far from the target it lands."""
    *_, shell = forecast(field, launch(field, tank, angle, power))
    return Trial(target.gap(shell.at), angle, power, shell.at)


def find_shot(
    field: Battlefield, tank: Tank, target: Tank, point: Point, elevations: Iterable[int]
) -> Work[Trial]:
    """Solve a shot for each elevation, try each against the ground until one hits, and return the best."""
    trials: list[Trial] = []
    for elevation in elevations:
        angles = [towards(tank, point[0], elevation + nudge) for nudge in (-1, 0, 1)]
        powers = [(power_for(field, tank, point, angle, field.wind_pull), angle) for angle in angles]
        if possible := [(abs(power - round(power)), angle, power) for power, angle in powers if power <= 100]:
            _, angle, power = min(possible)
            trials.append(try_shot(field, tank, target, angle, max(round(power), 5)))
            if trials[-1].miss < 2 or len(trials) == _MOST_TRIALS:
                break
            yield len(trials) / _MOST_TRIALS
    return min(trials or [try_shot(field, tank, target, towards(tank, point[0], 45), POWER.high)])


def in_sight(field: Battlefield, tank: Tank, target: Tank, through: float = 0) -> bool:
    """Whether the straight line between two tanks crosses at most `through` pixels of earth."""
    (x, y), (to_x, to_y) = tank.pivot, target.centre
    count = 1 + int(length(to_x - x, to_y - y) / 8 / field.reach)
    line = [(x + (to_x - x) * step / count, y + (to_y - y) * step / count) for step in range(count)]
    return sum(field.solid(*point) for point in line) * 8 * field.reach <= through
