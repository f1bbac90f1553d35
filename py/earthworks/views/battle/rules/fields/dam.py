"""Two valleys, each under the wall of its own reservoir."""

import numpy as np

from earthworks.core.shapes import box
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.lakes import lay_shore
from earthworks.ground.generators.pockets import add_pockets
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.hazard_field import HazardField, Layout
from earthworks.views.battle.rules.fields.landforms import (
    MIDDLE,
    SIDES,
    fill_hollow,
    from_middle,
    lay_earth,
    mirrored_places,
    profile,
    roughness,
    with_pads,
)


def _build(builder: GroundBuilder, tanks: int) -> Work[Layout]:
    rng, away = builder.rng("dam"), from_middle(builder)
    crowd = (tanks - 1) // 2
    face, floor = rng.integer(590, 620) + crowd * 26, rng.integer(770, 810)
    sill, ridge = floor - rng.integer(90, 110), floor - rng.integer(170, 240) + crowd * 12
    crest, top, foot = sill - rng.integer(190, 220), 34, 86
    best = face - foot - 135
    places = mirrored_places(builder, tanks, best, 110, best + crowd * 18)
    land = profile(
        away,
        [
            (0, ridge),
            (best - 70 - crowd * 66, floor),
            (best + 30 + crowd * 14, floor),
            (face - foot + 20, sill),
            (face + 60, sill + 6),
            (MIDDLE + 90, crest - 80),
        ],
    )
    land += roughness(builder, builder.x) * profile(away, [(0, 22), (best - 90, 3), (face, 3), (MIDDLE, 14)])
    surface = with_pads(builder, land, places)
    yield from lay_earth(builder, surface, blur_columns(land, 60) * 0.6 + 200)
    builder.horizon = sill - 30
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
        middle = MIDDLE + side * (face - top / 2)
        builder.stamp(
            box(middle - top / 2 - 8, crest - 10, middle + top / 2 + 8, crest + 6, 4), stone.number + 1
        )
        yield from fill_hollow(builder, (MIDDLE + side * (face + 30), sill - 30), crest + 18, "water")
    pockets = {"lava": 0, "groundwater": 1, "oil": 1, "sand": 0, "gunpowder": 0}
    yield from add_pockets(builder, pockets, size=0.6)
    return Layout(places, [(MIDDLE + side * (face - top), crest + 90) for side in SIDES])


FIELD = HazardField(
    "dam",
    "Dam",
    "Shell the wall behind your rival, and the lake comes down",
    _build,
    (GroundStyle.of("spring"), GroundStyle.of("meadow"), GroundStyle.of("autumn")),
)
