"""The computer's players, the weakest first. They give the same commands as people, under the same rules."""

from collections.abc import Callable
from dataclasses import dataclass

from earthworks.core.angles import cos, sin
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.views.battle.bots import methods
from earthworks.views.battle.bots.methods import Turn
from earthworks.views.battle.bots.safety import escape
from earthworks.views.battle.rules.commands import BattleCommand, Buy, Done, Fire, Use
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.shop import Shop

_SHIELDS = ("heavy-shield", "deflector", "repulsor", "shield")
_REPAIRS = {"overhaul": 45, "repair-kit": 75}
"""The health at which each is worth using."""


@dataclass(frozen=True)
class BattleBot:
    """A computer player: a way of aiming, and a list of what to buy."""

    name: str
    """The id that a seat stores. It never changes."""
    label: str
    help: str
    method: Callable[[Turn], Work[Fire]]
    shopping_list: tuple[str, ...]
    """The ids of what it buys. It evens out its stock of them, starting from the first."""
    careful: bool = True
    """Whether it gets out of water, fire and acid."""

    def decide(self, match: Match) -> Work[BattleCommand]:
        if match.shop:
            return self._shop(match.shop)
        if chore := _prepare(match):
            return chore
        if self.careful and (step := (yield from escape(match))):
            return step
        return (
            yield from self.method(Turn(match, Rng(match.seed, f"bot {len(match.log)}"), self.shopping_list))
        )

    def _shop(self, shop: Shop) -> BattleCommand:
        items = shop.rules.shop_items
        affordable = [name for name in self.shopping_list if name in items and shop.can_buy(items[name])]
        return Buy(min(affordable, key=lambda name: shop.player.stock.get(name, 0))) if affordable else Done()


def _prepare(match: Match) -> BattleCommand | None:
    """Return what any bot does before it aims, if anything: raise a shield, repair, or get out of a hole."""
    field, tank = match.field, match.tank
    wanted = [*(() if tank.shield else _SHIELDS), "plating"]
    wanted += [name for name, health in _REPAIRS.items() if tank.health <= health]
    (x, y), reach = tank.pivot, 45 * field.size
    walled_in = all(field.solid(x + cos(angle) * reach, y - sin(angle) * reach) for angle in (55, 90, 125))
    if stuck := field.buried(tank) or walled_in:
        wanted.append("teleport")
    for name in wanted:
        if name in tank.player.stock and not match.rules.items[name].action.why_unusable(field, tank):
            return Use(name)
    return Fire("spade", 90, tank.power) if stuck else None


# fmt: off
_BOTS = (
    BattleBot("rookie", "Rookie", "Guesses wildly.",
        methods.guess, ("superball", "firework", "shield", "buckshot", "bouncer"), careful=False),
    BattleBot("cadet", "Cadet", "Walks its shots in, a little closer each time.",
        methods.walk_in, ("shield", "heavy-shell", "cluster", "leapfrog"), careful=False),
    BattleBot("mortar", "Mortar", "Lobs high by the book, and underrates the wind.",
        methods.mortar, ("blockbuster", "shield", "air-strike", "napalm", "cluster")),
    BattleBot("sniper", "Sniper", "Shoots flat at whatever it can see, with beams if it has them.",
        methods.snipe, ("laser", "deflector", "flak", "sunbeam", "triplet")),
    BattleBot("shark", "Shark", "Banks shots off the walls, and rolls them down slopes.",
        methods.bank, ("boulder", "repulsor", "roller", "shover", "marbles", "fuel")),
    BattleBot("avenger", "Avenger", "Bears a grudge, and aims better the more you hurt it.",
        methods.avenge, ("nuke", "shield", "inferno", "repair-kit", "lava-bomb", "heavy-shell")),
    BattleBot("ace", "Ace", "Solves for wind and ground, and turns lakes, fire and cliffs against you.",
        methods.calculate,
        ("heavy-shield", "needle", "blockbuster", "lava-bomb", "repair-kit", "flood", "drill", "float",
         "shover", "dirt-ball", "fuel")),
)
# fmt: on

BOTS = {bot.name: bot for bot in _BOTS}
DEFAULT = BOTS["cadet"]
