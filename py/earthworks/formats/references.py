"""Finds the files that a Tiled map, a tileset, a Godot scene or a list of parallax layers refers to."""

import html
import json
import re
from contextlib import suppress

from earthworks.formats.text import first_character, text_of

EXTENSIONS = ".tmx", ".tmj", ".tsx", ".tsj", ".json", ".tscn"
"""The extensions of the files that may refer to others."""
_IN_XML = re.compile(r"""source\s*=\s*(?:"([^"<]+)"|'([^'<]+)')""")
_IN_JSON = re.compile(r'"(?:image|source|file)"\s*:\s*("(?:[^"\\]|\\.)++")')
_IN_SCENE = re.compile(r'^\[ext_resource .*?\bpath="([^"]+)"', re.MULTILINE)


def file_names(data: bytes) -> set[str]:
    """Find the paths in a file's text. It is searched and not parsed, so a damaged map still has its own."""
    first, names = first_character(data), set[str]()
    if first == "<":
        names = {html.unescape(double or single) for double, single in _IN_XML.findall(text_of(data))}
    elif first == "{":
        for quoted in _IN_JSON.findall(text_of(data)):
            with suppress(ValueError):
                names.add(json.loads(quoted))
    elif first == "[":
        # Godot saves each path from the project's root, which we do not know.
        names = {path.rpartition("/")[2] for path in _IN_SCENE.findall(text_of(data))}
    # On Windows, even looking at such a path connects to the host that it names.
    return {name for name in names if "\0" not in name and not re.match(r"[/\\]{2}", name)}
