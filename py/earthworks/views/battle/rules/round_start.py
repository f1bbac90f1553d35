"""Makes a round's battlefield, and places the tanks on it."""

from collections.abc import Sequence

from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.ground.model import Ground
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.commands import ANGLE
from earthworks.views.battle.rules.players import Player, Tank
from earthworks.views.battle.rules.ruleset import BattleRuleset
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.rules.spawning import find_lakes, line_up, park, share_out
from earthworks.views.battle.rules.terrain import fresh_ground, playable


def build_field(
    settings: BattleSettings,
    rules: BattleRuleset,
    seed: int,
    round: int,
    source_world: Ground | None,
    players: Sequence[Player],
) -> Work[Battlefield]:
    """Return a round's battlefield at rest, with its wind and a tank for each player."""
    source, layout = source_world, None
    if not source:
        source, layout = yield from fresh_ground(settings.terrain, seed, round, rules, len(players))
    ground = yield from playable(source, living=rules.constants["living-earth"])
    field = Battlefield(ground, settings, rules.constants, Rng(seed, f"round {round}"))
    if field.constants["avoid-lakes"]:
        field.lakes = find_lakes(ground)
    if layout:
        spawn_points = share_out(field, layout.places, [player.side for player in players])
    else:
        classic = settings.terrain == "hills" and not source_world
        spawn_points = line_up(field, len(players), classic=classic)
    yield 1
    for player, spawn_point in zip(players, spawn_points, strict=True):
        angle = ANGLE.default if spawn_point.x < field.width / 2 else 180 - ANGLE.default
        fuel = min(field.constants["first-fuel"], field.constants["most-fuel"])
        field.tanks.append(Tank(player, field.size, spawn_point.x, 0, fuel=fuel, angle=angle))
        field.tanks[-1].least_health = field.constants["least-health"]
        park(field, field.tanks[-1], spawn_point)
        player.earned = player.interest = 0
    for _ in field.play():
        yield 1
    field.wind = field.rng.integer(-settings.wind, settings.wind)
    return field
