"""The Mesas generator: canyons and buttes cut from a plateau of hard and soft strata.

It first makes land whose sides all have about one slope, with 0 at the floor and 1 at the plateau's rim.
A curve then turns that level into a height: steeply in hard strata, and gently in soft ones.
"""

import math
from itertools import accumulate

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import fractal_noise_1d, fractal_noise_2d, smoothstep
from earthworks.core.params import IntParam, Settings
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.cones import lowest_cone
from earthworks.land.generators.finishing import RIVERS, CoarseHeights, resize_heights
from earthworks.land.generators.generator import Layers
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.landscape import landscape
from earthworks.land.grids.filters import blur
from earthworks.land.grids.levels import equalise, remap
from earthworks.land.grids.resampling import resample
from earthworks.land.hydrology.drainage import drain_in_steps
from earthworks.land.hydrology.surface_water import find_water

_COARSE_SIDE = 84
_CELLS_AT_ONCE = 1 << 15
_WALL = 0.068
"""How far it is from the foot of a wall to its rim, in the units of `LandGrid`."""
_STEP = 0.011
"""The distance between the points of a stream."""
_MAIN_STREAMS = 24
"""Streams are numbered, and those from this number on are side streams."""
_CAPROCK = 0.8
"""The level from which the rock is bare, up to the rim."""
_FLOOR, _RIM = 0.17, 0.92
"""In shares of the relief."""


def _shape(grid: LandGrid, climate: Climate, settings: Settings) -> Work[Layers]:
    coarse, relief = grid.with_side(_COARSE_SIDE), settings["relief"]
    if grid.rng("course").chance(0.5):
        level, river = yield from _levels(coarse, settings)
    else:  # The river runs south, not east.
        turned = yield from _levels(LandGrid(coarse.size[::-1], grid.seed, 1 / grid.aspect), settings)
        level, river = (np.ascontiguousarray(each.T) for each in turned)
    # The detail is cut as in gentle hills, whatever the relief, and well clear of the sea.
    scale = settings["width"] / coarse.width * _WALL * 0.4
    roughness = 0.27 + 0.9 * (1 - smoothstep(level * 5 + 1.2)) + 0.4 * smoothstep(level * 3 - 3.3)
    height = yield from resize_heights(
        grid, climate, CoarseHeights((level + 9) * scale, roughness, 0.2), settings
    )
    levels, heights = _strata(grid.rng("strata"), settings["strata"])
    moisture = (yield from resample(_dampness(coarse, level, river), grid.size)).astype(np.uint8)
    for strip in grid.bounds.strips(_CELLS_AT_ONCE):
        here = height[strip.slices] / scale - 9
        height[strip.slices] = remap(here, levels, heights) * relief
        # The caprock is bare and pale, which also outlines the mesas in a flat picture.
        moisture[strip.slices] *= (here < _CAPROCK) | (here > 1.03)
        yield strip.bottom / grid.size[1]
    side = settings["width"] / grid.size[0]
    water = yield from find_water(height, (side, side), climate.sea_level, settings[RIVERS.name])
    return Layers(height, moisture, water)


def _dampness(grid: LandGrid, level: Floats, river: Floats) -> Floats:
    """Make moisture from 0 to 255: groves by the river and on the plateau, and sand on the plain."""
    damp = (
        grid.noise("scrub", 7, 3) * 0.22
        + smoothstep(level * 4 - 3.6) * 0.1
        + smoothstep(level * 5 + 0.6) * 0.5
    )
    damp += smoothstep(1.6 - river / 0.022) * 1.5
    return equalise(damp, np.ones(damp.shape, np.bool_), 255)


def _levels(grid: LandGrid, settings: Settings) -> Work[tuple[Floats, Floats]]:
    """Make the level of each place, and its distance from the river."""
    rng = grid.rng("canyons")
    river = _river(grid, rng)
    main = yield from _tributaries(grid, river, rng, range(4 + settings["canyons"] // 5))
    side_streams = range(_MAIN_STREAMS, _MAIN_STREAMS + 2 + settings["canyons"] * 12 // 10)
    streams = yield from _tributaries(grid, main, rng, side_streams)
    streams[:2] += [fractal_noise_2d(rng.word(), streams[0] * 9, streams[1] * 9, 2) * 0.022 for _ in range(2)]
    river = streams[:, : river.shape[1]] * np.array([[1], [1], [0]], np.float32)
    from_river = yield from lowest_cone(grid, river)
    divides = (yield from lowest_cone(grid, streams[:, : main.shape[1]])) / _WALL
    uncut = np.minimum(divides, (yield from lowest_cone(grid, streams[:, main.shape[1] :])) / _WALL)
    # The walls have retreated farthest near the river's lower course, and left a plain.
    opening = smoothstep(1.1 - from_river / 0.5) * (0.04 + 0.96 * smoothstep(grid.across * 1.8 - 0.45))
    level = uncut + grid.noise("alcoves", 13, 2, 0.7) * 0.2 * smoothstep(uncut * 1.5 - 0.3)
    level = np.maximum(level - opening * (settings["plains"] / 40), np.minimum(uncut * 0.2 - 0.3, level))
    buttes = _buttes(grid, divides * (blur(level, 3) < 0.3), rng)
    if buttes.size:
        rock = (yield from lowest_cone(grid, buttes)) / _WALL
        rock = grid.noise("buttes", 17, 2, 0.6) * 0.3 - rock * 1.4
        # A butte leaves the main streams beside it their way.
        level = np.maximum(level, np.minimum(rock, divides * 2.2 - 0.55))
    # Silt fills the hollows, and slopes gently downstream.
    outlets = np.zeros(level.shape, np.bool_)
    outlets[:, -1] = outlets[0] = outlets[-1] = True
    drainage = yield from drain_in_steps(level, outlets, rng.word(), outlets)
    steps = drainage.solve_upstream(np.ones_like(level), np.ones_like(level))
    return drainage.greatest_downstream(level) + steps * 0.0007, from_river


def _river(grid: LandGrid, rng: Rng) -> Floats:
    """Trace a river that meanders from the west edge to the east, as rows of x, y and level."""
    along = floats(0, math.ceil(min(grid.width + 0.3, 4) / _STEP * 1.5))
    along = along / along[-1]
    x = along * (grid.width + 0.3) - 0.15
    y = grid.height * (0.5 + rng.between(-0.5, 0.5) * (along - 0.5))
    y += fractal_noise_1d(rng.word(), x * 5, 3, 0.55) * min(grid.height * 0.2, 0.18)
    return np.array([x, y, (0.1 - along * 0.2) * _WALL], np.float32)


def _tributaries(grid: LandGrid, points: Floats, rng: Rng, numbers: range) -> Work[Floats]:
    """Grow a tree of streams, by joining one random spring after another to the nearest stream."""
    for number in numbers:
        yield number / numbers.stop
        # Of a few springs, a main stream takes the farthest from the others, and a side stream one by a rim.
        xs, ys = rng.array(3, -0.08, grid.width + 0.08), rng.array(3, -0.08, grid.height + 0.08)
        across, down = points[0] - xs[:, None], points[1] - ys[:, None]
        distances = np.sqrt(across * across + down * down)
        nearest = distances.min(axis=1)
        spring = int((nearest if number < _MAIN_STREAMS else -np.abs(nearest - _WALL * 1.1)).argmax())
        # A low place is worth a longer way, so streams meet at an acute angle.
        mouth = int((distances[spring] + points[2] * 2.2).argmin())
        length, (x, y, level) = float(distances[spring, mouth]), points[:, mouth].tolist()
        along = floats(1, int(min(length, 1) / _STEP) + 3)
        along = along / along[-1]
        bend = along * (1 - along) * rng.between(-0.5, 0.5)
        east, south = float(xs[spring]) - x, float(ys[spring]) - y
        # The later streams are short and steep, and only notch the walls.
        climb = along * (0.08 * length + along * along * _WALL * (0.15 + 0.45 * min(number / 50, 1)))
        stream = [x + east * along - south * bend, y + south * along + east * bend, level + climb]
        points = np.concatenate((points, np.array(stream, np.float32)), axis=1)
    return points


def _buttes(grid: LandGrid, room: Floats, rng: Rng) -> Floats:
    """Choose where rock is left standing on the plain: on the divides between its streams."""
    tips = []
    for _ in range(9):
        row, column = divmod(int(room.argmax()), grid.size[0])
        if room[row, column] > 0.68:
            x, y = float(grid.x[column]), float(grid.y[row, 0])
            east, south, radius = rng.between(-0.02, 0.02), rng.between(-0.02, 0.02), rng.between(0.8, 1.05)
            tips += [(x + east * step, y + south * step, -_WALL * radius) for step in (-1, 0, 1)]
            room *= (grid.x - x) * (grid.x - x) + (grid.y - y) * (grid.y - y) > 0.028
    return np.array(tips, np.float32).T


def _strata(rng: Rng, count: int) -> tuple[list[float], list[float]]:
    """Make the curve from levels to heights. Each hard stratum is a cliff, over talus and under a bench."""
    pieces = []
    for number in range(count):
        thick, top = rng.between(0.6, 1.3), number == count - 1
        cliff = thick * (1.5 if top else rng.between(0.7, 1.1))
        # Each is a run and a rise: the talus steepens up to a ledge, and then comes the cliff.
        pieces += [(thick * 0.5, thick * 0.2), (thick * 0.5, thick * 0.42), (0.05, 0.16), (0.14, 0.1)]
        pieces += [(cliff * 0.2, cliff * 0.6), (0.06, 0.02), (cliff * 0.12, cliff * 0.36)]
        pieces += [] if top else [(rng.between(0.3, 0.9), 0.04)]
    runs, rises = (list(accumulate(each)) for each in zip(*pieces, strict=True))
    levels = [-0.5, -0.2, 0, *(run / runs[-1] for run in runs), 1.15, 4]
    heights = [_FLOOR + (_RIM - _FLOOR) * rise / rises[-1] for rise in rises]
    return levels, [0.06, _FLOOR - 0.05, _FLOOR, *heights, _RIM + 0.012, 1.04]


GENERATOR = landscape(
    "mesas",
    "Mesas",
    "Red canyons and buttes with stepped cliffs, and a river on their floor.",
    "Mesas",
    (
        IntParam("canyons", "Canyons", 50, 0, 100, "%", 5),
        IntParam("plains", "Plains", 50, 0, 100, "%", 5),
        IntParam("strata", "Strata", 3, 1, 6),
    ),
    _shape,
    "M2 27 7 20 8 9H22L23 19 28 25 32 21 33 13H39L40 21 46 27Z",
    width=16_000,
    relief=480,
    highest=2400,
    snow=1,
    forest=10,
    rivers=10,
    headroom=3,
    desert=12,
    theme="desert",
)
