"""A desert with derricks, where a wooden vat of oil stands over each hollow."""

from itertools import pairwise

from earthworks.core.rect import Rect
from earthworks.core.shapes import Line, box
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.pockets import carve_cave
from earthworks.ground.materials import AIR
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.hazard_field import HazardField, Layout
from earthworks.views.battle.rules.fields.landforms import (
    MIDDLE,
    SIDES,
    fill_hollow,
    from_middle,
    lay_earth,
    mirrored_places,
    paint_behind,
    profile,
    roughness,
    with_pads,
)

_WOOD = MATERIALS["wood"]
_STAVE = 12


def _build(builder: GroundBuilder, tanks: int) -> Work[Layout]:
    rng, away = builder.rng("oil field"), from_middle(builder)
    crowd = (tanks - 1) // 2
    vat, floor = rng.integer(690, 740) + crowd * 26, rng.integer(730, 770)
    half, tall = rng.integer(74, 84), rng.integer(140, 160)
    shelf, dune = floor - rng.integer(80, 100), floor - rng.integer(110, 170)
    best = vat - half - 150
    places = mirrored_places(builder, tanks, best, 130, best + crowd * 14)
    knots = [(40, dune), (best - 50 - crowd * 80, floor), (best + 30 + crowd * 12, floor)]
    knots += [(vat - half - 6, shelf), (vat + half + 10, shelf), (MIDDLE + 90, shelf - rng.integer(-50, 70))]
    land = profile(away, knots)
    land += roughness(builder, builder.x, 130) * profile(away, [(30, 0), (170, 20), (best - 40, 0)])
    surface = with_pads(builder, land, places)
    yield from lay_earth(builder, surface, blur_columns(land, 80) * 0.5 + 280, 15)
    builder.horizon = shelf - 10
    builder.lay_turf(surface)

    for x, width in ((MIDDLE, 230), *((MIDDLE + side * rng.integer(480, 700), 170) for side in SIDES)):
        top = floor + rng.integer(90, 130)
        seam = Rect(x - width, top, x + width, top + width // 2)
        yield from carve_cave(builder, seam, rng, "rock")
        yield from fill_hollow(builder, (x, top + width * 0.3), top + width * 0.14, "oil")
    _derrick(builder, MIDDLE, dune + 8, rng.integer(230, 280))
    for side in SIDES:
        x = MIDDLE + side * vat
        builder.stamp(box(x - half, shelf - tall, x + half, shelf + 8, 6), _WOOD)
        builder.stamp(box(x - half + _STAVE, shelf - tall + _STAVE, x + half - _STAVE, shelf - 6, 4), AIR)
        yield from fill_hollow(builder, (x, shelf - 30), shelf - tall + 26, "oil")
    return Layout(places, [(MIDDLE + side * (vat - half), shelf - 40) for side in SIDES])


def _derrick(builder: GroundBuilder, x: float, foot: float, tall: float) -> None:
    """Paint a lattice tower on the back wall."""
    _, light, dark = _WOOD.numbers
    floors = [(tall * (0.17 - 0.13 * up), foot - tall * up) for up in (0, 0.28, 0.52, 0.71, 0.87, 1)]
    for (wide, low), (narrow, high) in pairwise(floors):
        for side in SIDES:
            paint_behind(builder, Line((x + side * wide, low), (x - side * narrow, high), 2), dark)
        for side in SIDES:
            paint_behind(builder, Line((x + side * wide, low), (x + side * narrow, high), 4), light)
        paint_behind(builder, Line((x - narrow - 5, high), (x + narrow + 5, high), 3), light)


FIELD = HazardField(
    "oil-field",
    "Oil field",
    "Burst the vat behind your rival, and set the oil alight",
    _build,
    (GroundStyle.of("desert"),),
)
