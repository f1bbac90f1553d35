"""Matches on the hazard fields, and shots at their weak points."""

import math

from earthworks.core.work import finish
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.ballistics import power_for
from earthworks.views.battle.rules.commands import Fire
from earthworks.views.battle.rules.events import Damaged
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.terrain import fresh_ground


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
