"""Taking earth away, and deciding whether sky or the back wall shows where it was."""

import math
import re
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earthworks.core import angles
from earthworks.core.arrays import Bytes, Indices, Mask, floats, indices, looked_up, rows_in_use
from earthworks.core.edit import Edit
from earthworks.core.noise import value_noise
from earthworks.core.rect import NOWHERE, Point, Rect
from earthworks.core.shapes import Disc, Shape, covered_among, distances
from earthworks.ground.materials import FILL, FILL_RIM
from earthworks.ground.model import Ground, skyline
from earthworks.ground.squares import FIRST_SOLID

_DAYLIGHT = 90
"""Sky shows wherever a ball of this radius can roll in from above."""
_BETWEEN_SKIES = re.compile(rb"\x00\x01+(?=\x00)")
_PROBES = ((0, -0.7), (0, 0), (-0.6, -0.35), (0.6, -0.35), (-0.7, 0), (0.7, 0), (0, 0.7))


class CarveResult(NamedTuple):
    """The area that carving changed, and the materials that it removed."""

    area: Rect = NOWHERE
    removed: Bytes = np.zeros(0, np.uint8)


def under_sky(edit: Edit[Ground], centre: Point, radius: float) -> bool:
    """Return whether a cut here would have been a crater, rather than a tunnel, when the edit began."""
    return any(
        not (edit.original_at("wall", x, y) or edit.original_at("cells", x, y))
        for x, y in _probes(edit.world, centre, radius)
    )


def in_open_air(ground: Ground, centre: Point, radius: float) -> bool:
    """Return whether a cut here reaches open air: a gap that is wide enough for a large ball.

    This is `under_sky` for cuts that share no edit. The hollow left by an earlier cut is too narrow for
    the ball, so the sky does not follow a row of them underground.
    """
    ball = max(_DAYLIGHT, 2 * radius)
    ways = np.array([(angles.cos(turn), angles.sin(turn)) for turn in range(0, 360, 15)])
    # Points in rings, for a ball on each side of the origin. It is a little small, to pass over pixel steps.
    body = np.concatenate([ways * (ball * ring / 8) for ring in (0.5, 2, 4, 6, 7, 7.7)])
    across, down = (ways[:, None] * ball + body).transpose(2, 0, 1).round().astype(np.intp)
    width, height = ground.size
    for x, y in _probes(ground, centre, radius):
        if not (ground.cells[y, x] or ground.wall[y, x]):
            balls = (y + down).clip(0, height - 1), (x + across).clip(0, width - 1)
            if not (ground.cells[balls] | ground.wall[balls]).any(axis=1).all():
                return True
    return False


def _probes(ground: Ground, centre: Point, radius: float) -> Iterator[tuple[int, int]]:
    """Yield a few pixels that are spread over a cut, and lie inside the world."""
    width, height = ground.size
    for across, down in _PROBES:
        x, y = int(centre[0] + across * radius), int(centre[1] + down * radius)
        yield min(max(x, 0), width - 1), min(max(y, 0), height - 1)


def carve(edit: Edit[Ground], shape: Shape, *, to_sky: bool = False, only: Mask | None = None) -> CarveResult:
    """Remove the earth inside a shape, and return what was removed.

    With `to_sky` the back wall goes too, unless it is a pier. `only` masks the numbers that may be removed.
    It runs on every move of a brush, so it is written for speed.
    """
    ground = edit.world
    area = shape.bounds & ground.bounds
    if not area:
        return CarveResult()
    cells, wall = ground.cells[area.slices], ground.wall[area.slices]
    solid = ground.plain_wall(wall) | (cells != 0) if to_sky else cells != 0
    rows = rows_in_use(solid)
    if not (area := Rect(area.left, area.top + rows.start, area.right, area.top + rows.stop)):
        return CarveResult()
    cells, wall, cut = cells[rows], wall[rows], covered_among(shape, area, solid[rows])
    earth = cut & (ground.earth(cells) if only is None else looked_up(only, cells))
    removed = cells[earth]
    if not (cut.any() if to_sky else len(removed)):
        return CarveResult()
    changed = Rect.of(cut).moved(area.left, area.top)
    edit.touch(changed)
    if to_sky:
        wall[cut & ground.plain_wall(wall)] = 0
    cells[earth] = ground.scorch[area.slices][earth] = 0
    return CarveResult(changed, removed)


def blast(edit: Edit[Ground], centre: Point, radius: float) -> CarveResult:
    """Carve a crater with a burnt rim, and return what was removed."""
    ground = edit.world
    to_sky = under_sky(Edit(ground), centre, radius)
    result = carve(edit, Disc(*centre, radius), to_sky=to_sky)
    burn(edit, centre, radius, min(8 + radius * 0.3, 44))
    return result


def burn(edit: Edit[Ground], centre: Point, radius: float, rim: float) -> None:
    """Scorch the earth within `radius` fully, and less and less over a ragged `rim` beyond it."""
    ground = edit.world
    if not (area := Rect.around(*centre, radius + rim * 1.3) & ground.bounds):
        return
    burns = ground.earth(np.arange(256, dtype=np.uint8)) & (ground.cell_codes >= FIRST_SOLID)
    earth = looked_up(burns, ground.cells[area.slices])
    if not (part := Rect.of(earth).moved(area.left, area.top)):
        return
    ragged = (
        value_noise(1, floats(part.left, part.right) / 13)
        + value_noise(2, floats(part.top, part.bottom) / 13)[:, None]
    )
    heat = 4 + ragged * 0.45 - distances(Disc(*centre, radius), part) * (3 / rim)
    burnt = heat.clip(0, 3).astype(np.uint8) * earth[part.within(area)].view(np.uint8)
    if np.count_nonzero(burnt):
        edit.touch(area)
        np.maximum(ground.scorch[part.slices], burnt, out=ground.scorch[part.slices])


def melt(edit: Edit[Ground], x: int, radius: int) -> CarveResult:
    """Take the classic bite out of the surface: the column `i` from `x` loses `radius - i² / radius`."""
    columns = Rect(x - radius + 1, 0, x + radius, 1) & edit.world.bounds
    away = indices(columns.left, columns.right) - x
    return melt_columns(edit, columns.left, radius - away * away // radius)


def melt_columns(edit: Edit[Ground], left: int, depths: Indices) -> CarveResult:
    """Take some pixels off the top of each column from `left` on. They must all lie in the world."""
    ground = edit.world
    columns = Rect(left, 0, left + len(depths), ground.bounds.height)
    if not columns:
        return CarveResult()
    tops = skyline(ground.earth(ground.cells[columns.slices]))
    ends = tops + depths
    area = Rect(columns.left, 0, columns.right, int(ends.max())) & ground.bounds
    cells, wall = ground.cells[area.slices], ground.wall[area.slices]
    earth = ground.earth(cells)
    rows, rock = indices(0, area.bottom)[:, None], ground.rock(cells)
    sheltered = np.logical_or.accumulate(rock & (rows >= tops - 1), axis=0)  # not by rock that floats
    bitten = (rows < ends) & ~sheltered & ~rock
    changed = Rect.of(bitten & (earth | (wall != 0))).moved(area.left, 0)
    if not changed:
        return CarveResult()
    edit.touch(changed)
    removed = cells[bitten & earth]
    for layer in ground.solid_layers.values():
        layer[area.slices][bitten] = 0
    return CarveResult(changed, removed)


def clear_hanging_wall(edit: Edit[Ground], dug: Rect) -> None:
    """Take down the back wall that digging has left hanging in the sky."""
    if not dug:
        return
    walls = edit.world.wall[(dug.grown(1) & edit.world.bounds).slices].tobytes()
    if built := FILL in walls or FILL_RIM in walls:
        _clear_built_wall(edit, dug)
    if built or 0 in walls:
        _clear_wall_between_skies(edit, dug)


def _clear_wall_between_skies(edit: Edit[Ground], dug: Rect) -> None:
    """Take down each upright run of bare wall that has sky at both ends, as in a cut through an island."""
    ground = edit.world
    near = (dug.grown(1) & ground.bounds).slices
    air, walled = ground.cells[near] == 0, ground.wall[near] != 0
    if not (air[1:] & air[:-1] & (walled[1:] != walled[:-1])).any():
        return
    columns = dug._replace(top=0, bottom=ground.bounds.height)
    solid, wall = ground.cells[columns.slices] != 0, ground.wall[columns.slices]
    # Each column is a line of text: 0 for sky, 1 for bare wall, and more for a solid or the world's edge.
    lines = np.pad(((wall != 0) + solid * np.uint8(2)).T, ((0, 0), (0, 1)), constant_values=2)
    runs = []
    for run in _BETWEEN_SKIES.finditer(lines.tobytes()):
        across, top = divmod(run.start() + 1, lines.shape[1])
        runs.append(Rect(0, top, 1, top + len(run[0]) - 1).moved(dug.left + across, 0))
    if runs:
        edit.touch(reduce(or_, runs))
        for rect in runs:
            ground.wall[rect.slices] = 0


def _clear_built_wall(edit: Edit[Ground], dug: Rect) -> None:
    """Take down the bare wall of earth that was built with open sky under it."""
    ground = edit.world
    if not (_is_fill(ground.wall[dug.slices]) & (ground.cells[dug.slices] == 0)).any():
        return
    walls = ground.wall[dug.top :, dug.left : dug.right]
    rows = np.arange(len(walls), dtype=np.int16)[:, None]
    # For each pixel, the row where the built wall under it ends, and the first row with no wall.
    ends, gaps = (
        np.minimum.accumulate(np.where(found, rows, np.int16(len(walls)))[::-1], axis=0)[::-1][: dug.height]
        for found in (~_is_fill(walls), walls == 0)
    )
    hanging = (
        (ends == gaps) & (gaps < len(walls)) & (walls[: dug.height] != 0) & (ground.cells[dug.slices] == 0)
    )
    if changed := Rect.of(hanging).moved(dug.left, dug.top):
        edit.touch(changed)
        ground.wall[dug.slices][hanging] = 0


def _is_fill(numbers: Bytes) -> Mask:
    is_fill: Mask = (numbers == FILL) | (numbers == FILL_RIM)
    return is_fill


def let_in_daylight(edit: Edit[Ground], dug: Rect, *, loose: bool = False) -> None:
    """Take down the back wall where digging has left it standing in the open.

    After a fall of `loose` earth that is wherever nothing is overhead, or stripes of wall would remain.
    """
    ground = edit.world
    area = Rect(dug.left - _DAYLIGHT, 0, dug.right + _DAYLIGHT, dug.bottom) & ground.bounds
    if not (dug and area):
        return
    around = Rect(area.left - 2 * _DAYLIGHT, 0, area.right + 2 * _DAYLIGHT, area.bottom + _DAYLIGHT)
    known = around & ground.bounds
    tops = skyline(ground.cells[known.slices], ground.cell_codes >= FIRST_SOLID).astype(np.int16)
    tops = tops[indices(around.left - known.left, around.right - known.left).clip(0, known.width - 1)]
    ball = np.array([math.isqrt(_DAYLIGHT**2 - i * i) for i in range(-_DAYLIGHT, _DAYLIGHT + 1)], np.int16)
    centres = (sliding_window_view(tops, len(ball)) - ball).min(axis=1)
    reached = (sliding_window_view(centres, len(ball)) + ball).max(axis=1)
    # A sliver of wall would be left in each little dent.
    tops = tops[2 * _DAYLIGHT : -2 * _DAYLIGHT]
    fallen = np.abs(indices(area.left, area.right) * 2 + 1 - dug.left - dug.right) < dug.width * loose
    reached = np.where((tops - reached < 12) | fallen, tops, reached)
    bottom = min(area.bottom, int(reached.max()))
    highest = skyline(ground.wall[: max(bottom, 0), area.left : area.right])
    if not len(exposed := (highest < np.minimum(reached, bottom)).nonzero()[0]):
        return
    left, right = int(exposed[0]), int(exposed[-1]) + 1
    area = Rect(area.left + left, int(highest[exposed].min()), area.left + right, bottom)
    wall = ground.wall[area.slices]
    lit = (np.arange(area.top, area.bottom, dtype=np.int16)[:, None] < reached[left:right]) & (wall != 0)
    edit.touch(Rect.of(lit).moved(area.left, area.top))
    wall[lit] = 0
