"""RAW heights: samples of any type, row after row, with no header."""

from functools import partial

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.params import ChoiceParam, Settings
from earthworks.core.work import Work
from earthworks.formats.elevation import HEIGHT_PARAMS, HeightGrid, land_of
from earthworks.formats.elevation.settings import AUTO, HIGHEST, SET_THE_RANGE, SIGN
from earthworks.formats.format import Format
from earthworks.formats.heightmaps import export_grid, raw_layouts, raw_smoothness
from earthworks.formats.heightmaps.engines import ENGINE, WHITE
from earthworks.formats.heightmaps.export_samples import SAMPLE_PARAMS, describe_samples, samples_of
from earthworks.formats.heightmaps.raw_layouts import LAYOUT_PARAMS, SAMPLE_TYPE, RawLayout
from earthworks.formats.images.decoding import picture_type
from earthworks.formats.source import BY_NAME_ONLY, LIKELY, Guess, Question, RetryOption, Source
from earthworks.land.model import Land

FIRST_ROW = ChoiceParam("first-row", "First row", "north", {"north": "North", "south": "South (from Unity)"})
RAW_PARAMS = (*LAYOUT_PARAMS, FIRST_ROW, *HEIGHT_PARAMS)


def guess(source: Source, extensions: tuple[str, ...]) -> Work[list[Guess]]:
    """Recognise a RAW file by its extension, and by some layout of its bytes giving land."""
    if not source.has_extension(*extensions) or picture_type(source.data):
        return []
    try:
        yield from raw_layouts.likely_layouts(source, source.given)
    except UserError:
        return [Guess(BY_NAME_ONLY)]  # it may be another format's, and if not, `read` says what is amiss
    return [Guess(LIKELY)]


def read(source: Source) -> Work[Land]:
    layouts = yield from raw_layouts.likely_layouts(source, source.settings)
    layouts = yield from raw_layouts.with_signs(source, layouts)
    if len(layouts) > 1:
        raise _question(layouts)
    [layout] = layouts
    if not raw_layouts.is_as_expected(source, layout):
        source.note(f"It has no header, and was read as {layout.label}.")
    samples = layout.samples(source.data)
    grid = _grid(source, samples[::-1] if source.settings[FIRST_ROW.name] == "south" else samples)
    return (yield from land_of(source, grid))


def _grid(source: Source, samples: Array) -> HeightGrid:
    """Wrap the samples with their white level, and keep a sign that the user chose with the sample type."""
    name = samples.dtype.name
    if samples.itemsize == 2 and source.settings[SIGN.name] == AUTO != source.settings[SAMPLE_TYPE.name]:
        source.settings[SIGN.name] = "signed" if name == "int16" else "unsigned"
    if name == "uint32" and samples.max() > raw_smoothness.LARGEST_PEAK:
        white = np.iinfo(np.uint32).max
        if source.settings[HIGHEST.name] == AUTO:
            source.note(
                f"The file does not say how high it is, so its 32 bits were read as 0 to {WHITE:,} m.",
                SET_THE_RANGE,
            )
        return HeightGrid(samples, scale=WHITE / white, white=white)
    return HeightGrid(samples, white=np.iinfo(name).max if name in ("uint8", "uint16") else None)


def _question(layouts: list[RawLayout]) -> Question:
    """Ask with only the settings in which the readings differ."""
    doubtful = [name for name in layouts[0].settings if len({each.settings[name] for each in layouts}) > 1]
    answers = [RetryOption(each.label, {name: each.settings[name] for name in doubtful}) for each in layouts]
    return Question("It has no header, and gives land in more than one way.", answers)


def summarise_r16(land: Land, settings: Settings) -> str:
    lines = describe_samples(land, settings)
    if settings[ENGINE.name] == ENGINE.default:
        lines.insert(2, "Little-endian, north row first. The file holds none of these numbers, so note them.")
    return "\n".join(lines)


def write_r16(land: Land, settings: Settings) -> Work[bytes]:
    samples, _ = yield from samples_of(land, settings)
    return samples.tobytes()


def write_r32(land: Land, settings: Settings) -> Work[bytes]:
    heights = yield from export_grid.heights_on(land, export_grid.grid_for(land, settings))
    return heights.astype("<f4", copy=False).tobytes()


R16 = export_grid.grid_format(
    "r16",
    "RAW heights",
    "16-bit samples with no header, for Unity, Godot and Unreal.",
    ".r16",
    "application/octet-stream",
    write=write_r16,
    params=SAMPLE_PARAMS,
    summary=summarise_r16,
    read=read,
    read_params=RAW_PARAMS,
    other_extensions=(".raw",),
    guess=partial(guess, extensions=(".r16", ".raw")),
)
R32 = export_grid.grid_format(
    "r32",
    "RAW float heights",
    "Metres as little-endian 32-bit floats with no header, for Godot and terrain tools.",
    ".r32",
    "application/octet-stream",
    write=write_r32,
    summary=export_grid.describe_floats,
    read=read,
    read_params=RAW_PARAMS,
    guess=partial(guess, extensions=(".r32",)),
)
# Eight bits are too coarse to be worth writing.
R8 = Format(
    "r8",
    "RAW 8-bit heights",
    "8-bit samples with no header.",
    ".r8",
    "application/octet-stream",
    read=read,
    read_params=RAW_PARAMS,
    guess=partial(guess, extensions=(".r8",)),
)
