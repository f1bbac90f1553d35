"""Matches on the hazard fields, and shots at their weak points."""

import math
from collections import Counter

import numpy as np

from earthworks.core.work import finish
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import skyline
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.ballistics import power_for
from earthworks.views.battle.rules.commands import Fire
from earthworks.views.battle.rules.events import Damaged
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.terrain import fresh_ground

CAUSES = {
    "dam": "drowning",
    "volcano": "lava",
    "oil-field": "fire",
    "tide": "drowning",
    "powder-mine": "gunpowder",
}
"""The harm that each field is built round."""


def begin(terrain, seed, tanks=2, **values):
    settings = BattleSettings.create([PlayerSlot("")] * tanks, {"terrain": terrain, "wind": 0} | values)
    return finish(Match.begin(settings, seed))


def weak_point_of(match, tank):
    _, layout = finish(fresh_ground(match.settings.terrain, match.seed, match.round, match.rules, 2))
    return min(layout.weak_points, key=lambda point: abs(point[0] - tank.x))


def lob_at(match, point, weapon="shell"):
    """The high shot that whole numbers bring nearest to a point."""
    angles = range(62, 74) if point[0] > match.tank.x else range(107, 119)
    powers = {angle: power_for(match.field, match.tank, point, angle, 0) for angle in angles}
    angle = min(
        powers, key=lambda angle: abs(powers[angle] - round(powers[angle])) if powers[angle] else math.inf
    )
    return Fire(weapon, angle, round(powers[angle]))


def shot_away(match):
    """A shot that leaves the field, and so only passes the turn."""
    return Fire("shell", 72 if match.tank.x > match.field.width / 2 else 108, 100)


def play(match, command):
    """Return the damage that a command leads to, as events."""
    match.submit(command)
    events = []
    while not match.at_rest:
        match.step()
        events += [event for event in match.field.events if isinstance(event, Damaged)]
        match.field.events.clear()
    return events


def check_start(match):
    field, tanks = match.field, match.field.tanks
    assert np.diff(sorted(tank.x for tank in tanks)).min() >= 130
    assert np.ptp([tank.y for tank in tanks]) < 20
    for tank in tanks:
        assert (tank.health, field.ground.material_at(*tank.centre)) == (100, None)
        assert abs(tank.slope) < 0.1
        assert not field.ground.cells[: int(tank.y) - 2, tank.x].any()
    ground = field.ground.copy()
    flow = Flow(ground, lambda *_: None)
    flow.disturb(ground.bounds)
    flow.play(12)
    assert np.array_equal(ground.cells, field.ground.cells)
    assert np.array_equal(ground.flow, field.ground.flow)


def unevenness(match):
    """The largest difference between two tanks' places, in pixels or in degrees.

    It compares their heights, their distances from their own weak points and from the field's sides, and the
    lowest angle at which each sees over the ground between them.
    """
    field, tops = match.field, skyline(match.scene.cells)
    left, right = sorted(field.tanks, key=lambda tank: tank.x)
    between = np.arange(left.x + 40, right.x - 40)
    measures = [
        (
            tank.y,
            min(tank.x, field.width - tank.x),
            math.dist(tank.centre, weak_point_of(match, tank)),
            math.degrees(math.atan(((tank.pivot[1] - tops[between]) / np.abs(between - tank.x)).max())),
        )
        for tank in (left, right)
    ]
    return np.ptp(measures, axis=0).max()


def harm_by_weak_point(match, cause):
    """Fire up to two Shells at the second tank's weak point. Return each tank's damage by its cause."""
    point, harm = weak_point_of(match, match.field.tanks[1]), (Counter(), Counter())
    for turn in range(4):
        for event in play(match, shot_away(match) if turn % 2 else lob_at(match, point)):
            harm[event.seat][event.cause] += event.amount
        if cause in harm[1]:
            break
    return harm
