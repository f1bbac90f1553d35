"""Guesses whether a picture stands for a Ground, or for heights in one of several encodings."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.images import png_reader, rgb_heights
from earthworks.formats.images.decoding import decode_picture, picture_type
from earthworks.formats.images.raster import Raster
from earthworks.formats.source import BY_NAME_ONLY, LIKELY, PLAUSIBLE, SURE, Guess, Source
from earthworks.land.model import CELLS_AT_ONCE, LARGEST, SMALLEST

GROUND, GREY_HEIGHTS = "png", "png16"
"""The names of the formats that read a picture as a Ground and as grey heights."""
KEYWORD = "Earthworks"
"""The keyword of the text chunk in our own heightmaps."""

_GREY_TOLERANCE = 2
"""The colour, out of 255, that lossy files and dithering leave in a grey picture."""
_FEW_LEVELS = 8


class Traits(NamedTuple):
    """Whether a picture is grey, and how much of it is transparent."""

    grey: bool
    clear: int
    """The number of transparent pixels."""


def guesser(name: str, label: str, *extensions: str) -> Callable[[Source], Work[list[Guess]]]:
    """Make the `Format.guess` of a format that reads pictures.

    A file with one of the `extensions` that is no picture is left to this format to refuse.
    """

    def guess(source: Source) -> Work[list[Guess]]:
        if not picture_type(source.data):
            return [Guess(BY_NAME_ONLY)] if source.has_extension(*extensions) else []
        likelihoods = yield from source.once(_likelihoods)
        if name not in likelihoods:
            return []
        schemes = [each for each in likelihoods if each in rgb_heights.SCHEMES]
        if name in schemes and len(schemes) > 1:
            raster = yield from source.once(decode_picture)
            return [Guess(likelihoods[name], label, doubt=rgb_heights.doubt(raster, schemes))]
        return [Guess(likelihoods[name], label)]

    return guess


def traits(source: Source) -> Work[Traits]:
    """Scan a whole picture for colour and transparency. Call it through `Source.once`."""
    raster = yield from source.once(decode_picture)
    grey, clear, tolerance = True, 0, _GREY_TOLERANCE * raster.white // 255
    for strip in Rect(0, 0, *raster.size).strips(CELLS_AT_ONCE):
        hidden = raster.clear(strip.slices)
        clear += int(np.count_nonzero(hidden))
        if grey and (colours := raster.colours(strip.slices)).shape[-1] == 3:
            green = colours[..., 1].astype(np.int32)
            grey = not any(
                ((np.abs(colours[..., other] - green) > tolerance) & ~hidden).any() for other in (0, 2)
            )
        yield strip.bottom / raster.size[1]
    return Traits(grey, clear)


def _likelihoods(source: Source) -> Work[dict[str, float]]:
    """Rate each format that could read a picture, by its depth, colour, transparency and smoothness."""
    if picture_type(source.data) == "PNG":
        header = png_reader.read_header(source.data)
        if header.bits == 16 and header.colour_type in (png_reader.GREY, png_reader.GREY_ALPHA):
            return {GREY_HEIGHTS: SURE}
    grey, clear = yield from source.once(traits)
    raster = yield from source.once(decode_picture)
    if grey and (raster.bits == 16 or KEYWORD in raster.texts):
        return {GREY_HEIGHTS: SURE}
    if not _fits_a_map(raster.size):
        return {GROUND: SURE}
    if grey:
        shaded = _is_shaded(raster)
        if clear and not shaded:
            return {GROUND: SURE}
        likelier, other = (GREY_HEIGHTS, GROUND) if shaded and not clear else (GROUND, GREY_HEIGHTS)
        return {likelier: LIKELY, other: PLAUSIBLE}
    for name, scheme in rgb_heights.SCHEMES.items() if raster.white == 255 else ():
        likelihood = rgb_heights.likelihood(raster, scheme)
        yield 1
        if likelihood == SURE or (likelihood and not clear):
            first, *others = rgb_heights.rivals(raster, name, source.file)
            if likelihood < SURE:
                return {GROUND: LIKELY, first: (LIKELY + PLAUSIBLE) / 2, **dict.fromkeys(others, PLAUSIBLE)}
            others += [GROUND] * bool(clear)
            return {first: LIKELY if others else SURE, **dict.fromkeys(others, PLAUSIBLE)}
    return {GROUND: SURE}


def _fits_a_map(size: Size) -> bool:
    return min(size) >= SMALLEST and max(size) <= LARGEST


def _is_shaded(raster: Raster) -> bool:
    """Whether a grey picture has many levels, as heights do and a silhouette or a mask does not."""
    step = max(raster.size) // 128 + 1
    some = np.s_[::step, ::step]
    return len(np.unique(raster.colours(some)[..., 0][~raster.clear(some)])) > _FEW_LEVELS
