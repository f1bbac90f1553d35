"""Reads what lies around a tank. It changes nothing, so bots may use it."""

from collections import Counter

from earthworks.core.rect import Rect
from earthworks.ground.catalogue import Material
from earthworks.ground.model import Ground
from earthworks.ground.squares import FLUID_CODES, MATERIAL_OF, SIDE
from earthworks.views.battle.rules.hazards import HAZARDS, Hazard
from earthworks.views.battle.rules.players import HALF_TRACK, PIVOT_HEIGHT, Tank

FLUID_OF = [MATERIAL_OF.get(code) for code in FLUID_CODES.tolist()]
"""The liquid or gas for each value of `Ground.flow`."""
_IS_LIQUID = bytes(bool(fluid and fluid.state == "liquid") for fluid in FLUID_OF)
_CABIN = PIVOT_HEIGHT + 6
_LEAST_SQUARES = 3
"""Fewer squares than this are only spray, and do no harm."""
_LEAST_HEAD = 2 * SIDE


def fluid_at(ground: Ground, x: float, y: float) -> Material | None:
    """Return the liquid or gas at a point."""
    return FLUID_OF[ground.flow.item(int(y), int(x))] if ground.bounds.holds(x, y) else None


def hazard_at(ground: Ground, x: float, y: float) -> Hazard | None:
    """Return the effects of the liquid or gas at a point, if it has any."""
    fluid = fluid_at(ground, x, y)
    return HAZARDS.get(fluid.name) if fluid else None


def body_of(tank: Tank) -> Rect:
    """Return the box around a tank, from its cabin to just under its track."""
    half, (x, _) = round(HALF_TRACK * tank.size), tank.centre
    return Rect(int(x) - half, int(tank.y - _CABIN * tank.size), int(x) + half, int(tank.y) + SIDE)


def hazards_in(ground: Ground, box: Rect) -> list[Hazard]:
    """List the effects of the liquids and gases in a box, with the most harmful first."""
    stored = ground.flow[(box & ground.bounds).slices][::SIDE, ::SIDE].tobytes().replace(b"\0", b"")
    if not stored:
        return []
    found = Counter(fluid.name for value in stored if (fluid := FLUID_OF[value]))
    hazards = [hazard for name, hazard in HAZARDS.items() if found[name] >= _LEAST_SQUARES]
    return sorted(hazards, key=lambda hazard: -hazard.harm)


def harmful(ground: Ground, tank: Tank) -> list[Hazard]:
    """List the hazards that harm a tank where it stands, with the worst first."""
    hazards = hazards_in(ground, body_of(tank))
    return [hazard for hazard in hazards if hazard.harm and not (hazard.hot and tank.heatproof)]


def cabin_is_under(ground: Ground, tank: Tank) -> bool:
    """Whether a tank would drown where it stands. One that floats never does."""
    hazard = hazard_at(ground, *tank.above(_CABIN))
    return bool(hazard and hazard.drowns) and not tank.floats


def surface_over(ground: Ground, x: int, y: float) -> int | None:
    """Return the top row of the liquid at a point, or None if there is none."""
    if not (ground.bounds.holds(x, y) and _IS_LIQUID[ground.flow.item(int(y), x)]):
        return None
    column = ground.flow[: int(y) + 1 : SIDE, x].tobytes().translate(_IS_LIQUID)
    return len(column.rstrip(b"\1")) * SIDE


def surface_around(ground: Ground, x: int, y: float, reach: int) -> int | None:
    """Return the lowest surface of the liquid at a point and to each side, so that a stream lifts nothing."""
    sides = (side for side in (x - reach, x + reach) if ground.bounds.holds(side, y))
    surfaces = [
        surface_over(ground, at, y) for at in (x, *(at for at in sides if not ground.solid_at(at, y)))
    ]
    return None if None in surfaces else max(surface or 0 for surface in surfaces)


def current_at(ground: Ground, tank: Tank) -> int:
    """Return how far running liquid carries a tank in four ticks, to the right.

    The flow has no momentum, so the current is taken to run from the higher surface to the lower.
    """
    hazard = hazard_at(ground, tank.x, tank.y - SIDE - 1)
    if not (hazard and hazard.sweep):
        return 0
    reach = round(1.5 * HALF_TRACK * tank.size)
    (left, left_wet), (right, right_wet) = (
        _level(ground, tank.x + offset, tank.y + tank.slope * offset) for offset in (-reach, reach)
    )
    if left_wet and right - left >= _LEAST_HEAD:
        return hazard.sweep
    return -hazard.sweep if right_wet and left - right >= _LEAST_HEAD else 0


def _level(ground: Ground, x: int, y: float) -> tuple[float, bool]:
    """Return the row of the surface at a place on the ground, and whether it is that of a liquid."""
    for row in (y - SIDE - 1, y - 3 * SIDE, y + SIDE):
        if (surface := surface_over(ground, x, row)) is not None:
            return surface, True
    # Against a bank or the field's side, the liquid has nowhere to run.
    is_open = ground.bounds.holds(x, y - 2 * SIDE) and not ground.solid_at(x, y - 2 * SIDE)
    return y if is_open else 0, False
