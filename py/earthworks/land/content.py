"""What a user has added to a Land beyond its arrays: kinds, tilesets, layers and properties."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from earthworks.core.errors import UserError
from earthworks.core.rect import Size
from earthworks.land.kinds.table import CLASSIC, KindTable
from earthworks.land.properties import Extra, Properties
from earthworks.land.stack.layers import MOST_LAYERS, Layer, ObjectLayer
from earthworks.land.stack.objects import MOST_OBJECTS
from earthworks.land.stack.tile_grid import TileGrid
from earthworks.land.tilesets import MOST_TILESETS, Tileset, next_first

L = TypeVar("L", bound=Layer)


@dataclass(frozen=True, eq=False)
class Content:
    """A value that never changes. An edit makes another, which shares all that it did not touch."""

    kinds: KindTable = CLASSIC
    tilesets: tuple[Tileset, ...] = ()
    """Sorted by their first gid."""
    tile_size: Size | None = None
    """The pixels of a cell in the user's art, once there is any."""
    stack: tuple[Layer, ...] = ()
    cleared: TileGrid = field(default_factory=TileGrid)
    """It is 1 in the cells whose scattered decoration has been removed."""
    bridged: TileGrid = field(default_factory=TileGrid)
    """The painted water that each bridge covers, which comes back when the bridge is erased."""
    shows_kinds: bool = True
    """Whether the kinds are drawn under the stack. A map from Tiled has only its layers."""
    properties: Properties = ()
    extra: Extra = field(default_factory=dict)

    def __bool__(self) -> bool:
        """Return whether it differs from that of a new Land."""
        added = self.tilesets or self.tile_size or self.stack or self.cleared or self.properties or self.extra
        return bool(added or self.bridged) or self.kinds != CLASSIC or not self.shows_kinds

    @property
    def next_layer_id(self) -> int:
        return max((layer.id for layer in self.stack), default=0) + 1

    @property
    def next_object_id(self) -> int:
        return max((layer.objects.last_id for layer in self.layers_of(ObjectLayer)), default=0) + 1

    def layer(self, id: int) -> Layer | None:
        return next((layer for layer in self.stack if layer.id == id), None)

    def layers_of(self, wanted: type[L]) -> list[L]:
        return [layer for layer in self.stack if isinstance(layer, wanted)]

    def with_layer(self, layer: Layer) -> "Content":
        """Put a layer in the place of the one with its id, or else on top."""
        if self.layer(layer.id):
            changed = replace(self, stack=tuple(layer if old.id == layer.id else old for old in self.stack))
        elif len(self.stack) < MOST_LAYERS:
            changed = replace(self, stack=(*self.stack, layer))
        else:
            raise UserError(f"A map can have up to {MOST_LAYERS} layers.")
        if sum(len(each.objects) for each in changed.layers_of(ObjectLayer)) > MOST_OBJECTS:
            raise UserError(f"A map can have up to {MOST_OBJECTS:,} objects.")
        return changed

    def with_tileset(self, tileset: Tileset) -> tuple["Content", Tileset]:
        """Add a tileset after the others, and return it too, with its first gid."""
        if len(self.tilesets) == MOST_TILESETS:
            raise UserError(f"A map can have up to {MOST_TILESETS} tilesets.")
        tileset = replace(tileset, first=next_first(self.tilesets))
        tile_size = self.tile_size or (None if tileset.is_collection else tileset.tile_size)
        return replace(self, tilesets=(*self.tilesets, tileset), tile_size=tile_size), tileset

    def without_layers(self) -> "Content":
        """Keep only what suits any map: the kinds and their art."""
        return Content(self.kinds, self.tilesets, self.tile_size)
