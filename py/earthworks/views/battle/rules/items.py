"""The table of items, and the action of each. Using an item does not end a turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from earthworks.core.arrays import looked_up
from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc, Line
from earthworks.ground.edit.building import build
from earthworks.ground.edit.pouring import remove_fluids, squares_in
from earthworks.ground.squares import IS_LIQUID, SIDE
from earthworks.views.battle.rules.battlefield import Act, Battlefield, wait
from earthworks.views.battle.rules.events import Damaged, Effect
from earthworks.views.battle.rules.immersion import hazard_at, hazards_in
from earthworks.views.battle.rules.players import FULL_HEALTH, Shield, Tank
from earthworks.views.battle.rules.shop_item import ShopItem
from earthworks.views.battle.rules.spawning import SpawnPoint, free_spawn_points, park

FITTINGS = ("floats", "heatproof", "anchored")
"""The fields of a `Tank` that an item may set."""
_PUMP_STROKES, _DYKE_GAP, _SAFE_GAP = 12, 72, 48


class Action(Protocol):
    """What using an item does."""

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        """Return the reason why the item would be of no use now, or an empty string."""

    def use(self, field: Battlefield, tank: Tank) -> None: ...


class RaiseShield(NamedTuple):
    """Gives the tank a shield, in place of any that it has. With `keeps_stronger`, only of a weaker one."""

    kind: str
    strength: int
    keeps_stronger: bool = False

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        if self.keeps_stronger and tank.shield and tank.shield.strength > self.strength:
            return "You have a stronger shield up."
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
        return "" if self._places(field) else "There is nowhere to go."

    def use(self, field: Battlefield, tank: Tank) -> None:
        field.events.append(Effect("vanish", tank.centre))
        park(field, tank, field.rng.pick(self._places(field)))
        field.events.append(Effect("vanish", tank.centre))

    def _places(self, field: Battlefield) -> list[SpawnPoint]:
        """List the free spawn points, without those that the flow has reached since the round began."""

        def safe(x: int) -> bool:
            y, half = field.floor_under(x, 0, field.height), round(_SAFE_GAP * field.size)
            flooded = hazard_at(field.ground, x, y - 3 * SIDE)
            near = hazards_in(field.ground, Rect(x - half, y - half, x + half, y + half))
            return not (flooded or any(hazard.harm for hazard in near))

        return [point for point in free_spawn_points(field) if not field.living_earth or safe(point.x)]


class StopWind(NamedTuple):
    """Sets the wind to zero. If it `returns`, that is at the end of the turn."""

    returns: bool = False

    @property
    def duration(self) -> str:
        return "for your shot" if self.returns else "until it builds up again"

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        return "" if field.wind else "There is no wind."

    def use(self, field: Battlefield, tank: Tank) -> None:
        field.wind, field.stilled_wind = 0, field.wind * self.returns


class Fit(NamedTuple):
    """Fits the tank with one of its `FITTINGS`, for the round."""

    fitting: str

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        return "Your tank has one." if getattr(tank, self.fitting) else ""

    def use(self, field: Battlefield, tank: Tank) -> None:
        setattr(tank, self.fitting, True)
        field.wake(tank)


class Pump(NamedTuple):
    """Removes the liquid around the tank, and what runs in for the next second."""

    radius: int

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        squares, inside = squares_in(field.ground, self._disc(tank))
        wet = squares and (inside & looked_up(IS_LIQUID, field.ground.squares(squares))).any()
        return "" if wet else "There is nothing to pump."

    def use(self, field: Battlefield, tank: Tank) -> None:
        field.start(self._pump(field, tank))

    def _disc(self, tank: Tank) -> Disc:
        return Disc(*tank.centre, self.radius * tank.size)

    def _pump(self, field: Battlefield, tank: Tank) -> Act:
        for _ in range(_PUMP_STROKES):
            if remove_fluids(field.edit, self._disc(tank)):
                field.events.append(Effect("pump", tank.pivot))
            yield from wait(6)


class Dyke(NamedTuple):
    """Raises a wall of earth on each side of the tank, to a `height` above its track."""

    height: int

    def why_unusable(self, field: Battlefield, tank: Tank) -> str:
        walled = all(field.solid(*wall.end) for wall in self._walls(field, tank))
        return "You have walls on both sides." if walled else ""

    def use(self, field: Battlefield, tank: Tank) -> None:
        for wall in self._walls(field, tank):
            field.react_to_change(build(field.edit, wall), loosen=False)
            field.events.append(Effect("heap", wall.end))

    def _walls(self, field: Battlefield, tank: Tank) -> Iterator[Line]:
        size, top = tank.size, round(tank.y - self.height * tank.size)
        for x in (tank.x - round(_DYKE_GAP * size), tank.x + round(_DYKE_GAP * size)):
            foot = field.floor_under(x, top, round(3 * self.height * size))
            yield Line((x, foot), (x, top + 10 * size), 20 * size, 10 * size)


@dataclass(frozen=True)
class Item(ShopItem):
    """An item, whose `action` is what using it does."""

    action: Action


def _row(name: str, label: str, price: int, action: Action, *, icon: str, help: str) -> Item:
    return Item(name, label, price, icon, help, "Equipment", action)


# fmt: off
_ITEMS = (
    _row("shield", "Shield", 850, RaiseShield("plain", 35, keeps_stronger=True),
         icon="shield", help="Takes {0.strength} damage from blasts, beams, fire or acid."),
    _row("heavy-shield", "Heavy shield", 1850, RaiseShield("plain", 75, keeps_stronger=True),
         icon="shield-plus", help="A shield that takes {0.strength} damage."),
    _row("deflector", "Deflector", 1550, RaiseShield("deflector", 50, keeps_stronger=True),
         icon="shield-half", help="Bounces two shells away, or takes {0.strength} damage."),
    _row("repulsor", "Repulsor", 750, RaiseShield("repulsor", 25, keeps_stronger=True),
         icon="magnet", help="Pushes shells aside until it has taken {0.strength} damage."),
    _row("plating", "Plating", 1100, Plate(),
         icon="layers", help="A third less damage for the round, except from falls, drowning and lightning."),
    _row("repair-kit", "Repair kit", 750, Repair(25),
         icon="wrench", help="Mends {0.health} damage."),
    _row("overhaul", "Overhaul", 1800, Repair(60),
         icon="heart-plus", help="Mends {0.health} damage."),
    _row("parachute", "Parachute", 100, Parachute(),
         icon="umbrella", help="Opens by itself, and saves you from one fall."),
    _row("fuel", "Fuel", 150, Refuel(40),
         icon="fuel", help="Adds {0.fuel} fuel."),
    _row("teleport", "Teleport", 650, Teleport(),
         icon="orbit", help="Jumps to a safe place somewhere on the field."),
    _row("calm", "Calm", 350, StopWind(returns=True),
         icon="feather", help="Stills the wind {0.duration}."),
    _row("float", "Float", 450, Fit("floats"),
         icon="life-buoy", help="Keeps you on top of the water for the round."),
    _row("heat-shield", "Heat shield", 400, Fit("heatproof"),
         icon="thermometer-snowflake", help="Fire and lava do you no harm for the round."),
    _row("anchor", "Anchor", 100, Fit("anchored"),
         icon="anchor", help="No current, gust or geyser moves you for the round."),
    _row("pump", "Pump", 550, Pump(170),
         icon="fan", help="Sucks away the water, oil, acid or lava around you."),
    _row("dyke", "Dyke", 100, Dyke(62),
         icon="fence", help="Raises a low wall on each side, against whatever flows."),
)
# fmt: on

ITEMS = {item.name: item for item in _ITEMS}
"""What new matches get. A ruleset fills in each `help` from its own action, so read items from one."""
