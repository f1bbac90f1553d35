"""A Ground as a game's background, with the settings that its formats share."""

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import Choice, Settings, Switch
from earthworks.core.work import Work, finish, part
from earthworks.formats.format import preview_step
from earthworks.formats.pictures.ground_picture import SKY
from earthworks.formats.scenery.bands import SLOWEST, Bands
from earthworks.formats.scenery.distance import range_layers, sky_layer, water_layer
from earthworks.formats.scenery.layers import Layer, Span
from earthworks.formats.scenery.survey import survey_of
from earthworks.ground.model import Ground, skyline
from earthworks.land.fields import blurred

WRAP = Switch("wrap", "Wrap left to right", False)
TRIM = Choice(
    "trim",
    "Trim the bands",
    "made",
    {"made": "To the first skyline", "now": "To the present skyline", "no": "Not at all"},
)
PARAMS = (WRAP, SKY, TRIM)
_COLUMNS_AT_ONCE = 256


def check_bands(ground: Ground) -> None:
    # A picture's only curve is its skyline, and a file that came without curves is given level ones.
    curves = ground.curves
    if not len(curves) or not (ground.origin or ground.cut or (curves[1:] != curves[1:, :1]).any()):
        raise UserError(
            "This world has no bands, because it was not generated or cut from a map. "
            "Export it as a PNG picture, a collision mask or outlines."
        )


def promise(ground: Ground, options: Settings) -> str:
    check_bands(ground)
    (width, height), count = ground.size, len(ground.curves)
    seam = ", seamless from left to right" * options[WRAP.name]
    return f"{width} × {height} pixels, {count} band{'s' * (count > 1)}{seam}"


def layers_of(ground: Ground, options: Settings, smallest: int = 0) -> Work[list[Layer]]:
    """From the back to the front."""
    check_bands(ground)
    span, trim = Span(ground.bounds.width, options[WRAP.name]), options[TRIM.name]
    survey = yield from part(survey_of(ground), 0, 0.2)
    top = survey.skyline if trim == "made" else None
    if trim == "now":
        top = yield from part(_present_skyline(ground), 0.2, 0.3)
    layers = []
    if options[SKY.name]:
        layers.append(sky_layer(ground, span))
        yield 0.3
        layers += range_layers(ground, span)
        if ground.water_level:
            layers.append(water_layer(ground, span, SLOWEST))
        yield 0.35
    curves, height = [], ground.bounds.height
    for curve in ground.curves:
        curves.append(span.through(curve.clip(-height, 2 * height)))
        yield 0.35
    bands = Bands(ground, span, np.stack(curves), survey, top)
    yield 0.4
    return layers + (yield from part(bands.layers(smallest), 0.4, 1))


def _present_skyline(ground: Ground) -> Work[Floats]:
    """Over both the earth and its back wall, with the steps of the pixels smoothed away."""
    rows = np.empty((1, ground.bounds.width), np.float32)
    for left in range(0, ground.bounds.width, _COLUMNS_AT_ONCE):
        columns = slice(left, left + _COLUMNS_AT_ONCE)
        rows[0, columns] = skyline(ground.cells[:, columns] | ground.wall[:, columns])
        yield left / ground.bounds.width
    line = rows
    for _ in range(6):
        line = blurred(line, 4).clip(rows - 0.7, rows + 0.7)
    return line.ravel()


def preview(ground: Ground, options: Settings) -> Pixels:
    step = preview_step(ground.size)
    area = ground.bounds.divided(step)
    pixels = np.zeros((area.height, area.width), np.uint32)
    for layer in finish(layers_of(ground, options, smallest=8 * (step - 1))):
        layer.paint_on(pixels, area, 1 / step)
    return pixels
