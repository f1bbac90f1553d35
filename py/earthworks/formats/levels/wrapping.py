"""Bends the sides of a Ground so that its right edge runs on into its left one."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, floats, indices, looked_up, repeat_in_squares
from earthworks.core.components import connected_to
from earthworks.core.work import Work
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.materials import FIRST_BAND, PEBBLE, PICTURED
from earthworks.ground.model import Clock, Ground, in_whole_squares, skyline
from earthworks.ground.sea import move_sea
from earthworks.ground.squares import IS_LIQUID, SIDE, pixels_of, whole_squares
from earthworks.land.grids.filters import blur

_SLOPE_RUN = 12
"""The number of columns over which a slope at an edge is measured."""
_STEEPEST = 3
"""A greater step in the skyline is a cliff or an overhang, which the strata do not follow."""
_TOPSOIL = 45
_AT_ONCE = 32
_MOST_TICKS, _TICKS_AT_ONCE = 1800, 4


class _Runs(NamedTuple):
    """The stretches of equal values in a column."""

    values: Array
    edges: Indices
    """The first row of each, and then the height."""

    @staticmethod
    def of(column: Array) -> "_Runs":
        starts = np.flatnonzero(np.diff(column, prepend=column[0] + 1))
        return _Runs(column[starts], np.append(starts, len(column)))


class _Seam(NamedTuple):
    """The tops and bottoms of the runs that both edges of a world share."""

    sides: Indices
    """Their rows at the left edge, and at the right."""
    rows: Floats
    """Where they are to meet."""


def wrap_ground(ground: Ground, reach: int, step: int = 1) -> Work[Ground]:
    """Return a copy whose columns within `reach` of a side are stretched up and down to meet at the seam.

    What both edges have, such as turf, a band or a cave, meets halfway. What only one has tapers to
    nothing. For a small picture, each `step`-th column stands for the next ones too.
    Liquids near the sides then come to rest again, across the seam.
    """
    if reach <= 1:
        return ground
    # The sea must stay level, so it is taken out meanwhile.
    bent = replace(ground.copy(), curves=ground.curves.copy(), water_level=0, submerged=())
    sea = ground.flow * ((yield from move_sea(ground, 0)).flow != ground.flow)
    bent.flow[sea != 0] = 0
    yield from _bend_strata(bent, reach, step)
    yield from _bend_tunnels(bent, reach, step)
    yield from _level_liquids(bent, reach, _MOST_TICKS // step**2)
    flooded, side = (yield from move_sea(bent, ground.water_level)), -(-reach // SIDE) * SIDE
    for columns in (slice(side), slice((ground.bounds.width - reach) // SIDE * SIDE, None)):
        sea[:, columns] = flooded.flow[:, columns]
    np.copyto(bent.flow, sea, where=bent.flow == 0)
    return replace(bent, water_level=ground.water_level)


def _level_liquids(ground: Ground, reach: int, ticks: int) -> Work[None]:
    """Let the liquids that come within `reach` of a side flow for up to so many ticks, in place.

    The flow runs on a copy that is rolled to put the seam in its middle, and in which all else is solid.
    """
    squares = whole_squares(ground.bounds)
    if not (squares and in_whole_squares(ground.flow).any()):
        return
    codes, sides = ground.squares(squares), np.zeros((squares.height, squares.width), np.bool_)
    sides[:, : reach // SIDE + 1] = sides[:, -(reach // SIDE + 1) :] = True
    loose = connected_to(looked_up(IS_LIQUID, codes), sides)
    if not loose.any():
        return
    area, half = pixels_of(squares).slices, squares.width // 2
    fixed = (codes != 0) & ~loose
    cells, flow = (
        repeat_in_squares(np.roll(grid, half, axis=1), SIDE)
        for grid in (fixed * np.uint8(FIRST_BAND), ground.flow[area][::SIDE, ::SIDE] * loose)
    )
    rolled = replace(ground, cells=cells, wall=cells, scorch=np.zeros_like(cells), flow=flow, clock=Clock())
    simulation = Flow(rolled, inert=True)
    for tick in range(0, ticks, _TICKS_AT_ONCE):
        if simulation.play(_TICKS_AT_ONCE):
            break
        yield tick / ticks
    np.copyto(ground.flow[area], np.roll(flow, -half * SIDE, axis=1), where=repeat_in_squares(~fixed, SIDE))


def _bend_strata(ground: Ground, reach: int, step: int) -> Work[None]:
    """Make the materials meet, in place, taking the back wall for earth."""
    # A pebble counts as its band, and a picture's colours all as one.
    kinds = indices(0, 256)
    kinds[FIRST_BAND + PEBBLE :: 4] -= PEBBLE
    kinds[ground.has_flag(PICTURED)] = FIRST_BAND
    cells, wall = ground.cells[:, [0, -1]], ground.wall[:, [0, -1]]
    seam = yield from _find_seam(kinds[np.where(cells, cells, wall)])
    if seam is None:
        return
    width, height = ground.size
    sides = indices(0, reach), width - 1 - indices(0, reach)
    paths = []
    for columns, rows in zip(sides, seam.sides, strict=True):
        paths.append(_follow_strata(ground, columns, rows))
        yield 1
    run = min(_SLOPE_RUN, reach - 1)
    # Both slopes are measured inward, so they cancel where there is no kink.
    kink = sum(path[run] - path[0] for path in paths) / (2 * run)
    for inward, share in enumerate(_shares(reach)):
        for columns, path in zip(sides, paths, strict=True):
            if (x := columns[inward]) % step == 0:
                moves = (seam.rows - path[0] - kink * inward * share) * share
                before, after = _framed(path[inward], height), _framed(path[inward] + moves, height)
                sources = _sources(before, after)
                for layer in ground.layers.values():
                    layer[:, x : x + step] = layer[sources, x, None]
                ground.curves[:, x] = np.interp(ground.curves[:, x], before, after)
        if inward % _AT_ONCE == 0:
            yield inward / reach


def _bend_tunnels(ground: Ground, reach: int, step: int) -> Work[None]:
    """Make the tunnels meet, in place, by digging and filling. The strata round them stay."""
    (width, height), cells, wall = ground.size, ground.cells, ground.wall
    tunnels = (cells[:, [0, -1]] == 0) & (wall[:, [0, -1]] != 0)
    seam = (yield from _find_seam(tunnels.astype(np.intp))) if tunnels.any() else None
    if seam is None:
        return
    for inward, share in enumerate(_shares(reach)):
        for x, rows in zip((inward, width - 1 - inward), seam.sides, strict=True):
            if x % step == 0:
                sources = _sources(_framed(rows, height), _framed(rows + (seam.rows - rows) * share, height))
                is_dug = ((cells[:, x] == 0) & (wall[:, x] != 0))[sources]
                cells[:, x : x + step] = (np.where(cells[:, x], cells[:, x], wall[:, x]) * ~is_dug)[:, None]
        if inward % _AT_ONCE == 0:
            yield inward / reach


def _shares(reach: int) -> list[float]:
    """Return how much of the bend each column takes, from the edge inward."""
    return [(1 - inward / reach) ** 2 for inward in range(reach)]


def _framed(rows: Array, height: int) -> Floats:
    """Keep rows in order and inside the world, and add its top and bottom."""
    return np.concatenate(([0], np.maximum.accumulate(rows).clip(0, height), [height]))


def _sources(before: Floats, after: Floats) -> Indices:
    """Return the old row for each new one, in a column whose rows `before` move to `after`."""
    height = int(before[-1])
    rows: Indices = np.interp(floats(0, height) + 0.5, after, before).astype(np.intp)
    return rows.clip(max=height - 1)


def _follow_strata(ground: Ground, columns: Indices, rows: Indices) -> Floats:
    """Follow rows of the first column through the others, along the skyline and the bands' curves."""
    top = skyline(ground.cells[:, columns] | ground.wall[:, columns])
    rises = np.diff(top, prepend=top[0]).clip(-_STEEPEST, _STEEPEST)
    top = top[0] + blur(rises[None].astype(np.float32), 8)[0].cumsum()
    curves = ground.curves[:, columns]
    lines = np.vstack((top, top + _TOPSOIL, curves[curves[:, 0] > top[0] + _TOPSOIL]))
    lines = np.maximum.accumulate(lines)
    is_inner = (rows > 0) & (rows < ground.bounds.height)
    return np.stack([rows + np.interp(rows, lines[:, 0], line - lines[:, 0]) * is_inner for line in lines.T])


def _find_seam(edges: Array) -> Work[_Seam | None]:
    """Match the runs of two columns. None means that they have nothing in common."""
    runs = _Runs.of(edges[:, 0]), _Runs.of(edges[:, 1])
    shared = yield from _shared_runs(*runs)
    if not shared.size:
        return None
    sides = np.stack(
        [side.edges[own[:, None] + (0, 1)].ravel() for side, own in zip(runs, shared, strict=True)]
    )
    lengths = np.diff(sides).mean(axis=0)[::2]
    # The thickest runs make up for those that taper away, so turf stays thin.
    lengths += (len(edges) - lengths.sum()) * lengths**2 / (lengths**2).sum()
    return _Seam(sides, np.concatenate(([0], lengths.cumsum()[:-1].repeat(2), [len(edges)])))


def _shared_runs(left: _Runs, right: _Runs) -> Work[Indices]:
    """Number the runs of the longest common subsequence, weighed by their rows: a row for each side."""
    lengths = np.diff(right.edges)
    best = np.zeros((len(left.values) + 1, len(right.values) + 1), np.uint16)
    for row, (material, length) in enumerate(zip(left.values, np.diff(left.edges), strict=True)):
        paired = best[row, :-1] + np.minimum(lengths, length) * (right.values == material)
        best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], paired))
        if row % _AT_ONCE == 0:
            yield row / len(best)
    pairs, row, column = [], len(left.values), len(right.values)
    while best[row, column]:
        if best[row - 1, column] == best[row, column]:
            row -= 1
        elif best[row, column - 1] == best[row, column]:
            column -= 1
        else:
            row, column = row - 1, column - 1
            pairs.append((row, column))
    return np.array(pairs[::-1], np.intp).T
