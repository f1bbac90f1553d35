"""Tests of a battle's state, which tell how far the player has come with a trick."""

from collections.abc import Callable
from typing import Literal

from earthworks.core.rect import Point
from earthworks.views.battle.rules import immersion
from earthworks.views.battle.rules.ballistics import in_sight
from earthworks.views.battle.rules.hazards import HAZARDS
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import Tank

Check = Callable[[Match], bool]

_NEAR_MISS = 50


def foe_of(match: Match) -> Tank:
    """Return the nearest foe, preferring one that is alive."""
    player, *foes = match.field.tanks
    return min(foes, key=lambda foe: (not foe.alive, abs(foe.x - player.x)))


def foe_in(*materials: str) -> Check:
    """Make a check that the foe stands in one of these liquids or gases."""

    def check(match: Match) -> bool:
        around = immersion.hazards_in(match.field.ground, immersion.body_of(foe_of(match)))
        return any(HAZARDS[material] in around for material in materials)

    return check


def broken(point: Point) -> Check:
    """Make a check that the ground at a point has gone."""
    return lambda match: not match.field.solid(*point)


def has_driven_to(point: Point) -> Check:
    """Make a check that the player has come as far right as a point."""
    return lambda match: match.field.tanks[0].x >= point[0] - 10


def foe_is_buried(match: Match) -> bool:
    return match.field.buried(foe_of(match))


def foe_is_hurt(match: Match) -> bool:
    return any(tank.health < 100 for tank in match.field.tanks[1:])


def has_cover(match: Match) -> bool:
    """Whether more earth lies between the player and the foe than a Laser cuts through."""
    return not in_sight(match.field, match.field.tanks[0], foe_of(match), 200 * match.field.size)


def last_shot(match: Match, point: Point) -> Literal["short", "near", "long"] | None:
    """Say where the player's last shot fell against a point, if it fell anywhere."""
    tank = match.field.tanks[0]
    if tank.last_impact is None:
        return None
    beyond = (tank.last_impact - point[0]) * (1 if point[0] > tank.x else -1)
    return "near" if abs(beyond) < _NEAR_MISS else "long" if beyond > 0 else "short"


def has_range(match: Match) -> bool:
    return last_shot(match, foe_of(match).centre) == "near"
