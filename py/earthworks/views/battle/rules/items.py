"""The table of items, and the action of each. Using an item does not end a turn."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.events import Damaged, Effect
from earthworks.views.battle.rules.players import FULL_HEALTH, Shield, Tank
from earthworks.views.battle.rules.shop_item import ShopItem
from earthworks.views.battle.rules.spawning import free_spawn_points, park


class Action(Protocol):
    """What using an item does."""

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        """Return the reason why the item would be of no use now, or an empty string."""

    def use(self, field: Battlefield, tank: Tank) -> None: ...


class RaiseShield(NamedTuple):
    """Gives the tank a shield, in place of any that it has."""

    kind: str
    strength: int

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        as_good = tank.shield and tank.shield.kind == self.kind and tank.shield.strength >= self.strength
        return "You have as good a shield up." if as_good else ""

    def use(self, field: Battlefield, tank: Tank) -> None:
        tank.shield = Shield(self.kind, self.strength)


class Repair(NamedTuple):
    """Restores the tank's health, up to `FULL_HEALTH`."""

    health: int

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        return "Your tank is whole." if tank.health == FULL_HEALTH else ""

    def use(self, field: Battlefield, tank: Tank) -> None:
        gained = min(self.health, FULL_HEALTH - tank.health)
        tank.health += gained
        field.events.append(Damaged(tank.player.index, -gained))


class Refuel(NamedTuple):
    """Adds fuel, if the tank has room for all of it."""

    fuel: int

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        return "Your tank is full." if tank.fuel + self.fuel > field.constants["most-fuel"] else ""

    def use(self, field: Battlefield, tank: Tank) -> None:
        tank.fuel += self.fuel


class Plate:
    """Plates the tank, which takes a third off damage that is not piercing."""

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        return "Your tank is plated." if tank.plated else ""

    def use(self, field: Battlefield, tank: Tank) -> None:
        tank.plated = True


class Parachute:
    """An action that no command can take: `tank_physics` spends the item when its tank falls."""

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        return "It opens by itself."

    def use(self, field: Battlefield, tank: Tank) -> None:
        pass


class Teleport:
    """Moves the tank to a free spawn point, chosen at random."""

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        return "" if free_spawn_points(field) else "There is nowhere to go."

    def use(self, field: Battlefield, tank: Tank) -> None:
        field.events.append(Effect("vanish", tank.centre))
        park(field, tank, field.rng.pick(free_spawn_points(field)))
        field.events.append(Effect("vanish", tank.centre))


class StopWind:
    """Sets the wind to zero."""

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        return "" if field.wind else "There is no wind."

    def use(self, field: Battlefield, tank: Tank) -> None:
        field.wind = 0


@dataclass(frozen=True)
class Item(ShopItem):
    """An item, whose `action` is what using it does."""

    action: Action


def _row(name: str, label: str, price: int, action: Action, *, icon: str, help: str) -> Item:
    return Item(name, label, price, icon, help, "Equipment", action)


# fmt: off
_ITEMS = (
    _row("shield", "Shield", 1000, RaiseShield("plain", 35),
         icon="shield", help="Takes the next {0.strength} damage."),
    _row("heavy-shield", "Heavy shield", 2200, RaiseShield("plain", 75),
         icon="shield-plus", help="Takes the next {0.strength} damage."),
    _row("deflector", "Deflector", 1800, RaiseShield("deflector", 50),
         icon="shield-half", help="Bounces two shells away, or takes {0.strength} damage."),
    _row("repulsor", "Repulsor", 1500, RaiseShield("repulsor", 25),
         icon="magnet", help="Pushes shells aside until it has taken {0.strength} damage."),
    _row("plating", "Plating", 1300, Plate(),
         icon="layers", help="A third less damage from weapons for the round."),
    _row("repair-kit", "Repair kit", 850, Repair(25),
         icon="wrench", help="Mends {0.health} damage."),
    _row("overhaul", "Overhaul", 1700, Repair(60),
         icon="heart-plus", help="Mends {0.health} damage."),
    _row("parachute", "Parachute", 100, Parachute(),
         icon="umbrella", help="Opens by itself, and saves you from one fall."),
    _row("fuel", "Fuel", 100, Refuel(40),
         icon="fuel", help="Adds {0.fuel} fuel."),
    _row("teleport", "Teleport", 350, Teleport(),
         icon="orbit", help="Jumps to a safe place somewhere on the field."),
    _row("calm", "Calm", 100, StopWind(),
         icon="feather", help="Stills the wind for your shot."),
)
# fmt: on

ITEMS = {item.name: item for item in _ITEMS}
"""What new matches get. A ruleset fills in each `help` from its own action, so read items from one."""
