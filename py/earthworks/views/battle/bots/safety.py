"""How a careful bot gets out of water, fire and acid before it fires."""

from dataclasses import replace

from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.views.battle.rules import hazards, immersion, tank_physics
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.behaviours.transforming import Lay
from earthworks.views.battle.rules.commands import BattleCommand, Drive, Fire, Use
from earthworks.views.battle.rules.items import Action, Fit, Pump, Refuel, Teleport
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import PIVOT_HEIGHT, Tank

_FARTHEST, _LOOKOUT = 400, 130
_STRIDE = 10


def danger_to(field: Battlefield, tank: Tank) -> float:
    """Estimate the damage that a tank takes in a turn from what it stands in."""
    if not field.living_earth:
        return 0
    touching = immersion.harmful(field.ground, tank)
    return (touching[0].harm if touching else 0) + hazards.DROWNING * immersion.cabin_is_under(
        field.ground, tank
    )


def escape(match: Match) -> Work[BattleCommand | None]:
    """Choose the cheapest step out of danger, if the tank is in any: drive, or else use an item."""
    field, tank = match.field, match.tank
    if not field.living_earth:
        return None
    liquid = immersion.hazard_at(field.ground, tank.x, tank.y - 6)
    if not threatened(match, tank):
        return _use(match, Fit("anchored")) if liquid and liquid.sweep else None
    ways = []
    for direction in (-1, 1):
        if distance := (yield from _distance_to_safety(match, direction)):
            ways.append((distance, direction))
    stride = field.constants["pixels-a-fuel"] * tank.size * (liquid.wading if liquid else 1)
    distance, direction = min(ways, default=(0, 0))
    if ways and distance <= tank.fuel * stride and match.can_drive(direction):
        return Drive(direction)
    burning = any(hazard.hot for hazard in immersion.harmful(field.ground, tank))
    drowning = immersion.cabin_is_under(field.ground, tank)
    remedies: list[Action | type[Action]] = [Fit("heatproof")] if burning else []
    remedies += [Fit("floats")] if drowning else []
    remedies += [Refuel] if ways else []
    remedies += [Pump, Teleport] if danger_to(field, tank) else []
    if command := next(filter(None, (_use(match, remedy) for remedy in remedies)), None):
        return command
    # Part of the way is a start, and wading quickens as the liquid gets shallower.
    if ways and match.can_drive(direction):
        return Drive(direction)
    return _drain(match) if drowning else None


def _drain(match: Match) -> Fire | None:
    """Return the shot that drops a drain beside the tank, if it has one."""
    for weapon in match.arsenal:
        if isinstance(lay := getattr(weapon.behaviour, "then", None), Lay) and lay.solid == "drain":
            return Fire(weapon.name, 90 + (45 if match.tank.slope < 0 else -45), 20)
    return None


def threatened(match: Match, tank: Tank) -> bool:
    """Whether a tank is in danger, or will be when the tide rises or the flow above it comes down."""
    field = match.field
    tide = match.hazard_field and match.hazard_field.tide
    if tide and not tank.floats and tank.y - PIVOT_HEIGHT * tank.size > tide.row(match.lap + 1):
        return True
    above = Rect.around(tank.x, tank.y, _LOOKOUT * tank.size)._replace(bottom=int(tank.y))
    coming = [] if field.earth.settled else immersion.hazards_in(field.ground, above)
    # Only a liquid drags a shell. Flames rise, and so never come down.
    if any(hazard.harm and hazard.drag and not (hazard.hot and tank.heatproof) for hazard in coming):
        return True
    return danger_to(field, tank) > 0


def _distance_to_safety(match: Match, direction: int) -> Work[int]:
    """Drive a copy of the tank, and return how far it goes to be safe, or 0 if it never is."""
    field, tank = match.field, replace(match.tank)
    for distance in range(1, round(_FARTHEST * tank.size)):
        if not tank_physics.step(field, tank, direction):
            break
        if distance % _STRIDE == 0:
            if not threatened(match, tank):
                return distance
            yield distance / _FARTHEST
    return 0


def _use(match: Match, wanted: Action | type[Action]) -> Use | None:
    """Return the command for a usable item in stock that has this action, or an action of this class."""
    for name, item in match.rules.items.items():
        fits = isinstance(item.action, wanted) if isinstance(wanted, type) else item.action == wanted
        if fits and name in match.player.stock and not item.action.why_unusable(match.field, match.tank):
            return Use(name)
    return None
