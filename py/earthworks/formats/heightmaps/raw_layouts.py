"""Chooses the sample type, byte order and size of a RAW file, from its settings, name and contents."""

import math
import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes
from earthworks.core.errors import UserError
from earthworks.core.params import ChoiceParam, IntParam, Settings, settings_for, validate
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.formats.elevation.settings import AUTO, SIGN
from earthworks.formats.heightmaps import raw_smoothness
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.land.grids.strips import strips_of
from earthworks.land.model import LARGEST

COLUMNS = IntParam("columns", "Columns (0 is automatic)", 0, 0, LARGEST)
SAMPLE_TYPE = ChoiceParam(
    "sample-type",
    "Sample type",
    AUTO,
    {
        AUTO: "Automatic",
        "uint8": "8-bit",
        "uint16": "16-bit",
        "int16": "Signed 16-bit",
        "uint32": "32-bit",
        "int32": "Signed 32-bit",
        "float32": "32-bit float",
        "float64": "64-bit float",
    },
)
BYTE_ORDER = ChoiceParam(
    "byte-order",
    "Byte order",
    AUTO,
    {AUTO: "Automatic", "little": "Little-endian (Windows)", "big": "Big-endian (Mac)"},
)
LAYOUT_PARAMS = (COLUMNS, SAMPLE_TYPE, BYTE_ORDER)

_ORDERS: dict[str, Literal["<", ">"]] = {"little": "<", "big": ">"}
_TYPE_OF_EXTENSION = {".r8": "uint8", ".r16": "uint16", ".r32": "float32"}
_USUAL_TYPE = "uint16"
_TYPES_TO_TRY = "uint16", "uint8", "float32", "uint32", "float64"
_SHORTEST_TO_JUDGE = 256
"""The fewest bytes from which to tell one type from another, or land from noise."""


class RawLayout(NamedTuple):
    """One way to read a RAW file: its size, and its samples' type and byte order."""

    size: Size
    dtype: np.dtype[Any]

    @property
    def settings(self) -> Settings:
        order = "big" if self.dtype.byteorder == ">" else "little"
        return {COLUMNS.name: self.size[0], SAMPLE_TYPE.name: self.dtype.name, BYTE_ORDER.name: order}

    @property
    def label(self) -> str:
        order = f", {self.settings[BYTE_ORDER.name]}-endian" * (self.dtype.itemsize > 1)
        return f"{self.size[0]} × {self.size[1]}, {_label(self.dtype)}{order}"

    @property
    def is_square(self) -> bool:
        return self.size[0] == self.size[1]

    def samples(self, data: bytes) -> Array:
        return np.frombuffer(data, self.dtype).reshape(self.size[::-1])


def likely_layouts(source: Source, given: Mapping[str, object]) -> Work[list[RawLayout]]:
    """List the readings that give land, the likeliest first. Whole numbers are unsigned unless given."""
    columns, name, order = validate(LAYOUT_PARAMS, settings_for(LAYOUT_PARAMS, given)).values()
    runs = raw_smoothness.sample_runs(source.data)
    dtypes = _possible_types(source, runs, name, order)
    yield 1
    best = raw_smoothness.smoothest(runs, dtypes)
    if len(source.data) < _SHORTEST_TO_JUDGE and best[0].byteorder != ">":
        best = best[:1]
    layouts = []
    for dtype in best:
        layouts += _layouts_of(source, dtype, columns)
        yield 1
    if not layouts:
        raise _size_error(source, best[0], columns)
    if len({layout.dtype for layout in layouts}) > 1:
        stated = _stated_sizes(source).values()
        layouts = [each for each in layouts if each.is_square or each.size in stated] or layouts
    elif best[0].itemsize == 1 and not (layouts[0].is_square or columns or 1 in _stated_sizes(source)):
        # An editor widens 8 bits to 16 by nearly repeating each byte, which looks like twice the columns.
        wider = (_layouts_of(source, dtype, columns) for dtype in dtypes if dtype.itemsize == 2)
        layouts += [layout for each in wider for layout in each if layout.is_square]
    return (yield from _without_twins(source.data, layouts))


def with_signs(source: Source, layouts: list[RawLayout]) -> Work[list[RawLayout]]:
    """Replace each layout of whole numbers by the signed or unsigned ones that its samples allow."""
    found = []
    for layout in layouts:
        kinds: str = layout.dtype.kind
        if layout.dtype.name in ("uint16", "uint32") and source.settings[SAMPLE_TYPE.name] == AUTO:
            if layout.dtype.itemsize == 2 and source.settings[SIGN.name] != AUTO:
                kinds = "i" if source.settings[SIGN.name] == "signed" else "u"
            else:
                kinds = yield from raw_smoothness.likely_signs(layout.samples(source.data))
        order, length = layout.dtype.byteorder, layout.dtype.itemsize
        found += [layout._replace(dtype=np.dtype(f"{order}{kind}{length}")) for kind in kinds]
    return found


def is_as_expected(source: Source, layout: RawLayout) -> bool:
    """Whether all that was inferred is what the extension suggests: a little-endian square of its type."""
    columns, name, order = (source.settings[param.name] for param in LAYOUT_PARAMS)
    return (
        (layout.is_square or columns > 0 or layout.size in _stated_sizes(source).values())
        and (name != AUTO or layout.dtype.name == _named_type(source))
        and (order != AUTO or layout.dtype.byteorder != ">")
    )


def _possible_types(source: Source, runs: Bytes, name: str, order: str) -> list[np.dtype[Any]]:
    """List the types that the settings allow and that do not give noise. The extension's comes before all."""
    is_short = len(source.data) < _SHORTEST_TO_JUDGE
    allowed, land = [], []
    for mark in _ORDERS.values() if order == AUTO else [_ORDERS[order]]:
        for each in _TYPES_TO_TRY if name == AUTO else [name]:
            allowed.append(dtype := np.dtype(each).newbyteorder(mark))
            if dtype.kind == "f":
                land += [dtype] * raw_smoothness.holds_floats(runs, dtype)
            # Floats are smooth as whole numbers too.
            elif dtype.itemsize != 4 or np.dtype(f"{mark}f4") not in land:
                land += [dtype] * (is_short or not raw_smoothness.is_noise(runs, dtype))
    land = [dtype for dtype in land if len(source.data) % dtype.itemsize == 0] or land
    if is_short:
        land = [dtype for dtype in land if dtype.itemsize in _stated_sizes(source)] or land
    if is_short or source.has_extension(*_TYPE_OF_EXTENSION):
        land = [dtype for dtype in land if dtype.name == _named_type(source)] or land
    if land or name != AUTO:
        return land or allowed
    # With a byte order or a size, the user has said that these are heights.
    if order != AUTO or _stated_sizes(source):
        length = min(_stated_sizes(source), default=np.dtype(_named_type(source)).itemsize)
        return [dtype for dtype in allowed if dtype.itemsize == length]
    raise UserError(
        f"its {len(source.data)} bytes look like noise, whatever the type of their samples. "
        f"If they are heights, set {SAMPLE_TYPE.name} and {BYTE_ORDER.name}."
    )


def _layouts_of(source: Source, dtype: np.dtype[Any], columns: int) -> list[RawLayout]:
    """List the sizes that a file may have with samples of this type: the stated one, or those that fit."""
    count, rest = divmod(len(source.data), dtype.itemsize)
    if rest or not raw_smoothness.fitting_sizes(count) or count % (columns or 1):
        return []
    if stated := (columns, count // columns) if columns else _stated_sizes(source).get(dtype.itemsize):
        check_cells(*stated)
        return [RawLayout(stated, dtype)]
    return [RawLayout(size, dtype) for size in raw_smoothness.likely_sizes(np.frombuffer(source.data, dtype))]


def _without_twins(data: bytes, layouts: list[RawLayout]) -> Work[list[RawLayout]]:
    """Drop a big-endian reading that gives the same samples as the little-endian one."""
    for layout in layouts:
        twin = layout._replace(dtype=layout.dtype.newbyteorder())
        if layout.dtype.byteorder == ">" and twin in layouts:
            one, other = layout.samples(data), twin.samples(data)
            for rows, progress in strips_of(one):
                if not np.array_equal(one[rows], other[rows]):
                    break
                yield progress
            else:
                layouts = [each for each in layouts if each != layout]
    return layouts


def _size_error(source: Source, dtype: np.dtype[Any], columns: int) -> UserError:
    """Make the error for a file whose length fits no size."""
    length, samples = len(source.data), f"{_label(dtype)} samples"
    if length > LARGEST**2 * dtype.itemsize:
        return UserError(f"its {length} bytes are more samples than the largest map's {LARGEST}x{LARGEST}.")
    if columns:
        return UserError(f"its {length} bytes are not whole rows of {columns} {samples}.")
    if source.size:
        width, height = source.size
        needed = width * height * dtype.itemsize
        return UserError(f"it has {length} bytes, and {width}x{height} {samples} would be {needed}.")
    advice = "It may be cut off."
    if length % dtype.itemsize == 0 and raw_smoothness.fitting_sizes(length // dtype.itemsize):
        advice = "If it is whole, give its size, or put that in its name, as in hills-640x480.raw."
    return UserError(f"its {length} bytes fit no square of {samples}, and no other evident size. {advice}")


def _stated_sizes(source: Source) -> dict[int, Size]:
    """Return the sizes that the user or the file's name gives, by the bytes that they leave for a sample."""
    in_name = re.findall(r"(?<!\d)(\d{1,4})[x×](\d{1,4})(?!\d)", source.name)
    sizes = [*((int(width), int(height)) for width, height in reversed(in_name)), source.size or (0, 0)]
    return {
        each: size for size in sizes for each in (1, 2, 4, 8) if each * math.prod(size) == len(source.data)
    }


def _named_type(source: Source) -> str:
    return _TYPE_OF_EXTENSION.get(PurePath(source.file).suffix.lower(), _USUAL_TYPE)


def _label(dtype: np.dtype[Any]) -> str:
    return SAMPLE_TYPE.options[dtype.name].lower()
