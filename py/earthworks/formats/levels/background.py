"""A Ground as a game's background, with the settings that its formats share."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.colour import lay_over
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, ChoiceParam, Settings
from earthworks.core.work import Work, finish, part
from earthworks.formats.format import PREVIEW_SIDE
from earthworks.formats.images.ground_picture import CONTENTS, KEEP_WALL, PLANTS, SKY, reduced_view
from earthworks.formats.levels.bands import Bands
from earthworks.formats.levels.cutouts import cutout_layers
from earthworks.formats.levels.far_layers import plant_layers, range_layers, sky_layer, water_layers
from earthworks.formats.levels.layers import Layer, Span
from earthworks.formats.levels.original_surface import survey_of
from earthworks.formats.levels.wrapping import wrapped
from earthworks.ground.model import Ground, skyline
from earthworks.ground.render.earth import Earth
from earthworks.ground.render.vegetation import Vegetation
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
    # A picture's only curve is its skyline, and a file that came without curves is given level ones.
    curves = ground.curves
    if not len(curves) or not (ground.origin or ground.cut or (curves[1:] != curves[1:, :1]).any()):
        raise UserError(
            "This world has no bands, because it was not generated or cut from a map. "
            "Export its earth as it is."
        )


def promise(ground: Ground, options: Settings) -> str:
    (width, height), count, earth = ground.size, len(ground.curves), "the world as it is"
    if options[TRIM.name] != TRIM.default:
        check_bands(ground)
        earth = f"{count} band{'s' * (count > 1)} with fresh stones and no tunnels"
    seam = ", seamless from left to right" * options[WRAP.name]
    return f"{width} × {height} pixels, {earth}{seam}"


def layers_of(ground: Ground, options: Settings) -> Work[list[Layer]]:
    """Give a background's layers, from the back to the front."""
    if options[TRIM.name] != TRIM.default:
        return (yield from _plain_layers(ground, options))
    ground, layers = yield from part(_behind_earth(ground, options), 0, 0.4)
    cutouts = cutout_layers(ground, wall=options[SKY.name] or options[KEEP_WALL.name])
    return layers + (yield from part(cutouts, 0.4, 1))


def preview(ground: Ground, options: Settings) -> Pixels:
    rect, scale = reduced_view(ground, PREVIEW_SIDE)
    area, step, as_it_is = rect.scaled(scale), round(1 / scale), options[TRIM.name] == TRIM.default
    if as_it_is:
        ground, layers = finish(_behind_earth(ground, options, step))
    else:
        layers = finish(_plain_layers(ground, options, smallest=8 * (step - 1)))
    pixels = np.zeros((area.height, area.width), np.uint32)
    for layer in layers:
        layer.paint_on(pixels, area, scale)
    if as_it_is:
        # Stacked, the cutouts are the earth's own picture.
        wall, earth = Earth(ground).paint_apart(rect, scale)
        if options[SKY.name] or options[KEEP_WALL.name]:
            lay_over(pixels, wall)
        lay_over(pixels, earth)
    return pixels


def _behind_earth(ground: Ground, options: Settings, step: int = 1) -> Work[tuple[Ground, list[Layer]]]:
    """Give the Ground whose earth is to be drawn, and the layers behind it. `step` is as for `wrapped`."""
    span, layers = Span(ground.bounds.width, options[WRAP.name]), []
    if span.wraps:
        ground = yield from wrapped(ground, int(span.reach), step)
    garden = Vegetation(ground)
    yield 1
    if options[SKY.name]:
        layers = yield from part(_distant_layers(ground, span), 1, 1)
        layers += water_layers(ground, span, garden.ponds.pools)
    if options[PLANTS.name]:
        layers += plant_layers(garden, span)
    # Without the sea, the wall under it is not tinted.
    return ground if options[SKY.name] else replace(ground, water_level=0), layers


def _distant_layers(ground: Ground, span: Span) -> Work[list[Layer]]:
    sky = sky_layer(ground, span)
    yield 0.5
    return [sky, *range_layers(ground, span)]


def _plain_layers(ground: Ground, options: Settings, smallest: int = 0) -> Work[list[Layer]]:
    """Give the layers with the bands redrawn from their curves, and no finds narrower than `smallest`."""
    check_bands(ground)
    span, trim, layers = Span(ground.bounds.width, options[WRAP.name]), options[TRIM.name], []
    survey = yield from part(survey_of(ground), 0, 0.2)
    top = survey.skyline if trim == "made" else None
    if trim == "now" or (trim == "made" and not survey.is_known):
        top = yield from part(_present_skyline(ground), 0.2, 0.3)
    if options[SKY.name]:
        layers = yield from part(_distant_layers(ground, span), 0.3, 0.35)
        layers += water_layers(ground, span, ())
    curves, height = [], ground.bounds.height
    for curve in ground.curves:
        curves.append(span.through(curve.clip(-height, 2 * height)))
        yield 0.35
    bands = Bands(ground, span, np.stack(curves), survey, top)
    yield 0.4
    return layers + (yield from part(bands.layers(smallest, plants=options[PLANTS.name]), 0.4, 1))


def _present_skyline(ground: Ground) -> Work[Floats]:
    """Over both the earth and its back wall, with the steps of the pixels smoothed away."""
    rows = np.empty((1, ground.bounds.width), np.float32)
    for left in range(0, ground.bounds.width, _COLUMNS_AT_ONCE):
        columns = slice(left, left + _COLUMNS_AT_ONCE)
        rows[0, columns] = skyline(ground.cells[:, columns] | ground.wall[:, columns])
        yield left / ground.bounds.width
    line = rows
    for _ in range(6):
        line = blur(line, 4).clip(rows - 0.7, rows + 0.7)
    return line.ravel()
