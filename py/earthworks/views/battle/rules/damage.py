"""How damage passes a tank's shield and plating, and how a tank is destroyed."""

from collections.abc import Iterator

from earthworks.views.battle.rules.events import Cause, Damaged, Effect, Message
from earthworks.views.battle.rules.pay import pay_for_damage
from earthworks.views.battle.rules.players import Shield, Tank
from earthworks.views.battle.rules.surroundings import Surroundings

_WRECK_DELAY = 24
_DEATHS: dict[Cause, str] = {
    "drowning": "has drowned",
    "fire": "has burnt out",
    "lava": "has melted in lava",
    "acid": "has dissolved in acid",
    "crushing": "is crushed",
    "gunpowder": "is blown up by gunpowder",
}


def hurt(field: Surroundings, tank: Tank, damage: int, *, piercing: bool, cause: Cause) -> None:
    """Damage a tank, through its shield and plating. Neither stops damage that is `piercing`."""
    if damage <= 0 or not tank.alive:
        return
    if tank.shield and not piercing:
        kind, strength = tank.shield
        tank.shield = Shield(kind, strength - damage) if strength > damage else None
        field.events.append(Damaged(tank.player.index, min(damage, strength), shielded=True, cause=cause))
        if field.shooter and field.constants["shields-pay"]:
            pay_for_damage(field.shooter.player, tank, min(damage, strength), field.constants)
        damage -= strength
    if not piercing:
        damage = tank.through_plating(damage)
    damage = _limit_damage(field, tank, damage)
    if damage > 0:
        field.events.append(
            Damaged(tank.player.index, min(damage, tank.health), cause=cause, fatal=damage >= tank.health)
        )
        _take_health(field, tank, damage)
        if not tank.alive:
            field.events.append(Message(f"{tank.player.seat.name} {_DEATHS.get(cause, 'is destroyed')}"))
            field.start(_blow_up(field, tank))


def _limit_damage(field: Surroundings, tank: Tank, damage: int) -> int:
    """Return as much of some damage as leaves a tank its `least_health`, and tell the players why."""
    most = tank.health - tank.least_health
    if tank.least_health and 0 < most <= damage:
        name = tank.player.seat.name
        field.events.append(Message(f"{name} keeps {tank.least_health} health until its first turn"))
    return min(damage, most)


def drown(field: Surroundings, tank: Tank) -> None:
    field.events += [Effect("splash", tank.centre, 50), Message(f"{tank.player.seat.name} has drowned")]
    _take_health(field, tank, tank.health)


def _take_health(field: Surroundings, tank: Tank, damage: int) -> None:
    """Lower a tank's health, and pay the shooter for it, or fine them if it is a friend."""
    damage = min(damage, tank.health)
    tank.health -= damage
    if not tank.alive:
        tank.shield = None
    if field.shooter:
        pay_for_damage(field.shooter.player, tank, damage, field.constants)


def _blow_up(field: Surroundings, tank: Tank) -> Iterator[None]:
    for _ in range(_WRECK_DELAY):
        yield
    radius = field.constants["wreck-radius"]
    field.events.append(Effect("wreck", tank.centre, radius * field.size))
    field.explode(tank.pivot, radius, field.constants["wreck-damage"])
