"""Tiled's two map formats. They differ only in syntax, so either reader opens both."""

from collections.abc import Callable
from functools import partial

from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.tilemaps.tiled import exporter, json_syntax, recognising, xml_syntax
from earthworks.formats.tilemaps.tiled.exporter import MapExport
from earthworks.formats.tilemaps.tiled.opening import read_map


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
        read=read_map,
        recognises=recognises,
    )


TMJ = _format(
    "tmj",
    "Tiled map (JSON)",
    "A tile map with its tilesets and a terrain brush, for Tiled, Phaser and Godot.",
    "application/json",
    json_syntax.serialize,
    recognising.is_json,
)
TMX = _format(
    "tmx",
    "Tiled map (XML)",
    "The same tile map in Tiled's own XML, which pytmx and most engines' importers read.",
    "application/xml",
    xml_syntax.serialize,
    recognising.is_xml,
)
