"""Gathers a map's tilesets: its own, those of its templates, and one for the pictures of its image layers."""

from dataclasses import replace

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.side_files import name_in
from earthworks.formats.tilemaps.tiled.nodes import Node, children, number
from earthworks.formats.tilemaps.tiled.reader.files import LinkedFiles, joined
from earthworks.formats.tilemaps.tiled.reader.tilesets import tileset_in
from earthworks.land.tilesets import MOST_TILESETS, NUMBER_BITS, Tile, Tileset, next_first


class MapTilesets:
    """The tilesets that have been read so far, in the order of their gids."""

    def __init__(self, files: LinkedFiles) -> None:
        self._files = files
        self.all: list[Tileset] = []
        self._first_by_path: dict[str, int] = {}
        self.unused_gid = 1
        """No gid of the map is this high, even among those that name no tile."""

    def read_own(self, root: Node) -> Work[None]:
        nodes = children(root, "tilesets")
        self._check_count(len(nodes))
        # An empty tileset has the same first gid as the next.
        by_first = {number(node, "firstgid", 1, NUMBER_BITS, 1): node for node in nodes}
        for first, node in sorted(by_first.items()):
            if node.get("source"):
                yield from self._read_file(joined("", node["source"]), first)
            else:
                self._add((yield from tileset_in(node, first, "", self._files)))

    def first_of(self, path: str) -> Work[int]:
        """Return the first gid of the tileset in a file, which is added if the map does not have it."""
        alike = [own for own in self._first_by_path if name_in(own) == name_in(path)]
        if path not in self._first_by_path and len(alike) == 1 and not self._files.differ(path, alike[0]):
            path = alike[0]
        if path not in self._first_by_path:
            yield from self._read_file(path, self._next_first)
        return self._first_by_path[path]

    def add_picture(self, name: str, pixels: Pixels) -> int:
        """Give a picture a tileset of its own, and return its gid."""
        rect, first = Rect(0, 0, *pixels.shape[::-1]), self._next_first
        tileset = Tileset(name, first, pixels, (rect.width, rect.height), tiles={0: Tile(rect=rect)})
        self._add(replace(tileset, derived=True))
        return first

    @property
    def _next_first(self) -> int:
        return max(next_first(self.all), self.unused_gid)

    def _read_file(self, path: str, first: int) -> Work[None]:
        self._first_by_path[path] = first
        if node := (yield from self._files.document(path, "tileset")):
            self._add((yield from tileset_in(node, first, path, self._files)))

    def _add(self, tileset: Tileset) -> None:
        self._check_count(len(self.all) + 1)
        if tileset.first + tileset.count > NUMBER_BITS:
            raise UserError(f"its tiles are numbered beyond the limit of {NUMBER_BITS:,}.")
        self.all.append(tileset)

    @staticmethod
    def _check_count(count: int) -> None:
        if count > MOST_TILESETS:
            raise UserError(f"it has more than the limit of {MOST_TILESETS} tilesets.")
