"""Tiled's two map formats. They differ only in syntax, so either reader opens both."""

import re
from collections.abc import Callable
from functools import partial

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.source import Source
from earthworks.formats.text import SNIFF_LENGTH, first_character, text_of
from earthworks.formats.tilemaps.tiled import exporter, json_syntax, xml_syntax
from earthworks.formats.tilemaps.tiled.exporter import MapExport
from earthworks.formats.tilemaps.tiled.importer import import_map
from earthworks.formats.tilemaps.tiled.limits import LARGEST_TEXT
from earthworks.land.model import Land

_JSON_KEYS = re.compile(r'"(tiledversion|tilesets|compressionlevel)"\s*:')
_XML_ROOT = re.compile(r"<(!DOCTYPE\s+)?(map|tileset)\s")


def is_json_map(data: bytes) -> bool:
    """Whether a file is Tiled's JSON. Tiled sorts its keys, so the telling ones may be at either end."""
    return first_character(data) == "{" and any(
        _JSON_KEYS.search(text_of(end)) for end in (data[:SNIFF_LENGTH], data[-SNIFF_LENGTH:])
    )


def _is_xml_map(data: bytes) -> bool:
    return first_character(data) == "<" and bool(_XML_ROOT.search(text_of(data[:SNIFF_LENGTH])))


def read(source: Source) -> Work[Land]:
    first, source.view = first_character(source.data), "tiles"
    if first not in ("{", "<"):
        raise UserError("it is not a Tiled map, which is JSON or XML.")
    if len(source.data) > LARGEST_TEXT:
        raise UserError(f"it is larger than the limit of {LARGEST_TEXT >> 20} MB for a Tiled map.")
    parsing = json_syntax.parse(text_of(source.data)) if first == "{" else xml_syntax.parse(source.data)
    tiled = yield from parsing
    return (yield from import_map(tiled, source))


def _format(
    name: str,
    label: str,
    help: str,
    media_type: str,
    serialize: Callable[[MapExport], Work[bytes]],
    recognises: Callable[[bytes], bool],
) -> Format:
    extension = f".{name}"

    return Format(
        name,
        label,
        help,
        extension,
        media_type,
        kinds=("land",),
        write=partial(exporter.export_map, extension=extension, serialize=serialize),
        params=exporter.PARAMS,
        defaults=exporter.defaults,
        preview=exporter.preview,
        summary=exporter.summary,
        read=read,
        recognises=recognises,
    )


TMJ = _format(
    "tmj",
    "Tiled map (JSON)",
    "A tile map with its tilesets and a terrain brush, for Tiled, Phaser and Godot.",
    "application/json",
    json_syntax.serialize,
    is_json_map,
)
TMX = _format(
    "tmx",
    "Tiled map (XML)",
    "The same tile map in Tiled's own XML, which pytmx and most engines' importers read.",
    "application/xml",
    xml_syntax.serialize,
    _is_xml_map,
)
