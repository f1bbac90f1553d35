"""The form of one set battle, and the match that it makes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from earthworks.core.rect import Point
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.ladder.checks import Check, foe_of
from earthworks.views.battle.rules.kits import Kit
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.ruleset import current_rules
from earthworks.views.battle.rules.settings import BattleSettings

DRIVE = ""
RANGE_FINDER, _FEWEST_RANGE_FINDERS = "tracer", 2
"""The player starts each battle with at least so many, so that no trick hangs on a first guess."""
_SHELLS = "blockbuster", "heavy-shell"
"""What the coach picks in place of a plain shell when no step is due, the best first."""
_NO_TRICK = "The rest is plain shooting. Aim for the ring."


class Foe(NamedTuple):
    """A named bot, and the weapons and items that it brings."""

    name: str
    bot: str
    face: str
    """The id of its portrait."""
    stock: Mapping[str, int]


class Step(NamedTuple):
    """One move of a trick: a weapon to fire, an item to use or a place to drive to."""

    ware: str
    """The id of the weapon or item, or `DRIVE`."""
    words: str
    at: Point | None = None
    """Where to aim or drive, if not at the foe."""
    when: Check | None = None
    until: Check | None = None

    def is_due(self, match: Match) -> bool:
        """Whether the player, whose turn it is, can make the move, and it would help now."""
        tank, item = match.field.tanks[0], match.rules.items.get(self.ware)
        able = match.can_drive(1) if self.ware == DRIVE else self.ware in tank.player.stock
        if not able or (item and item.action.why_unusable(match.field, tank)):
            return False
        return (not self.when or self.when(match)) and not (self.until and self.until(match))

    def target(self, match: Match) -> Point | None:
        """Return the point to aim at. An item has none."""
        return None if self.ware in match.rules.items else self.at or foe_of(match).centre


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
    steps: tuple[Step, ...]
    """The trick's moves. The first that is due is shown, so a shot that misses is asked for again."""
    has_worked: Check
    outcry: str
    """What the foes say when the trick has worked."""
    afterwards: str = "That worked. Now fire at the ring, and finish the battle."
    """What the coach says once the trick has worked, if no step is due."""
    gift: Mapping[str, int]
    """The weapons and items that the trick needs, which are added to the player's stock."""
    terms: Mapping[str, object]
    """The settings that differ from a match's defaults."""
    seed: int

    @property
    def foe_names(self) -> str:
        return " and ".join(foe.name for foe in self.foes)

    def is_field_of(self, match: Match) -> bool:
        """Whether a match is on this rung's field. One that an earlier release stored may not be."""
        return (match.seed, match.settings.terrain) == (self.seed, self.terms["terrain"])

    def step_due(self, match: Match) -> Step | None:
        return next((step for step in self.steps if step.is_due(match)), None)

    def advice(self, match: Match) -> Step:
        """Return the step that is due, or else a shot at the foe with the player's biggest shell."""
        shell = next((name for name in _SHELLS if name in match.players[0].stock), "shell")
        return self.step_due(match) or Step(shell, self.afterwards if self.has_worked(match) else _NO_TRICK)

    def settings(self, carried: Kit, ticket: str = "") -> BattleSettings:
        """Return the settings of this battle, for a player who comes with some money and stock."""
        stock, most = dict(carried.stock), current_rules().constants["most-stock"]
        stock |= {name: min(stock.get(name, 0) + count, most) for name, count in self.gift.items()}
        stock[RANGE_FINDER] = max(stock.get(RANGE_FINDER, 0), _FEWEST_RANGE_FINDERS)
        team = int(len(self.foes) > 1)
        seats = [PlayerSlot(""), *(PlayerSlot(foe.name, foe.bot, team) for foe in self.foes)]
        kits = [Kit(carried.money, stock), *(Kit(0, foe.stock) for foe in self.foes)]
        return BattleSettings.create(seats, {**self.terms, "rounds": 1, "kits": kits, "ticket": ticket})
