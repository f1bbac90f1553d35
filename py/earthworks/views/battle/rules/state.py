"""The state of a match at rest as JSON, and back. It may come from any file, so every value is checked."""

import zlib
from collections.abc import Mapping
from typing import Any, get_args

from earthworks.core.errors import UserError
from earthworks.core.params import checked
from earthworks.core.rng import LARGEST_SEED, Rng
from earthworks.core.serialization import PLENTY, checked_int
from earthworks.ground.model import Ground, Pond
from earthworks.ground.squares import SIDE
from earthworks.turns.ruleset import look_up
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import ANGLE, POWER
from earthworks.views.battle.rules.events import Cause
from earthworks.views.battle.rules.match import Match, Phase
from earthworks.views.battle.rules.players import FULL_HEALTH, SHIELDS, Player, Shield, Tank
from earthworks.views.battle.rules.shop import Shop

_PHASES: dict[str, Phase] = {"fighting": "fighting", "shopping": "shopping", "over": "over"}
_CAUSES: dict[str, str] = {cause: cause for cause in get_args(Cause)}


def state_of(match: Match) -> dict[str, Any]:
    """Return a match's state as JSON. It is hashed, so a new key must be absent from every older match."""
    return {
        "phase": match.phase,
        "round": match.round,
        "turn": match.turn,
        **({"opener": match.opener} if match.rules.constants["loser-opens"] else {}),
        "turns": match.turns,
        "lap": match.lap,
        "wind": match.field.wind,
        **({"stilled_wind": match.field.stilled_wind} if match.field.stilled_wind else {}),
        "dice": match.field.rng.state,
        "basket": dict(match.shop.basket) if match.shop else {},
        "players": [_write_player(player) for player in match.players],
        "tanks": [_write_tank(tank) for tank in match.field.tanks],
        **({"lakes": [list(lake) for lake in match.field.lakes]} if match.field.lakes else {}),
        **(_write_earth(match.field) if match.field.living_earth else {}),
    }


def restore_state(match: Match, state: Mapping[str, Any], ground: Ground) -> None:
    """Load a state into a newly constructed match. A wrong shape raises what `damage_explained` catches."""
    settings = match.settings
    field = match.field = Battlefield(ground, settings, match.rules.constants, Rng(0))
    field.rng.state = _int(state, "dice", 0, LARGEST_SEED)
    field.wind = _int(state, "wind", -settings.wind, settings.wind)
    field.stilled_wind = checked_int("wind", state.get("stilled_wind", 0), -settings.wind, settings.wind)
    field.lakes = [Pond(_int(lake, 0), _int(lake, 1), _int(lake, 2)) for lake in state.get("lakes", ())]
    field.earth.instigator, field.earth.settled = (
        _seat(match, state, "instigator"),
        bool(state.get("settled")),
    )
    match.round = _int(state, "round", 1, settings.rounds)
    match.turn = _int(state, "turn", 0, len(settings.seats) - 1)
    in_turn = (match.round - 1) % len(settings.seats)
    match.opener = checked_int("opener", state.get("opener", in_turn), 0, len(settings.seats) - 1)
    match.turns, match.lap = _int(state, "turns"), _int(state, "lap")
    for player, stored, tank in zip(match.players, state["players"], state["tanks"], strict=True):
        _read_player(match, player, stored)
        field.tanks.append(_read_tank(match, player, tank))
    match.phase, field.shooter = look_up(state["phase"], _PHASES), match.tank
    if match.phase == "shopping":
        match.shop = Shop(match.player, match.rules, match.rules.read_stock(state["basket"], fewest=0))
    nobody_fights = match.phase == "fighting" and (match.round_is_over or not match.tank.alive)
    if nobody_fights or (match.shop and match.decided and match.round_is_over):
        raise UserError("its turn belongs to nobody.")


def _write_earth(field: Battlefield) -> dict[str, Any]:
    """Describe the living earth. The checksum is never read: it is there so that the hash covers the flow."""
    return {
        "flow": zlib.crc32(field.ground.flow[::SIDE, ::SIDE].tobytes()),
        "settled": field.earth.settled,
        "instigator": field.earth.instigator,
    }


def _write_player(player: Player) -> dict[str, Any]:
    return {
        "money": player.money,
        "wins": player.wins,
        "kills": player.kills,
        "damage": player.damage,
        "earned": player.earned,
        "interest": player.interest,
        "stock": dict(player.stock),
        "grudges": list(player.grudges),
    }


def _read_player(match: Match, player: Player, stored: Mapping[str, Any]) -> None:
    player.money, player.interest = _int(stored, "money"), _int(stored, "interest")
    player.wins, player.kills = _int(stored, "wins"), _int(stored, "kills")
    player.damage, player.earned = _int(stored, "damage"), _int(stored, "earned", -PLENTY)
    player.stock = match.rules.read_stock(stored["stock"], fewest=1)
    player.grudges = [_int(stored["grudges"], other.index) for other in match.players]


def _write_tank(tank: Tank) -> dict[str, Any]:
    return {
        "x": tank.x,
        "y": float(tank.y),
        "slope": tank.slope + 0.0,  # 0 and -0.0 must hash as 0.0
        "health": tank.health,
        **({"least_health": tank.least_health} if tank.least_health else {}),
        "fuel": tank.fuel,
        "shield": tank.shield and (tank.shield.kind, tank.shield.strength),
        "plated": tank.plated,
        **({"anchored": True} if tank.anchored else {}),
        "weapon": tank.weapon,
        "angle": tank.angle,
        "power": tank.power,
        "last_impact": tank.last_impact,
        **({"floats": True} if tank.floats else {}),
        **({"heatproof": True} if tank.heatproof else {}),
        **({"endured": dict(tank.endured)} if tank.endured else {}),
        **({} if tank.blamed is None else {"blamed": tank.blamed}),
    }


def _read_tank(match: Match, player: Player, stored: Mapping[str, Any]) -> Tank:
    field, y, slope, shield = match.field, float(stored["y"]), float(stored["slope"]), stored["shield"]
    if not (-field.height <= y <= field.height + 1 and abs(slope) < 2):
        raise UserError("a tank is off its field.")
    return Tank(
        player,
        field.size,
        _int(stored, "x", 0, field.width),
        y,
        slope,
        health=_int(stored, "health", 0, FULL_HEALTH),
        least_health=checked_int("least_health", stored.get("least_health", 0), 0, stored["health"]),
        fuel=_int(stored, "fuel", 0, field.constants["most-fuel"]),
        shield=Shield(look_up(shield[0], {kind: kind for kind in SHIELDS}), _int(shield, 1, 1))
        if shield
        else None,
        plated=bool(stored["plated"]),
        anchored=bool(stored.get("anchored")),
        weapon=look_up(stored["weapon"], match.rules.weapons).name,
        angle=checked(ANGLE, stored["angle"]),
        power=checked(POWER, stored["power"]),
        last_impact=None if stored["last_impact"] is None else _int(stored, "last_impact", -PLENTY),
        floats=bool(stored.get("floats")),
        heatproof=bool(stored.get("heatproof")),
        endured={look_up(name, _CAUSES): _int(stored["endured"], name) for name in stored.get("endured", ())},
        blamed=_seat(match, stored, "blamed"),
    )


def _seat(match: Match, stored: Mapping[str, Any], key: str) -> int | None:
    return None if stored.get(key) is None else _int(stored, key, 0, len(match.players) - 1)


def _int(stored: Any, key: str | int, low: int = 0, high: int = PLENTY) -> int:
    return checked_int(str(key), stored[key], low, high)
