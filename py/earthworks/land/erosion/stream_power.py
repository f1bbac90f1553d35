"""Stream-power erosion on one grid of square cells: water cuts valleys, and drops what it carries."""

import math
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Floats, Mask, floats
from earthworks.core.noise import fractal_noise_2d, smoothstep
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.grids.filters import blur, border, dilate, pad_edges, steepness
from earthworks.land.grids.strips import size_of
from earthworks.land.hydrology.drainage import Drainage, drain_in_steps

_BEND_LENGTH = 5
_MOST_FLOW = 120
"""The most upstream cells that count. A larger stream has had its turn on a coarser grid."""
_SIDE_SLOPE = 2.2
"""What a valley's sides add to the slope that was there, in shares of it."""
_GENTLEST_SIDE, _STEEPEST_SIDE = 1, 11
"""The limits on that added slope, in shares of the relief over the map's breadth."""
_DEEPEST = 0.75
"""The most that one rain takes from a place, as a share of its height above the sea or the lowest ground."""
_NOISE_AT_ONCE = 1 << 15
_TINY = 1e-20


class ErosionSettings(NamedTuple):
    """How long and how hard it rains on one grid."""

    rounds: int
    force: float
    wander: float
    """How far streams stray from the steepest way. It makes them meet and branch, even on a perfect cone."""
    sediment: float
    """The share of what is cut that settles within sight."""


class _Terrain(NamedTuple):
    """The grid as it was before any rain."""

    height: Floats
    sea_level: float
    sea: Mask
    lakes: Mask
    exposed: Floats
    """How much each cell may erode. It falls to 0 at a lake, which keeps its rim."""
    rise: Floats
    """The slope of the neighbourhood, over one cell."""
    above: Floats
    """The height over the sea, or over the lowest ground."""
    relief: float
    upland: Floats
    """How high each cell lies, from 0 at the bottom to 1 about half way up."""


def erode_grid(
    before: Floats, change: Floats, sea_level: float, lakes: Mask, settings: ErosionSettings, rng: Rng
) -> Work[Floats]:
    """Erode one grid, and return its total change from `before`, counting the `change` of coarser grids."""
    # The slopes go on for a cell past the map, so that its edge wears like the rest.
    terrain = _measure_terrain(np.pad(before, 1, "reflect", reflect_type="odd"), sea_level, pad_edges(lakes))
    yield 1
    start = terrain.height + pad_edges(change)
    height, drainage = yield from _carve(terrain, start, settings, rng)
    load = drainage.accumulate(np.maximum(start - height, 0) * settings.sediment)
    yield 1
    # Soil creeps over the small gullies of the lowlands.
    change = height - terrain.height
    height += (blur(change) - change) * (1 - terrain.upland) * 0.7 * terrain.exposed
    yield 1
    height += _fans(terrain, height, drainage, load) * terrain.exposed
    yield 1
    height += (yield from _silt(terrain, height, settings, rng)) * terrain.exposed
    result: Floats = (height - terrain.height)[1:-1, 1:-1]
    return result


def _measure_terrain(height: Floats, sea_level: float, lakes: Mask) -> _Terrain:
    above = np.maximum(height - max(sea_level, height.min()), 0)
    relief = float(above.max()) + _TINY
    exposed, rise = 1 - blur(dilate(lakes)), blur(steepness(above), 3)
    upland = smoothstep(above / (relief * 0.45))
    return _Terrain(height, sea_level, height < sea_level, lakes, exposed, rise, above, relief, upland)


def _carve(
    terrain: _Terrain, height: Floats, settings: ErosionSettings, rng: Rng
) -> Work[tuple[Floats, Drainage]]:
    """Cut valleys for some rounds, and return the new heights and the last drainage."""
    detours = yield from _noise(height, rng.word())
    detours *= terrain.rise * settings.wander + terrain.relief * 2e-4
    outlets = terrain.sea | terrain.lakes | border(height.shape)
    floor = terrain.height - terrain.above * _DEEPEST
    # Lowlands resist, or they would all turn into beach.
    force = (0.4 + 0.6 * terrain.upland) * settings.force
    # Without a limit, each rain would steepen the sides more than the last, into spikes.
    gradient = terrain.relief / math.sqrt(height.size)
    sides = _soft_min(terrain.rise * _SIDE_SLOPE + gradient * _GENTLEST_SIDE, gradient * _STEEPEST_SIDE)
    for turn in range(settings.rounds):
        done = turn / settings.rounds
        yield done
        routes = np.where(terrain.sea, height, np.maximum(height + detours, terrain.sea_level))
        drainage = yield from drain_in_steps(routes, outlets, rng.word(), outlets)
        yield done
        flow = drainage.flow()
        yield done
        cut = _cut(np.maximum(height, terrain.sea_level), drainage, flow, force)
        yield done
        depth = terrain.height - height
        cut = np.maximum(_widen(depth + cut, sides) - depth, 0)
        height = height - _soft_min(cut * terrain.exposed, np.maximum(height - floor, 0))
    yield 1
    return height, drainage


def _noise(like: Floats, seed: int) -> Work[Floats]:
    """Make the noise that bends streams, shaped like a grid."""
    noise, across = np.empty_like(like), floats(0, like.shape[1]) / _BEND_LENGTH
    for strip in Rect(0, 0, *size_of(like)).strips(_NOISE_AT_ONCE):
        down = floats(strip.top, strip.bottom)[:, None] / _BEND_LENGTH
        noise[strip.slices] = fractal_noise_2d(seed, across, down, 2, 0.5)
        yield strip.bottom / len(like)
    return noise


def _soft_min(amount: Floats, room: Floats | float) -> Floats:
    """Limit an amount smoothly: nearly all of a small one, and never more than there is room for."""
    fitted: Floats = amount * room / (amount + room + _TINY)
    return fitted


def _cut(ground: Floats, drainage: Drainage, flow: Floats, force: Floats) -> Floats:
    """Compute how far each cell sinks toward the next, by the stream power law, solved implicitly."""
    pull = np.sqrt(np.minimum(flow - 1, _MOST_FLOW)) * force * ~drainage.sinks
    cut = np.maximum(ground - drainage.solve_upstream(ground / (1 + pull), pull / (1 + pull)), 0)
    softened: Floats = cut * 0.4 + blur(cut) * 0.6
    return softened


def _widen(depth: Floats, slope: Floats) -> Floats:
    """Deepen the cells beside a cut, as its sides slide in.

    Where those of two cuts meet, they leave a ridge.
    """
    rim = pad_edges(depth)
    beside = np.maximum(np.maximum(rim[1:-1, :-2], rim[1:-1, 2:]), np.maximum(rim[:-2, 1:-1], rim[2:, 1:-1]))
    corner = np.maximum(np.maximum(rim[:-2, :-2], rim[:-2, 2:]), np.maximum(rim[2:, :-2], rim[2:, 2:]))
    slid = np.minimum(np.maximum(beside - slope, corner - slope * math.sqrt(2)), depth + slope * 2)
    widened: Floats = np.maximum(depth, slid)
    return widened


def _fans(terrain: _Terrain, height: Floats, drainage: Drainage, load: Floats) -> Floats:
    """Compute the sediment that streams drop where they slow: at the foot of a slope, and in the sea."""
    climb = float(terrain.rise.sum(dtype=np.float64))
    if not climb:
        return np.zeros_like(height)
    usual = float((terrain.rise / climb * terrain.rise).sum(dtype=np.float64))
    calm = np.where(
        terrain.sea | terrain.lakes, np.float32(1), 1 - smoothstep(steepness(height) / (usual * 0.8))
    )
    slowing = np.maximum(calm.ravel()[drainage.receivers] - calm.ravel(), 0)
    dropped = np.bincount(drainage.receivers, load.ravel() * slowing, load.size).reshape(load.shape)
    # A delta builds up to just above the water, and no higher.
    room = np.where(height < terrain.sea_level, terrain.sea_level - height + usual * 0.1, usual * 0.6)
    return _soft_min(blur(dropped, 3) * blur(calm), room)


def _silt(terrain: _Terrain, height: Floats, settings: ErosionSettings, rng: Rng) -> Work[Floats]:
    """Compute the silt that fills small hollows and those that the rain made, and lines the deep ones."""
    edge = border(height.shape)
    # Level ground is slow to drain, because each of its cells is a basin.
    ripples = (yield from _noise(height, rng.word())) * (terrain.relief * 1e-5)
    drainage = yield from drain_in_steps(height + ripples, terrain.sea | terrain.lakes | edge, ends=edge)
    yield 1
    hollow = (drainage.greatest_downstream(height) - height) * (height >= terrain.sea_level)
    lining = (terrain.rise + hollow * 0.1) * (settings.force * 2)
    silt: Floats = np.minimum(hollow, np.maximum(terrain.height - height, 0) + lining)
    return silt
