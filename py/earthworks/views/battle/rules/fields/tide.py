"""Islands with low beaches, in water that rises with every lap."""

import numpy as np

from earthworks.core.shapes import Polygon, box
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns, runs
from earthworks.ground.generators.lakes import lay_shore
from earthworks.ground.materials import BONE, GEMS
from earthworks.ground.squares import SIDE
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.hazard_field import HazardField, Layout, Tanks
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

_TIDE = Tide(low=760, high=648, rise=16)
_BEACH = _TIDE.low - 24
"""The row on which the tanks start."""


def _build(builder: GroundBuilder, tanks: Tanks) -> Work[Layout]:
    rng = builder.rng("tide")
    islands = tanks.number if tanks.number <= 4 else (tanks.number + 1) // 2
    pitch = rng.integer(1180, 1280) if islands == 2 else builder.width // islands
    hill = min(pitch * 0.24 - 30, rng.integer(160, 180))
    stand, shore = round(hill + 20), hill + 44
    middles = [round(MIDDLE + (index - (islands - 1) / 2) * pitch) for index in range(islands)]
    inward = [x + (stand if x < MIDDLE else -stand) for x in middles]
    outward = [x - (stand if x < MIDDLE else -stand) for x in middles]
    places = sorted([*inward, *outward][: tanks.number])

    along = np.stack([np.abs(builder.x - x) for x in middles]).min(axis=0)
    slope = min(pitch / 2 - shore, 150)
    bed = _TIDE.low + min(slope * 1.1, rng.integer(130, 160))
    peak = _BEACH - hill * rng.between(0.66, 0.72)
    land = profile(along, [(hill * 0.06, peak), (hill, _BEACH), (shore, _BEACH), (shore + slope, bed)])
    land += roughness(builder, builder.x, 70) * np.clip((land - _TIDE.low) / 5, 0, 24)
    if islands == 2:
        reef = profile(from_middle(builder), [(34, _TIDE.high - 14), (76, _TIDE.low), (170, bed + 40)])
        land = np.minimum(land, reef + roughness(builder, from_middle(builder), 30) * 9)
    surface = with_pads(builder, land, places)
    yield from lay_earth(builder, surface, blur_columns(land, 60) * 0.4 + 380, 11)
    builder.horizon = _TIDE.low + 20
    lay_shore(builder, surface, surface > _BEACH - 14)
    if islands == 2:
        _lighthouse(builder, _TIDE.high - 8)
    for left, right in runs(surface > _TIDE.low + 2 * SIDE):
        yield from fill_hollow(builder, ((left + right) / 2, _TIDE.low + SIDE), _TIDE.low, "water")
    return Layout(places, [(x + (30 if x < MIDDLE else -30), _BEACH) for x in places])


def _lighthouse(builder: GroundBuilder, foot: int) -> None:
    """Build a striped tower in the middle of the field."""
    x, top, red, dark = MIDDLE, foot - 125, GEMS[0], MATERIALS["stone"].number + 2
    for stripe in range(5):
        low, wide = foot - stripe * 25, 27 - stripe * 2
        corners = [(x - wide, low), (x - wide + 2, low - 25), (x + wide - 2, low - 25), (x + wide, low)]
        builder.stamp(Polygon(corners), red if stripe % 2 else BONE)
    builder.stamp(box(x - 13, top - 28, x + 13, top), GEMS[3] + 1)
    builder.stamp(box(x - 25, top - 5, x + 25, top + 3, 2), dark)
    builder.stamp(Polygon([(x - 19, top - 28), (x, top - 44), (x + 19, top - 28)], 2), dark)
    builder.stamp(box(x - 7, foot - 26, x + 7, foot, 5), dark)


FIELD = HazardField(
    "tide",
    "Rising tide",
    "The tide rises every lap. Drive uphill, and shell your rival's beach away",
    _build,
    (GroundStyle.of("meadow"), GroundStyle.of("spring"), GroundStyle.of("night")),
    _TIDE,
    version=1,
)
