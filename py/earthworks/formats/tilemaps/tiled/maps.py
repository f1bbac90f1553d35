"""Tiled's two map formats. They differ only in syntax, so either reader opens both."""

from collections.abc import Callable
from functools import partial

from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.tilemaps.tiled import export_json, export_xml, exporter, recognising
from earthworks.formats.tilemaps.tiled.nodes import Node
from earthworks.formats.tilemaps.tiled.opening import read_map


def _format(
    name: str,
    label: str,
    help: str,
    media_type: str,
    serialize: Callable[[Node], Work[bytes]],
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
    "A tile map with its tilesets and a terrain brush, for Tiled and Phaser.",
    "application/json",
    export_json.serialize,
    recognising.is_json,
)
TMX = _format(
    "tmx",
    "Tiled map (XML)",
    "The same tile map in Tiled's own XML, which pytmx and most engines' importers read.",
    "application/xml",
    export_xml.serialize,
    recognising.is_xml,
)
