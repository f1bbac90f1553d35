"""What a shot is worth to a bot, in points of damage: its blast, and all that it sets going."""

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
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour
from earthworks.views.battle.rules.behaviours.blasts import Blast, Shove
from earthworks.views.battle.rules.behaviours.earthmoving import Heap
from earthworks.views.battle.rules.behaviours.pouring import Jet, Pour
from earthworks.views.battle.rules.immersion import body_of
from earthworks.views.battle.rules.players import Tank
from earthworks.views.battle.rules.weapons import Weapon

B = TypeVar("B")

_FRIENDLY_FIRE, _KILL = 1.5, 25
_LASTING = 1.25
"""The turns for which a tank is expected to suffer a pool that it stands in."""
_SHALLOW, _DEEP = 40, 120
"""The depths from which a tank surely drives out in one turn, and surely does not."""
_LOST_TURN = 24
"""The worth of making a foe dig itself out."""
_FUELS = {CODES["oil"]: hazards.HAZARDS["burning-oil"].harm, CODES["gunpowder"]: hazards.POWDER_BLASTS * 0.6}
"""The damage to a tank that stands in each, once it is lit."""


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
    """Value some damage to a tank, with a bonus for a kill."""
    most = toughness(tank) - tank.least_health
    return damage if damage < most else most + _KILL * (not tank.least_health)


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

    def worth(self, weapon: Weapon, impact: Point) -> float:
        """Value a weapon's harm to every tank. Harm to friends counts against it."""
        spills, worth = self._spills(weapon, impact), 0.0
        for tank in self._field.living:
            damage = self._direct(weapon, impact, tank) + sum(self._soaking(each, tank) for each in spills)
            damage += self._lighting(weapon, impact, tank) + self._shoving(weapon, impact, tank)
            value = harm(tank, damage) + self._burying(weapon, impact, tank)
            worth += value * (-_FRIENDLY_FIRE if tank.player.side == self._shooter.player.side else 1)
        return worth

    def _direct(self, weapon: Weapon, impact: Point, tank: Tank) -> float:
        damage, reach, material, _ = weapon.behaviour.threat
        if hazard := hazards.HAZARDS.get(material):
            if stage_of(weapon, Pour) and MATERIALS[material].state == "liquid":
                damage, reach = (blast.damage, blast.radius) if (blast := stage_of(weapon, Blast)) else (0, 0)
            elif hazard.hot and tank.heatproof:
                damage = 0
            elif not hazard.harm and not (stage_of(weapon, Jet) and _falls_hard(tank) and not tank.anchored):
                return 0  # water harms only by what it fills, or by a throw
        away = tank.gap(impact) / (reach * self._field.size) if reach else 1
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
        damage = hazard.harm * (not (hazard.hot and tank.heatproof)) * (_LASTING if depth > 4 else 0.7)
        if hazard.drowns and not tank.floats and depth > _SHALLOW:
            damage += hazards.DROWNING * min((depth - _SHALLOW) / (_DEEP - _SHALLOW), _LASTING)
        return max(damage - danger_to(self._field, tank) * _LASTING, 0)

    def _lighting(self, weapon: Weapon, impact: Point, tank: Tank) -> float:
        """Estimate the damage from setting fire to the oil or gunpowder that a tank stands in."""
        field = self._field
        if not field.living_earth or tank.gap(impact) > 60 * field.size:
            return 0
        if not (stage_of(weapon, Blast) or weapon.behaviour.threat.material in HEAT):
            return 0
        squares: Rect = body_of(tank).grown(12).divided(SIDE) & whole_squares(field.ground.bounds)
        codes = field.ground.squares(squares).tobytes() if squares else b""
        return max((damage for code, damage in _FUELS.items() if codes.count(code) > 6), default=0)

    def _shoving(self, weapon: Weapon, impact: Point, tank: Tank) -> float:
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
            reach = heap.radius - 40
        elif threat.material and MATERIALS[threat.material].state == "powder" and threat.amount > 1000:
            reach = 20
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
        )
