"""Finds the user's tilesets in a map that we exported, and the gids that their tiles have in the Land."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Array
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.side_files import MissingFilesError
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.baking import Frame
from earthworks.formats.tilemaps.baking.sheets import collision_group
from earthworks.formats.tilemaps.baking.user_content import scaled_tileset
from earthworks.formats.tilemaps.tiled.nodes import Node, child, children, number
from earthworks.formats.tilemaps.tiled.reader.files import LinkedFiles, joined
from earthworks.formats.tilemaps.tiled.reader.properties import SOLID
from earthworks.formats.tilemaps.tiled.reader.tilesets import tileset_in
from earthworks.land.content import Content
from earthworks.land.properties import Properties
from earthworks.land.tilesets import MOST_TILESETS, NUMBER_BITS, Tile, Tileset, next_first

_SIDES = "x", "y", "width", "height"


class UserTilesets:
    """The tilesets that were stored, with any changes to them, and those that were added in Tiled."""

    def __init__(self, stored: Content, frame: Frame) -> None:
        self.all, self._frame = list(stored.tilesets), frame
        self._unmatched = list(range(len(self.all)))
        self._firsts, self._shifts = [0], [0]
        """The first gid of each of the map's tilesets, and what to add to its gids."""
        self._kept = [False]
        self.missing: list[str] = []
        """The paths of files that were not found."""

    def read(self, tiled: Node, ours: set[int], source: Source) -> Work[None]:
        """Read the map's tilesets, but for those whose first gids are `ours`."""
        by_first = {number(node, "firstgid", 1, NUMBER_BITS): node for node in children(tiled, "tilesets")}
        for first, node in sorted(by_first.items()):
            own = None if first in ours else (yield from self._tileset(node, source))
            self._firsts.append(first)
            self._shifts.append(own.first - first if own else 0)
            self._kept.append(bool(own))

    def gids(self, theirs: Array) -> Array:
        """Convert gids of the map. Those of our own tilesets, and of missing ones, become 0."""
        places = np.array(self._firsts, np.uint32).searchsorted(theirs & NUMBER_BITS, "right") - 1
        shifted = theirs + np.array(self._shifts, np.int64)[places]
        gids: Array = (shifted * np.array(self._kept, np.bool_)[places]).astype(np.uint32)
        return gids

    def add(self, tileset: Tileset) -> Work[Tileset]:
        """Add a tileset that the Land did not have, at the size of the Land's art."""
        if len(self.all) == MOST_TILESETS:
            raise UserError(f"it has more than the limit of {MOST_TILESETS} tilesets.")
        self.all.append(
            replace((yield from scaled_tileset(tileset, self._frame.inverse)), first=next_first(self.all))
        )
        return self.all[-1]

    def _tileset(self, stated: Node, source: Source) -> Work[Tileset | None]:
        files, path = LinkedFiles(source), joined("", stated["source"]) if stated.get("source") else ""
        node = (yield from files.document(path, "tileset")) if path else stated
        name = node.get("name") if node else path.rpartition("/")[2].rpartition(".")[0]
        index = next((at for at in self._unmatched if self.all[at].name == name), None)
        read = (yield from tileset_in(node, 1, path, files)) if node and "tilewidth" in node else None
        try:
            files.check_complete()
            complete = True
        except MissingFilesError as error:
            self.missing += error.paths if index is None else []
            complete = False
        if index is not None:
            self._unmatched.remove(index)
            stored = self.all[index]
            if not (read and complete and read.count != stored.count):
                if read and self._frame.tile_size == self._frame.art_size:
                    self.all[index] = _edited(stored, read, complete)
                return self.all[index]
        return (yield from self.add(read)) if read and complete else None


def in_order_of(stored: Properties, read: Properties) -> Properties:
    """Return the stored properties if those that were read only differ in order, since Tiled sorts them."""
    return stored if len(stored) == len(read) and all(each in read for each in stored) else read


def _edited(stored: Tileset, read: Tileset, has_picture: bool) -> Tileset:
    """Apply to a tileset what was changed in Tiled."""
    tiles = {id: _edited_tile(stored, id, read.tiles.get(id, Tile())) for id in (*stored.tiles, *read.tiles)}
    same_layout = has_picture and not stored.is_collection and read.sheet.shape == stored.sheet.shape
    usual = {"tile": -1, "probability": 1}
    known = [
        (each.name, each.type, [usual | {**one} for one in each.colours], each.tiles)
        for each in stored.wang_sets
    ]
    found = [
        (each.name, each.type, [usual | {**one} for one in each.colours], each.tiles)
        for each in read.wang_sets
    ]
    return replace(
        stored,
        sheet=read.sheet if same_layout else stored.sheet,
        offset=read.offset,
        tiles={id: tile for id, tile in tiles.items() if id in stored.tiles or tile != Tile()},
        wang_sets=stored.wang_sets if known == found else read.wang_sets,
        properties=in_order_of(stored.properties, read.properties),
        extra={**stored.extra, **{name: value for name, value in read.extra.items() if name != "columns"}},
    )


def _edited_tile(tileset: Tileset, id: int, read: Tile) -> Tile:
    """Take from a tile what the export added to say that it is solid."""
    stored, rect = tileset.tiles.get(id, Tile()), tileset.rect_of(id)
    extra, properties = dict(read.extra), read.properties
    if stored.solid and rect and "objectgroup" not in stored.extra:
        if _boxes(extra) == _boxes({**collision_group([Rect(0, 0, rect.width, rect.height)])}):
            del extra["objectgroup"]
        properties = tuple(each for each in properties if each != SOLID or SOLID in stored.properties)
    tile = read._replace(properties=in_order_of(stored.properties, properties), rect=stored.rect, extra=extra)
    return stored if tile == stored else tile


def _boxes(extra: Node) -> list[list[object]]:
    return [
        [each.get(side, 0) for side in _SIDES] for each in children(child(extra, "objectgroup"), "objects")
    ]
