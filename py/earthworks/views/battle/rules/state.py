"""A match at rest as JSON, and back. Whatever comes back is checked, because it may come from any file."""

from collections.abc import Mapping
from typing import Any, cast

from earthworks.core.errors import NewerError, UserError
from earthworks.core.params import checked
from earthworks.core.rng import LARGEST_SEED, Rng
from earthworks.core.serialization import PLENTY, checked_int
from earthworks.ground.model import Ground
from earthworks.turns.record import digest
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import ANGLE, POWER
from earthworks.views.battle.rules.items import MOST_FUEL
from earthworks.views.battle.rules.match import Match, Phase
from earthworks.views.battle.rules.players import FULL_HEALTH, SHIELDS, Player, Shield, Tank
from earthworks.views.battle.rules.shop import MOST_OF_A_WARE, WARES, Shop
from earthworks.views.battle.rules.weapons import WEAPONS

_PLAYER_COUNTS = ("money", "wins", "kills", "damage", "earned", "interest")
_TANK_FACTS = (
    "x",
    "y",
    "slope",
    "health",
    "fuel",
    "shield",
    "plated",
    "weapon",
    "angle",
    "power",
    "last_impact",
)


def state_of(match: Match) -> dict[str, Any]:
    return {
        **{name: getattr(match, name) for name in ("phase", "round", "turn", "turns", "lap")},
        "wind": match.field.wind,
        "dice": match.field.rng.state,
        "basket": dict(match.shop.basket) if match.shop else {},
        "players": [
            {name: getattr(player, name) for name in _PLAYER_COUNTS}
            | {"stock": dict(player.stock), "grudges": list(player.grudges)}
            for player in match.players
        ],
        "tanks": [
            {name: getattr(tank, name) for name in _TANK_FACTS}
            | {"y": float(tank.y), "slope": tank.slope + 0.0}
            for tank in match.field.tanks
        ],
    }


def state_hash(match: Match) -> str:
    return digest(state_of(match), match.field.ground.cells)


def restore_game(match: Match, state: Mapping[str, Any], ground: Ground) -> None:
    """Into a match that has only its terms. Raises what a wrong shape of JSON raises."""
    settings, field = match.settings, Battlefield(ground, match.settings, Rng(0))
    match.field, field.rng.state = field, _whole(state, "dice", 0, LARGEST_SEED)
    field.wind = _whole(state, "wind", -settings.wind, settings.wind)
    match.round, match.turn = (
        _whole(state, "round", 1, settings.rounds),
        _whole(state, "turn", 0, len(settings.seats) - 1),
    )
    match.turns, match.lap = _whole(state, "turns"), _whole(state, "lap")
    for player, metadata, tank in zip(match.players, state["players"], state["tanks"], strict=True):
        for name in _PLAYER_COUNTS:
            setattr(player, name, _whole(metadata, name, -PLENTY if name == "earned" else 0))
        player.stock = _counts(metadata["stock"], 1)
        player.grudges = [_whole(metadata["grudges"], other.index) for other in match.players]
        field.tanks.append(_tank(field, player, tank))
    match.phase = cast(Phase, _among(state["phase"], ("fighting", "shopping", "over")))
    field.shooter = match.tank
    if match.phase == "shopping":
        match.shop = Shop(match.player, _counts(state["basket"], 0))
    last = match.round == settings.rounds
    if {
        "fighting": match.round_is_over or not match.tank.alive,
        "shopping": last and match.round_is_over,
    }.get(match.phase):
        raise UserError("its turn belongs to nobody.")


def _tank(field: Battlefield, player: Player, metadata: Mapping[str, Any]) -> Tank:
    y, slope, shield, impact = (
        float(metadata["y"]),
        float(metadata["slope"]),
        metadata["shield"],
        metadata["last_impact"],
    )
    if not (-field.height <= y <= field.height + 1 and abs(slope) < 2):
        raise UserError("a tank is off its field.")
    return Tank(
        player,
        field.size,
        _whole(metadata, "x", 0, field.width),
        y,
        slope,
        health=_whole(metadata, "health", 0, FULL_HEALTH),
        fuel=_whole(metadata, "fuel", 0, MOST_FUEL),
        shield=Shield(_among(shield[0], SHIELDS), _whole(shield, 1, 1)) if shield else None,
        plated=bool(metadata["plated"]),
        weapon=_among(metadata["weapon"], WEAPONS),
        angle=checked(ANGLE, metadata["angle"]),
        power=checked(POWER, metadata["power"]),
        last_impact=None if impact is None else _whole(metadata, "last_impact", -PLENTY),
    )


def _whole(metadata: Any, name: str | int, low: int = 0, high: int = PLENTY) -> int:
    return checked_int(str(name), metadata[name], low, high)


def _among(name: object, known: Any) -> str:
    if str(name) not in known:
        raise NewerError(f"it names something that this version does not know: {str(name)[:40]!r}.")
    return str(name)


def _counts(counts: Mapping[str, Any], fewest: int) -> dict[str, int]:
    return {_among(name, WARES): _whole(counts, name, fewest, MOST_OF_A_WARE) for name in counts}
