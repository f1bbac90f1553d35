"""Two mines, in which a trail of gunpowder runs from an open heap to a store under each tank."""

import numpy as np

from earthworks.core.arrays import repeat_in_squares
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Line, Polygon, Shape, covered, path
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.squares import SIDE, pixels_of, reduce_squares
from earthworks.ground.themes import GroundStyle
from earthworks.views.battle.rules.fields.hazard_field import HazardField, Layout, Tanks
from earthworks.views.battle.rules.fields.landforms import (
    MIDDLE,
    SIDES,
    bury,
    derrick,
    from_middle,
    lay_earth,
    mirrored_places,
    profile,
    roughness,
    stands,
    with_pads,
)

_WOOD, _POWDER = MATERIALS["wood"], MATERIALS["gunpowder"]
_ROOF = 16
"""The earth between a tank and its store."""


def _build(builder: GroundBuilder, tanks: Tanks) -> Work[Layout]:
    rng, away = builder.rng("powder mine"), from_middle(builder)
    crowd = (tanks.number - 1) // 2
    level, first = rng.integer(150, 165) * 4, rng.integer(125, 145) * 4 + crowd * 32
    distances = stands(tanks, first, 110)
    places, mouth = mirrored_places(builder, tanks, distances), first + 190 - crowd * 18
    gorge = distances[-1] - 120 + crowd * 12
    floor = level + min(gorge * 0.7, rng.integer(170, 230))
    knots = [(gorge * 0.15, floor), (gorge, level), (mouth + 90, level), (MIDDLE + 160, level - 170)]
    land = profile(away, knots)
    land += roughness(builder, builder.x) * profile(
        away, [(0, gorge / 14), (gorge * 0.7, gorge / 20), (gorge, 0)]
    )
    surface = with_pads(builder, land, places)
    yield from lay_earth(builder, surface, blur_columns(land, 80) * 0.3 + 340, 15)
    builder.horizon = level + 30
    builder.lay_turf(surface)

    workings: list[Line] = []
    reach = 76 - crowd * 11
    deepest = level + rng.integer(84, 96)
    for side in SIDES:
        x = MIDDLE + side * mouth
        trail: list[Point] = [(x, level), (x - side * 14, deepest - 44), (x - side * 62, deepest)]
        for distance in distances:
            store, y = MIDDLE + side * distance, level + _ROOF + 20
            trail.append((store + side * 56, deepest))
            workings += [
                Line(trail[-1], (store, y), 10),
                Line((store + side * 26, y), (store - side * reach, y - 10), 20, 10),
            ]
        workings += path(trail, 10)
        derrick(builder, x + side * 104, float(surface[x + side * 104]) + 8, 170)
    for margin, number in ((12, _WOOD.number + 2), (9, _WOOD.number)):
        for line in workings:
            builder.stamp(line._replace(radius=line.radius + margin), number)
    for line in workings:
        _pack(builder, line)
    for side in SIDES:
        x = MIDDLE + side * mouth
        _pack(builder, Polygon([(x - 62, level + 2), (x, level - 46), (x + 62, level + 2)]))
        x, top = MIDDLE + side * rng.integer(350, 750), rng.integer(900, 930)
        yield from bury(builder, Rect(x - 120, top, x + 120, top + 90), rng.pick(("water", "sand", "oil")))
    return Layout(places, [(MIDDLE + side * mouth, level - 40) for side in SIDES])


def _pack(builder: GroundBuilder, shape: Shape) -> None:
    """Fill with gunpowder each of the flow's squares that a shape touches."""
    area = pixels_of(shape.bounds.divided(SIDE))
    squares = reduce_squares(np.maximum, covered(shape, area).astype(np.uint8)) != 0
    builder.cells[area.slices][repeat_in_squares(squares, SIDE)] = _POWDER.number


FIELD = HazardField(
    "powder-mine",
    "Powder mine",
    "Hit the black heap behind your rival: its trail ends under the tank",
    _build,
    (GroundStyle.of("autumn"), GroundStyle.of("arctic"), GroundStyle.of("meadow")),
)
