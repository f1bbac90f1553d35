"""Things that stand anywhere on a map: sprites, tiles, and shapes that mean something to a game."""

import json
import math
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple, get_args
from weakref import ref

import numpy as np

from earthworks.core.arrays import Array, Bytes
from earthworks.core.rect import Point, Rect
from earthworks.land.json_table import json_table
from earthworks.land.properties import NO_EXTRA, Extra, Properties

MOST_OBJECTS = 100_000
Shape = Literal["sprite", "tile", "point", "rectangle", "ellipse", "polygon", "polyline", "text"]
SHAPES: tuple[Shape, ...] = get_args(Shape)


class MapObject(NamedTuple):
    """One object. Its lengths are in cells, from the map's top left corner.

    (x, y) is the foot of a sprite and the bottom left of a tile, and otherwise as in Tiled: the top left of a
    rectangle, an ellipse or a text, and the origin of `points`. It turns about that place.
    """

    id: int
    """Unique in its Land, from 1."""
    shape: Shape
    x: float
    y: float
    width: float = 0
    height: float = 0
    name: str = ""
    type: str = ""
    sprite: str = ""
    """The name of a built-in drawing. `width` and `height` are its size, and its `gid` holds only flips."""
    gid: int = 0
    rotation: float = 0
    """In degrees, clockwise."""
    points: tuple[Point, ...] = ()
    visible: bool = True
    solid: bool = False
    properties: Properties = ()
    extra: Extra = NO_EXTRA

    @property
    def reach(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of a box that is sure to hold it."""
        width, height = abs(self.width), abs(self.height)
        if self.rotation or self.points:
            far = max([math.hypot(width, height), *(math.hypot(*point) for point in self.points)])
            return self.x - far, self.y - far, self.x + far, self.y + far
        # A tileset may align its tiles in any way, and a sprite has a shadow.
        return self.x - width - 0.5, self.y - height - 0.5, self.x + width + 0.5, self.y + height + 0.5

    @property
    def cells(self) -> Rect:
        return Rect.covering(*self.reach)


class ObjectList:
    """The objects of a layer, in order. A change gives another list, at a cost that suits a drag."""

    def __init__(
        self, items: Iterable[MapObject] = (), reaches: Array | None = None, lines: list[str] | None = None
    ) -> None:
        self.items = tuple(items)
        self._reaches = _reaches(self.items) if reaches is None else reaches
        self._lines = [""] * len(self.items) if lines is None else lines
        """The JSON of each, once it has been wanted."""
        self._packed: Callable[[], Bytes | None] = lambda: None

    def __iter__(self) -> Iterator[MapObject]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def _indices(self) -> dict[int, int]:
        return {item.id: index for index, item in enumerate(self.items)}

    @cached_property
    def last_id(self) -> int:
        return max(self._indices, default=0)

    @cached_property
    def _edges(self) -> Array:
        """The reaches with each side in one run of memory, which is much quicker to search."""
        return np.ascontiguousarray(self._reaches.T)

    def get(self, id: int) -> MapObject | None:
        return self.items[self._indices[id]] if id in self._indices else None

    def near(self, cells: Rect) -> list[MapObject]:
        """List, in order, the objects that may overlap a rectangle."""
        left, top, right, bottom = self._edges
        near = (right > cells.left) & (left < cells.right) & (bottom > cells.top) & (top < cells.bottom)
        return [self.items[index] for index in near.nonzero()[0].tolist()]

    def put(self, objects: Collection[MapObject]) -> "ObjectList":
        """Replace the objects that have these ids, and add the rest at the end."""
        new = [item for item in objects if item.id not in self._indices]
        items, lines = [*self.items, *new], self._lines + [""] * len(new)
        reaches = np.concatenate([self._reaches, _reaches(new)])
        for item in objects:
            if (index := self._indices.get(item.id)) is not None:
                items[index], reaches[index], lines[index] = item, item.reach, ""
        changed = ObjectList(items, reaches, lines)
        added = {item.id: index for index, item in enumerate(new, len(self.items))}
        changed._indices = self._indices | added if added else self._indices
        changed.last_id = max([self.last_id, *added])
        return changed

    def without(self, ids: Collection[int]) -> "ObjectList":
        gone = {self._indices[id] for id in ids if id in self._indices}
        kept = [index for index in range(len(self.items)) if index not in gone]
        items, lines = [self.items[index] for index in kept], [self._lines[index] for index in kept]
        return ObjectList(items, self._reaches[kept], lines)

    @property
    def packed(self) -> Bytes:
        """Its JSON, as the same array for as long as anything holds it."""
        if (packed := self._packed()) is None:
            for index in [index for index, line in enumerate(self._lines) if not line]:
                self._lines[index] = json.dumps(_stated(self.items[index]), separators=(",", ":"))
            packed = json_table(f"[{','.join(self._lines)}]")
            self._packed = ref(packed)
        return packed


def _reaches(items: Collection[MapObject]) -> Array:
    return np.array([item.reach for item in items], np.float32).reshape(-1, 4)


def _stated(item: MapObject) -> dict[str, object]:
    """List the fields of an object that differ from their defaults."""
    defaults = MapObject._field_defaults
    return {name: value for name, value in item._asdict().items() if value != defaults.get(name)}
