"""Fires a weapon, in a match or in one of Campaign's duels."""

from earthworks.core.angles import cos, sin
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import POWER
from earthworks.views.battle.rules.events import Effect
from earthworks.views.battle.rules.flight import launch
from earthworks.views.battle.rules.players import BARREL, Tank
from earthworks.views.battle.rules.weapons import Weapon


def fire_weapon(field: Battlefield, tank: Tank, weapon: Weapon) -> None:
    """Fire a weapon from a tank, at the tank's own angle and power."""
    (x, y), barrel = tank.pivot, BARREL * tank.size
    field.events.append(Effect("fire", (x + cos(tank.angle) * barrel, y - sin(tank.angle) * barrel)))
    shell = launch(field, tank, tank.angle, POWER.high if weapon.direct else tank.power)
    field.start(weapon.behaviour.act(field, shell))
