"""A volcano with a lake of lava between two thin rims, and a hollow at each foot."""

import numpy as np

from earthworks.core.noise import smoothstep, spline_noise
from earthworks.core.rect import Rect
from earthworks.core.shapes import Line, path
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.pockets import carve_cave
from earthworks.ground.generators.soil_layers import coverage
from earthworks.ground.generators.volcano import winding
from earthworks.ground.materials import AIR
from earthworks.ground.themes import GroundStyle, Tint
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


def _build(builder: GroundBuilder, tanks: Tanks) -> Work[Layout]:
    rng, away = builder.rng("volcano"), from_middle(builder)
    crowd = (tanks.number - 1) // 2
    crater, plain = rng.integer(160, 190) - crowd * 14, rng.integer(770, 800)
    foot = crater + rng.integer(250, 280) - crowd * 8
    rim = plain - round((foot - crater) * rng.between(0.95, 1.08))
    distances = stands(tanks, foot + 10, MIDDLE - 40)
    places, last = mirrored_places(builder, tanks, distances), distances[-1]
    flank = np.clip((foot - away) / (foot - crater), 0, 1)
    bank = profile(away, [(last + 25, 0), (last + 240, rng.integer(90, 140))])
    cone = (
        plain - (flank * flank * flank * flank * 0.42 + flank * (0.42 + 0.16 * flank)) * (plain - rim) - bank
    )
    inside = np.clip(away / (crater - 14), 0, 1)
    inside *= inside * inside
    bowl = (1 - inside * inside * inside) * 110
    crags = roughness(builder, away, 46) * flank * (1 - flank) * 26
    hills = roughness(builder, builder.x, 150) * (
        smoothstep((away - last - 90) / 200) * 26 + (flank == 0) * 4
    )
    surface = with_pads(builder, blur_columns(cone + bowl + crags + hills, 2), places)
    yield from lay_earth(builder, surface, blur_columns(cone, 12) - 27, 16)
    builder.horizon = plain - 20
    builder.lay_turf(surface, depth=coverage(flank < 0.3))
    runs = 0.6 + 0.4 * spline_noise(rng.word(), builder.x / 36)
    cap = smoothstep((flank - 0.3) / 0.6) * np.where(bowl > 0, 1 - bowl / 170, runs) * 110
    yield from builder.fill_across(surface, surface + cap, MATERIALS["stone"])

    x = MIDDLE + rng.integer(-40, 40)
    chamber = Rect(x - 200, plain + 10, x + 200, plain + 150)
    vent = path(winding(rng, (MIDDLE, plain + 70), (MIDDLE, rim + 90), 50), 30, 17)
    for line in vent[:-2]:
        builder.stamp(Line(line.start, line.end, line.radius + 12), MATERIALS["stone"])
    yield from carve_cave(builder, chamber, rng, "stone", stalactites=False)
    for line in vent:
        builder.stamp(line, AIR)
    yield from fill_hollow(builder, (MIDDLE, rim + 70), rim + 14, "lava")
    return Layout(places, [(MIDDLE + side * (crater - 10), rim + 4) for side in SIDES])


FIELD = HazardField(
    "volcano",
    "Volcano",
    "Break the crater's far rim, and the lava runs down to your rival",
    _build,
    (GroundStyle("meadow", Tint(8, 84, 176)), GroundStyle.of("desert"), GroundStyle.of("night")),
)
