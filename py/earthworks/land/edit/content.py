"""Changes a Land's content as part of an edit, so that it is undone with the rest of a stroke."""

from collections.abc import Collection
from dataclasses import replace

from earthworks.core.arrays import Array
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect, bounding
from earthworks.land.content import Content
from earthworks.land.kinds.kind import Kind
from earthworks.land.model import Land
from earthworks.land.stack.layers import ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject

_BYTES_AN_OBJECT = 40
"""The memory that an `ObjectList` takes for each object that it shares with another list."""


def set_content(edit: Edit[Land], content: Content, cells: Rect, size: int = 0) -> None:
    """Give the Land other content, which looks different only in some cells. `size` is as in `exchange`."""
    edit.exchange(replace(edit.world, content=content), cells, size)


def write_tiles(edit: Edit[Land], layer_id: int, rect: Rect, gids: Array) -> None:
    """Replace the gids in a rectangle of a tile layer, which must lie in the map."""
    content = edit.world.content
    layer = content.layer(layer_id)
    assert isinstance(layer, TileLayer)
    if (tiles := layer.tiles.written(rect, gids)) is not layer.tiles:
        size = (edit.extent | rect).area * gids.itemsize
        set_content(edit, content.with_layer(replace(layer, tiles=tiles)), rect, size)


def put_objects(
    edit: Edit[Land], layer_id: int, objects: Collection[MapObject], removed: Collection[int] = ()
) -> None:
    """Add or replace some objects of an object layer, and remove those with some ids."""
    content = edit.world.content
    layer = content.layer(layer_id)
    assert isinstance(layer, ObjectLayer)
    before = filter(None, map(layer.objects.get, (*removed, *(item.id for item in objects))))
    if cells := bounding(item.cells for item in (*before, *objects)):
        changed = (layer.objects.without(removed) if removed else layer.objects).put(objects)
        size = len(changed) * _BYTES_AN_OBJECT
        set_content(edit, content.with_layer(replace(layer, objects=changed)), cells, size)


def built_in_kind(edit: Edit[Land], name: str) -> Kind:
    """Return the Land's kind for a built-in one, which is added to its table when it is first used."""
    content = edit.world.content
    table, kind = content.kinds.with_built_in(name)
    if table is not content.kinds:
        set_content(edit, replace(content, kinds=table), Rect(0, 0, 1, 1))
    return kind
