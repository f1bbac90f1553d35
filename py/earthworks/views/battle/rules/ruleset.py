"""Battle's ruleset: its weapons, items, prices and constants, as the data that a match carries."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from earthworks.core.serialization import checked_int
from earthworks.ground.generators import GENERATORS
from earthworks.ground.themes import THEMES
from earthworks.turns.ruleset import Ruleset, look_up
from earthworks.views.battle.rules.constants import CONSTANTS
from earthworks.views.battle.rules.descriptions import corrected_help
from earthworks.views.battle.rules.fields import FIELDS
from earthworks.views.battle.rules.items import ITEMS, Item
from earthworks.views.battle.rules.settings import TERRAINS
from earthworks.views.battle.rules.shop_item import ShopItem
from earthworks.views.battle.rules.stored_behaviours import ACTIONS, BEHAVIOURS, decode, encode
from earthworks.views.battle.rules.weapons import WEAPONS, Weapon

VERSION = 4
"""The number under which the current ruleset is released, in `migrations/rulesets/`."""
_FIRST_STOCK = {
    "heavy-shell": 2,
    "fork": 1,
    "cluster": 1,
    "roller": 1,
    "napalm": 1,
    "geyser": 1,
    "acid": 1,
    "oil-slick": 1,
    "match": 1,
    "dirt-ball": 1,
    "parachute": 1,
}


class BattleRuleset(Ruleset):
    """The rules of one match. Labels and icons are no rules, and come from today's tables."""

    params = CONSTANTS

    def __init__(self, version: int, data: Mapping[str, Any]) -> None:
        super().__init__(version, data)
        self.weapons = read_weapons(data["weapons"])
        self.items = {name: _read_item(name, *row) for name, row in data["items"].items()}
        for name, help in list(corrected_help(self.weapons.values(), self.items.values())):
            table: dict[str, Any] = self.weapons if name in self.weapons else self.items
            table[name] = replace(table[name], help=help)
        self.shop_items: dict[str, ShopItem] = {**self.weapons, **self.items}
        self.first_stock = self.read_stock(data["first-stock"], fewest=1)
        self.first_terrains, self.later_terrains = (
            _read_terrains(data["any-terrain"][rounds]) for rounds in ("first", "later")
        )
        """What the terrain "any" is in the first round and in the others: names, each with any theme."""
        shell, spade = self.weapons["shell"], self.weapons["spade"]
        if shell.price or spade.price or shell.direct or not shell.behaviour.threat.damage:
            raise ValueError("a tank needs a free shell and spade")

    def read_stock(self, stored: Mapping[str, Any], fewest: int) -> dict[str, int]:
        """Check stored counts of weapons and items, and return a copy of them."""
        most = self.constants["most-stock"]
        return {
            look_up(name, self.shop_items).name: checked_int(name, count, fewest, most)
            for name, count in stored.items()
        }


@cache
def current_rules() -> BattleRuleset:
    """Return the ruleset that new matches get, from the tables of weapons, items and constants."""
    hazards = [[name, ""] for name in FIELDS]
    data = BattleRuleset.current_data(GENERATORS[name] for name in TERRAINS) | {
        "any-terrain": {"first": hazards, "later": hazards},
        "weapons": write_weapons(WEAPONS.values()),
        "items": {item.name: [item.price, encode(item.action)] for item in ITEMS.values()},
        "first-stock": _FIRST_STOCK,
    }
    data["generators"] |= {name: field.version for name, field in FIELDS.items() if field.version > 1}
    return BattleRuleset(VERSION, data)


def write_weapons(weapons: Iterable[Weapon]) -> dict[str, Any]:
    """Return each weapon's price and behaviour as JSON, by its id."""
    return {weapon.name: [weapon.price, encode(weapon.behaviour)] for weapon in weapons}


def read_weapons(stored: Mapping[str, Any]) -> dict[str, Weapon]:
    """Build the weapons that `write_weapons` stored."""
    return {
        name: replace(
            look_up(name, WEAPONS),
            price=checked_int("price", price),
            behaviour=decode(behaviour, BEHAVIOURS),
        )
        for name, (price, behaviour) in stored.items()
    }


def _read_terrains(stored: Iterable[tuple[object, object]]) -> list[tuple[str, str]]:
    names, themes = ({name: name for name in known} for known in ((*FIELDS, *TERRAINS), ("", *THEMES)))
    if terrains := [(look_up(name, names), look_up(theme, themes)) for name, theme in stored]:
        return terrains
    raise ValueError("a round needs a terrain")


def _read_item(name: str, price: object, stored_action: object) -> Item:
    item, action = look_up(name, ITEMS), decode(stored_action, ACTIONS)
    return replace(item, price=checked_int("price", price), action=action, help=item.help.format(action))
