"""Equipment. Using it does not end a turn."""

from collections.abc import Callable
from dataclasses import dataclass

from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.events import Damaged, Effect
from earthworks.views.battle.rules.players import FULL_HEALTH, Shield, Tank
from earthworks.views.battle.rules.shop_item import ShopItem
from earthworks.views.battle.rules.spawning import free_spawn_points, park

_CAN_OF_FUEL, MOST_FUEL = 40, 200


@dataclass(frozen=True)
class Item(ShopItem):
    use: Callable[[Battlefield, Tank], object]
    why_unusable: Callable[[Battlefield, Tank], str]
    """Why it would be no use now, if so."""


def _item(
    label: str,
    price: int,
    use: Callable[[Battlefield, Tank], object],
    useless: Callable[[Battlefield, Tank], object],
    because: str,
    *,
    icon: str,
    help: str,
) -> Item:
    return Item(label, price, icon, help, "Equipment", use, lambda *both: because * bool(useless(*both)))


def _shield(label: str, price: int, shield: Shield, *, icon: str, help: str) -> Item:
    def raise_it(_: Battlefield, tank: Tank) -> None:
        tank.shield = shield

    def has_one(_: Battlefield, tank: Tank) -> bool:
        return bool(tank.shield and tank.shield.kind == shield.kind and tank.shield >= shield)

    return _item(label, price, raise_it, has_one, "You have as good a shield up.", icon=icon, help=help)


def _repair(label: str, price: int, health: int, *, icon: str) -> Item:
    def mend(field: Battlefield, tank: Tank) -> None:
        gained = min(health, FULL_HEALTH - tank.health)
        tank.health += gained
        field.events.append(Damaged(tank.player.index, -gained))

    def whole(_: Battlefield, tank: Tank) -> bool:
        return tank.health == FULL_HEALTH

    return _item(label, price, mend, whole, "Your tank is whole.", icon=icon, help=f"Mends {health} damage.")


def _plate(_: Battlefield, tank: Tank) -> None:
    tank.plated = True


def _refuel(_: Battlefield, tank: Tank) -> None:
    tank.fuel += _CAN_OF_FUEL


def _teleport(field: Battlefield, tank: Tank) -> None:
    field.events.append(Effect("vanish", tank.centre))
    park(field, tank, field.rng.pick(free_spawn_points(field)))
    field.events.append(Effect("vanish", tank.centre))


def _becalm(field: Battlefield, _: Tank) -> None:
    field.wind = 0


# fmt: off
_ITEMS = (
    _shield("Shield", 1000, Shield("plain", 35),
            icon="shield", help="Takes the next 35 damage."),
    _shield("Heavy shield", 2200, Shield("plain", 75),
            icon="shield-plus", help="Takes the next 75 damage."),
    _shield("Deflector", 1800, Shield("deflector", 50),
            icon="shield-half", help="Bounces two shells away, or takes 50 damage."),
    _shield("Repulsor", 1500, Shield("repulsor", 25),
            icon="magnet", help="Pushes shells aside until it has taken 25 damage."),
    _item("Plating", 1300, _plate, lambda _, tank: tank.plated, "Your tank is plated.",
          icon="layers", help="A third less damage from weapons for the round."),
    _repair("Repair kit", 850, 25, icon="wrench"),
    _repair("Overhaul", 1700, 60, icon="heart-plus"),
    _item("Parachute", 100, lambda *_: None, lambda *_: True, "It opens by itself.",
          icon="umbrella", help="Opens by itself, and saves you from one fall."),
    _item("Fuel", 100, _refuel, lambda _, tank: tank.fuel + _CAN_OF_FUEL > MOST_FUEL, "Your tank is full.",
          icon="fuel", help=f"Adds {_CAN_OF_FUEL} fuel."),
    _item("Teleport", 350, _teleport, lambda field, _: not free_spawn_points(field),
          "There is nowhere to go.",
          icon="orbit", help="Jumps to a safe place somewhere on the field."),
    _item("Calm", 100, _becalm, lambda field, _: not field.wind, "There is no wind.",
          icon="feather", help="Stills the wind for your shot."),
)
# fmt: on

ITEMS = {item.name: item for item in _ITEMS}
