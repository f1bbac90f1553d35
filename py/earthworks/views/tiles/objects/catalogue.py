"""What can be placed: the built-in sprites by group, a spawn point, and the user's own tiles."""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Pixels
from earthworks.core.edit import Edit
from earthworks.core.raster import Sprite
from earthworks.core.rect import NOWHERE, Rect
from earthworks.land.content import Content
from earthworks.land.edit.content import set_content
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import Kind
from earthworks.land.model import Land
from earthworks.land.render2d.cell_size import art_size
from earthworks.land.render2d.decorations import HABITATS
from earthworks.land.render2d.props import PROPS
from earthworks.land.render2d.props.buildings import BUILDINGS
from earthworks.land.render2d.props.fences import FENCE, GATE
from earthworks.land.render2d.props.scenery import SCENERY
from earthworks.land.render2d.props.things import THINGS
from earthworks.land.stack.objects import MapObject
from earthworks.land.tilesets import Tile, Tileset, pixels_of, tile_of

SPAWN = MapObject(0, "point", 0, 0, name="Spawn", type="spawn")
GROUPS = {
    "Village": [*(prop.name for prop in BUILDINGS), FENCE, GATE, *(prop.name for prop in THINGS)],
    "Nature": [prop.name for prop in sorted(SCENERY, key=lambda prop: (not prop.solid, -prop.size[1]))],
}


class Placeable(NamedTuple):
    """An object that is not on the map yet."""

    item: MapObject
    pixels: Pixels | None = None
    """The picture of a tile object, whose gid another map may lack or use for something else."""

    def on(self, edit: Edit[Land]) -> MapObject:
        """Return the object with a gid that shows its picture in this Land, adding a tileset if need be."""
        content, pixels, gid = edit.world.content, self.pixels, self.item.gid
        if pixels is None or _shows(content, gid, pixels):
            return self.item
        sprites = (each.first for each in content.tilesets if each.count == 1)
        if not (gid := next((first for first in sprites if _shows(content, first, pixels)), 0)):
            height, width = pixels.shape
            # As a collection of one picture, it has no say in the size of the map's cells.
            tiles = {0: Tile(rect=Rect(0, 0, width, height))}
            name = f"sprite {len(content.tilesets) + 1}"
            content, tileset = content.with_tileset(
                Tileset(name, 0, pixels, (width, height), tiles=tiles, derived=True)
            )
            set_content(edit, content, Rect(0, 0, 1, 1), pixels.nbytes)
            gid = tileset.first
        return self.item._replace(gid=gid)


def built_in(name: str) -> MapObject:
    prop = PROPS[name]
    return MapObject(0, "sprite", 0, 0, *prop.size, sprite=name, solid=prop.solid)


def copy_of(content: Content, item: MapObject) -> Placeable:
    return Placeable(item, pixels_of(content.tilesets, item.gid) if item.shape == "tile" else None)


def from_tiles(content: Content, gids: Array) -> Placeable | None:
    """Join a block of gids into one sprite. It is solid if it is a block, or if its one tile is."""
    (across, down), parts = art_size(content), []
    for (row, column), gid in np.ndenumerate(gids):
        if (pixels := pixels_of(content.tilesets, int(gid))) is not None:
            height, width = pixels.shape
            parts.append(Sprite(pixels, Rect(0, -height, width, 0).moved(column * across, (row + 1) * down)))
    if not parts:
        return None
    box = NOWHERE
    for part in parts:
        box |= part.rect
    item = MapObject(0, "tile", 0, 0, box.width / across, box.height / down, solid=True)
    if gids.size == 1:
        gid = int(gids[0, 0])
        return Placeable(item._replace(gid=gid, solid=tile_of(content.tilesets, gid).solid), parts[0].pixels)
    whole = np.zeros((box.height, box.width), np.uint32)
    for pixels, rect in parts:
        np.copyto(whole[rect.within(box)], pixels, where=pixels >> 24 > 0)
    return Placeable(item, whole)


def _shows(content: Content, gid: int, pixels: Pixels) -> bool:
    own = pixels_of(content.tilesets, gid)
    return own is not None and np.array_equal(own, pixels)


def ground_of(name: str) -> Kind:
    """Return the built-in kind that a sprite is shown on: the one that it grows on, or else grass."""
    habitats = [
        key for key, habitat in HABITATS.items() if any(each.name == name for each in habitat.decorations)
    ]
    unscattered = BUILT_IN["water" if habitats else "grass"]
    return next((kind for kind in BUILT_IN.values() if kind.decorations in habitats), unscattered)
