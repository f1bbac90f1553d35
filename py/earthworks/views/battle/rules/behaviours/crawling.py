"""Behaviours that carry a shell over the ground and through it."""

from collections.abc import Generator
from typing import NamedTuple

from earthworks.core.rect import NOWHERE
from earthworks.core.shapes import Line
from earthworks.ground.edit.carving import carve
from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell, ShellSprite
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour, Threat, fly, showing
from earthworks.views.battle.rules.events import TerrainRemoved
from earthworks.views.battle.rules.flight import Contact, ground_normal
from earthworks.views.battle.rules.players import length

_MOST_LEDGES, _LONGEST_ROLL = 8, 300


class Roll(NamedTuple):
    """Lands, and rolls on until it meets a tank or comes to rest."""

    then: Behaviour
    sprite: ShellSprite = "ball"

    @property
    def threat(self) -> Threat:
        return self.then.threat._replace(reach=self.then.threat.reach + 70)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        for _ in range(_MOST_LEDGES):
            contact = yield from fly(field, shell, self.sprite)
            if contact is Contact.LOST:
                return
            with showing(field, shell, self.sprite):
                over_a_ledge = contact is Contact.GROUND and (yield from _roll(field, shell))
            if not over_a_ledge:
                break
        yield from self.then.act(field, shell)


def _roll(field: Battlefield, shell: Shell) -> Generator[None, None, bool]:
    """Roll a shell along the surface until it stops, and return whether it went over a ledge.

    Its energy is the height that it could climb.
    """
    downhill, energy, turns = ground_normal(field, shell)[0], 26 * field.size, 0
    heading = 1 if (downhill if abs(downhill) > 2.5 else shell.run) > 0 else -1
    for _ in range(_LONGEST_ROLL):
        speed = min(2 + int(energy / 14), 7)
        for _ in range(speed):
            x, top = int(shell.x) + heading, int(shell.y) - 4
            if not 0 <= x < field.width:
                return False
            y = field.floor_under(x, top, 16) - 1
            if y >= top + 15:
                shell.x, shell.run, shell.fall = x + 0.5, heading * speed / 2, 1
                return True
            energy += y - int(shell.y) - 0.09
            if y < top or energy < 0:
                heading, energy, turns = -heading, 1, turns + 1
                break
            shell.x, shell.y = x + 0.5, y + 0.5
        if turns > 1 or any(tank.gap(shell.at) == 0 for tank in field.living):
            return False
        yield
    return False


class Burrow(NamedTuple):
    """Bores on through the ground. It stops early at rock or at a tank."""

    distance: int
    radius: int
    then: Behaviour | None = None
    wander: float = 0

    @property
    def threat(self) -> Threat:
        return Threat(self.then.threat.damage * 0.85, self.then.threat.reach) if self.then else Threat()

    def act(self, field: Battlefield, shell: Shell) -> Act:
        pace, radius, dug, turn = 5 * field.size, self.radius * field.size, NOWHERE, 0.0
        with showing(field, shell, "drill"):
            for tick in range(self.distance // 5):
                turn = turn * 0.8 + field.rng.between(-self.wander, self.wander)
                run, fall = shell.run - shell.fall * turn, shell.fall + shell.run * turn
                speed = length(run, fall) or 1
                shell.run, shell.fall = run * pace / speed, fall * pace / speed
                start, ahead = shell.at, (shell.x + shell.run, shell.y + shell.fall)
                at_a_tank = self.then and any(tank.gap(ahead) == 0 for tank in field.living)
                if at_a_tank or field.unbreakable(*ahead) or not 0 <= ahead[0] < field.width:
                    break
                shell.x, shell.y = ahead
                carved = carve(field.edit, Line(start, ahead, radius))
                dug |= carved.area
                field.react_to_change(carved.area, loosen=False)  # the tunnel stands until it is finished
                if tick % 3 == 0:
                    field.events.append(TerrainRemoved(ahead, radius, carved.removed, fiery=False))
                yield
        field.react_to_change(dug)
        if self.then:
            yield from self.then.act(field, shell)
