"""Reads what lies around a tank. It changes nothing, so bots may use it."""

import numpy as np

from earthworks.core.arrays import Bytes, Indices, looked_up
from earthworks.core.rect import Rect
from earthworks.ground.catalogue import MATERIALS, Material
from earthworks.ground.model import Ground
from earthworks.ground.squares import FLOW_IS_LIQUID, FLUID_CODES, MATERIAL_OF, SIDE
from earthworks.views.battle.rules.hazards import HAZARDS, Hazard
from earthworks.views.battle.rules.players import HALF_TRACK, PIVOT_HEIGHT, Tank

_FLUID_OF = [MATERIAL_OF.get(code) for code in FLUID_CODES.tolist()]
"""The liquid or gas for each value of `Ground.flow`."""
_IS_LIQUID = FLOW_IS_LIQUID.tobytes()
_LIQUID_COUNTS = FLOW_IS_LIQUID.astype(np.int8)
_WORST_FIRST = [
    (MATERIALS[name].number, HAZARDS[name]) for name in sorted(HAZARDS, key=lambda name: -HAZARDS[name].harm)
]
_CABIN = PIVOT_HEIGHT + 6
_LEAST_SQUARES = 3
"""Fewer squares than this are only spray, and do no harm."""


def fluid_at(ground: Ground, x: float, y: float) -> Material | None:
    """Return the liquid or gas at a point."""
    return _FLUID_OF[ground.flow.item(int(y), int(x))] if ground.bounds.holds(x, y) else None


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
    return [hazard for number, hazard in _WORST_FIRST if stored.count(number) >= _LEAST_SQUARES]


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


def wades_in(ground: Ground, tank: Tank) -> Hazard | None:
    """Return the effects of the liquid or gas around a tank's track."""
    return hazard_at(ground, tank.x, tank.y - (2 if tank.floats else SIDE + 2))


def fluids_of(ground: Ground) -> Bytes:
    """Copy the value of `Ground.flow` for each square."""
    return ground.flow[::SIDE, ::SIDE].copy()


def liquid_gained(ground: Ground, before: Bytes, written: Rect) -> Indices:
    """Count the squares of liquid that each column has gained since `fluids_of`, in the `written` pixels."""
    gained, (rows, columns) = np.zeros(before.shape[1], np.intp), written.divided(SIDE).slices
    then, now = (
        looked_up(_LIQUID_COUNTS, grid[rows, columns]) for grid in (before, ground.flow[::SIDE, ::SIDE])
    )
    gained[columns] = (now - then).sum(axis=0, dtype=np.intp)
    return gained
