"""A Ground as a game's background, with the settings that its formats share."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.colour import lay_over
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, ChoiceParam, Settings
from earthworks.core.work import Work, finish
from earthworks.formats.format import PREVIEW_SIDE
from earthworks.formats.images.ground_picture import (
    CONTENTS,
    KEEP_WALL,
    KEEP_WATER,
    PLANTS,
    SKY,
    reduced_view,
)
from earthworks.formats.levels.bands import Bands
from earthworks.formats.levels.cutouts import cutout_layers
from earthworks.formats.levels.far_layers import plant_layers, range_layers, sky_layer
from earthworks.formats.levels.flow_layers import flow_layers
from earthworks.formats.levels.layers import BackgroundLayer, Span
from earthworks.formats.levels.original_surface import original_surface_of
from earthworks.formats.levels.wrapping import wrap_ground
from earthworks.ground.model import Ground, skyline
from earthworks.ground.render.earth import Earth
from earthworks.ground.render.flow import FlowPainter
from earthworks.ground.render.vegetation import Vegetation
from earthworks.ground.sea import with_sea
from earthworks.land.grids.filters import blur

WRAP = BoolParam("wrap", "Wrap left to right", False)
TRIM = ChoiceParam(
    "trim",
    "Earth",
    "world",
    {
        "world": "As it is",
        "made": "Plain bands, to the first skyline",
        "now": "Plain bands, to the present skyline",
        "no": "Plain bands, whole",
    },
)
PARAMS = (TRIM, WRAP, *CONTENTS)
_COLUMNS_AT_ONCE = 256


def check_bands(ground: Ground) -> None:
    """Refuse to redraw the bands of a Ground that has none."""
    # A picture's only curve is its skyline, and a file that came without curves is given level ones.
    curves = ground.curves
    if not len(curves) or not (ground.origin or ground.cut or (curves[1:] != curves[1:, :1]).any()):
        raise UserError(
            "This world has no bands, because it was not generated or cut from a map. "
            "Export its earth as it is."
        )


def summary(ground: Ground, settings: Settings) -> str:
    (width, height), count, earth = ground.size, len(ground.curves), "the world as it is"
    if settings[TRIM.name] != TRIM.default:
        check_bands(ground)
        earth = f"{count} band{'s' * (count > 1)} with fresh stones and no tunnels"
    seam = ", seamless from left to right" * settings[WRAP.name]
    return f"{width} × {height} pixels, {earth}{seam}"


def layers_of(ground: Ground, settings: Settings) -> Work[list[BackgroundLayer]]:
    """Return a background's layers, from the back to the front."""
    if settings[TRIM.name] != TRIM.default:
        return (yield from _plain_layers(ground, settings))
    ground, layers = yield from _behind_earth(ground, settings)
    wall, bands = yield from cutout_layers(ground, wall=settings[SKY.name] or settings[KEEP_WALL.name])
    span = Span(ground.bounds.width, settings[WRAP.name])
    behind, in_front = flow_layers(ground, span, fluids=_shows_fluids(settings))
    return layers + wall + behind + bands + in_front


def preview(ground: Ground, settings: Settings) -> Pixels:
    rect, scale = reduced_view(ground, PREVIEW_SIDE)
    area, step, as_it_is = rect.scaled(scale), round(1 / scale), settings[TRIM.name] == TRIM.default
    if as_it_is:
        ground, layers = finish(_behind_earth(ground, settings, step))
    else:
        layers = finish(_plain_layers(ground, settings, smallest=8 * (step - 1)))
    pixels = np.zeros((area.height, area.width), np.uint32)
    for layer in layers:
        layer.paint_on(pixels, area, scale)
    if as_it_is:
        # Stacked, the cutouts are the earth's own picture.
        wall, earth = Earth(ground).paint_apart(rect, scale)
        if settings[SKY.name] or settings[KEEP_WALL.name]:
            lay_over(pixels, wall)
        lay_over(pixels, earth)
        flow = FlowPainter(ground, mirrored=settings[WRAP.name])
        lay_over(pixels, (flow.paint if _shows_fluids(settings) else flow.paint_powders)(rect, scale))
    return pixels


def _shows_fluids(settings: Settings) -> bool:
    return bool(settings[SKY.name] or settings[KEEP_WATER.name])


def _behind_earth(
    ground: Ground, settings: Settings, step: int = 1
) -> Work[tuple[Ground, list[BackgroundLayer]]]:
    """Return the Ground whose earth is drawn, and the layers behind it. `step` is as for `wrap_ground`."""
    span, layers = Span(ground.bounds.width, settings[WRAP.name]), []
    if span.wraps:
        ground = yield from wrap_ground(ground, int(span.reach), step)
    vegetation = Vegetation(ground)
    yield 1
    if settings[SKY.name]:
        layers = yield from distant_layers(ground, span)
    if settings[PLANTS.name]:
        layers += plant_layers(vegetation, span)
    return ground, layers


def distant_layers(ground: Ground, span: Span) -> Work[list[BackgroundLayer]]:
    """Return the layers of the sky and the distant land."""
    sky = sky_layer(ground, span)
    yield 1
    return [sky, *range_layers(ground, span)]


def _plain_layers(ground: Ground, settings: Settings, smallest: int = 0) -> Work[list[BackgroundLayer]]:
    """Return the layers of bands redrawn from their curves, with nothing buried narrower than `smallest`."""
    check_bands(ground)
    span, trim, layers = Span(ground.bounds.width, settings[WRAP.name]), settings[TRIM.name], []
    original = yield from original_surface_of(ground)
    top = original.skyline if trim == "made" else None
    if trim == "now" or (trim == "made" and not original.is_known):
        top = yield from _present_skyline(ground)
    if settings[SKY.name]:
        layers = yield from distant_layers(ground, span)
    if ground.water_level and _shows_fluids(settings):
        layers += flow_layers(_sea_alone(ground), span, fluids=True)[0]
    curves, height = [], ground.bounds.height
    for curve in ground.curves:
        curves.append(span.through(curve.clip(-height, 2 * height)))
        yield 1
    bands = Bands(ground, span, np.stack(curves), original, top)
    yield 1
    return layers + (yield from bands.layers(smallest, plants=settings[PLANTS.name]))


def _sea_alone(ground: Ground) -> Ground:
    """Return a Ground with nothing in it but its sea, from side to side."""
    empty = np.zeros_like(ground.cells)
    bare = replace(ground, cells=empty, wall=empty, flow=empty, water_level=0, submerged=())
    return with_sea(bare, ground.water_level)


def _present_skyline(ground: Ground) -> Work[Floats]:
    """Return the skyline over both the earth and its back wall, with the pixels' steps smoothed away."""
    rows = np.empty((1, ground.bounds.width), np.float32)
    for left in range(0, ground.bounds.width, _COLUMNS_AT_ONCE):
        columns = slice(left, left + _COLUMNS_AT_ONCE)
        rows[0, columns] = skyline(ground.cells[:, columns] | ground.wall[:, columns])
        yield left / ground.bounds.width
    line = rows
    for _ in range(6):
        line = blur(line, 4).clip(rows - 0.7, rows + 0.7)
    return line.ravel()
