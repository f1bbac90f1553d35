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

P = dict(wander=2.7, bend=2.5, rj=0.6, force=0.55, cap=2.2, head=1.2, lat=0.85, lift=0.2, jit=0.35, sharp=0.17, leaf=0, var=0.5, fade=0.9, gr=0.3, floor=0.35, up=1.3, hr=1.2, minlat=0.5, fs=0.2, calm=0.45, b0=1, f0=0.27, first=0.6, fill=0, jc=1, fa=1, rb=1, cr=1.5, lb=0, b1=1.15, steep=0.9, us=1, cliff=1.3, cl=0.8, sm=0.27, jf=300, so=2, wash=1, wk=0.3, lee=2)
_CHUNK = 128
_FULL_EFFECT = 0.4
"""Below this roughness, valleys are not made shallower but blended with the ground as it was."""
_TINY = 1e-12


class Conditions(NamedTuple):
    """What holds all over one grid."""

    sea_level: float
    steep: float
    """The slope on which gullies have no room left to steepen their sides."""
    gentle: float
    """The slope under which sediment settles."""
    sediment: float


class Reaches(NamedTuple):
    """Each cell's stretch of stream: where its bed starts, and how that changes by its end."""

    x: Floats
    y: Floats
    bed: Floats
    east: Floats
    south: Floats
    climb: Floats
    bank: Floats
    """The slope of the valley's sides."""
    floor: Floats
    """Half the width of the valley's flat floor."""


class Streams(NamedTuple):
    """A grid's reaches, and the ground that they are to be cut into."""

    surface: Floats
    effect: Floats
    """How fully they are cut, from 0 to 1."""
    rock: Floats
    """How soft the rock is, around 1."""
    reaches: Reaches


def trace_streams(height: Floats, roughness: Floats, rock: Floats, conditions: Conditions, seed: int) -> Work[Streams]:
    """Trace a whole grid's streams, a chunk at a time."""
    layers = [np.empty_like(height) for _ in range(3 + len(Reaches._fields))]
    for chunk, area, progress in overlapping_chunks(height, _CHUNK, REACH):
        patch = _trace(height[area.slices], roughness[area.slices], rock[area.slices], area, conditions, Rng(seed))
        for whole, part in zip(layers, (*patch[:3], *patch.reaches), strict=True):
            whole[chunk.slices] = part[chunk.within(area)]
        yield progress
    return Streams(layers[0], layers[1], layers[2], Reaches(*layers[3:]))


def _trace(height: Floats, roughness: Floats, rock: Floats, area: Rect, conditions: Conditions, rng: Rng) -> Streams:
    """Trace the streams of one `area`. Chance depends only on the place, so that areas agree."""
    x, y = floats(area.left, area.right), floats(area.top, area.bottom)[:, None]
    places = (indices(area.top, area.bottom)[:, None] << 13) + indices(area.left, area.right)
    # Soft and hard rock. Finer grids inherit it, so it varies at every scale.
    rock = rock * (1 + gradient_noise(rng.word(), x / 7, y / 7) * P["var"])
    effect = np.minimum(roughness / _FULL_EFFECT, 1)
    # Streams that stray from the steepest way meet and branch, even on a plane.
    detours = gradient_noise(rng.word(), x / P["bend"], y / P["bend"]) * P["wander"]
    detours = (detours + (chance_at(rng.word(), places) - 0.5) * P["rj"]) * blur(steepness(height))
    runoff = Runoff(height, height + detours)
    # A stream's bed may rise by only so much of its fall, or it would be dammed.
    leeway = runoff.onward(height) * -P["lee"]
    height, cover = _settle(height, runoff, leeway, conditions)
    crest = np.maximum(height - blur(height), 0)
    slope = steepness(height)
    rise = blur(slope + crest * P["cr"], P["rb"]) + _TINY
    dry = smoothstep((height - conditions.sea_level) / rise + 0.5)
    room = np.maximum(1 - np.square(rise / conditions.steep), P["minlat"])
    softness = np.maximum(roughness, _FULL_EFFECT) * rock * room * (0.15 + 0.85 * dry) * (1 - 0.8 * cover)

    runoff, flow, bed = _incise(height, runoff, detours, softness, conditions.sea_level)

    # Spurs rise by about what the gullies lose, which keeps the large shapes, but not above their summits.
    lost = blur(height - bed, 3) * P["up"]
    lift = _soft_min(lost + rise * softness * P["lift"], (dilate(height) - height) * P["hr"])
    surface = height + lift + crests(height) * room * dry * P["sharp"]
    lost = np.minimum(lost, lift)
    cut = bed
    bed = bed + np.minimum(lost / (1 + flow / 20), leeway)
    # A cell that nothing drains into has no gully, so its bed clears the ground.
    bed += (surface - height - lost) * (flow < 2)

    x, y, bed = _smooth_courses(runoff, flow, x + y * 0, y + x * 0, bed)
    # Off the middles of their cells, streams do not show the grid.
    east, south = gradient(height)
    shift_x, shift_y = ((chance_at(rng.word(), places) - 0.5) * P["jit"] for _ in range(2))
    bed += (shift_x * east + shift_y * south).clip(-leeway, leeway)
    x, y = x + shift_x, y + shift_y

    rise = np.maximum(rise, slope)
    bank = rise * np.sqrt(P["b0"] + np.square(np.minimum(softness, 1.5) * P["lat"]))
    bank = np.minimum(bank, np.maximum(rise * P["b1"], conditions.steep))
    fall = np.maximum(-runoff.onward(bed), 0)
    slow = 1 - smoothstep(fall / (conditions.gentle + rise * P["gr"]) - 0.2)
    floor = slow * smoothstep(flow / 40) * room * dry * (conditions.sediment * 2 * P["floor"])
    bed = runoff.falling(bed, cut)
    # Any stream needs a floor as wide as one of the finer cells, or it would be a chain of pits.
    floor += smoothstep(flow / 4) * P["f0"]
    reaches = Reaches(x, y, bed, runoff.onward(x), runoff.onward(y), runoff.onward(bed), bank, floor)
    return Streams(surface, effect, rock, reaches)


def _settle(height: Floats, runoff: Runoff, leeway: Floats, conditions: Conditions) -> tuple[Floats, Floats]:
    """Lay sediment at the foot of slopes. Return the new heights, and how much of each cell it covers."""
    slope = blur(steepness(height)) + _TINY
    low = smoothstep((blur(height, 4) - height) / slope * 4 + 0.7)
    cover = (1 - smoothstep(slope / (conditions.gentle + _TINY) - 0.4)) * low
    rate = cover * (height > conditions.sea_level) * min(1, conditions.sediment * 2)
    settled = height
    for _ in range(3):
        settled = settled + np.maximum(blur(settled) - settled, 0) * rate
    return runoff.falling(np.minimum(settled, height + leeway), height), cover


def _incise(height: Floats, runoff: Runoff, detours: Floats, softness: Floats, sea_level: float) -> tuple[Runoff, Floats, Floats]:
    """Cut the streams' beds, and return their runoff, flow and heights.

    It takes two rounds, so that the gullies of the first capture their neighbours in the second.
    """
    depth = runoff.incision(np.maximum(height, sea_level), _power(runoff.flow()) * softness)
    bed = runoff.falling(height - blur(depth).clip(depth, depth + runoff.onward(height) * -P['lee']) * P["first"], height)
    runoff = Runoff(bed, bed + detours * 0.6)
    flow = runoff.flow()
    return runoff, flow, bed - runoff.incision(np.maximum(bed, sea_level), _power(flow) * softness * 0.5)


def _power(flow: Floats) -> Floats:
    """Compute how hard streams cut. A large one has had its turn on a coarser grid."""
    power: Floats = np.minimum(np.sqrt(np.maximum(flow - P["head"], 0)) * P["force"], P["cap"])
    return power


def _smooth_courses(runoff: Runoff, flow: Floats, *coordinates: Floats) -> list[Floats]:
    """Move each cell's point toward those before and after it, mainly on the largest stream through it."""
    weight = flow * flow
    share = 1 / (runoff.received(weight) + _TINY)
    pull = (flow > 1) * runoff.running * np.float32(P["sm"])
    smoothed = []
    for along in coordinates:
        leaving = runoff.onward(along)
        smoothed.append(along + (leaving - runoff.received(leaving * weight) * share) * pull)
    return smoothed


def _soft_min(amount: Floats, limit: Floats) -> Floats:
    """Limit an amount smoothly: nearly all of a small one, and never more than the limit."""
    limited: Floats = amount * limit / np.sqrt(amount * amount + limit * limit + _TINY * _TINY)
    return limited
