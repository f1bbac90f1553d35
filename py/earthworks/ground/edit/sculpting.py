"""Moving the surface while its topsoil stays on it."""

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Indices, Mask, floats, indices, looked_up
from earthworks.core.edit import Edit
from earthworks.core.masks import box_counts, window
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.core.shapes import Disc, covered
from earthworks.ground.edit.building import fill
from earthworks.ground.edit.displacing import making_room
from earthworks.ground.edit.pouring import powder_in
from earthworks.ground.materials import SKIN
from earthworks.ground.model import Ground, skyline
from earthworks.ground.squares import FIRST_SOLID, FLUID_BITS

_TOPSOIL = 48
_STRETCH_DEPTH = 170
_SAMPLE_STEP = 8


class ColumnLift:
    """Lifts or sinks columns. The surface moves whole, and the strata under it stretch to make up for it.

    Every change is worked out afresh from the ground as the edit found it, so rounding never builds up.
    Whatever else has changed since, as by fire or acid, is carried along. Rock, falling pieces and what
    floats above the ground stand still, and liquids and powders make room.
    """

    def __init__(self, edit: Edit[Ground], start: Point) -> None:
        """`start` tells which ground is meant, where one piece of it floats above another."""
        ground = edit.world
        self._edit = edit
        self._lift = np.zeros(ground.bounds.width, np.float32)
        self._applied = np.zeros(ground.bounds.width, np.float32)
        self._expected = ground.cells.copy()
        """The cells as they would be if nothing else had changed them."""
        self._ceiling = _ceiling(ground, start)
        self._hinge = _under_the_surface(ground, self._ceiling)

    def push(self, x: float, radius: float, pixels: float) -> None:
        """Add a bump of this height to the lift. It shows at the next `apply`."""
        ground = self._edit.world
        columns = Rect.around(x, 0, radius) & ground.bounds
        away = (floats(columns.left, columns.right) + 0.5 - x) / radius
        dome = np.maximum(1 - away * away, 0)
        self._lift[columns.left : columns.right] += dome * dome * pixels

    def apply(self, left: float, right: float) -> Rect:
        """Write the lift into a range of columns, and return the area that changed."""
        edit, ground = self._edit, self._edit.world
        columns = Rect.covering(left, 0, right, ground.bounds.height) & ground.bounds
        if not columns:
            return NOWHERE
        span = slice(columns.left, columns.right)
        lift, applied, hinge = self._lift[span].round(), self._applied[span], self._hinge[span]
        bottom = max(float(_stretch_end(hinge, each).max()) for each in (lift, applied))
        columns &= Rect.covering(left, 0, right, bottom + 1)
        original = {name: edit.original(name, columns) for name in ground.layers}
        used = Rect.of((original["cells"] | original["wall"] | ground.cells[columns.slices]) != 0)
        area = columns._replace(top=max(used.top - max(int(lift.max()), 0), 0))
        if not (used and area):
            return NOWHERE

        original = {name: layer[area.top :] for name, layer in original.items()}
        layers = {name: layer[area.slices] for name, layer in ground.layers.items()}
        floating = indices(area.top, area.bottom)[:, None] < self._ceiling[span]
        floating &= (_solids(ground, original["cells"]) | original["wall"]) != 0
        source = _liftable(ground, original, floating)[0]
        floating &= layers["cells"] == original["cells"]
        now, standing = _liftable(ground, layers, floating)

        sources = _sources(floats(0, area.height)[:, None], hinge - area.top, lift)
        moved = _gathered(source, sources)
        foreign = (_solids(ground, self._expected[area.slices]) != now["cells"]) & ~standing
        self._expected[area.slices] = moved["cells"]
        if len(across := np.flatnonzero(foreign.any(axis=0))):
            # Each pixel's source has been moved before, so this is where it lies now.
            was, will_be = (
                _destinations(sources[:, across], hinge[across] - area.top, each[across])
                for each in (applied, lift)
            )
            present = {name: layer[:, across] for name, layer in {**now, "foreign": foreign}.items()}
            carried = _gathered(present, indices(0, area.height)[:, None] + was - will_be)
            for name, layer in moved.items():
                layer[:, across] = np.where(carried["foreign"], carried[name], layer[:, across])
        for name, layer in moved.items():
            np.copyto(layer, layers[name], where=standing if name == "cells" else floating & standing)
        applied[:] = lift

        differing = (moved["cells"] != _solids(ground, layers["cells"])) | (moved["wall"] != layers["wall"])
        if not (changed := Rect.of(differing)):
            return NOWHERE
        inside, changed = changed.slices, changed.moved(area.left, area.top)
        with making_room(edit, changed):
            edit.touch(changed)
            for name, layer in moved.items():
                layers[name][inside] = layer[inside]
        return changed


def _solids(ground: Ground, cells: Bytes) -> Bytes:
    """Return some cells with air in place of their powder."""
    return looked_up(np.arange(256, dtype=np.uint8) * (ground.cell_codes >= FIRST_SOLID), cells)


def _liftable(ground: Ground, layers: dict[str, Bytes], floating: Mask) -> tuple[dict[str, Bytes], Mask]:
    """Return the solid layers with only what a lift moves, and mask the solids that stand still."""
    cells = layers["cells"]
    rock, powder, falling = ground.rock(cells), powder_in(ground, cells), layers["flow"] > FLUID_BITS
    kept = ~(floating | powder | falling)
    liftable = {
        "cells": np.where(rock, layers["wall"], cells) * kept,
        "wall": layers["wall"] * ~floating,
        "scorch": layers["scorch"] * kept,
    }
    return liftable, (rock | floating | falling) & ~powder


def _stretch_end(hinge: Floats, lift: Floats) -> Floats:
    """Return the row in each column from which on a lift moves nothing."""
    end: Floats = hinge - lift + _STRETCH_DEPTH + np.abs(lift) * 1.5
    return end


def _sources(rows: Floats, hinge: Floats, lift: Floats) -> Indices:
    """Find the row that each pixel of the lifted ground comes from."""
    end = _stretch_end(hinge, lift)
    share = np.minimum(np.maximum((end - rows) / (end - hinge + lift), 0), 1)
    return (rows + 1.5 + lift * share).astype(np.intp) - 1  # so that just above the top rounds down too


def _destinations(rows: Indices, hinge: Floats, lift: Floats) -> Indices:
    """Find the row that each pixel goes to: the inverse of `_sources`."""
    end = _stretch_end(hinge, lift)
    share = np.minimum(np.maximum((end - rows) / (end - hinge), 0), 1)
    return np.floor(rows + 0.5 - lift * share).astype(np.intp)


def _gathered(layers: dict[str, Array], rows: Indices) -> dict[str, Array]:
    """Read each pixel of some layers from another row of its column. Above the layers there is nothing."""
    height, width = rows.shape
    places, inside = np.minimum(np.maximum(rows, 0), height - 1) * width + indices(0, width), rows >= 0
    return {
        name: layer.reshape(-1)[places] * inside if layer.any() else layer.copy()
        for name, layer in layers.items()
    }


def _ceiling(ground: Ground, start: Point) -> Indices:
    """Find in each column the row above which all floats, parted by open sky from the ground near `start`."""
    solid = ground.cell_codes >= FIRST_SOLID
    sky = ~looked_up(solid, ground.cells[::_SAMPLE_STEP]) & (ground.wall[::_SAMPLE_STEP] == 0)
    gaps = sky[:-2] & sky[1:-1] & sky[2:]
    column = ~sky[:, min(max(int(start[0]), 0), ground.bounds.right - 1)]
    if len(filled := column.nonzero()[0]):
        nearest = int(filled[np.abs(filled * _SAMPLE_STEP - start[1]).argmin()])
        if not column[nearest:].all():  # an island is meant, so only what is higher than its top stays
            gaps = gaps[: len(column[:nearest].tobytes().rstrip(b"\1"))]
    if not len(gaps):
        return np.zeros(ground.bounds.width, np.intp)
    # Sky with nothing under it parts nothing.
    gaps = gaps & np.logical_or.accumulate(~sky[::-1], axis=0)[::-1][: len(gaps)]
    ceiling: Indices = (len(gaps) - skyline(gaps[::-1])) * _SAMPLE_STEP
    return ceiling


def _under_the_surface(ground: Ground, ceiling: Indices) -> Floats:
    """Find a smooth line a little below the topsoil. Where it jumped, the strata would tear."""
    cells = ground.cells[::_SAMPLE_STEP, ::_SAMPLE_STEP]
    below = indices(0, len(cells))[:, None] * _SAMPLE_STEP >= ceiling[::_SAMPLE_STEP]
    tops = skyline(ground.earth(cells) & ~powder_in(ground, cells) & below)[None, :] * _SAMPLE_STEP
    count = tops.shape[1]
    lowest = np.maximum.reduce([window(tops, shift, 0, count + shift, 1) for shift in range(-4, 5)])
    level = sum(window(lowest, shift, 0, count + shift, 1)[0] for shift in range(-8, 9)) / 17
    line = np.interp(floats(0, ground.bounds.width) / _SAMPLE_STEP, floats(0, count), level)
    hinge: Floats = (line + _TOPSOIL / 2).astype(np.float32)
    return hinge


def smooth_out(edit: Edit[Ground], centre: Point, radius: float) -> Rect:
    """Round off corners and fill dents: each pixel becomes whatever most of those around it are."""
    ground, disc = edit.world, Disc(*centre, radius)
    area = disc.bounds & ground.bounds
    if not area:
        return NOWHERE
    reach = max(2, int(radius) // 3)
    around = window(ground.cells, *area.grown(reach))
    fixed = (around != 0) & ~powder_in(ground, around)
    counts, fixed = box_counts(fixed, reach), fixed[reach:-reach, reach:-reach]
    solid, inside = counts * 2 > (2 * reach + 1) ** 2, covered(disc, area)
    removed = inside & ~solid & fixed & ground.earth(ground.cells[area.slices])
    added = inside & solid & ~fixed
    if not (removed.any() or added.any()):
        return NOWHERE

    deep = Rect(area.left, area.top - _TOPSOIL, area.right, area.bottom + _TOPSOIL) & ground.bounds
    with making_room(edit, deep):
        _reshape_surface(edit, area, deep, added, removed)
    return deep


def _reshape_surface(edit: Edit[Ground], area: Rect, deep: Rect, added: Mask, removed: Mask) -> None:
    """Add and remove pixels in an area, and move the topsoil and the sky along within `deep`."""
    ground = edit.world
    edit.touch(deep)
    before = ground.cells[deep.slices].copy()
    fill(edit, area, added)
    ground.cells[area.slices][removed] = 0
    ground.scorch[area.slices][removed] = 0

    cells, wall = ground.cells[deep.slices], ground.wall[deep.slices]
    old_tops, new_tops = skyline(before), skyline(cells)
    columns, skin = indices(0, deep.width), ground.has_flag(SKIN)
    over_old = (old_tops - 1).clip(0, deep.height - 1), columns
    outdoors = (old_tops > 0) & (wall[over_old] * (cells[over_old] == 0) == 0)
    rows = indices(0, deep.height)[:, None]
    above_any_tunnel = np.logical_and.accumulate((before != 0) | (rows < old_tops), axis=0)
    wall[(rows < new_tops) & outdoors & above_any_tunnel] = 0

    down = indices(0, _TOPSOIL)[:, None]
    topsoil = before[(old_tops + down).clip(0, deep.height - 1), columns]
    places = (new_tops + down).clip(0, deep.height - 1), columns
    now = cells[places]
    carried = (
        skin[topsoil[0]] & (old_tops > 0) & (old_tops != new_tops) & (np.abs(old_tops - new_tops) < _TOPSOIL)
    )
    cells[places] = np.where(
        carried & (skin[topsoil] | skin[now]) & ground.earth(now) & ground.earth(topsoil), topsoil, now
    )
