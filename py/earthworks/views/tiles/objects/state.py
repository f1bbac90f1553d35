"""The options and the selection that last from one use of an object tool to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from earthworks.core.rect import Point
from earthworks.land.content import Content
from earthworks.land.model import Land
from earthworks.land.stack.objects import MapObject
from earthworks.views.tiles.objects.catalogue import Placeable, built_in
from earthworks.views.tiles.objects.changes import Located, object_layers, objects_key
from earthworks.views.tiles.objects.scattered import cell_of, decorations_in


@dataclass
class ObjectState:
    """It holds the selection as ids, so that it stays right through Undo."""

    choice: Placeable = field(default_factory=lambda: Placeable(built_in("house")))
    snap: bool = True
    reach: float = 0.25
    """How near the pointer must come to a line or a handle, in cells. It follows the zoom."""
    ids: frozenset[int] = frozenset()
    box: tuple[Point, Point] | None = None
    """The corners of the box that is being dragged out to select."""
    draft: tuple[Point, ...] = ()
    """The corners of a polygon that is not closed yet."""
    _decoration: MapObject | None = None
    _found: tuple[object, list[Located]] = field(default_factory=lambda: (None, []))

    def select(self, objects: Iterable[Located] = (), decoration: MapObject | None = None) -> None:
        self.ids, self._decoration = frozenset(each.item.id for each in objects), decoration

    def selected(self, content: Content) -> list[Located]:
        """List the selected objects that exist and can be changed, as one list while they stay the same."""
        if (key := (objects_key(content), self.ids)) != self._found[0]:
            ids, layers = sorted(self.ids), object_layers(content, editable=True)
            found = ((layer.objects.get(id), layer) for layer in layers for id in ids)
            self._found = key, [Located(item, layer.id, layer.offset) for item, layer in found if item]
        return self._found[1]

    def decoration(self, land: Land) -> MapObject | None:
        """Return the selected decoration, if it still stands."""
        item = self._decoration
        return item if item and item in decorations_in(land, cell_of(item)) else None
