"""Behaviours that do harm at once: blasts, gusts, quakes and beams."""

from dataclasses import replace
from typing import NamedTuple

from earthworks.core.rect import Rect
from earthworks.core.shapes import Line, path
from earthworks.ground.edit.carving import carve
from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell, wait
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour, Threat
from earthworks.views.battle.rules.events import Effect, Ray, TerrainRemoved
from earthworks.views.battle.rules.players import BARREL, Motion, length


class Blast(NamedTuple):
    """Explodes where the shell is, and hands a copy of the shell to `then`."""

    radius: int
    damage: int
    then: Behaviour | None = None

    @property
    def threat(self) -> Threat:
        more = self.then.threat if self.then else Threat()
        return more._replace(damage=self.damage + more.damage, reach=max(self.radius, more.reach))

    def act(self, field: Battlefield, shell: Shell) -> Act:
        field.explode(shell.at, self.radius, self.damage)
        yield from self.then.act(field, replace(shell)) if self.then else ()


class Shove(NamedTuple):
    """A gust that sends tanks skidding away."""

    reach: int

    @property
    def threat(self) -> Threat:
        return Threat(5, self.reach / 2)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        reach = self.reach * field.size
        field.events.append(Effect("gust", shell.at, reach))
        for tank in field.living:
            if (left := int(reach - tank.gap(shell.at))) > 0 and not tank.anchored:
                tank.motion = tank.motion or Motion()
                tank.motion.shoved = left if tank.x > shell.x else -left
        yield


class Quake(NamedTuple):
    """Cracks the ground open and brings it down, firm or not. It shakes tanks through their shields."""

    reach: int
    damage: int
    plating_counts: bool = False

    @property
    def threat(self) -> Threat:
        return Threat(self.damage * 1.2, self.reach)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        reach, rng = self.reach * field.size, field.rng
        for crack in range(self.reach // 40):
            field.events.append(Effect("quake", shell.at, reach))
            across, down = (
                rng.between(0.5, 1) * reach / 5 * (crack % 2 * 2 - 1),
                rng.between(0.02, 0.2) * reach,
            )
            bends = [
                (shell.x + across * i, shell.y + down * (i + rng.between(-0.7, 0.7))) for i in range(1, 6)
            ]
            for leg in path([shell.at, *bends], 11 * field.size, 2):
                carved = carve(field.edit, leg)
                field.react_to_change(carved.area, loosen=False)
                field.events.append(TerrainRemoved(leg.end, leg.radius, carved.removed, fiery=False))
                yield
        yield from wait(12)
        field.react_to_change(Rect.around(*shell.at, reach) & field.ground.bounds, loosen=True)
        for tank in field.living:
            if (gap := tank.gap(shell.at)) < reach:
                damage = round(self.damage * (1 - 0.6 * gap / reach))
                field.hurt(
                    tank, tank.through_plating(damage) if self.plating_counts else damage, piercing=True
                )


class Beam(NamedTuple):
    """A straight line from the barrel, through every tank and through `depth` pixels of earth."""

    radius: int
    damage: int
    depth: int

    @property
    def threat(self) -> Threat:
        return Threat(self.damage, self.radius)

    def trace(self, field: Battlefield, shell: Shell) -> Line:
        """Return the line that the beam covers before its depth is spent or it meets rock."""
        speed, depth = length(shell.run, shell.fall) / 2, self.depth * field.size
        x, y = shell.at
        while depth > 0 and 0 <= x < field.width and y > -field.height / 2 and not field.unbreakable(x, y):
            x, y = x + shell.run / speed, y + shell.fall / speed
            depth -= 2 * field.solid(x, y)
        return Line(shell.at, (x, y), self.radius * field.size)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        ray = self.trace(field, shell)
        across, down = ray.end[0] - shell.x, ray.end[1] - shell.y
        inside = min(1, (BARREL * field.size + ray.radius) / (length(across, down) or 1))
        field.events.append(Ray((shell.x + across * inside, shell.y + down * inside), ray.end, ray.radius))
        count = 1 + int(length(across, down) / 24)
        legs = path(
            [(shell.x + across * i / count, shell.y + down * i / count) for i in range(count + 1)], ray.radius
        )
        spared = [shell.leaving]
        for index, leg in enumerate(legs):
            carved = carve(field.edit, leg)
            field.react_to_change(carved.area)
            if len(carved.removed):
                field.events.append(TerrainRemoved(leg.end, leg.radius, carved.removed, fiery=False))
            for tank in field.living:
                if tank not in spared and tank.gap(leg.end) < ray.radius:
                    spared.append(tank)
                    field.hurt(tank, self.damage)
            if index % 8 == 7:
                yield
        yield from wait(20)
