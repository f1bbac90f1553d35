"""A desert with derricks, where a wooden vat of oil stands over each hollow."""

from earthworks.core.rect import Rect
from earthworks.core.shapes import Disc, Line, box
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.materials import AIR
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.hazard_field import HazardField, Layout, Tanks
from earthworks.views.battle.rules.fields.landforms import (
    MIDDLE,
    SIDES,
    bury,
    derrick,
    fill_hollow,
    from_middle,
    lay_earth,
    mirrored_places,
    profile,
    roughness,
    stands,
    with_pads,
)

_WOOD = MATERIALS["wood"]


def _build(builder: GroundBuilder, tanks: Tanks) -> Work[Layout]:
    rng, away = builder.rng("oil field"), from_middle(builder)
    crowd = (tanks.number - 1) // 2
    vat, floor = rng.integer(640, 700) + crowd * 46, rng.integer(720, 750)
    radius, shelf = rng.integer(84, 92), floor - rng.integer(60, 76) + crowd * 8
    distances = stands(tanks, vat - radius - 135 + crowd * 8, 90)
    places, dune = mirrored_places(builder, tanks, distances), distances[-1] - 20
    summit = floor - min(dune * 0.55, rng.integer(120, 180))
    knots = [(20, summit), (dune, floor), (distances[0] + 20, floor), (vat - radius + 10, shelf)]
    knots += [(vat + radius + 110, shelf), (MIDDLE + 200, shelf - rng.integer(-40, 70))]
    land = profile(away, knots)
    land += roughness(builder, builder.x, 130) * profile(away, [(20, 0), (dune * 0.5, dune / 18), (dune, 3)])
    surface = with_pads(builder, land, places)
    yield from lay_earth(builder, surface, blur_columns(land, 80) * 0.5 + 280, 15)
    builder.horizon = shelf - 10
    builder.lay_turf(surface)

    wells = [MIDDLE, *(MIDDLE + side * (vat + radius + 56) for side in SIDES if not crowd)]
    for x in wells:
        foot = float(surface[x]) + 8
        builder.stamp(Line((x, foot), (x, floor + 150), 4), MATERIALS["stone"].number + 2)
        derrick(builder, x, foot, rng.integer(240, 290) if x == MIDDLE else rng.integer(190, 220))
    for x in (MIDDLE, *(MIDDLE + side * rng.integer(670, 710) for side in SIDES)):
        half, top = rng.integer(200, 235), floor + rng.integer(95, 125)
        yield from bury(builder, Rect(x - half, top, x + half, top + rng.integer(95, 120)), "oil")
    for side in SIDES:
        yield from _vat(builder, MIDDLE + side * vat, shelf, radius)
    return Layout(places, [(MIDDLE + side * (vat - radius + 10), shelf - 64) for side in SIDES])


def _vat(builder: GroundBuilder, x: int, foot: int, radius: int) -> Work[None]:
    """Build a great barrel of oil, seen from its end, in a cradle."""
    main, light, dark = _WOOD.numbers
    y = foot - radius - 22
    for side in SIDES:
        for start, end in (((0.8, y + 30), (0.92, foot + 8)), ((0.5, y + radius * 0.8), (0.5, foot + 8))):
            leg = Line((x + side * radius * start[0], start[1]), (x + side * radius * end[0], end[1]), 8)
            builder.stamp(leg, dark)
            builder.stamp(leg._replace(radius=5), main)
    builder.stamp(box(x - 15, y - radius - 12, x + 15, y - radius + 6, 3), dark)
    for inset, number in ((0, dark), (3, light), (7, main), (12, dark), (14, AIR)):
        builder.stamp(Disc(x, y, radius - inset), number)
    yield from fill_hollow(builder, (x, y), y - radius * 0.55, "oil")


FIELD = HazardField(
    "oil-field",
    "Oil field",
    "Burst the vat behind your rival. If the oil does not catch, shell it again",
    _build,
    (GroundStyle.of("desert"), GroundStyle.of("desert"), GroundStyle.of("arctic")),
)
