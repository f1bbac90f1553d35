"""The aim that a person's first turn on a field starts with."""

from earthworks.views.battle.rules.ballistics import towards, try_shot
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import ANGLE, POWER, Fire
from earthworks.views.battle.rules.players import Tank

_HIGH_ABOVE = 150  # pixels
_CLEAR_OF_MIDDLE = 0.14
"""The share of the field's width beyond its middle at which a shell is past the far rim of a crater."""
_STEEPER = ((55, 63), (58, 66), (62, 70), (66, 76), (70, 82))
"""Elevations, each with the power that carries about as far as the default aim does on level ground."""


def first_aim(field: Battlefield, tank: Tank) -> Fire:
    """Return the tank's own aim, or a steeper one if that is untouched and would hit the hill in front.

    On the Volcano such a shot breaks the near rim, and lets the lava out on whoever fired it.
    """
    middle, aim = field.width / 2, Fire(tank.weapon, tank.angle, tank.power)
    if (aim.angle, aim.power) != (towards(tank, middle, ANGLE.default), POWER.default):
        return aim

    def landing(shot: Fire) -> tuple[float, float]:
        """Return how far past the middle a shot lands, and how far above the tank."""
        x, y = try_shot(field, tank, tank, shot.angle, shot.power).impact
        return (x - middle) * (1 if tank.x < middle else -1), tank.y - y

    past, above = landing(aim)
    if past > 0 or above < _HIGH_ABOVE:
        return aim
    steeper = (Fire(aim.weapon, towards(tank, middle, elevation), power) for elevation, power in _STEEPER)
    return next((shot for shot in steeper if landing(shot)[0] > field.width * _CLEAR_OF_MIDDLE), aim)
