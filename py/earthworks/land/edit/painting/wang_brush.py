"""Lays the tiles of a map from Tiled where its kinds are painted, as Tiled's terrain brush does."""

from functools import partial

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, indices, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.core.rng import chance_at
from earthworks.land.edit.content import write_tiles
from earthworks.land.edit.painting.patches import NOTHING, Patch
from earthworks.land.edit.painting.wang_fitting import FREE, Fit, fitted, point_of
from earthworks.land.edit.painting.wang_terrains import WangTerrain, WangTerrains
from earthworks.land.grids.filters import reduce_3x3
from earthworks.land.model import LARGEST, Land
from earthworks.land.stack.layers import TileLayer, flattened

_REACHES = 6, 64
"""How far from the painted cells tiles may change: at first, and if that leaves a seam."""


def follow_paint(edit: Edit[Land], patch: Patch) -> None:
    """Give some cells that have just been painted the tiles of their kinds, and mend the tiles round them."""
    if not (patch.rect and (terrains := WangTerrains(edit.world.content))):
        return
    land, changes = edit.world, []
    kinds = land.kinds(patch.rect.slices) * patch.mask
    unlocked = {layer.id for layer in flattened(land.content.stack) if not layer.locked}
    for kind in land.content.kinds.ranked:
        if (place := terrains.place_of(kind.number)) and (cells := kinds == kind.number).any():
            terrain, layer, colour = place
            if layer.id not in unlocked:
                np.copyto(land.paint[patch.rect.slices], edit.original("paint", patch.rect), where=cells)
                continue
            changes.append(_lay(edit, terrain, layer.id, Patch(patch.rect, cells), colour))
            # Whatever terrain lies over it would hide it.
            for over in terrains.layers[terrains.layers.index(layer) + 1 :]:
                for hiding in terrains.on(over) if over.id in unlocked else ():
                    changes.append(_lay(edit, hiding, over.id, Patch(patch.rect, cells), 0))
    terrains = WangTerrains(edit.world.content)
    for rect, changed in (each for each in changes if each.rect):
        paint = land.paint[rect.slices]
        shown = terrains.kinds_in(rect, paint)
        if (differs := changed & ~_mask_in(patch, rect) & (shown != paint)).any():
            edit.touch(rect, "paint")
            np.copyto(paint, shown, where=differs)


def take_back(edit: Edit[Land]) -> bool:
    """Restore the tiles and the paint to how they were when an edit began.

    It returns False, and does nothing, if no tiles follow the kinds.
    """
    if not (edit.extent and (terrains := WangTerrains(edit.first.content))):
        return False
    window = edit.extent & edit.world.bounds
    for layer in terrains.layers:
        _write(edit, layer.id, window, layer.tiles.read(window))
    original, paint = edit.original("paint", window), edit.world.paint[window.slices]
    if part := Rect.of(original != paint):
        edit.touch(part.moved(window.left, window.top), "paint")
        paint[...] = original
    return True


def _lay(edit: Edit[Land], terrain: WangTerrain, layer_id: int, patch: Patch, colour: int) -> Patch:
    """Paint one colour, or erase a set's tiles with 0, and return the cells whose tiles have changed."""
    if not colour:
        gids = _tiles(edit, layer_id, patch.rect)
        erased = patch.mask & terrain.table.patterns_of(gids)[1]
        if not (terrain.table.has_none and erased.any()):
            return _write(edit, layer_id, patch.rect, gids * ~erased)
    for reach in _REACHES:
        window = patch.rect.grown(reach) & edit.world.bounds
        cells = Patch(window, _mask_in(patch, window))
        fit = _best_fit(edit.world, terrain, _tiles(edit, layer_id, window), cells, colour)
        if not (fit.seams and _spreads(fit, cells, reach - 1)):
            break
    return _write(edit, layer_id, window, fit.gids)


def _best_fit(land: Land, terrain: WangTerrain, gids: Array, patch: Patch, colour: int) -> Fit:
    """Choose the tiles of a window for a colour to be in some of its cells."""
    table, (window, cells) = terrain.table, patch
    own, known = table.patterns_of(gids)
    lattice = np.full((2 * window.height + 1, 2 * window.width + 1), FREE, np.uint8)
    for position in table.positions:
        np.copyto(point_of(lattice, position), np.uint8(colour), where=cells)
    if table.joins_cells:
        colours = terrain.colours_in(gids, land.paint[window.slices])
        colours[cells if table.has_none else cells | ~known] = colour
        np.copyto(lattice, _shared_colours(terrain, colours), where=lattice != FREE)
    _fix_border(lattice, own, window, land.bounds)
    places = indices(window.top, window.bottom)[:, None] * LARGEST + indices(window.left, window.right)
    fit_with = partial(fitted, table, gids, lattice, cells, chance_at(land.style.seed, places))
    fit = fit_with()
    if table.joins_cells or not (fit.seams or _spreads(fit, patch, table.reach + 1)):
        return fit
    # Where three terrains cannot meet, mending runs along a whole shore. A border of one may end that.
    near = set(own[fit.changed].tobytes()) | set(table.patterns_of(fit.gids[fit.changed])[0].tobytes())
    borders = [each for each in sorted(near - {0}) if table.distances[colour, each] == 1]
    return min([fit, *map(fit_with, borders)], key=lambda each: each.cost)


def _spreads(fit: Fit, patch: Patch, reach: int) -> bool:
    """Tell whether a tile has changed farther than `reach` from every painted cell."""
    near = patch.mask
    for _ in range(reach):
        if not (fit.changed & ~near).any():
            return False
        near = reduce_3x3(np.pad(near, 1), np.logical_or)
    return bool((fit.changed & ~near).any())


def _mask_in(patch: Patch, rect: Rect) -> Mask:
    mask = np.zeros((rect.height, rect.width), np.bool_)
    if shared := patch.rect & rect:
        mask[shared.within(rect)] = patch.mask[shared.within(patch.rect)]
    return mask


def _shared_colours(terrain: WangTerrain, colours: Bytes) -> Bytes:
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


def _write(edit: Edit[Land], layer_id: int, window: Rect, gids: Array) -> Patch:
    """Write only those of some gids that differ, and return their cells."""
    differs = gids != _tiles(edit, layer_id, window)
    if not (part := Rect.of(differs)):
        return NOTHING
    write_tiles(edit, layer_id, rect := part.moved(window.left, window.top), gids[part.slices])
    return Patch(rect, differs[part.slices])
