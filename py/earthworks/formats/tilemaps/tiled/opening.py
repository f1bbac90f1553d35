"""Opens a Tiled map: as the Land that it was exported from if it is ours, and otherwise as it is."""

from earthworks.core.errors import UserError
from earthworks.core.work import Work
from earthworks.formats.source import Source
from earthworks.formats.tilemaps.tiled.own.plain_maps import with_ours, without_ours
from earthworks.formats.tilemaps.tiled.own.record import is_own
from earthworks.formats.tilemaps.tiled.own.reopening import reopen
from earthworks.formats.tilemaps.tiled.reader.content import content_in
from earthworks.formats.tilemaps.tiled.reader.files import parse, type_of
from earthworks.formats.tilemaps.tiled.reader.terrain_kinds import land_of
from earthworks.land.model import Land


def read_map(source: Source) -> Work[Land]:
    source.view = "tiles"
    root = yield from source.once(parse)
    if (kind := type_of(root)) in ("tileset", "template", "world"):
        raise UserError(f"it is a Tiled {kind}, not a map. Open the .tmx or .tmj map that goes with it.")
    if kind != "map":
        raise UserError("it is not a Tiled map.")
    if is_own(root):
        return (yield from reopen(root, source))
    content, size = yield from content_in(without_ours(root), source)
    return (yield from with_ours((yield from land_of(content, size, source)), root, source))
