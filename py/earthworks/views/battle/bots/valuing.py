"""What a shot is worth to a bot, in points of damage: its blast, and all that it sets going."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from earthworks.core.rect import Point, Rect
from earthworks.ground.catalogue import HEAT, MATERIALS
from earthworks.ground.squares import CODES, SIDE, whole_squares
from earthworks.views.battle.bots.safety import danger_to
from earthworks.views.battle.bots.survey import Spill, Survey
from earthworks.views.battle.rules import hazards
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour, Threat
from earthworks.views.battle.rules.behaviours.blasts import Blast, Shove
from earthworks.views.battle.rules.behaviours.earthmoving import Heap
from earthworks.views.battle.rules.behaviours.pouring import Jet, Linger, Pour
from earthworks.views.battle.rules.behaviours.scattering import AirStrike, Cluster, MultiShot, Split, Volley
from earthworks.views.battle.rules.behaviours.swimming import Swim
from earthworks.views.battle.rules.immersion import body_of, hazard_at
from earthworks.views.battle.rules.players import Tank
from earthworks.views.battle.rules.weapons import Weapon

B = TypeVar("B")

_FRIENDLY_FIRE, _KILL = 1.5, 60
_LASTING = 1.25
"""The turns for which a tank is expected to suffer a pool that it stands in."""
_SHALLOW, _DEEP = 40, 120
"""The depths from which a tank surely drives out in one turn, and surely does not."""
_LOST_TURN = 24
"""The worth of making a foe dig itself out."""
_POWDER_DAMAGE = hazards.POWDER_BLASTS * 0.9
_USUAL_DESCENT = 65
_NEARBY = 200
"""No gust or heap reaches farther."""
_SPARK = 30
"""How far fire reaches, where it comes with no blast."""


def stages(weapon: Weapon) -> Iterator[Behaviour]:
    """Yield each behaviour of a weapon, from the barrel on."""
    stage: Behaviour | None = weapon.behaviour
    while stage is not None:
        yield stage
        stage = getattr(stage, "then", None) or getattr(stage, "each", None)


def stage_of(weapon: Weapon, kind: type[B]) -> B | None:
    """Return a weapon's first behaviour of some kind, if it has one."""
    return next((stage for stage in stages(weapon) if isinstance(stage, kind)), None)


def toughness(tank: Tank) -> int:
    return tank.health + (tank.shield.strength if tank.shield else 0)


def harm(tank: Tank, damage: float) -> float:
    """Value some damage to a tank, with a bonus for a kill.

    What a tank is spared before its first turn counts against a shot, which would do more if kept for later.
    """
    most = toughness(tank) - tank.least_health
    if damage < most:
        return damage
    return max(most - (damage - most) * 0.75, most * 0.7) if tank.least_health else most + _KILL


def _falls_hard(tank: Tank) -> bool:
    return "parachute" not in tank.player.stock


class Valuer:
    """Values the shots of one tank in one position."""

    def __init__(self, field: Battlefield, shooter: Tank) -> None:
        self._field, self._shooter = field, shooter
        self._breaches: dict[tuple[Point, int], Spill | None] = {}

    @cached_property
    def survey(self) -> Survey:
        return Survey(self._field)

    def worth(self, weapon: Weapon, impact: Point, descent: float = _USUAL_DESCENT) -> float:
        """Value a weapon's harm to every tank. Harm to friends counts against it.

        `descent` is the ticks from the top of the shell's flight to its impact.
        """
        spills, worth = self._spills(weapon, impact), 0.0
        hits, size = self._hits(weapon, impact, descent), self._field.size
        farthest = max(abs(at[0] - impact[0]) + max(threat.reach, _NEARBY) * size for at, threat in hits)
        for tank in self._field.living:
            damage, held = sum(self._soaking(each, tank) for each in spills), 0.0
            if self._field.living_earth:
                damage += self._lighting(weapon, impact, tank)
            if abs(tank.x - impact[0]) < farthest + tank.radius:
                damage += sum(self._direct(weapon, at, threat, tank) for at, threat in hits)
                damage += self.shoving(weapon, impact, tank)
                held = self._burying(weapon, impact, tank)
            value = harm(tank, damage) + held
            worth += value * (-_FRIENDLY_FIRE if tank.player.side == self._shooter.player.side else 1)
        return worth

    def _hits(self, weapon: Weapon, impact: Point, descent: float) -> list[tuple[Point, Threat]]:
        """List where each of a weapon's warheads comes down, with its threat."""
        (x, y), field = impact, self._field
        if (swim := stage_of(weapon, Swim)) and hazard_at(field.ground, x, y):
            return [(impact, swim.then.threat)]
        shower, threat = stage_of(weapon, MultiShot), weapon.behaviour.threat
        # The pixels by which one unit of spread parts two warheads.
        scales = {Split: descent * field.size, Volley: abs(x - self._shooter.x) / 50, AirStrike: field.size}
        cluster = stage_of(weapon, Cluster)
        if not shower or type(shower) not in scales or threat.material or cluster:
            return [(impact, threat)]
        scale, threat = scales[type(shower)], shower.each.threat
        return [((x + offset * scale, y), threat) for offset in shower.offsets]

    def _direct(self, weapon: Weapon, at: Point, threat: Threat, tank: Tank) -> float:
        damage, reach, material, _ = threat
        if hazard := hazards.HAZARDS.get(material):
            if stage_of(weapon, Pour) and MATERIALS[material].state == "liquid":
                damage, reach = (blast.damage, blast.radius) if (blast := stage_of(weapon, Blast)) else (0, 0)
            elif hazard.hot and tank.heatproof:
                damage = 0
            elif not hazard.harm and not (stage_of(weapon, Jet) and _falls_hard(tank) and not tank.anchored):
                return 0  # water harms only by what it fills, or by a throw
        away = tank.gap(at) / (reach * self._field.size) if reach else 1
        return damage * (1 - 0.75 * away) if away < 1 else 0

    def _spills(self, weapon: Weapon, impact: Point) -> list[Spill]:
        """List the liquids that a shot pours, or lets out of a lake."""
        field, spills, threat = self._field, [], weapon.behaviour.threat
        if not field.living_earth:
            return []
        if threat.material in hazards.HAZARDS and MATERIALS[threat.material].state == "liquid":
            area = threat.amount * (SIDE * field.size) ** 2
            if stage_of(weapon, Pour) or not hazards.HAZARDS[threat.material].harm:
                spills.append(self.survey.spill(threat.material, impact[0], area))
        if blast := stage_of(weapon, Blast):
            if (key := (impact, blast.radius)) not in self._breaches:
                self._breaches[key] = self.survey.breach(impact, blast.radius * field.size)
            if breach := self._breaches[key]:
                spills.append(breach._replace(material="burning-oil") if breach.material == "oil" else breach)
        return spills

    def _soaking(self, spill: Spill, tank: Tank) -> float:
        hazard, depth = hazards.HAZARDS.get(spill.material), spill.depth_at(tank) / tank.size
        if not hazard or not spill.reaches(tank):
            return 0
        turns = 0.7 if depth <= 4 else 1 if spill.material == "burning-oil" else _LASTING
        damage = hazard.harm * (not (hazard.hot and tank.heatproof)) * turns
        if hazard.drowns and not tank.floats and depth > _SHALLOW:
            damage += hazards.DROWNING * min((depth - _SHALLOW) / (_DEEP - _SHALLOW), _LASTING)
        return max(damage - danger_to(self._field, tank) * _LASTING, 0)

    def _lighting(self, weapon: Weapon, impact: Point, tank: Tank) -> float:
        """Estimate the damage from setting fire to the oil that a tank stands in, or the gunpowder by it."""
        field, oily = self._field, tank.gap(impact) <= 60 * tank.size and not tank.heatproof
        if not (oily or self.survey.trail_to(tank) is not None):
            return 0
        if not ((blast := stage_of(weapon, Blast)) or weapon.behaviour.threat.material in HEAT):
            return 0
        if self.survey.sets_off(impact, (blast.radius if blast else _SPARK) * field.size, tank):
            return _POWDER_DAMAGE
        squares: Rect = body_of(tank).grown(12).divided(SIDE) & whole_squares(field.ground.bounds)
        codes = field.ground.squares(squares).tobytes() if oily and squares else b""
        return hazards.HAZARDS["burning-oil"].harm * (codes.count(CODES["oil"]) > 6)

    def shoving(self, weapon: Weapon, impact: Point, tank: Tank) -> float:
        """Estimate the damage from the fall and the danger that a gust would push a tank into."""
        field, shove = self._field, stage_of(weapon, Shove)
        if not shove or tank.anchored or (left := int(shove.reach * field.size - tank.gap(impact))) <= 0:
            return 0
        direction, moved = 1 if tank.x > impact[0] else -1, replace(tank, slope=0)
        for _ in range(0, left, 8):
            floor = field.floor_under(moved.x + 8 * direction, int(moved.y) - 12, field.height)
            if floor <= moved.y - 12 or not 0 < moved.x + 8 * direction < field.width:
                break
            drop, moved.x, moved.y = floor - moved.y, moved.x + 8 * direction, floor
            if (excess := drop / tank.size - field.constants["safe-fall"]) > 0:
                fall: float = excess / field.constants["fall-a-point"] * _falls_hard(tank)
                return fall + danger_to(field, moved) * _LASTING
        return max(danger_to(field, moved) - danger_to(field, tank), 0) * _LASTING

    def _burying(self, weapon: Weapon, impact: Point, tank: Tank) -> float:
        """Value covering a tank: it loses a turn, and cannot leave whatever it stands in."""
        heap, threat = stage_of(weapon, Heap), weapon.behaviour.threat
        if heap:
            reach: float = heap.radius - 40
        elif stage_of(weapon, Linger) or (threat.material and MATERIALS[threat.material].state == "powder"):
            reach = math.sqrt(threat.amount) * SIDE / 5  # a heap, or mud that sets
        else:
            return 0
        if self._field.buried(tank) or tank.gap(impact) >= reach * tank.size:
            return 0
        # A turn for a turn gains more against a foe that has better weapons, or when friends go on firing.
        friends = len(self._field.living) - len(self._field.foes_of(self._shooter.player)) - 1
        return (
            _LOST_TURN
            + danger_to(self._field, tank) / 2
            + 12 * (toughness(self._shooter) <= 30)
            + 8 * friends
            + _POWDER_DAMAGE * 0.6 * (threat.material == "gunpowder")  # the next shell may light it
        )
