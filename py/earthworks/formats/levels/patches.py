"""Turns a layer's flat colours into smooth outlines that stack with no gaps between them."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Mask, indices
from earthworks.core.errors import UserError
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.work import Work
from earthworks.formats.levels.layers import Cutout, Patch
from earthworks.formats.levels.simplifying import simplify_loosely
from earthworks.formats.levels.tracing import MOST_CORNERS, Rings, prefix_sums, trace
from earthworks.land.grids.filters import dilate

_PIXELS_AT_ONCE = 1 << 18
_TOLERANCE = 0.4
_OVERLAP = 2
"""How far a patch runs on under those in front of it, and past the sides of the world."""
_LONGEST_TREAD = 24
_CLEAR, _COVERED = 0, 1


class _ColourArea(NamedTuple):
    """A colour's number, its bounds, and how many pixels have it."""

    number: int
    area: Rect = NOWHERE
    pixels: int = 0


def patches_of(cutout: Cutout, bounds: Rect) -> Work[list[Patch]]:
    """Trace each colour, from the back to the front. Raise `UserError` if there is too much detail."""
    numbers, colour_areas = yield from _number_colours(cutout, bounds)
    # Small patches go in front, where they keep their own outlines.
    order = sorted(colour_areas, key=lambda code: -colour_areas[code].pixels)
    in_front, patches = np.ones(len(colour_areas) + 2, np.bool_), []
    in_front[_CLEAR] = False
    for done, code in enumerate(order):
        number, area, _ = colour_areas[code]
        area = area.grown(_OVERLAP) & bounds
        near, in_front[number] = numbers[area.slices], False
        shape = np.empty(near.shape, np.bool_)
        for strip in Rect(0, 0, area.width, area.height).strips(_PIXELS_AT_ONCE):
            first = max(strip.top - _OVERLAP, 0)
            some = near[first : strip.bottom + _OVERLAP]
            own = some == number
            under = dilate(own, _OVERLAP)
            if not done:
                under |= ~dilate(some <= _COVERED, _OVERLAP)  # which spares it a hole for each pebble
            shape[strip.slices] = (own | under & in_front[some])[strip.top - first : strip.bottom - first]
            yield done / len(order)
        rings = yield from outline_of(shape, area, bounds)
        patches.append(Patch((code & 255, code >> 8 & 255, code >> 16 & 255), rings))
    return patches


def _number_colours(cutout: Cutout, bounds: Rect) -> Work[tuple[Array, dict[int, _ColourArea]]]:
    """Return a number for each pixel's colour, and by each colour's code, where it occurs."""
    numbers = np.zeros((bounds.height, bounds.width), np.uint16)
    colour_areas, runs = dict[int, _ColourArea](), 0
    for strip in bounds.strips(_PIXELS_AT_ONCE):
        pixels, covered = cutout.flat(strip)
        changes = np.ones(pixels.shape, np.bool_)
        changes[:, 1:] = pixels[:, 1:] != pixels[:, :-1]
        starts = np.flatnonzero(changes)
        if (runs := runs + len(starts)) > MOST_CORNERS:
            raise UserError("This layer has too much detail to trace.")
        codes, lengths = pixels.ravel()[starts], np.diff(starts, append=pixels.size).astype(np.intp)
        rows, columns = np.divmod(starts, strip.width)
        found = np.zeros(len(starts), np.uint16)
        for code in filter(None, np.unique(codes).tolist()):
            own = codes == code
            number, area, count = colour_areas.get(code, _ColourArea(len(colour_areas) + 2))
            left, right = int(columns[own].min()), int((columns + lengths)[own].max())
            area |= Rect(left, int(rows[own][0]), right, int(rows[own][-1]) + 1).moved(0, strip.top)
            colour_areas[code] = _ColourArea(number, area, count + int(lengths[own].sum()))
            found[own] = number
        numbers[strip.slices] = np.maximum(found.repeat(lengths).reshape(pixels.shape), covered)
        yield strip.bottom / bounds.height
    return numbers, colour_areas


def outline_of(shape: Mask, area: Rect, bounds: Rect) -> Work[Rings]:
    """Trace a mask that covers `area`. At a side of the world it runs on, so that no corner is cut there."""
    left, top, right, bottom = (_OVERLAP * (own == side) for own, side in zip(area, bounds, strict=True))
    padded = np.pad(shape, ((top, bottom), (left, right)), "edge")
    rings = yield from trace(padded.view(np.uint8))
    rings = yield from simplify_loosely(_without_steps(rings), _TOLERANCE)
    return rings._replace(points=rings.points + np.array([area.left - left, area.top - top]))


def _without_steps(rings: Rings) -> Rings:
    """Cut each corner of a staircase back to the middles of its two edges. A square corner stays."""
    points, count = rings.points, len(rings.points)
    before, after = indices(-1, count - 1), indices(1, count + 1)
    before[rings.starts[:-1]], after[rings.starts[1:] - 1] = rings.starts[1:] - 1, rings.starts[:-1]
    edges = np.stack((points[before] - points, points[after] - points), axis=1)
    lengths = np.abs(edges).sum(axis=2, keepdims=True)
    shortest = lengths.min(axis=1, keepdims=True)
    cuts = np.minimum(lengths / 2, np.where(shortest <= 1, _LONGEST_TREAD / 2, shortest <= 2))
    cut = (points[:, None] + edges * (cuts / lengths)).reshape(-1, 2)
    return Rings(cut, prefix_sums(np.diff(rings.starts) * 2), rings.owners)
