"""Parses Tiled's files, and opens the tilesets, templates and pictures that they refer to.

A path in a map is not to be trusted. It is followed only if it ends as the wanted type of file does, and a
file that turns out to be something else is refused without a word about what it holds.
"""

import base64
import posixpath
import re

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import OPAQUE, pack, rgb
from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.core.world import LARGEST_FILE
from earthworks.formats.images import png_reader
from earthworks.formats.images.decoding import PICTURE_EXTENSIONS, decode_picture, picture_type
from earthworks.formats.side_files import MissingFilesError, name_in
from earthworks.formats.source import Source
from earthworks.formats.text import first_character, in_words, text_of
from earthworks.formats.tilemaps.tiled import json_syntax, xml_syntax
from earthworks.formats.tilemaps.tiled.limits import LARGEST_TEXT
from earthworks.formats.tilemaps.tiled.nodes import Node
from earthworks.land.tilesets import LARGEST_SHEET

EXTENSIONS = {
    "tileset": (".tsx", ".tsj", ".json", ".xml"),
    "template": (".tx", ".tj", ".json", ".xml"),
    "picture": PICTURE_EXTENSIONS,
}
SIDE_EXTENSIONS = tuple(extension for each in EXTENSIONS.values() for extension in each)
_MOST_FILES = 10_000
_MOST_PIXELS = LARGEST_FILE // 4 * 3 // 4
"""As many as leave room for the rest in a world's file."""


def parse(source: Source) -> Work[Node]:
    """Parse a file in either syntax. Call it through `Source.once`."""
    first = first_character(source.data)
    if first not in ("{", "<"):
        raise UserError("it is not a Tiled map, which is JSON or XML.")
    if len(source.data) > LARGEST_TEXT:
        raise UserError(f"it is larger than the limit of {LARGEST_TEXT >> 20} MB for a Tiled map.")
    return (
        yield from json_syntax.parse(text_of(source.data)) if first == "{" else xml_syntax.parse(source.data)
    )


def type_of(root: Node) -> str:
    """Say what a parsed file is. The JSON of early versions does not state it."""
    implied = "map" if "layers" in root else "tileset" if {"tilewidth", "name"} <= root.keys() else ""
    return str(root.get("type", implied))


def joined(base: str, path: object) -> str:
    """Return the path from the opened file's folder of one that the file at `base` refers to."""
    own = re.sub(r"^file:(//)?", "", str(path).replace("\\", "/"))
    return posixpath.normpath(
        own if re.match(r"[A-Za-z]:/", own) else posixpath.join(posixpath.dirname(base), own)
    )


class LinkedFiles:
    """The files that one file refers to. Those that are missing are gathered, to be asked for together."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._found: dict[str, Source | None] = {}
        self._pixels = 0

    def check_complete(self) -> None:
        """Raise `MissingFilesError` if any file that was wanted is missing."""
        if missing := [path for path, file in self._found.items() if file is None]:
            raise MissingFilesError.of(missing)

    def document(self, path: str, wanted: str) -> Work[Node | None]:
        """Parse a `tileset` or a `template`, or return None if it is missing."""
        if not (file := self._find(path, wanted)):
            return None
        try:
            root = yield from file.once(parse)
        except UserError:
            root = {}
        if type_of(root) != wanted:
            raise UserError(f"its {wanted} {_quoted(path)} is damaged, or is not a Tiled {wanted}.")
        return root

    def picture(self, node: Node, base: str) -> Work[Pixels | None]:
        """Decode a node's `image` and clear its transparent colour, or return None if it is missing."""
        path = joined(base, node.get("image", ""))
        if embedded := _embedded(node):
            path, file = "inside the file", embedded
        elif found := self._find(path, "picture"):
            file = found
        else:
            return None
        if not picture_type(file.data):
            raise UserError(f"its picture {_quoted(path)} is not a PNG, JPEG, GIF, WebP or BMP.")
        try:
            pixels = yield from file.once(_decode)
        except UserError as error:
            raise UserError(f"its picture {_quoted(path)} cannot be used: {error}") from error
        self._pixels += pixels.size
        if self._pixels > _MOST_PIXELS:
            raise UserError(
                f"its pictures have more than the limit of {_MOST_PIXELS // 10**6} million pixels."
            )
        if key := re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(node.get("transparentcolor")).lower()):
            pixels = np.where(pixels == pack(rgb(f"#{key[1]}")) | OPAQUE, np.uint32(0), pixels)
        return pixels

    def differ(self, path: str, other: str) -> bool:
        """Tell whether two paths lead to tilesets that are both there, and are not the same."""
        if not path.lower().endswith(EXTENSIONS["tileset"]):
            return True
        one, two = self.source.beside(path), self._found.get(other)
        return bool(one and two and one.data != two.data)

    def _find(self, path: str, wanted: str) -> Source | None:
        if not path.lower().endswith(EXTENSIONS[wanted]) or not path.isprintable():
            extensions = in_words(EXTENSIONS[wanted], "or")
            raise UserError(f"it names {_quoted(path)} as a {wanted}, which must be a {extensions} file.")
        if path not in self._found:
            if len(self._found) == _MOST_FILES:
                raise UserError(f"it refers to more than the limit of {_MOST_FILES:,} files.")
            self._found[path] = self.source.beside(path)
        return self._found[path]


def has_picture(node: Node) -> bool:
    return bool(node.get("image") or node.get("imagedata"))


def _embedded(node: Node) -> Source | None:
    """Return the picture that a node holds in base64, as XML's `data` or as a data URL."""
    url = re.match(r"data:[^,]*;base64,", image := str(node.get("image", "")))
    if not (text := image[url.end() :] if url else node.get("imagedata")):
        return None
    try:
        return Source("", base64.b64decode(str(text)))
    except ValueError as error:
        raise UserError("a picture inside it is damaged.") from error


def _decode(file: Source) -> Work[Pixels]:
    if picture_type(file.data) == "PNG":
        _check_size(*png_reader.read_header(file.data)[:2])
    raster = yield from decode_picture(file)
    _check_size(*raster.size)
    return (yield from raster.pixels())


def _check_size(width: int, height: int) -> None:
    if max(width, height) > LARGEST_SHEET:
        raise UserError(f"it is {width}x{height} pixels, and the limit is {LARGEST_SHEET} a side.")


def _quoted(path: str) -> str:
    return repr(name_in(path)[-80:])
