"""Traces a liquid, a gas or a powder as nested contours of its painter's tones."""

import numpy as np

from earthworks.core.arrays import Bytes, Pixels
from earthworks.core.colour import channels
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.levels.layers import MaterialShapes, Patch
from earthworks.formats.levels.patches import outline_of
from earthworks.ground.render.flow import FlowPainter
from earthworks.ground.render.looks import LOOKS, OUTLINE
from earthworks.ground.squares import MATERIAL_OF
from earthworks.land.grids.filters import dilate

_COLOUR_STEP = 6
"""How far a channel may change between two contours."""
_SHARP_SCALE = 16
"""A scale at which the painter's colours have no blurred steps."""
_MOST_FINE_PIXELS = 2_500_000
"""A material whose bounds are no larger is traced from a picture of twice the size."""
_PIECE = 512
_OVERLAP = 3
"""How far a material runs on under the earth, and its body under its rim, in pixels of that picture."""


def trace_material(painter: FlowPainter, code: int, extent: Rect) -> Work[MaterialShapes]:
    """Trace the material of a code, within its extent. Raise `UserError` if there is too much detail.

    Each patch holds all the higher tones of the body, or of the rim, so that no gap can open between two.
    """
    material, zoom = MATERIAL_OF[code], 2 if extent.area <= _MOST_FINE_PIXELS else 1
    outline, rim = int(OUTLINE * 255), int(LOOKS[material.look].rim * 255)
    table, colours = painter.colours(code, _SHARP_SCALE), [[0, 0, 0, 0]]
    numbers = np.zeros((256, 256), np.uint8)
    numbers[rim + 1 :] = _number_steps(table[-1], colours)
    first_rim = len(colours)
    numbers[outline + 1 : rim + 1] = _number_steps(table[(outline + rim) // 2], colours)

    area = extent.scaled(zoom)
    levels, counts = np.empty((area.height, area.width), np.uint8), np.zeros(len(colours), np.int64)
    for chunk in area.chunks(_PIECE):
        piece, around = chunk & area, chunk.grown(_OVERLAP) & area
        shape, tone, share = painter.sample(code, around, zoom)
        found = numbers[shape, tone]
        found = (found * dilate((found != 0) & (share >= 128), _OVERLAP))[piece.within(around)]
        levels[piece.within(area)] = found
        counts += np.bincount(found.ravel().astype(np.intp), minlength=len(colours))
        yield (piece.bottom - area.top) / area.height

    patches, bounds = [], Rect(0, 0, area.width, area.height)
    for level in counts[1:].nonzero()[0] + 1:
        last = first_rim if level < first_rim else len(colours)
        own = levels - np.uint8(level) < last - level
        near = Rect.of(own).grown(_OVERLAP) & bounds
        own = own[near.slices]
        yield 0
        if level < first_rim:
            own = own | dilate(own, _OVERLAP - 1) & (levels[near.slices] >= first_rim)
        rings = yield from outline_of(own, near, bounds)
        points = (rings.points + np.array([area.left, area.top], np.float64)) / zoom
        red, green, blue, _ = colours[level]
        patches.append(Patch((red, green, blue), rings._replace(points=points)))
    alpha = sum(colour[3] * count for colour, count in zip(colours, counts.tolist(), strict=True))
    return MaterialShapes(material.name, alpha / 255 / max(int(counts[1:].sum()), 1), patches)


def _number_steps(ramp: Pixels, colours: list[list[int]]) -> Bytes:
    """Cut a ramp into steps of nearly one colour, add those to `colours`, and return each tone's number."""
    shades, numbers, start = channels(ramp).tolist(), np.empty(len(ramp), np.uint8), 0
    for tone in range(1, len(shades) + 1):
        if tone == len(shades) or _difference(shades[start], shades[tone]) > _COLOUR_STEP:
            numbers[start:tone] = len(colours)
            colours.append(shades[(start + tone) // 2])
            start = tone
    return numbers


def _difference(one: list[int], other: list[int]) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))
