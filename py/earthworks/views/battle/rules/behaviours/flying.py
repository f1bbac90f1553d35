"""Behaviours that carry a shell through the air."""

from typing import NamedTuple

from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell, ShellSprite
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour, Threat, fly, nearest_foe
from earthworks.views.battle.rules.events import Effect
from earthworks.views.battle.rules.flight import Contact, ground_normal, rebound
from earthworks.views.battle.rules.players import length


class Lob(NamedTuple):
    """Flies until it meets something."""

    then: Behaviour
    sprite: ShellSprite = "shell"

    @property
    def threat(self) -> Threat:
        return self.then.threat

    def act(self, field: Battlefield, shell: Shell) -> Act:
        shell.load = self.threat.material
        if (yield from fly(field, shell, self.sprite)) is not Contact.LOST:
            yield from self.then.act(field, shell)


class Tracer(NamedTuple):
    """Flies and does nothing else, which shows where a shot would go."""

    spares_deflectors: bool = False

    @property
    def threat(self) -> Threat:
        return Threat()

    def act(self, field: Battlefield, shell: Shell) -> Act:
        yield from fly(field, shell, "flare", harmless=self.spares_deflectors)


class Airburst(NamedTuple):
    """Goes off at its closest to an enemy, if that is within `fuse`."""

    fuse: int
    then: Behaviour

    @property
    def threat(self) -> Threat:
        return Threat(self.then.threat.damage, self.then.threat.reach + self.fuse / 2)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        def passing() -> bool:
            foe = nearest_foe(field, shell, self.fuse)
            return bool(foe and foe.gap((shell.x + shell.run, shell.y + shell.fall)) > foe.gap(shell.at))

        if (yield from fly(field, shell, "missile", passing)) is not Contact.LOST:
            yield from self.then.act(field, shell)


class Homing(NamedTuple):
    """Turns towards an enemy that comes within `sight`."""

    sight: int
    then: Behaviour

    @property
    def threat(self) -> Threat:
        return Threat(self.then.threat.damage, self.sight)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        def steer() -> bool:
            if not shell.leaving and (foe := nearest_foe(field, shell, self.sight)):
                across, down = foe.centre[0] - shell.x, foe.centre[1] - shell.y
                speed = 13 * field.reach / max(length(across, down), 1)
                shell.run += (across * speed - shell.run) * 0.2
                shell.fall += (down * speed - shell.fall) * 0.2
            return False

        if (yield from fly(field, shell, "missile", steer)) is not Contact.LOST:
            yield from self.then.act(field, shell)


class Bounce(NamedTuple):
    """Springs off the ground, and goes off at a tank or after its last bounce."""

    times: int
    spring: float
    then: Behaviour

    @property
    def threat(self) -> Threat:
        return Threat(self.then.threat.damage * 0.8, self.then.threat.reach)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        contact = yield from fly(field, shell, "ball")
        for _ in range(self.times):
            if contact is not Contact.GROUND:
                break
            rebound(shell, *ground_normal(field, shell), self.spring)
            field.events.append(Effect("bounce", shell.at))
            contact = yield from fly(field, shell, "ball")
        if contact is not Contact.LOST:
            yield from self.then.act(field, shell)


class Leapfrog(NamedTuple):
    """Goes off wherever it lands, and hops on."""

    times: int
    then: Behaviour

    @property
    def threat(self) -> Threat:
        return Threat(self.then.threat.damage * 1.3, self.then.threat.reach * 1.5)

    def act(self, field: Battlefield, shell: Shell) -> Act:
        for _ in range(self.times):
            if (yield from fly(field, shell, "frog")) is Contact.LOST:
                return
            yield from self.then.act(field, shell)
            shell.run, shell.fall = (1.3 if shell.run > 0 else -1.3) * field.size, -6 * field.reach
            shell.leaving = shell.struck
