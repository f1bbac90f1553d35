"""The harm that the living earth does to tanks, and who is paid for it.

Each cause does a tank a bounded amount of damage from one of the tank's own shots to the next, however many
players there are.
"""

from collections.abc import Callable

import numpy as np

from earthworks.core.arrays import Indices
from earthworks.core.shapes import Disc
from earthworks.ground.flow.pieces.marks import FREED, SHIFT, SPEEDS, marked
from earthworks.ground.squares import SIDE
from earthworks.views.battle.rules import hazards, immersion
from earthworks.views.battle.rules.events import Cause, Effect, Message
from earthworks.views.battle.rules.players import Motion, Tank
from earthworks.views.battle.rules.surroundings import Surroundings

_DOSES = 5
"""A hazard's harm comes in so many parts."""
_PUSH, _SHALLOWEST = 12, 24
"""A square of current carries a tank `_PUSH` pixels, divided by the depth or by `_SHALLOWEST`."""


class Exposure:
    """Deals the harm of the flow during one command."""

    def __init__(self, field: Surroundings, instigator: Callable[[Tank], int | None]) -> None:
        """`instigator` gives the seat that set off whatever is moving towards a tank."""
        self._field, self._instigator = field, instigator
        self._swept: dict[Tank, int] = {}

    def harm_on_contact(self, tanks: list[Tank]) -> bool:
        """Deal one part of the harm of whatever each tank stands in, and return whether there was any."""
        field, hurt = self._field, False
        for tank in tanks:
            if tank.alive and (touching := immersion.harmful(field.ground, tank)):
                worst = touching[0]
                hurt |= self._harm(tank, worst.cause or "blast", worst.harm // _DOSES, worst.harm)
        return hurt

    def sweep(self, gained: Indices) -> None:
        """Let running liquid carry tanks a little way, given what each column has `gained` in a tick.

        The flow has no momentum, so the current at a tank is what has passed from one side to the other.
        """
        field = self._field
        for tank in field.living:
            liquid, swept = immersion.wades_in(field.ground, tank), self._swept.get(tank, 0)
            if not liquid or tank.anchored or swept >= hazards.FARTHEST_SWEEP * tank.size:
                continue
            left, right = int(gained[: tank.x // SIDE].sum()), int(gained[tank.x // SIDE :].sum())
            depth = tank.y - (immersion.surface_over(field.ground, tank.x, tank.y - SIDE - 2) or tank.y)
            passed = abs(right - left) // 2 if left * right <= 0 else 0
            if pixels := min(int(passed * _PUSH / max(depth, _SHALLOWEST)), liquid.sweep):
                self._swept[tank] = swept + pixels
                tank.motion = tank.motion or Motion()
                tank.motion.shoved = tank.motion.shoved or (pixels if right > left else -pixels)
                self._blame(tank)

    def crush(self) -> None:
        """Hurt the tanks that a falling piece has reached, by its thickness and its speed."""
        ground = self._field.ground
        for tank in self._field.living:
            body = immersion.body_of(tank)
            cabin = body._replace(bottom=body.top + body.height // 2) & ground.bounds
            if cabin and (gear := int(ground.flow[cabin.slices].max()) >> SHIFT) > FREED:
                load = int(np.count_nonzero(marked(ground.flow[cabin._replace(top=0).slices])))
                force = load * (4 + int(SPEEDS[gear])) / (cabin.width * tank.size * 8)
                damage = min(int(force), hazards.CRUSHING)
                self._harm(tank, "crushing", damage, damage)

    def blast(self, disc: Disc) -> None:
        """Hurt the tanks near an explosion of gunpowder."""
        for tank in self._field.living:
            damage = round(hazards.POWDER_BLAST * (1 - 0.75 * tank.gap((disc.x, disc.y)) / disc.radius))
            self._harm(tank, "gunpowder", damage, hazards.POWDER_BLASTS)

    def finish(self, ending: Tank | None) -> None:
        """Drown the tank whose turn is `ending` if it is under, and warn the others that are."""
        field = self._field
        for tank in field.living:
            if not immersion.cabin_is_under(field.ground, tank):
                tank.endured.pop("drowning", None)
                if not immersion.hazards_in(field.ground, immersion.body_of(tank)):
                    tank.blamed = None
            elif not field.foes_of(tank.player):
                continue  # it has won
            elif tank is ending:
                field.events.append(Effect("splash", tank.pivot, 30))
                self._harm(tank, "drowning", hazards.DROWNING, hazards.DROWNING)
            elif "drowning" not in tank.endured:
                tank.endured["drowning"] = 0
                self._blame(tank)
                field.events.append(Message(f"{tank.player.seat.name} is under, and must get out or drown"))

    def _blame(self, tank: Tank) -> None:
        """Hold whoever set the flow off to account for a tank, until it stands clear again."""
        instigator = self._instigator(tank)
        if instigator is not None and (tank.blamed is None or instigator != tank.player.index):
            tank.blamed = instigator

    def _harm(self, tank: Tank, cause: Cause, damage: int, most: int) -> bool:
        """Deal as much of some damage as keeps its cause within `most`, and return whether that was any."""
        field, endured = self._field, tank.endured.get(cause, 0)
        if (damage := min(damage, most - endured)) <= 0:
            return False
        tank.endured[cause] = endured + damage
        if tank.blamed is None or not endured:
            self._blame(tank)
        shooter, field.shooter = field.shooter, None if tank.blamed is None else field.tanks[tank.blamed]
        field.hurt(tank, damage, piercing=cause == "drowning", cause=cause)
        field.shooter = shooter
        return True
