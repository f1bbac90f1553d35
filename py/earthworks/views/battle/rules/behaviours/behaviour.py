"""The interface of a behaviour, and the flight that most behaviours begin with."""

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from earthworks.views.battle.rules.battlefield import Act, Battlefield, Shell, ShellSprite
from earthworks.views.battle.rules.events import Effect
from earthworks.views.battle.rules.flight import LONGEST_FLIGHT, Contact, advance, rebound
from earthworks.views.battle.rules.players import Tank


class Threat(NamedTuple):
    """An estimate of a behaviour: the damage of a good hit, and how far off it may land and still hurt."""

    damage: float = 0
    reach: float = 0
    material: str = ""
    """The material that it adds to the field, if any."""
    amount: int = 0
    """How many squares of the flow that fills, on a field of the usual size."""


class Behaviour(Protocol):
    """One stage of what a weapon does with a shell.

    Most are named tuples, which import several times faster than frozen dataclasses. Rulesets store their
    fields by position: see `stored_behaviours`.
    """

    @property
    def threat(self) -> Threat: ...

    def act(self, field: Battlefield, shell: Shell) -> Act: ...


@contextmanager
def showing(field: Battlefield, shell: Shell, sprite: ShellSprite) -> Iterator[None]:
    """Keep a shell among those that the view draws, for the length of a `with` block."""
    shell.sprite = sprite
    field.shells.append(shell)
    yield
    field.shells.remove(shell)


def fly(
    field: Battlefield,
    shell: Shell,
    sprite: ShellSprite,
    until: Callable[[], bool] = lambda: False,
    *,
    harmless: bool = False,
) -> Generator[None, None, Contact | None]:
    """Fly a shell until it meets something, and return what it met.

    It returns None if `until`, which is asked at each tick, comes true first. A `harmless` shell costs a
    deflector nothing.
    """
    shell.struck, line = None, field.ground.water_line
    with showing(field, shell, sprite):
        for _ in range(LONGEST_FLIGHT):
            dry, contact = shell.y < line, advance(field, shell)
            if dry and shell.y >= line and 0 <= shell.x < field.width:
                field.events.append(Effect("splash", (shell.x, line)))
            if (tank := shell.struck) and tank.shield and tank.shield.kind == "deflector":
                rebound(shell, shell.x - tank.centre[0], shell.y - tank.centre[1], 0.85)
                field.events.append(Effect("deflect", shell.at))
                field.hurt(
                    tank, min(field.constants["deflection-cost"], tank.shield.strength) * (not harmless)
                )
                shell.struck = contact = None
            if contact and field.shooter and field.shooter.last_impact is None:
                field.shooter.last_impact = int(shell.x)
            if contact or until():
                return contact
            yield
    return Contact.LOST


def nearest_foe(field: Battlefield, shell: Shell, within: float = math.inf) -> Tank | None:
    """Find the shooter's foe that is nearest to a shell, within a distance on a field of the usual size."""
    foes = field.foes_of(field.shooter.player) if field.shooter else []
    foe = min(foes, key=lambda tank: tank.gap(shell.at), default=None)
    return foe if foe and foe.gap(shell.at) < within * field.size else None
