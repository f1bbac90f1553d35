"""Builds the Ground that lies under a line across a Land."""

import zlib
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Floats
from earthworks.core.errors import UserError
from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.core.world import LONGEST_NAME
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import TREASURE, bury_objects
from earthworks.ground.generators.columns import blur_columns
from earthworks.ground.generators.lakes import fill_pond
from earthworks.ground.materials import band
from earthworks.ground.model import Cut, Ground, Pond
from earthworks.ground.sea import move_sea
from earthworks.ground.themes import GroundStyle
from earthworks.land.cut.line import cells_along, profile
from earthworks.land.cut.scale import HEIGHT, WIDTH, scale_of
from earthworks.land.cut.topsoil import lay_topsoil
from earthworks.land.cut.waters import dig_ponds, shape_shores
from earthworks.land.kinds.natural import WATER
from earthworks.land.model import Land
from earthworks.land.surface import surface as surface_of

_THEMES = {"summer": "meadow", "autumn": "autumn", "winter": "arctic", "spring": "spring", "desert": "desert"}
_BANDS = 13
_SUFFIX = " cut"
_SHORTEST = 1e-3
"""The shortest line that can be cut, in cells."""


class Outline(NamedTuple):
    """The shape of a cut, with a value for each column. It costs little beside the Ground."""

    undug: Floats
    """The surface's row in each column before the ponds were dug."""
    surface: Floats
    kinds: Bytes
    ponds: tuple[Pond, ...]
    water_line: int


def ground_of(land: Land, start: Point, end: Point) -> Work[Ground]:
    """Cut a Land along a line, and return the cross-section as a Ground with `start` on the left.

    The same heights and kinds give the same Ground on every machine.
    """
    return (yield from ground_under(land, outline_of(land, start, end)))


def outline_of(land: Land, start: Point, end: Point) -> Outline:
    """Compute the surface, ponds and water line of the cross-section along a line."""
    line = profile(land, start, end, WIDTH)
    if line.length < _SHORTEST * min(land.cell_size):
        raise UserError("That line has no length. Drag across the map to cut it.")
    scale = scale_of(land, line)
    water_line = scale.datum_row if scale.sea else HEIGHT
    beds, sea_level = surface_of(land, cells_along(land, start, end, WIDTH)).bed, land.climate.sea_level
    sea = (np.minimum(line.bed, beds) < np.float32(sea_level)) & scale.sea
    rows = scale.rows(np.where(sea, np.minimum(line.bed, sea_level), line.top))
    undug = blur_columns(rows, scale.blur)
    if scale.sea:
        undug = shape_shores(undug, sea, water_line)
    surface, ponds = dig_ponds(undug, scale.rows(line.bed), (line.kinds == WATER) & ~sea, water_line)
    return Outline(undug, surface, line.kinds, tuple(ponds), water_line)


def bare_ground(land: Land, outline: Outline) -> Ground:
    """Build a Ground as solid as `ground_under` does, but quickly, dry and of one earth, for unseen shots."""
    builder = _builder(outline)
    builder.fill(outline.surface, np.full_like(outline.surface, HEIGHT), band(0))
    return replace(_finish(builder, land, outline), water_level=HEIGHT - outline.water_line)


def ground_under(land: Land, outline: Outline, finds: int = TREASURE.default) -> Work[Ground]:
    """Build the Ground of an outline, with strata, topsoil, buried objects and water."""
    undug, surface, kinds, ponds, water_line = outline
    flooded = surface > water_line - 3
    for left, right, _ in ponds:
        flooded[left:right] = True

    builder = _builder(outline)
    yield from builder.lay_bands(_strata(builder, undug, surface))
    yield from builder.clear_above(surface)
    builder.horizon = min(builder.horizon + 60, water_line - 10)
    yield from builder.copy_to_wall()
    yield from lay_topsoil(builder, surface, kinds, flooded)
    yield from bury_objects(builder, finds)
    # From the lowest up, so that a pond cannot spread over the bed of one below it.
    for pond in sorted(ponds, key=lambda pond: -pond.row):
        yield from fill_pond(builder, pond, water_line)
    return (yield from move_sea(_finish(builder, land, outline), HEIGHT - water_line))


def _builder(outline: Outline) -> GroundBuilder:
    """Make a builder whose seed is a checksum of the outline."""
    return GroundBuilder(
        (WIDTH, HEIGHT), zlib.crc32(outline.surface.astype("<i2").tobytes() + outline.kinds.tobytes())
    )


def _finish(builder: GroundBuilder, land: Land, outline: Outline) -> Ground:
    name = land.name[: LONGEST_NAME - len(_SUFFIX)].rstrip() + _SUFFIX
    style = GroundStyle.of(_THEMES[land.style.theme])
    return builder.to_ground(name, style, cut=Cut(builder.seed, outline.ponds))


def _strata(builder: GroundBuilder, undug: Floats, surface: Floats) -> Floats:
    """Compute the top rows of the bands of earth.

    They arch under the hills without following every bump, so that slopes and valleys cut through them.
    """
    folds = blur_columns(blur_columns(undug, 8), 32) * 0.7
    return builder.wavy_bands(folds - float((folds - surface).max()), _BANDS)
