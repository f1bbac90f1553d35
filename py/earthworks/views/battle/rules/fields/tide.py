"""An island for each tank, in water that rises with every lap."""

import numpy as np

from earthworks.core.work import Work
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.lakes import lay_shore
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.hazard_field import HazardField, Layout
from earthworks.views.battle.rules.fields.landforms import (
    MIDDLE,
    fill_hollow,
    from_middle,
    lay_earth,
    profile,
    roughness,
    with_pads,
)
from earthworks.views.battle.rules.fields.rising_water import Tide

_TIDE = Tide(low=760, high=640, rise=12)
_BEACH = _TIDE.low - 30
"""The row on which the tanks start."""


def _build(builder: GroundBuilder, tanks: int) -> Work[Layout]:
    rng, away = builder.rng("tide"), from_middle(builder)
    pitch = builder.width / tanks
    beach = rng.between(0.42, 0.5) if tanks == 2 else 0.36
    # Each island has its beach towards the middle, and its hill behind.
    along = (away + pitch / 2 * (tanks % 2)) % pitch
    if tanks % 2:
        along = np.where(away < pitch / 2, builder.x - MIDDLE + pitch / 2, along)
    stand, bed = pitch * beach, _TIDE.low + min(pitch * 0.3, rng.integer(130, 180))
    hill = min(pitch * 0.42, rng.integer(220, 250))
    peak = _BEACH - hill * rng.between(0.56, 0.62)
    knots = [
        (0, bed),
        (stand - 26, _BEACH),
        (stand + 20, _BEACH),
        (stand + 20 + hill, peak),
        (pitch * 1.04, bed),
    ]
    land = blur_columns(profile(along, knots), 3)
    land += roughness(builder, builder.x) * np.clip((land - _TIDE.low) / 5, 0, 18)
    starts = [pitch * index - MIDDLE for index in range(tanks)]
    places = [
        round(MIDDLE + (start + pitch - stand if start + pitch < 1 else start + stand)) for start in starts
    ]
    surface = with_pads(builder, land, places)
    yield from lay_earth(builder, surface, blur_columns(land, 60) * 0.4 + 380, 11)
    builder.horizon = _TIDE.low - 30
    lay_shore(builder, surface, surface > _BEACH - 14)
    for index in range(tanks + 1):
        yield from fill_hollow(builder, (pitch * index, _TIDE.low + 10), _TIDE.low, "water")
    return Layout(places, [(x + (50 if x < MIDDLE else -50), _BEACH) for x in places])


FIELD = HazardField(
    "tide",
    "Rising tide",
    "The tide rises every lap. Drive uphill, and shell your rival's beach away",
    _build,
    (GroundStyle.of("meadow"), GroundStyle.of("spring"), GroundStyle.of("night")),
    _TIDE,
)
