"""Carves shallow beds for a landscape's rivers, which wind wherever the valley's floor has room."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Indices, floats, indices
from earthworks.core.noise import gradient_noise, smoothstep
from earthworks.core.work import Work
from earthworks.land.generators.streams import Streams, sample, step_lengths, sum_downstream
from earthworks.land.hydrology.drainage import Drainage

# Lengths are in the grid's units. A basin's breadth is the side of a square of its area.
_SMALLEST_BASIN = 0.045
_SHORTEST_WAVE, _WAVE_BY_BASIN, _SWING_BY_WAVE = 0.016, 0.13, 0.3
_RADIUS_BY_BASIN = 1 / 80
_DEPTH_BY_BASIN = 0.0014
_BANK_BY_SWING = 0.09
"""A river swings only onto ground that rises less than this."""
_CELLS_AT_ONCE = 1 << 16


class _Courses(NamedTuple):
    """Points along the rivers, in cells of the streams' grid."""

    x: Floats
    y: Floats
    below: Indices
    """The next point downstream."""
    level: Floats
    basin: Floats


def carve_beds(height: Floats, streams: Streams, side: float) -> Work[None]:
    """Lower `height`, whose cells are `side` metres, along the larger streams."""
    grid = streams.grid
    cells = np.flatnonzero((streams.basin > _SMALLEST_BASIN) & (streams.level > 0))
    cells = np.flatnonzero(np.bincount(np.concatenate((cells, streams.drainage.receivers[cells]))))
    if not len(cells):
        return
    cells_per_unit = math.sqrt(height.size)
    courses = _wind(streams, cells, side * cells_per_unit)
    yield 1
    across, down = height.shape[1] / grid.size[0], height.shape[0] / grid.size[1]
    depth = courses.basin * (_DEPTH_BY_BASIN * side * cells_per_unit)
    # The bed stays above the sea, or the sea would run up it.
    level = np.maximum(courses.level - depth, courses.level * 0.4)
    courses = courses._replace(
        x=(courses.x + 0.5) * across - 0.5, y=(courses.y + 0.5) * down - 0.5, level=level
    )
    yield from _cut(height, courses, courses.basin * (_RADIUS_BY_BASIN * cells_per_unit) + 0.55, depth, side)


def _wind(streams: Streams, cells: Indices, metres_per_unit: float) -> _Courses:
    """Smooth the courses through these cells, and swing them from side to side."""
    grid, own = streams.grid, indices(0, len(cells))
    receivers = streams.drainage.receivers[cells]
    below = np.searchsorted(cells, receivers).clip(0, len(cells) - 1)
    below = np.where(cells[below] == receivers, below, own)
    basin, level = streams.basin.ravel()[cells], streams.level.ravel()[cells]
    # Of the streams that meet at a point, the largest goes on through it.
    largest = np.zeros(len(cells), np.float32)
    np.maximum.at(largest, below, basin * (below != own))
    main, above = np.flatnonzero((basin == largest[below]) & (below != own)), np.full(len(cells), -1, np.intp)
    np.maximum.at(above, below[main], main)
    above = np.where((above < 0) | (below == own), own, above)

    def smooth(values: Floats, times: int) -> Floats:
        for _ in range(times):
            values = np.where(above == own, values, (values[above] + values[below] + values) / 3)
        return values

    times = round(grid.cells_per_unit / 60)
    x, y = (smooth(each.astype(np.float32), times) for each in (cells % grid.size[0], cells // grid.size[0]))
    east, south = smooth(x[below] - x[above], times * 2), smooth(y[below] - y[above], times * 2)
    length = np.sqrt(east * east + south * south) + 0.3
    wave = (_SHORTEST_WAVE + basin * _WAVE_BY_BASIN) * grid.cells_per_unit
    chance = gradient_noise(grid.rng("bends").word(), *(each * (22 / grid.cells_per_unit) for each in (x, y)))
    steps = step_lengths(streams.drainage).ravel()[cells] / wave * (1 + chance * 0.8) * (below != own)
    phase = sum_downstream(Drainage(below, below.shape), steps)
    phase = (phase - np.floor(phase)) * 2 - 1
    # Two parabolas stand in for a sine. A wave of only a few cells cannot be drawn.
    swing = (
        phase * (1 - np.abs(phase)) * 4 * wave * smoothstep(wave / 2 - 1.5) * (_SWING_BY_WAVE - chance * 0.15)
    )
    room = np.zeros(len(cells), np.float32)
    bank = wave * (_SWING_BY_WAVE * _BANK_BY_SWING * metres_per_unit / grid.cells_per_unit)
    for share in (0.25, 0.5, 0.75, 1):
        ground = sample(streams.level, x - south / length * swing * share, y + east / length * swing * share)
        room += ((ground < level + bank) & (ground > 0)) * np.float32(0.25)
    swing = smooth(swing * room, 1 + times // 2) / length
    return _Courses(x - south * swing, y + east * swing, below, level, basin)


def _cut(height: Floats, courses: _Courses, radius: Floats, depth: Floats, side: float) -> Work[None]:
    """Cut a rounded channel from each point to the next. Each cell takes the lowest that reaches it."""
    rows, columns = height.shape
    x, y, below, level, _ = courses
    east, south, fall = x[below] - x, y[below] - y, level[below] - level
    reach = (np.maximum(np.abs(east), np.abs(south)) / 2 + radius * 1.6 + 1).astype(np.intp)
    cuts = []
    for size in np.flatnonzero(np.bincount(reach)).tolist():
        around, alike = floats(-size, size + 1), np.flatnonzero(reach == size)
        at_once = max(_CELLS_AT_ONCE // (len(around) * len(around)), 1)
        for first in range(0, len(alike), at_once):
            some = alike[first : first + at_once, None, None]
            column = (np.floor(x[some] + east[some] / 2 + 0.5) + around).clip(0, columns - 1)
            row = (np.floor(y[some] + south[some] / 2 + 0.5) + around[:, None]).clip(0, rows - 1)
            across, down, to_x, to_y = column - x[some], row - y[some], east[some], south[some]
            along = (across * to_x + down * to_y) / (to_x * to_x + to_y * to_y + 1e-6)
            # The slope goes on upstream, or the round end of each stretch would leave a step.
            bed, along = level[some] + along.clip(-2, 1) * fall[some], along.clip(0, 1)
            across, down = across - along * to_x, down - along * to_y
            away = np.sqrt(across * across + down * down) / radius[some]
            bed += away * away * depth[some] * 0.4
            cells = row.astype(np.intp) * columns + column.astype(np.intp)
            ground = height.ravel()[cells]
            cut = (ground - bed) * smoothstep((1.6 - away) / 0.7)
            # Where a river swings against a spur, its bank is a slope and not a wall.
            cut = np.minimum(cut, np.maximum(1.6 - away, 0) * radius[some] * side)
            cuts.append((cells[cut > 0], (ground - cut)[cut > 0]))
            yield size / int(reach.max())
    for number, (cells, lowered) in enumerate(cuts):
        np.minimum.at(height.ravel(), cells, lowered)
        yield number / len(cuts)
