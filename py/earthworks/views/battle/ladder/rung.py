"""The form of one set battle, and the match that it makes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.settings import BattleSettings


class Foe(NamedTuple):
    """A named bot, and the weapons and items that it brings."""

    name: str
    bot: str
    face: str
    """The id of its portrait."""
    stock: Mapping[str, int]


@dataclass(frozen=True, eq=False, kw_only=True)
class Rung:
    """One battle of the ladder. It has one round, and the player has the first seat."""

    name: str
    """The id under which progress is stored. It never changes."""
    title: str
    foes: tuple[Foe, ...]
    taunt: str
    """What the foes say before the battle."""
    concession: str
    """What they say when they are beaten."""
    trick: str
    gift: Mapping[str, int]
    """The weapons and items that the trick needs, which are added to the player's stock."""
    terms: Mapping[str, object]
    """The settings that differ from a match's defaults."""
    seed: int

    @property
    def foe_names(self) -> str:
        return " and ".join(foe.name for foe in self.foes)

    def settings(self, carried: Kit, ticket: str = "") -> BattleSettings:
        """Return the settings of this battle, for a player who comes with some money and stock."""
        stock, most = dict(carried.stock), current_rules().constants["most-stock"]
        stock |= {name: min(stock.get(name, 0) + count, most) for name, count in self.gift.items()}
        team = int(len(self.foes) > 1)
        seats = [PlayerSlot(""), *(PlayerSlot(foe.name, foe.bot, team) for foe in self.foes)]
        kits = [Kit(carried.money, stock), *(Kit(0, foe.stock) for foe in self.foes)]
        return BattleSettings.create(seats, {**self.terms, "rounds": 1, "kits": kits, "ticket": ticket})
