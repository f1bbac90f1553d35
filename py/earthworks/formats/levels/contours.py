"""Traces a liquid, a gas or a powder as contours of its painter's tones."""

import numpy as np

from earthworks.core.arrays import Bytes, Pixels
from earthworks.core.colour import channels
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.levels.layers import MaterialShapes, Patch, PatchGroup
from earthworks.formats.levels.patches import outline_of
from earthworks.formats.levels.tracing import Rings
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
_PIECE = 256
_OVERLAP = 3
"""How far a material runs on under the earth, in pixels of that picture."""


def trace_material(painter: FlowPainter, code: int, extent: Rect) -> Work[MaterialShapes]:
    """Trace the material of a code, within its extent. Raise `UserError` if there is too much detail."""
    material, zoom = MATERIAL_OF[code], 2 if extent.area <= _MOST_FINE_PIXELS else 1
    outline, rim = int(OUTLINE * 255), int(LOOKS[material.look].rim * 255)
    table, colours = painter.colours(code, _SHARP_SCALE), [[0, 0, 0, 0]]
    numbers = np.zeros((256, 256), np.uint8)
    numbers[rim + 1 :] = _number_steps(table[-1], colours)
    first_rim = len(colours)
    numbers[outline + 1 : rim + 1] = _number_steps(table[(outline + rim) // 2], colours)
    area, parts = extent.scaled(zoom), []
    levels, counts = yield from _sample_levels(painter, code, area, zoom, numbers)
    for part in (range(1, first_rim), range(first_rim, len(colours))):
        patches, shown = [], [level for level in part if counts[level]]
        for level in shown:
            points, starts, owners = yield from _contour(levels, level, part, zoom)
            points = (points + np.array([area.left, area.top], np.float64)) / zoom
            red, green, blue, _ = colours[level]
            patches.append(Patch((red, green, blue), Rings(points, starts, owners)))
        if shown:
            alpha = sum(colours[level][3] * counts[level] for level in shown) / sum(
                counts[part.start : part.stop]
            )
            parts.append(PatchGroup(alpha / 255, patches))
    return MaterialShapes(material.name, parts)


def _sample_levels(
    painter: FlowPainter, code: int, area: Rect, zoom: int, numbers: Bytes
) -> Work[tuple[Bytes, list[int]]]:
    """Look up each pixel's level in `numbers`, by its shape and tone. Also count the pixels of each level."""
    levels, counts = np.empty((area.height, area.width), np.uint8), np.zeros(256, np.int64)
    for chunk in area.chunks(_PIECE):
        piece, around = chunk & area, chunk.grown(_OVERLAP) & area
        shape, tone, share = painter.sample(code, around, zoom)
        found = numbers[shape, tone]
        found = (found * dilate((found != 0) & (share >= 128), _OVERLAP))[piece.within(around)]
        levels[piece.within(area)] = found
        counts += np.bincount(found[found != 0].astype(np.intp), minlength=256)
        yield (piece.bottom - area.top) / area.height
    return levels, counts.tolist()


def _contour(levels: Bytes, level: int, part: range, zoom: int) -> Work[Rings]:
    """Trace one level of the body or of the rim. It runs on under the higher ones, so that no gap opens."""
    bounds, is_body = Rect(0, 0, levels.shape[1], levels.shape[0]), part.start == 1
    # The body's levels are nested, which halves their edges. The rim's would pile up on its soft outline.
    own = levels - np.uint8(level) < (part.stop - level if is_body else 1)
    near = Rect.of(own).grown(zoom) & bounds
    yield 0
    shape = dilate(own[near.slices], zoom) & (levels[near.slices] >= level)
    return (yield from outline_of(shape, near, bounds))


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
