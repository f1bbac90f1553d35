"""Lays the tiles of a map from Tiled where its kinds are painted, as Tiled's terrain brush does."""

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, indices, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.rng import chance_at
from earthworks.land.edit.content import write_tiles
from earthworks.land.edit.painting.patches import Patch
from earthworks.land.edit.painting.wang_fitting import FREE, fitted, point_of
from earthworks.land.edit.painting.wang_terrains import Terrain, Terrains
from earthworks.land.model import LARGEST, Land
from earthworks.land.stack.layers import TileLayer, flattened

REACH = 8
"""The farthest from a painted cell that a tile may change."""


def follow_paint(edit: Edit[Land], patch: Patch) -> None:
    """Give some cells that have just been painted the tiles of their kinds, and mend the tiles round them."""
    if not (patch.rect and (terrains := Terrains(edit.world.content))):
        return
    land = edit.world
    window = patch.rect.grown(REACH) & land.bounds
    kinds = np.zeros((window.height, window.width), np.uint8)
    kinds[patch.rect.within(window)] = land.kinds(patch.rect.slices) * patch.mask
    unlocked = {layer.id for layer in flattened(land.content.stack) if not layer.locked}
    changed = np.zeros(kinds.shape, np.bool_)
    for kind in land.content.kinds.ranked:
        if (place := terrains.place_of(kind.number)) and (cells := kinds == kind.number).any():
            terrain, layer, colour = place
            # Whatever terrain lies over it would hide it.
            above = terrains.layers[terrains.layers.index(layer) + 1 :]
            hiding = [(each, over, 0) for over in above for each in terrains.on(over)]
            for each, where, own in [(terrain, layer, colour), *hiding]:
                if where.id in unlocked:
                    changed |= _lay(edit, each, where.id, Patch(window, cells), own)
    if part := Rect.of(around := changed & (kinds == 0)):
        rect = part.moved(window.left, window.top)
        paint = land.paint[rect.slices]
        shown = Terrains(edit.world.content).kinds_in(rect, paint)
        if (differs := around[part.slices] & (shown != paint)).any():
            edit.touch(rect, "paint")
            np.copyto(paint, shown, where=differs)


def take_back(edit: Edit[Land], cells: Rect) -> None:
    """Restore the tiles and the paint that `follow_paint` changed for some cells during this edit."""
    if not (cells and (terrains := Terrains(edit.first.content))):
        return
    window = cells.grown(REACH) & edit.world.bounds
    for layer in terrains.layers:
        _write(edit, layer.id, window, layer.tiles.read(window))
    original, paint = edit.original("paint", window), edit.world.paint[window.slices]
    if part := Rect.of(original != paint):
        edit.touch(part.moved(window.left, window.top), "paint")
        paint[...] = original


def _lay(edit: Edit[Land], terrain: Terrain, layer_id: int, patch: Patch, colour: int) -> Mask:
    """Paint one colour, or erase a set's tiles with 0, and mask the cells whose tiles have changed."""
    land, table, (window, cells) = edit.world, terrain.table, patch
    gids = _tiles(edit, layer_id, window)
    own, known = table.patterns_of(gids)
    if not colour and not (table.has_none and (cells & known).any()):
        return _write(edit, layer_id, window, gids * ~(cells & known))
    lattice = np.full((2 * window.height + 1, 2 * window.width + 1), FREE, np.uint8)
    for position in table.positions:
        np.copyto(point_of(lattice, position), np.uint8(colour), where=cells)
    if table.joins_cells:
        colours = terrain.colours_in(gids, land.paint[window.slices])
        colours[cells if table.has_none else cells | ~known] = colour
        np.copyto(lattice, _shared_colours(terrain, colours), where=lattice != FREE)
    _fix_border(lattice, own, window, land.bounds)
    places = indices(window.top, window.bottom)[:, None] * LARGEST + indices(window.left, window.right)
    return _write(
        edit, layer_id, window, fitted(table, gids, lattice, cells, chance_at(land.style.seed, places))
    )


def _shared_colours(terrain: Terrain, colours: Bytes) -> Bytes:
    """Make a lattice in which each point has the lowest colour of the cells that share it."""
    levels = looked_up(terrain.levels, colours)
    if terrain.table.type == "edge":  # A road along the map's side must not lead off it at every cell.
        levels = np.pad(levels, 1, constant_values=not terrain.table.has_none)
    else:
        levels = np.pad(levels, 1, mode="edge")
    doubled = levels.repeat(2, axis=0).repeat(2, axis=1)
    rows = np.minimum(doubled[1:-2], doubled[2:-1])
    return terrain.order.take(np.minimum(rows[:, 1:-2], rows[:, 2:-1]).astype(np.intp))


def _fix_border(lattice: Bytes, own: Bytes, window: Rect, bounds: Rect) -> None:
    """Fix the points that the tiles in a window share with those outside it."""
    sides = (
        (window.top > bounds.top, np.s_[0], (7, 0, 1)),
        (window.right < bounds.right, np.s_[:, -1], (1, 2, 3)),
        (window.bottom < bounds.bottom, np.s_[-1], (3, 4, 5)),
        (window.left > bounds.left, np.s_[:, 0], (5, 6, 7)),
    )
    for is_inside, cells, positions in sides:
        for position in positions if is_inside else ():
            colours = own[..., position][cells]
            np.copyto(point_of(lattice, position)[cells], colours, where=colours != 0)


def _tiles(edit: Edit[Land], layer_id: int, rect: Rect) -> Array:
    layer = edit.world.content.layer(layer_id)
    assert isinstance(layer, TileLayer)
    return layer.tiles.read(rect)


def _write(edit: Edit[Land], layer_id: int, window: Rect, gids: Array) -> Mask:
    """Write only the part of some gids that differs, and mask that."""
    differs: Mask = gids != _tiles(edit, layer_id, window)
    if part := Rect.of(differs):
        write_tiles(edit, layer_id, part.moved(window.left, window.top), gids[part.slices])
    return differs
