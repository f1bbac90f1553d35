"""Tells Tiled's files from others, and which of several is the one to open."""

import re
from collections.abc import Sequence

from earthworks.formats.source import Source
from earthworks.formats.text import SNIFF_LENGTH, first_character, text_of

_JSON_KEYS = re.compile(r'"(tiledversion|tilesets|compressionlevel|tilewidth)"\s*:')
_XML_ROOT = re.compile(r"<(?:!DOCTYPE\s+)?(map|tileset|template)[\s>]")
_BY_EXTENSION = {"map": (".tmx", ".tmj"), "tileset": (".tsx", ".tsj"), "template": (".tx", ".tj")}


def is_json(data: bytes) -> bool:
    """Whether a file is Tiled's JSON. Tiled sorts its keys, so the telling ones may be at either end."""
    return first_character(data) == "{" and any(
        _JSON_KEYS.search(text_of(end)) for end in (data[:SNIFF_LENGTH], data[-SNIFF_LENGTH:])
    )


def is_xml(data: bytes) -> bool:
    return bool(_xml_root(data))


def likely_type(file: Source) -> str:
    """Say without parsing whether a file is a `map`, a `tileset` or a `template`, or return ""."""
    if root := _xml_root(file.data):
        return root
    if is_json(file.data):
        return "map" if re.search(r'"tilesets"\s*:\s*\[', text_of(file.data)) else "tileset"
    return next((kind for kind, extensions in _BY_EXTENSION.items() if file.has_extension(*extensions)), "")


def main_files(files: Sequence[Source]) -> list[Source]:
    """List the maps among some files, or else the tilesets. One that is in both syntaxes counts once."""
    types = [likely_type(file) for file in files]
    wanted = "map" if "map" in types else "tileset"
    found: dict[str, Source] = {}
    for file, own in zip(files, types, strict=True):
        if own == wanted:
            found.setdefault(file.file.rpartition(".")[0], file)
    return list(found.values())


def _xml_root(data: bytes) -> str:
    root = first_character(data) == "<" and _XML_ROOT.search(text_of(data[:SNIFF_LENGTH]))
    return root[1] if root else ""
