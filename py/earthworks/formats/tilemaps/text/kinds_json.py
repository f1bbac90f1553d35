"""A Land's kinds as JSON: its size, a legend, and the classic flat list, row by row."""

import json
import re
from typing import Any

import numpy as np

from earthworks.core.arrays import Bytes
from earthworks.core.errors import UserError
from earthworks.core.json_text import parse_json
from earthworks.core.params import IntParam, Settings
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.limits import check_cells
from earthworks.formats.source import Source
from earthworks.formats.tables.kind_names import KindParser, legend_of, not_a_kind
from earthworks.formats.text import excerpt, listed_values, text_of
from earthworks.formats.tilemaps.text.digits import all_digit_lines, digit_lines, first_kinds
from earthworks.formats.tilemaps.tiled import recognising
from earthworks.formats.tilemaps.tiled.opening import read_map
from earthworks.land.importing.from_kinds import land_from_kinds
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.model import Land
from earthworks.land.stored_content import described_kinds, kinds_described

_INDENT, _ROW_END, _END = b"    ", b",\n", b"\n  ]\n}\n"
_LONGEST_REST = 1 << 20
"""The most characters that a file may have outside its list of kinds."""
_SIDE = IntParam("side", "Side", 0, 0, 10**15)


def _beginning(land: Land) -> bytes:
    """Write everything that comes before the first row of kinds."""
    (width, height), table = land.size, land.content.kinds
    metadata: dict[str, object] = {"width": width, "height": height, "legend": table.names}
    if table != CLASSIC:
        metadata["table"] = described_kinds(table)
    lines = [f'  "{name}": {json.dumps(value)},\n' for name, value in metadata.items()]
    return "".join(["{\n", *lines, '  "kinds": [\n']).encode()


def write(land: Land, _: Settings) -> Work[bytes]:
    *slices, last = yield from all_digit_lines(land, _INDENT, _ROW_END)
    return b"".join([_beginning(land), *slices, last.removesuffix(_ROW_END), _END])


def preview(land: Land, _: Settings) -> str:
    rows = digit_lines(first_kinds(land), _INDENT, _ROW_END).removesuffix(_ROW_END)
    return excerpt((_beginning(land) + rows + _END).decode())


def summary(land: Land, _: Settings) -> str:
    return f"The width, the height, a legend, and a list of {land.bounds.area:,} numbers, row by row"


def read(source: Source) -> Work[Land]:
    """Read a JSON list of kinds, or a Tiled map that was saved as `.json`.

    The list is read apart from the rest, because `json` would take millions of cells in one call.
    """
    source.view = "tiles"
    if recognising.is_json(source.data):
        return (yield from read_map(source))
    text = text_of(source.data)
    opening = re.search(r'"kinds"\s*:\s*\[', text[:_LONGEST_REST])
    start = opening.end() if opening else len(text)
    end = text.find("]", start) if opening else start
    if end < 0:
        raise UserError("it is cut off in its list of kinds.")
    if text.find("[", start, end) >= 0:
        raise UserError('its "kinds" must be one flat list, row by row.')
    metadata = _rest(text, start, end)
    if not (opening and isinstance(metadata, dict) and metadata.get("kinds") == []):
        raise UserError('it is not a JSON object with "width", "height" and a list of "kinds".')
    width, height = _side(metadata, "width"), _side(metadata, "height")
    check_cells(width, height)
    table = kinds_described(metadata["table"]) if "table" in metadata else CLASSIC
    _check_legend(metadata.get("legend"), table)
    kinds = yield from _kinds(text, start, end, (width, height), table)
    return (yield from land_from_kinds(kinds, source.name, table))


def _rest(text: str, start: int, end: int) -> Any:
    """Parse the document with the list from `start` to `end` left empty. Return None if it is too long."""
    if start + len(text) - end > _LONGEST_REST:
        return None
    try:
        return parse_json(text[:start] + text[end:])
    except json.JSONDecodeError as error:
        line = error.lineno + (text.count("\n", start, end) if error.pos >= start else 0)
        raise UserError(f"it is not valid JSON (line {line}: {error.msg}).") from error
    except ValueError as error:
        raise UserError("it has a number too long to read.") from error


def _side(metadata: dict[str, Any], name: str) -> int:
    if name not in metadata:
        raise UserError(f'it has no "{name}".')
    if (side := _SIDE.read(metadata[name])) is None:
        raise UserError(f'its "{name}" must be a whole number, not {json.dumps(metadata[name])[:20]}.')
    return side


def _check_legend(legend: object, table: KindTable) -> None:
    """Refuse a legend that differs from the table, because the same numbers would then mean another map."""
    kind_parser, known = KindParser(table.names), legend_of(table.names)
    for number, name in legend.items() if isinstance(legend, dict) else ():
        kind = kind_parser[number]
        # A kind may be named as another is numbered.
        if kind_parser[str(name)] not in (0, kind) and name != table.names.get(kind):
            raise UserError(f"its legend makes {number[:20]!r} {name!r}, and the tile kinds are {known}.")


def _kinds(text: str, start: int, end: int, size: Size, table: KindTable) -> Work[Bytes]:
    """Parse the list from `start` to `end`, which must have one kind for each cell."""
    (width, height), kinds, kind_parser = size, bytearray(), KindParser(table.names)
    for values, progress in listed_values(text, start, end):
        found = kind_parser.kinds(values)
        if (wrong := found.find(0)) >= 0:
            row, column = divmod(len(kinds) + wrong, width)
            raise not_a_kind(f"row {row + 1}, column {column + 1}", values[wrong], table.names)
        kinds += found
        if len(kinds) > width * height:
            raise UserError(f"its list has more than the {width * height} kinds of {width}x{height} cells.")
        yield progress
    if len(kinds) < width * height:
        raise UserError(f"its list has {len(kinds)} kinds, and {width}x{height} cells need {width * height}.")
    return np.frombuffer(kinds, np.uint8).reshape(height, width)


FORMAT = Format(
    "json",
    "JSON list",
    "The tile kinds as one list, row by row, with the size and a legend.",
    ".json",
    "application/json",
    kinds=("land",),
    write=write,
    read=read,
    preview=preview,
    summary=summary,
)
