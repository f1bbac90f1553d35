"""Two valleys, each under the wall of its own reservoir."""

import numpy as np

from earthworks.core.shapes import path
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.dam import lay_coping
from earthworks.ground.generators.lakes import lay_shore
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.hazard_field import HazardField, Layout, Tanks
from earthworks.views.battle.rules.fields.landforms import (
    MIDDLE,
    SIDES,
    fill_hollow,
    from_middle,
    lay_earth,
    mirrored_places,
    profile,
    roughness,
    stands,
    with_pads,
)

_CRACK = 64
"""How far below the crest a crack shows where to aim."""
_ZIGZAG = ((28, -18), (19, -6), (25, 5), (14, 11), (15, 24), (5, 31))


def _build(builder: GroundBuilder, tanks: Tanks) -> Work[Layout]:
    rng, away = builder.rng("dam"), from_middle(builder)
    crowd = (tanks.number - 1) // 2
    face, floor = rng.integer(660, 700) + crowd * 26, rng.integer(770, 810)
    sill = floor - rng.integer(80, 100) + crowd * 10
    crest, top, foot = sill - rng.integer(200, 240), 28, 86
    distances = stands(tanks, face - foot - 215 + crowd * 36, 90)
    places, ridge = mirrored_places(builder, tanks, distances), distances[-1] - 28
    knots = [(face - foot - 90 + crowd * 12, floor), (face - foot + 20, sill), (face + 50, sill + 10)]
    land = profile(away, [*knots, (MIDDLE + 90, crest - rng.integer(50, 110))])
    # A tank's first fuel takes it up this ridge, and out of all but the deepest flood.
    land -= blur_columns(np.clip((ridge - away) * 0.85, 0, min(ridge * 0.7, rng.integer(150, 210))), 7)
    bumps = profile(away, [(0, ridge / 20), (ridge * 0.6, 4), (face, 0), (MIDDLE, 16)])
    land += roughness(builder, builder.x) * bumps
    surface = with_pads(builder, land, places)
    yield from lay_earth(builder, surface, blur_columns(land, 60) * 0.6 + 200)
    builder.horizon = sill - 60
    lay_shore(builder, surface, (away > face - 20) & (surface > crest + 10))

    # A gravity dam: sheer to the water, and curved towards the valley.
    back = np.clip((face - top - away) / (foot - top), 0, 1)
    slope = crest + (sill + 20 - crest) * (np.sqrt(back + 0.02) - 0.14) * 1.15
    stone = MATERIALS["stone"]
    for side in SIDES:
        left, right = sorted((MIDDLE + side * face, MIDDLE + side * (face - foot)))
        columns = slice(left, right)
        builder.fill(
            np.minimum(slope, surface)[columns], np.maximum(surface[columns], sill + 20) + 30, stone, left
        )
        lay_coping(builder, (MIDDLE + side * (face - top / 2) - top / 2, crest), top, sill + 20, 9)
        crack = [(MIDDLE + side * (face - across), crest + _CRACK + down) for across, down in _ZIGZAG]
        for line in path(crack, 3.2, 1.2):
            builder.stamp(line, stone.number + 1)
        yield from fill_hollow(builder, (MIDDLE + side * (face + 30), sill - 30), crest + 22, "water")
    return Layout(places, [(MIDDLE + side * (face - top), crest + _CRACK) for side in SIDES])


FIELD = HazardField(
    "dam",
    "Dam",
    "Shell the wall behind your rival, and the lake comes down",
    _build,
    (GroundStyle.of("spring"), GroundStyle.of("meadow"), GroundStyle.of("autumn")),
)
