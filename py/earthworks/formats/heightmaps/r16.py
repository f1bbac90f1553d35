"""Heights as RAW: 16-bit samples, row after row, with no header."""

import re
from collections.abc import Mapping

import numpy as np

from earthworks.core.errors import UserError
from earthworks.core.params import Choice, Number, Settings, only, settle
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.formats.elevation import HEIGHT_PARAMS, Grid, land_of
from earthworks.formats.format import Format
from earthworks.formats.heightmaps import export_grid
from earthworks.formats.heightmaps.engines import ENGINE, WHITE
from earthworks.formats.heightmaps.export_samples import SAMPLE_PARAMS, about_samples, samples_of
from earthworks.formats.heightmaps.raw_layouts import (
    DTYPES,
    Layout,
    fitting_sizes,
    likely_orders,
    likely_sizes,
    square_of,
)
from earthworks.formats.limits import check_cells
from earthworks.formats.pictures.decoding import picture_kind
from earthworks.formats.source import BY_NAME_ONLY, LIKELY, PLAUSIBLE, Guess, Source
from earthworks.land.model import LARGEST, Land

COLUMNS = Number("columns", "Columns (0 is automatic)", 0, 0, LARGEST)
BYTE_ORDER = Choice(
    "byte-order",
    "Byte order",
    "auto",
    {"auto": "Automatic", "little": "Little-endian (Windows)", "big": "Big-endian (Mac)"},
)
FIRST_ROW = Choice("first-row", "First row", "north", {"north": "North", "south": "South (from Unity)"})


def guess(source: Source) -> Work[list[Guess]]:
    if not source.named(*FORMAT.extensions) or picture_kind(source.data):
        return []
    yield 0
    try:
        layouts = _layouts(source, source.given)
    except UserError:
        return [Guess(BY_NAME_ONLY)]  # it may be another format's, and if not, `read` says what is amiss
    return [
        Guess(
            PLAUSIBLE if number else LIKELY,
            f"{width} × {height}, {order}-endian",
            {COLUMNS.name: width, BYTE_ORDER.name: order},
        )
        for number, ((width, height), order) in enumerate(layouts)
    ]


def read(source: Source) -> Work[Land]:
    ((width, height), order), *others = _layouts(source, source.settings)
    if others:
        source.note(
            f"It has no header, and was read as {width} × {height}, {order}-endian, which is likeliest."
        )
    samples = np.frombuffer(source.data, DTYPES[order]).reshape(height, width)
    samples = samples[::-1] if source.settings[FIRST_ROW.name] == "south" else samples
    return land_of(source, Grid(samples, white=WHITE))


def _layouts(source: Source, given: Mapping[str, object]) -> list[Layout]:
    """The likeliest first. There is only one where nothing is in doubt."""
    params = (COLUMNS, BYTE_ORDER)
    columns, order = settle(params, only(params, given)).values()
    length = len(source.data)
    count, square = length // 2, square_of(length // 2)
    if count > LARGEST**2:
        raise UserError(f"its {length} bytes are more samples than the largest map's {LARGEST}x{LARGEST}.")
    if length % 2 or not fitting_sizes(count):
        raise _misfit(source)
    if columns and count % columns:
        raise UserError(f"its {length} bytes are not whole rows of {columns} 16-bit samples.")
    orders = [order] if order in DTYPES else likely_orders(source.data)
    if stated := (columns, count // columns) if columns else _stated_size(source):
        check_cells(*stated)
        return [Layout(stated, order) for order in orders]
    sizes = likely_sizes(np.frombuffer(source.data, DTYPES[orders[0]]))
    if not sizes:
        raise _misfit(source)
    if len(sizes) == 1 and not square:
        # Smoothness alone does not settle an oblong, so the user sees it beside the other way round.
        sizes.append(sizes[0][::-1])
    return [Layout(size, order) for order in orders for size in sizes]


def _stated_size(source: Source) -> Size | None:
    in_name = [
        (int(width), int(height))
        for width, height in re.findall(r"(?<!\d)(\d{1,4})[x×](\d{1,4})(?!\d)", source.name)
    ]
    return next(
        (size for size in (source.size, *in_name) if size and 2 * size[0] * size[1] == len(source.data)), None
    )


def _misfit(source: Source) -> UserError:
    length = len(source.data)
    if source.size:
        width, height = source.size
        return UserError(
            f"it has {length} bytes, and {width}x{height} 16-bit samples would be {2 * width * height}."
        )
    advice = "It may be cut off."
    if length % 2 == 0 and fitting_sizes(length // 2):
        advice = "If it is whole, give its size, or put that in its name, as in hills-640x480.r16."
    elif length > 1 and square_of(length):
        advice = "It may be cut off, or have 8-bit samples, which are not read."
    return UserError(
        f"its {length} bytes fit no square of 16-bit samples, and no other evident size. {advice}"
    )


def promise(land: Land, options: Settings) -> str:
    lines = about_samples(land, options)
    if options[ENGINE.name] == ENGINE.default:
        lines.insert(2, "Little-endian, north row first. The file holds none of these numbers, so note them.")
    return "\n".join(lines)


def write(land: Land, options: Settings) -> Work[bytes]:
    samples, _ = yield from samples_of(land, options)
    return samples.tobytes()


FORMAT: Format = Format(
    "r16",
    "RAW heights",
    "16-bit samples with no header, for Unity, Godot and Unreal.",
    ".r16",
    "application/octet-stream",
    kinds=("land",),
    write=write,
    params=SAMPLE_PARAMS,
    defaults=export_grid.defaults,
    preview=export_grid.preview,
    promise=promise,
    read=read,
    read_params=(COLUMNS, BYTE_ORDER, FIRST_ROW, *HEIGHT_PARAMS),
    other_extensions=(".raw",),
    guess=guess,
)
