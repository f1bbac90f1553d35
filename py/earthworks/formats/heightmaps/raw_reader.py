"""Reads RAW heights: samples of any type, row after row, with no header."""

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.params import ChoiceParam
from earthworks.core.work import Work, part
from earthworks.formats.elevation import HEIGHT_PARAMS, Grid, land_of
from earthworks.formats.elevation.settings import AUTO, HIGHEST, LOWEST, SIGN
from earthworks.formats.heightmaps import raw_smoothness
from earthworks.formats.heightmaps.engines import WHITE
from earthworks.formats.heightmaps.raw_layouts import (
    LAYOUT_PARAMS,
    SAMPLE_TYPE,
    Layout,
    is_as_expected,
    likely_layouts,
    with_signs,
)
from earthworks.formats.images.decoding import picture_kind
from earthworks.formats.source import BY_NAME_ONLY, LIKELY, Guess, Question, RetryOption, Source
from earthworks.land.model import Land

FIRST_ROW = ChoiceParam("first-row", "First row", "north", {"north": "North", "south": "South (from Unity)"})
RAW_PARAMS = (*LAYOUT_PARAMS, FIRST_ROW, *HEIGHT_PARAMS)


def guess(source: Source, extensions: tuple[str, ...]) -> Work[list[Guess]]:
    if not source.named(*extensions) or picture_kind(source.data):
        return []
    try:
        yield from likely_layouts(source, source.given)
    except UserError:
        return [Guess(BY_NAME_ONLY)]  # it may be another format's, and if not, `read` says what is amiss
    return [Guess(LIKELY)]


def read(source: Source) -> Work[Land]:
    layouts = yield from part(likely_layouts(source, source.settings), 0, 0.02)
    layouts = yield from part(with_signs(source, layouts), 0.02, 0.05)
    if len(layouts) > 1:
        raise _question(layouts)
    [layout] = layouts
    if not is_as_expected(source, layout):
        source.note(f"It has no header, and was read as {layout.label}.")
    samples = layout.samples(source.data)
    grid = _grid(source, samples[::-1] if source.settings[FIRST_ROW.name] == "south" else samples)
    return (yield from part(land_of(source, grid), 0.05, 1))


def _grid(source: Source, samples: Array) -> Grid:
    name = samples.dtype.name
    if samples.itemsize == 2 and source.settings[SIGN.name] == AUTO != source.settings[SAMPLE_TYPE.name]:
        source.settings[SIGN.name] = "signed" if name == "int16" else "unsigned"
    if name == "uint32" and samples.max() > raw_smoothness.LARGEST_PEAK:
        white = np.iinfo(np.uint32).max
        if source.settings[HIGHEST.name] == AUTO:
            source.note(
                f"The file does not say how high it is, so its 32 bits were read as 0 to {WHITE:,} m.",
                RetryOption("Set the real heights", {LOWEST.name: 0, HIGHEST.name: 1000}, is_example=True),
            )
        return Grid(samples, scale=WHITE / white, white=white)
    return Grid(samples, white=np.iinfo(name).max if name in ("uint8", "uint16") else None)


def _question(layouts: list[Layout]) -> Question:
    """Ask with only the settings in which the readings differ."""
    doubtful = [name for name in layouts[0].settings if len({each.settings[name] for each in layouts}) > 1]
    answers = [RetryOption(each.label, {name: each.settings[name] for name in doubtful}) for each in layouts]
    return Question("It has no header, and gives land in more than one way.", answers)
