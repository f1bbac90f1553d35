"""Heights as OpenEXR: read from any channel, and written as metres in one channel of floats."""

from contextlib import suppress

import numpy as np

from earthworks.core.arrays import Array, Floats, Mask
from earthworks.core.errors import UserError
from earthworks.core.params import IntParam, Settings
from earthworks.core.work import Work
from earthworks.formats.elevation import HEIGHT_PARAMS, HeightGrid, land_of
from earthworks.formats.elevation.land import check_exportable
from earthworks.formats.elevation.settings import NO_DATA, NONE
from earthworks.formats.heightmaps import export_grid, exr_header
from earthworks.formats.heightmaps.engines import ExportGrid
from earthworks.formats.heightmaps.exr_blocks import read_channels, write_channel
from earthworks.formats.heightmaps.exr_header import SIGNATURE, ExrHeader, attribute, numbers
from earthworks.formats.source import BY_NAME_ONLY, SURE, Guess, Question, RetryOption, Source
from earthworks.land.grids.strips import strips_of, value_range
from earthworks.land.model import Land

CHANNEL = IntParam("channel", "Channel (0 is automatic)", 0, 0, exr_header.MOST_CHANNELS)

_HEIGHT_UNIT, _CELL_SIZE, _CELL_COUNT, _SEA_LEVEL = "heightUnit", "cellSize", "cellCount", "seaLevel"
"""The names of our own attributes. Lengths are in metres."""
_LIKELY_NAMES = "height", "elevation", "y", "r", "z"
_ALPHA = "a"


def guess(source: Source) -> Work[list[Guess]]:
    """Recognise an EXR. Our own export has no voids, so the user is not asked about them."""
    yield 0
    if not source.data.startswith(SIGNATURE):
        return [Guess(BY_NAME_ONLY)] * source.has_extension(".exr")
    with suppress(UserError):  # `read` says what is amiss
        if numbers(exr_header.read_header(source.data).attributes, _SEA_LEVEL, "double"):
            return [Guess(SURE, settings={NO_DATA.name: NONE})]
    return [Guess(SURE)]


def read(source: Source) -> Work[Land]:
    header = exr_header.read_header(source.data)
    channels = yield from read_channels(source.data, header)
    name = yield from _height_channel(source, channels)
    grid = _with_our_metadata(header, HeightGrid(channels[name], _transparent(channels, name)))
    del channels
    return (yield from land_of(source, grid))


def _height_channel(source: Source, channels: dict[str, Array]) -> Work[str]:
    """Name the one channel that varies, leaving out alpha and copies. Ask if there are several."""
    names = list(channels)
    if number := source.settings[CHANNEL.name]:
        if number > len(names):
            raise UserError(f"it has no channel {number}, only {len(names)}.")
        return str(names[number - 1])
    ranks = {name: rank for rank, name in enumerate(_LIKELY_NAMES)}
    candidates = [name for name in names if _role(name) != _ALPHA] or list(names)
    candidates.sort(key=lambda name: ranks.get(_role(name), len(ranks)))
    distinct: list[str] = []
    for name in candidates if len(candidates) > 1 else ():
        samples = channels[name]
        for other in np.broadcast_to(samples[0, 0], samples.shape), *(channels[each] for each in distinct):
            if (yield from _are_equal(samples, other)):
                break
        else:
            distinct.append(name)
    if len(distinct) > 1:
        answers = [
            RetryOption(f"Channel {name[:40]}", {CHANNEL.name: names.index(name) + 1}) for name in distinct
        ]
        raise Question("Its channels differ, and any of them could be the heights.", answers)
    return (distinct or candidates)[0]


def _are_equal(one: Array, other: Array) -> Work[bool]:
    for rows, progress in strips_of(one):
        # Bytes are compared so that NaN equals NaN.
        with np.errstate(all="ignore"):
            if one[rows].tobytes() != other[rows].astype(one.dtype, copy=False).tobytes():
                return False
        yield progress
    return True


def _transparent(channels: dict[str, Array], name: str) -> Mask | None:
    """Find where the alpha of a channel's layer is 0. An alpha that is 0 all over was left unused."""
    alpha = name[: -len(_role(name)) or None] + "A"
    if alpha == name or alpha not in channels:
        return None
    clear: Mask = channels[alpha] == 0
    return clear if clear.any() and not clear.all() else None


def _role(name: str) -> str:
    """Return a channel's name without its layer's."""
    return name.rpartition(".")[2].lower()


def _with_our_metadata(header: ExrHeader, grid: HeightGrid) -> HeightGrid:
    """Add the units and sea level that our export wrote. An editor may have kept them, and resized it."""
    metadata = [
        *numbers(header.attributes, _HEIGHT_UNIT, "double"),
        *numbers(header.attributes, _CELL_SIZE, "v2d"),
        *numbers(header.attributes, _CELL_COUNT, "v2i"),
    ]
    if len(metadata) != 5 or not all(1e-9 < each < 1e8 for each in metadata):
        return grid
    unit, across, down, columns, rows = metadata
    cell = across * (columns / header.window.width), down * (rows / header.window.height)
    sea_level = next(iter(numbers(header.attributes, _SEA_LEVEL, "double")), None)
    return grid._replace(height_unit=unit, cell=cell, cell_unit=1, sea_level=sea_level)


def write(land: Land, settings: Settings) -> Work[bytes]:
    grid = export_grid.grid_for(land, settings)
    return (yield from write_heights(land, grid, (yield from export_grid.heights_on(land, grid))))


def write_heights(land: Land, grid: ExportGrid, heights: Floats) -> Work[bytes]:
    """Write a Land's heights on a grid, with the attributes that let the file open again as it was."""
    low, high = yield from value_range(heights)
    check_exportable(low, high, grid.spacing)
    metadata = {
        _HEIGHT_UNIT: attribute("double", 1),
        _CELL_SIZE: attribute("v2d", *grid.spacing),
        _CELL_COUNT: attribute("v2i", *grid.size),
        _SEA_LEVEL: attribute("double", land.climate.sea_level),
    }
    # Godot loads a lone R as FORMAT_RF, in which its terrain tools keep heights. A Y would become RGB.
    return (yield from write_channel(exr_header.header_for(grid.size, "R", metadata), heights))


FORMAT = export_grid.grid_format(
    "exr",
    "EXR heights",
    "Metres as 32-bit floats, for Godot's terrain tools and Blender.",
    ".exr",
    "image/x-exr",
    write=write,
    summary=export_grid.describe_floats,
    read=read,
    read_params=(*HEIGHT_PARAMS, CHANNEL),
    signatures=(SIGNATURE,),
    guess=guess,
)
