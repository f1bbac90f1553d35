"""The situations in which each weapon and item is tried, and how they are found in bots' duels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.work import finish
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.balance.fairness import play_command
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.bots.safety import threatened
from earthworks.views.battle.bots.survey import Survey
from earthworks.views.battle.bots.valuing import Valuer
from earthworks.views.battle.rules import immersion
from earthworks.views.battle.rules.ballistics import in_sight
from earthworks.views.battle.rules.commands import Fire, parse
from earthworks.views.battle.rules.hazards import HAZARDS, Hazard
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.players import FULL_HEALTH, Tank
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.battle.rules.settings import BattleSettings

_PLAYERS = [bot.name for bot in BOTS.values() if bot.careful]


class Reply(NamedTuple):
    """The rival's next shot in a duel, and what became of the holder's tank."""

    weapon: str = ""
    causes: frozenset[str] = frozenset()
    """Those of the flow that harmed it."""
    moved: float = 0
    fell: float = 0


class Position(NamedTuple):
    """The start of a turn in a duel. The holder is the tank whose turn it is."""

    record: BattleRecord
    seat: int
    reply: Reply


class Scene:
    """A position that is open for inspection."""

    def __init__(self, position: Position) -> None:
        self.match: Match = position.record.resume()
        self.field, self.holder, self.reply = self.match.field, self.match.tank, position.reply
        (self.rival,) = self.field.foes_of(self.holder.player)
        self.survey = Survey(self.field)


def hazards_near(match: Match, tank: Tank) -> list[Hazard]:
    """List the liquids and flames within a tank's length of it."""
    return immersion.hazards_in(match.field.ground, Rect.around(*tank.centre, 60 * tank.size))


def _in_a_hollow(scene: Scene) -> bool:
    return scene.survey.spill("water", scene.rival.x, 20_000).depth_at(scene.rival) > 40


def _by_fuel(scene: Scene) -> bool:
    oil = HAZARDS["oil"] in hazards_near(scene.match, scene.rival)
    return oil or scene.survey.fuse(scene.rival) is not None


def _at_a_brink(scene: Scene) -> bool:
    valuer, shover, (x, y) = (
        Valuer(scene.field, scene.holder),
        scene.match.rules.weapons["shover"],
        scene.rival.centre,
    )
    return any(valuer.shoving(shover, (x + side, y), scene.rival) >= 10 for side in (-44, 44))


@dataclass(frozen=True)
class Situation:
    """A kind of position, the weapons and items that are tried in it, and the terms of their trials."""

    label: str
    names: tuple[str, ...]
    holds: Callable[[Scene], bool] = lambda _: True
    attack: Literal["", "reply", "random"] = ""
    """The rival's one weapon: none, the one that it fired next in the duel, or any that is sold."""
    at_once: bool = False
    """Whether the holder uses the item before its shot, and does not leave that to the bot."""
    lasts: bool = False
    """Whether one item serves in every such position of a round."""
    health: int = FULL_HEALTH
    """The health with which the holder of the item starts."""
    terrains: tuple[str, ...] = ("any",)
    """Those of its duels, in turn."""
    wind_seen: float = 1
    """The share of the wind that the holder allows for in its first shot."""


_MIXED = "any", "rolling-hills", "any", "mountains"
"""On a hazard field alone, a blast's swing mostly tells whether the hazard chanced to go off."""
ANY_TURN = Situation("any turn", (), terrains=_MIXED)
"""It is for whatever no other situation names."""

# fmt: off
SITUATIONS = (
    ANY_TURN,
    Situation("under fire", ("shield", "heavy-shield", "deflector", "repulsor", "plating"),
        attack="random", terrains=_MIXED),
    Situation("damaged", ("repair-kit", "overhaul"), health=40, terrains=_MIXED),
    Situation("any turn on a hazard field",
        ("napalm", "inferno", "fire-rain", "geyser", "freeze", "snowdrift", "powder-keg", "lava-bomb",
         "eruption", "acid-rain", "digger", "cutter", "dirt-ball", "mountain", "rampart", "mud", "mudslide",
         "quagmire", "sand-pour")),
    Situation("rival by liquid", ("torpedo",),
        lambda scene: any(hazard.drag for hazard in hazards_near(scene.match, scene.rival))),
    Situation("rival in a hollow", ("flood", "rain-cloud", "acid", "oil-slick"), _in_a_hollow),
    Situation("rival by fuel", ("match",), _by_fuel),
    Situation("rival at a brink", ("shover",), _at_a_brink),
    Situation("rival in sight", ("laser",),
        lambda scene: in_sight(scene.field, scene.holder, scene.rival, 160 * scene.field.size)),
    Situation("strong wind", ("calm",),
        lambda scene: abs(scene.field.wind) >= 8, at_once=True, wind_seen=0.5),
    Situation("under water", ("float", "drain"),
        lambda scene: immersion.cabin_is_under(scene.field.ground, scene.holder)),
    Situation("in danger", ("pump", "fuel", "teleport"),
        lambda scene: threatened(scene.match, scene.holder) or scene.field.buried(scene.holder)),
    Situation("about to burn", ("heat-shield",),
        lambda scene: bool(scene.reply.causes & {"fire", "lava"}), "reply", at_once=True, lasts=True),
    Situation("about to be flooded", ("dyke",),
        lambda scene: bool(scene.reply.causes & {"fire", "lava", "acid", "drowning"}),
        "reply", at_once=True, lasts=True),
    Situation("about to be moved", ("anchor",),
        lambda scene: scene.reply.moved > 30, "reply", at_once=True, lasts=True),
    Situation("about to fall", ("parachute",), lambda scene: scene.reply.fell > 65, "reply"),
)
# fmt: on


def situation_of(name: str) -> Situation:
    """Return the situation in which a weapon or an item is tried."""
    return next((each for each in SITUATIONS if name in each.names), ANY_TURN)


def play_duel(seed: int, values: Mapping[str, object] | None = None) -> list[Position]:
    """Have two of the careful bots play the first round of a match, and list its positions."""
    rng = Rng(seed, "players")
    names = rng.pick(_PLAYERS), rng.pick(_PLAYERS)
    match = finish(Match.begin(BattleSettings.create([PlayerSlot("", name) for name in names], values), seed))
    while match.shop:
        play_command(match, BOTS[names[match.turn]])
    positions: list[Position] = []
    while match.phase == "fighting":
        record, seat, turns = BattleRecord.of(match, ""), match.turn, match.turns
        target = match.field.tanks[1 - seat]
        before, parachutes = replace(target), target.player.stock.get("parachute")
        while match.turns == turns:
            play_command(match, BOTS[names[seat]])
        if positions and isinstance(shot := parse(match.log[-1]), Fire):
            # A tank that is thrown comes down no lower, but its parachute tells.
            fell = target.y - before.y if parachutes == target.player.stock.get("parachute") else 100
            reply = Reply(shot.weapon, frozenset(target.endured), abs(target.x - before.x), fell)
            positions[-1] = positions[-1]._replace(reply=reply)
        positions.append(Position(record, seat, Reply()))
    return positions
