"""What blocks the way on a Land. The overlay, Walk and every export use this one answer."""

import numpy as np

from earthworks.core.arrays import Mask, looked_up
from earthworks.core.rect import Rect
from earthworks.land.model import Land
from earthworks.land.stack.layers import ObjectLayer, TileLayer
from earthworks.land.stack.objects import MapObject
from earthworks.land.tilesets import NUMBER_BITS


def solid_cells(land: Land, rect: Rect) -> Mask:
    """Mask the cells in a part of the map that a solid kind or a solid tile blocks. Hidden layers count."""
    content = land.content
    solid: Mask = looked_up(content.kinds.solid, land.kinds(rect.slices)) & content.shows_kinds
    gids = [each.first + id for each in content.tilesets for id, tile in each.tiles.items() if tile.solid]
    for layer in content.layers_of(TileLayer):
        if (layer.solid or gids) and layer.tiles.any_in(rect):
            numbers = layer.tiles.read(rect) & NUMBER_BITS
            solid |= numbers != 0 if layer.solid else np.isin(numbers, np.array(gids, np.uint32))
    return solid


def solid_objects(land: Land, rect: Rect) -> list[MapObject]:
    """List the solid objects that may overlap some cells."""
    layers = land.content.layers_of(ObjectLayer)
    return [item for layer in layers for item in layer.objects.near(rect) if item.solid]
