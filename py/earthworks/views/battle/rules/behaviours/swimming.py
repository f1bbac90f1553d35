"""Behaviours that notice liquids: a shell that stops at the surface, and one that swims under it."""

from typing import NamedTuple

from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell, ShellSprite
from earthworks.views.battle.rules.behaviours.behaviour import Behaviour, Threat, fly, nearest_foe, showing
from earthworks.views.battle.rules.events import Effect
from earthworks.views.battle.rules.flight import Contact, sweep

_PACE, _DRAUGHT = 9, 14


def _wet(field: Battlefield, x: float, y: float) -> bool:
    material = field.ground.material_at(x, y)
    return material is not None and material.state == "liquid"


def _afloat(field: Battlefield, shell: Shell) -> bool:
    return not shell.leaving and _wet(field, *shell.at)


class Splashdown(NamedTuple):
    """Flies until it meets something, and a liquid counts."""

    then: Behaviour
    sprite: ShellSprite = "shell"

    @property
    def threat(self) -> Threat:
        return self.then.threat

    def act(self, field: Battlefield, shell: Shell) -> Act:
        shell.load = self.threat.material
        if (yield from fly(field, shell, self.sprite, lambda: _afloat(field, shell))) is not Contact.LOST:
            yield from self.then.act(field, shell)


class Swim(NamedTuple):
    """Runs through a liquid towards the nearest enemy, until it meets a tank or a shore.

    It hands the shell to `then`, or to `dry` if it never got wet.
    """

    distance: int
    then: Behaviour
    dry: Behaviour

    @property
    def threat(self) -> Threat:
        return self.dry.threat

    def act(self, field: Battlefield, shell: Shell) -> Act:
        contact = yield from fly(field, shell, "torpedo", lambda: _afloat(field, shell))
        if contact is Contact.LOST:
            return
        if not _wet(field, *shell.at):
            yield from self.dry.act(field, shell)
            return
        if contact is not Contact.TANK:
            with showing(field, shell, "torpedo"):
                yield from self._swim(field, shell)
        yield from self.then.act(field, shell)

    def _swim(self, field: Battlefield, shell: Shell) -> Act:
        foe, pace = nearest_foe(field, shell), _PACE * field.size
        shell.run = pace if (foe.x - shell.x if foe else shell.run) > 0 else -pace
        for tick in range(self.distance // _PACE):
            x, y, draught = shell.x, shell.y, _DRAUGHT * field.size
            if field.solid(x + 2 * shell.run, y + 3):
                shell.fall = -pace if _wet(field, x, y - 3) else 0
            elif not _wet(field, x, y - draught) or (foe and foe.centre[1] > y + draught):
                shell.fall = pace / 3
            else:
                shell.fall = 0
            if sweep(field, shell, shell.run, shell.fall) or (foe and abs(foe.x - shell.x) < pace):
                return
            if tick % 3 == 0:
                field.events.append(Effect("wake", shell.at, 6))
            yield
