"""Traces the streams of one grid, as a straight reach from each cell to the next one downhill.

Lengths are in cells and heights in metres, so a slope here is the rise over one cell.
"""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, floats, indices
from earthworks.core.noise import gradient_noise, smoothstep
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng, chance_at
from earthworks.core.work import Work
from earthworks.land.erosion.runoff import REACH, Runoff
from earthworks.land.grids.filters import blur, crests, dilate, gradient, steepness
from earthworks.land.grids.strips import overlapping_chunks

_CHUNK = 176
_FULL_EFFECT = 0.4
"""Below this roughness, valleys are not made shallower but blended with the ground as it was."""
_ROCK_LENGTH, _ROCK_VARIETY = 7, 0.5
_BEND_LENGTH, _WANDER = 2.5, 2.7
"""How streams stray from the steepest way. It makes them meet and branch, even on a plane."""
_LEEWAY = 2
"""How far a stream's bed may rise, in shares of its fall over a cell. More would dam it."""
_JITTER = 0.35
_NARROWEST_FLOOR = 0.27
"""Half of a finer cell. A stream with a narrower floor would be a chain of pits."""
_TINY = 1e-12


class Conditions(NamedTuple):
    """The sea level, slopes and sediment that are the same all over one grid."""

    sea_level: float
    steep: float
    """The slope on which gullies have little room left to steepen their sides."""
    gentle: float
    """The slope under which sediment settles."""
    sediment: float


class Reaches(NamedTuple):
    """Each cell's stretch of stream: where its bed starts, its heading and length, and its valley's shape."""

    x: Floats
    y: Floats
    bed: Floats
    east: Floats
    south: Floats
    length: Floats
    fall: Floats
    """The slope of the bed."""
    bank: Floats
    """The slope of the valley's sides."""
    floor: Floats
    """Half the width of the valley's flat floor."""


class StreamBeds(NamedTuple):
    """A grid's reaches, and the ground that they are to be cut into."""

    surface: Floats
    effect: Floats
    """How fully they are cut, from 0 to 1."""
    rock: Floats
    """How soft the rock is, around 1. Finer grids inherit it, so that it varies at every scale."""
    reaches: Reaches


class _Slopes(NamedTuple):
    """The ground before it is cut."""

    height: Floats
    rise: Floats
    """The slope of the neighbourhood."""
    room: Floats
    """How freely the ground may change, which is less where it is steep or under the sea."""
    softness: Floats
    leeway: Floats


def trace_streams(
    height: Floats, roughness: Floats, rock: Floats, conditions: Conditions, seed: int
) -> Work[StreamBeds]:
    """Trace a whole grid's streams, a chunk at a time."""
    layers = [np.empty_like(height) for _ in range(3 + len(Reaches._fields))]
    for chunk, area, progress in overlapping_chunks(height, _CHUNK, REACH):
        grids = height[area.slices], roughness[area.slices], rock[area.slices]
        patch = yield from _trace(*grids, area, conditions, Rng(seed), progress)
        for whole, part in zip(layers, (*patch[:3], *patch.reaches), strict=True):
            whole[chunk.slices] = part[chunk.within(area)]
        yield progress
    return StreamBeds(layers[0], layers[1], layers[2], Reaches(*layers[3:]))


def _trace(
    height: Floats, roughness: Floats, rock: Floats, area: Rect, conditions: Conditions, rng: Rng, done: float
) -> Work[StreamBeds]:
    """Trace the streams of one `area`. Chance depends only on the place, so that areas agree."""
    x, y = floats(area.left, area.right), floats(area.top, area.bottom)[:, None]
    places = (indices(area.top, area.bottom)[:, None] << 13) + indices(area.left, area.right)
    rock = rock * (1 + gradient_noise(rng.word(), x / _ROCK_LENGTH, y / _ROCK_LENGTH) * _ROCK_VARIETY)
    detours = gradient_noise(rng.word(), x / _BEND_LENGTH, y / _BEND_LENGTH) * _WANDER
    detours = (detours + (chance_at(rng.word(), places) - 0.5) * 0.6) * blur(steepness(height))
    yield done
    runoff = Runoff(height, height + detours)
    slopes = _measure_slopes(height, runoff, np.maximum(roughness, _FULL_EFFECT) * rock, conditions)
    yield done
    runoff, flow, cut = _incise(slopes, runoff, detours, conditions.sea_level)
    yield done
    surface, bed = _lift(slopes, flow, cut)
    x, y, bed = _smooth_courses(runoff, flow, x + y * 0, y + x * 0, bed)
    yield done
    # Off the middles of their cells, streams do not show the grid.
    east, south = gradient(slopes.height)
    shift_x, shift_y = ((chance_at(rng.word(), places) - 0.5) * _JITTER for _ in range(2))
    bed += (shift_x * east + shift_y * south).clip(-slopes.leeway, slopes.leeway)
    reaches = _shape_reaches(
        runoff, flow, (x + shift_x, y + shift_y, runoff.falling(bed, cut)), slopes, conditions
    )
    shallows = smoothstep((height - conditions.sea_level) / slopes.rise / 4 + 1)
    return StreamBeds(surface, np.minimum(roughness / _FULL_EFFECT, 0.15 + shallows * 0.85), rock, reaches)


def _measure_slopes(height: Floats, runoff: Runoff, softness: Floats, conditions: Conditions) -> _Slopes:
    """Lay sediment at the foot of slopes, and find how readily each cell is cut after that."""
    leeway = runoff.onward(height) * -_LEEWAY
    slope = blur(steepness(height)) + _TINY
    low = smoothstep((blur(height, 4) - height) / slope * 4 + 0.7)
    cover = (1 - smoothstep(slope / (conditions.gentle + _TINY) - 0.4)) * low
    settled, rate = height, cover * (height > conditions.sea_level) * min(1, conditions.sediment * 2)
    for _ in range(3):
        settled = settled + np.maximum(blur(settled) - settled, 0) * rate
    height = runoff.falling(np.minimum(settled, height + leeway), height)
    slope = steepness(height)
    # Central differences find no slope on a crest, though its sides are steep.
    rise = blur(slope + np.maximum(height - blur(height), 0) * 1.5) + _TINY
    dry = smoothstep((height - conditions.sea_level) / rise + 0.5)
    room = np.maximum(1 - np.square(rise / conditions.steep), 0.5) * (0.15 + 0.85 * dry)
    return _Slopes(height, np.maximum(rise, slope), room, softness * room * (1 - 0.8 * cover), leeway)


def _incise(
    slopes: _Slopes, runoff: Runoff, detours: Floats, sea_level: float
) -> tuple[Runoff, Floats, Floats]:
    """Cut the streams' beds, and return their runoff, flow and heights.

    It takes two rounds, so that the gullies of the first capture their neighbours in the second.
    """
    depth = runoff.incision(np.maximum(slopes.height, sea_level), _power(runoff.flow()) * slopes.softness)
    bed = runoff.falling(slopes.height - blur(depth).clip(depth, depth + slopes.leeway) * 0.6, slopes.height)
    runoff = Runoff(bed, bed + detours * 0.6)
    flow = runoff.flow()
    return runoff, flow, bed - runoff.incision(np.maximum(bed, sea_level), _power(flow) * slopes.softness / 2)


def _power(flow: Floats) -> Floats:
    """Compute how hard streams cut. A large one has had its turn on a coarser grid."""
    power: Floats = np.minimum(np.sqrt(np.maximum(flow - 1.2, 0)) * 0.55, 2.2)
    return power


def _lift(slopes: _Slopes, flow: Floats, bed: Floats) -> tuple[Floats, Floats]:
    """Raise the ground and the small streams by about what is cut, which keeps the large shapes."""
    height = slopes.height
    lost = blur(height - bed, 3) * 1.3
    wanted, headroom = lost + slopes.rise * slopes.softness * 0.2, (dilate(height) - height) * 1.2
    lift = wanted * headroom / np.sqrt(wanted * wanted + headroom * headroom + _TINY * _TINY)
    surface = height + lift + crests(height) * slopes.room * 0.17
    # A cell that nothing drains into has no gully.
    return surface, np.where(
        flow > 1,
        bed + np.minimum(np.minimum(lost, lift) / (1 + flow / 20), slopes.leeway),
        bed + (surface - height),
    )


def _smooth_courses(runoff: Runoff, flow: Floats, *coordinates: Floats) -> list[Floats]:
    """Move each cell's point toward those before and after it, mainly on the largest stream through it."""
    weight = flow * flow
    share = 1 / (runoff.received(weight) + _TINY)
    pull = (flow > 1) * runoff.running * np.float32(0.27)
    smoothed = []
    for along in coordinates:
        leaving = runoff.onward(along)
        smoothed.append(along + (leaving - runoff.received(leaving * weight) * share) * pull)
    return smoothed


def _shape_reaches(
    runoff: Runoff,
    flow: Floats,
    points: tuple[Floats, Floats, Floats],
    slopes: _Slopes,
    conditions: Conditions,
) -> Reaches:
    """Join each point to the next downstream. Soft rock has steep gullies, and slow streams wide floors."""
    east, south, climb = (runoff.onward(along) for along in points)
    # A sink's reach has no length, but needs a heading.
    east += 1e-4
    length = np.sqrt(east * east + south * south) + _TINY
    bank = slopes.rise * np.sqrt(1 + np.square(np.minimum(slopes.softness, 1.5) * 0.85))
    bank = np.minimum(bank, np.maximum(slopes.rise * 1.15, conditions.steep))
    slow = 1 - smoothstep(-climb / (conditions.gentle + slopes.rise * 0.3) - 0.2)
    floor = slow * smoothstep(flow / 40) * slopes.room * (conditions.sediment * 0.7)
    floor += smoothstep(flow / 4) * _NARROWEST_FLOOR
    return Reaches(*points, east / length, south / length, length, -climb / length, bank, floor)
