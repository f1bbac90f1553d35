"""The one way in which the tools and commands change objects."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from earthworks.core.edit import Edit
from earthworks.core.rect import Point, Rect
from earthworks.land.content import Content
from earthworks.land.edit.content import put_objects
from earthworks.land.model import Land
from earthworks.land.render2d.reach import shifted
from earthworks.land.stack.layers import Layer, ObjectLayer, flattened
from earthworks.land.stack.objects import MapObject, ObjectList
from earthworks.views.tiles.objects.fences import fences_near, is_fence, place_of, rejoined
from earthworks.views.tiles.objects.scattered import cells_under, clear


class Located(NamedTuple):
    """An object, with the id and the offset of its layer."""

    item: MapObject
    layer: int
    offset: Point = (0, 0)

    @property
    def on_map(self) -> MapObject:
        """The object, moved by its layer's offset."""
        item, (x, y) = self.item, self.offset
        return item._replace(x=item.x + x, y=item.y + y) if x or y else item

    def changed(self, **fields: Any) -> "Located":
        return self._replace(item=self.item._replace(**fields))

    def moved(self, right: float, down: float) -> "Located":
        return self.changed(x=self.item.x + right, y=self.item.y + down)


def object_layers(content: Content, *, editable: bool = False) -> list[ObjectLayer]:
    """List the visible object layers from the bottom up, with their groups' offsets."""
    layers = (layer for layer in flattened(content.stack) if isinstance(layer, ObjectLayer))
    return [layer for layer in layers if layer.visible and not (editable and layer.locked)]


def objects_key(content: Content) -> object:
    """Return something that stays equal for as long as no object changes, whatever happens to the tiles."""
    return [layer for layer in content.stack if type(layer) in (Layer, ObjectLayer)]


def layer_cells(layer: ObjectLayer, cells: Rect) -> Rect:
    """Return the cells of a layer that its offset brings to these of the map."""
    return shifted(cells, (-layer.offset[0], -layer.offset[1]))


def located_near(layers: Iterable[ObjectLayer], cells: Rect) -> list[Located]:
    """List the objects that may overlap some cells of the map."""
    return [
        Located(item, layer.id, layer.offset)
        for layer in layers
        for item in layer.objects.near(layer_cells(layer, cells))
    ]


def add(edit: Edit[Land], layer_id: int, items: Sequence[MapObject]) -> list[Located]:
    """Add objects, given in the map's cells, under new ids. A piece of fence replaces one in its place."""
    content = edit.world.content
    layer = next(each for each in object_layers(content) if each.id == layer_id)
    x, y = layer.offset
    added = [
        Located(item._replace(id=id), layer_id, layer.offset).moved(-x, -y)
        for id, item in enumerate(items, content.next_object_id)
    ]
    pieces = [each.item for each in added if is_fence(each.item)]
    old = fences_near(layer.objects, pieces) if pieces else {}
    replaced = [Located(old[place], layer_id) for place in map(place_of, pieces) if place in old]
    change(edit, added, replaced)
    return added


def change(edit: Edit[Land], put: Collection[Located], removed: Collection[Located] = ()) -> None:
    """Replace, add and remove objects. Fences join up again, and what has moved clears the cells under it."""
    areas = []
    for layer_id in sorted({each.layer for each in (*put, *removed)}):
        before = _objects(edit, layer_id)
        own = [each for each in put if each.layer == layer_id and each.item != before.get(each.item.id)]
        gone = [each.item for each in removed if each.layer == layer_id]
        put_objects(edit, layer_id, [each.item for each in own], [item.id for item in gone])
        for item, _, offset in own:
            old = before.get(item.id)
            if not old or (old.x, old.y, old.width, old.gid) != (item.x, item.y, item.width, item.gid):
                areas.append(cells_under(edit.world, item, offset))
                gone += [item, old or item]
        if pieces := list(filter(is_fence, gone)):
            put_objects(edit, layer_id, rejoined(_objects(edit, layer_id), pieces))
    if edit.world.content.shows_kinds:
        clear(edit, areas)


def _objects(edit: Edit[Land], layer_id: int) -> ObjectList:
    layer = edit.world.content.layer(layer_id)
    assert isinstance(layer, ObjectLayer)
    return layer.objects
