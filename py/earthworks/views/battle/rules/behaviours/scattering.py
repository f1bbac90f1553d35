"""Behaviours that make many shells of one."""

from dataclasses import dataclass, replace

from earthworks.core.angles import cos, sin
from earthworks.ground.model import skyline
from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell, wait
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour, Threat, fly, showing
from earthworks.views.battle.rules.events import Effect
from earthworks.views.battle.rules.flight import Contact


@dataclass(frozen=True)
class MultiShot:
    """The base of behaviours that hand `count` shells to `each`."""

    count: int
    spread: float
    each: Behaviour

    @property
    def threat(self) -> Threat:
        damage, reach, material, amount = self.each.threat
        return Threat(damage * (1 + self.count / 7), reach + self.count * 18, material, amount * self.count)

    @property
    def offsets(self) -> list[float]:
        """An offset for each shell, `spread` apart and centred on 0."""
        return [(index - (self.count - 1) / 2) * self.spread for index in range(self.count)]


class Volley(MultiShot):
    """Leaves the barrel as several, whose speeds differ by `spread` percent."""

    def act(self, field: Battlefield, shell: Shell) -> Act:
        for offset in self.offsets:
            share = 1 + offset / 100
            field.start(self.each.act(field, replace(shell, run=shell.run * share, fall=shell.fall * share)))
            yield from wait(4)


class Split(MultiShot):
    """Fans out at the top of its flight. If it lands first, only one part goes off."""

    def act(self, field: Battlefield, shell: Shell) -> Act:
        contact = yield from fly(field, shell, "missile", lambda: shell.fall >= 0 and not shell.leaving)
        if contact is None:
            field.events.append(Effect("split", shell.at))
        if contact is not Contact.LOST:
            for offset in [0.0] if contact else self.offsets:
                field.start(self.each.act(field, replace(shell, run=shell.run + offset * field.size)))


class Cluster(MultiShot):
    """Throws its parts up from where it is, `spread` degrees apart."""

    def act(self, field: Battlefield, shell: Shell) -> Act:
        field.events.append(Effect("split", shell.at))
        for offset in self.offsets:
            angle, speed = 90 + round(offset) + field.rng.integer(-3, 3), field.rng.between(5.2, 7.6)
            run, fall = cos(angle) * speed * field.size, -sin(angle) * speed * field.reach
            field.start(self.each.act(field, Shell(*shell.at, run, fall, leaving=shell.struck)))
        yield


class BurrowingCluster(MultiShot):
    """Sends its parts down into the ground, `spread` degrees apart."""

    def act(self, field: Battlefield, shell: Shell) -> Act:
        for offset in self.offsets:
            field.start(self.each.act(field, Shell(*shell.at, sin(round(offset)), cos(round(offset)))))
        yield


class AirStrike(MultiShot):
    """Calls a plane, which drops its load over the place, `spread` pixels apart."""

    def act(self, field: Battlefield, shell: Shell) -> Act:
        heading, speed = 1 if shell.run >= 0 else -1, 13 * field.size
        altitude = min(int(skyline(field.ground.cells[:, ::16]).min()) - 60, field.height // 6)
        plane = Shell(shell.x - heading * speed * 60, altitude, heading * speed)
        drops = [shell.x + offset * heading * field.size for offset in self.offsets]
        field.events.append(Effect("plane", plane.at))
        with showing(field, shell, "flare"), showing(field, plane, "plane"):
            for _ in range(130):
                plane.x += plane.run
                while drops and (plane.x - drops[0]) * heading >= 0:
                    if 0 <= (x := drops.pop(0)) < field.width:
                        field.start(self.each.act(field, Shell(x, plane.y, 0, 5 * field.reach)))
                yield
