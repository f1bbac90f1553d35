"""Moving the surface while its topsoil stays on it."""

import numpy as np

from earthworks.core.arrays import Floats, floats, indices
from earthworks.core.edit import Edit
from earthworks.core.masks import box_counts, window
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.core.shapes import Disc, covered
from earthworks.ground.edit.building import fill
from earthworks.ground.materials import SKIN
from earthworks.ground.model import Ground, skyline

_TOPSOIL = 48
_STRETCH_DEPTH = 170
_SAMPLE_STEP = 8


class ColumnLift:
    """Lifts or sinks columns. The surface moves whole, and the strata under it stretch to make up for it.

    Every change is worked out afresh from the ground as the edit found it, so rounding never builds up.
    """

    def __init__(self, edit: Edit[Ground]) -> None:
        self._edit = edit
        self._lift = np.zeros(edit.world.bounds.width, np.float32)
        self._hinge = _under_the_surface(edit.world)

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
        lift, hinge = (line[columns.left : columns.right] for line in (self._lift, self._hinge))
        depth = _STRETCH_DEPTH + np.abs(lift) * 1.5
        before = {name: edit.original(name, columns) for name in ground.solid_layers}
        used = Rect.of((before["cells"] | before["wall"] | ground.cells[columns.slices]) != 0)
        top = used.top - max(float(lift.max()), 0)
        area = Rect.covering(left, top, right, float((hinge - lift + depth).max())) & columns
        if not (used and area):
            return NOWHERE

        rows = floats(area.top, area.bottom)[:, None]
        share = np.minimum(np.maximum((hinge - lift + depth - rows) / depth, 0), 1)
        sources = (rows + 0.5 + lift * share).astype(np.intp)
        places = sources.clip(0, columns.height - 1) * area.width + indices(0, area.width)
        moved = {name: layer.take(places) for name, layer in before.items()}
        for layer in moved.values():
            layer[sources < 0] = 0
        standing = before["cells"][area.top : area.bottom]
        if ground.rock(before["cells"][: area.bottom]).any():
            moved["cells"] = np.where(ground.rock(moved["cells"]), moved["wall"], moved["cells"])
            moved["cells"] = np.where(ground.rock(standing), standing, moved["cells"])
        edit.touch(area)
        for name, layer in ground.solid_layers.items():
            layer[area.slices] = moved[name]
        return area


def _under_the_surface(ground: Ground) -> Floats:
    """Find a smooth line a little below the topsoil. Where it jumped, the strata would tear."""
    tops = skyline(ground.earth(ground.cells[::_SAMPLE_STEP, ::_SAMPLE_STEP]))[None, :] * _SAMPLE_STEP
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
    counts = box_counts(window(ground.cells, *area.grown(reach)) != 0, reach)
    solid, inside = counts * 2 > (2 * reach + 1) ** 2, covered(disc, area)
    removed = inside & ~solid & ground.earth(ground.cells[area.slices])
    added = inside & solid & (ground.cells[area.slices] == 0)
    if not (removed.any() or added.any()):
        return NOWHERE

    deep = Rect(area.left, area.top - _TOPSOIL, area.right, area.bottom + _TOPSOIL) & ground.bounds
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
    return deep
