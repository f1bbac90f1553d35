"""Terrains with air below their surface."""

import numpy as np

from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import fractal_noise_1d, smoothstep, spline_noise
from earthworks.core.params import IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.shapes import path
from earthworks.core.work import Work
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.generators.builder import GroundBuilder
from earthworks.ground.generators.buried_objects import TREASURE, bury_objects, grow_crystals
from earthworks.ground.generators.columns import spikes
from earthworks.ground.generators.generator import GroundGenerator
from earthworks.ground.generators.lakes import add_lakes, lakes_param
from earthworks.ground.generators.landscapes import layers_param, undulate
from earthworks.ground.generators.pockets import add_pockets, pocket_params, wanted_pockets
from earthworks.ground.generators.pools import fill_pool
from earthworks.ground.materials import AIR, TURF
from earthworks.ground.themes import GroundStyle

_POOL_TRIES = 40


def _caves(builder: GroundBuilder, settings: Settings) -> Work[None]:
    surface = (0.29 + undulate(builder, "hills", 3) * 0.04) * builder.height
    yield from builder.lay_bands(builder.wavy_bands(surface, settings["layers"]))
    yield from builder.clear_above(surface)
    yield from builder.copy_to_wall()
    builder.lay_turf(surface)

    levels, above, galleries = settings["levels"], surface - 20, []
    storey = 0.6 * builder.height / levels
    for level in range(levels):
        rng = builder.rng(f"gallery {level}")
        middle = builder.height * 0.38 + storey * (
            level + 0.5 + undulate(builder, f"floor {level}", 2.6) * 0.2
        )
        roomy = np.maximum(undulate(builder, f"rooms {level}", 2.9) + (settings["open"] - 15) / 100, 0)
        half = np.sqrt(roomy) * (0.3 + 0.16 * roomy) * min(storey, builder.height * 0.24) * 0.72
        half = half * (1 + fractal_noise_1d(rng.word(), builder.span * 16, 2) * 0.2)
        drips = np.minimum(half, 90) * (settings["spikes"] / 70)
        ceiling = middle - half * 1.2 + spikes(rng, builder.x, 38, 0.6) * drips
        floor = middle + half * 0.7 - spikes(rng, builder.x, 46, 0.22) * drips * 0.7
        builder.fill(np.maximum(ceiling, surface + 40), floor, AIR)
        yield level / levels
        yield from _carve_shafts(builder, rng, above, middle, half)
        grow_crystals(builder, rng, floor, half > 30, settings["finds"])
        above = middle
        galleries.append((middle + half * 0.7, half))
    yield from add_lakes(builder, surface, settings["lakes"], size=0.7)
    yield from _fill_galleries(builder, settings, galleries)
    yield from bury_objects(builder, settings["finds"])


def _fill_galleries(
    builder: GroundBuilder, settings: Settings, galleries: list[tuple[Floats, Floats]]
) -> Work[None]:
    """Fill dips in the galleries, given as their floors and half their heights, in the place of pockets."""
    reach = int(builder.unit * 0.36)
    for kind, _, rng in wanted_pockets(builder, settings):
        for attempt in range(_POOL_TRIES):
            depth = rng.between(kind.depths[0] * (1 - attempt / _POOL_TRIES), 1)
            floor, half = galleries[int(depth * len(galleries))]
            left = rng.integer(0, max(builder.width - reach, 0))
            x = left + int((floor + half)[left : left + reach].argmax())
            bottom, deep = int(floor[x]), int(half[x] * 1.7 * kind.full * (1 - 0.6 * attempt / _POOL_TRIES))
            start = Rect(x - 8, bottom - deep, x + 8, bottom)
            area = Rect(x - reach, start.top, x + reach, bottom + deep)
            clear = deep > 10 and not any(area & other for other in builder.reserved)
            if clear and (pool := (yield from fill_pool(builder, area, start, MATERIALS[kind.material]))):
                builder.reserved.append(pool.grown(8))
                break


def _carve_shafts(
    builder: GroundBuilder, rng: Rng, above: Floats, middle: Floats, half: Floats
) -> Work[None]:
    """Carve a winding passage up from the widest room of each stretch of a gallery."""
    stretch = max(builder.height, 200)
    radius = min(builder.height * 0.021, 44)
    for left in range(0, builder.width, stretch):
        foot = left + int(half[left : left + stretch].argmax())
        head = min(
            max(foot + int(rng.pick((-1, 1)) * rng.between(0.16, 0.3) * builder.height), 0), builder.width - 1
        )
        t = floats(0, 13) / 12
        xs = foot + (head - foot) * t
        ys = middle[foot] + (above[head] - middle[foot]) * (0.35 * t + 0.65 * smoothstep(t))
        ys = ys + spline_noise(rng.word(), t * 5) * (radius * 4) * t * (1 - t)
        for piece in path(list(zip(xs.tolist(), ys.tolist(), strict=True)), radius * 1.15, radius):
            builder.stamp(piece, AIR)
        yield left / builder.width


def _floating_islands(builder: GroundBuilder, settings: Settings) -> Work[None]:
    top = np.full_like(builder.x, builder.height * 0.1)
    yield from builder.lay_bands(builder.wavy_bands(top, settings["layers"]))
    strata = builder.cells
    builder.cells = np.zeros_like(strata)
    builder.horizon = int(builder.height * 0.9)

    rng, tops = builder.rng("islands"), []
    count = max(1, round(settings["islands"] * builder.width / builder.height / 1.78))
    gap = builder.width / count
    for island in range(count):
        high = (island + builder.seed) % 2
        middle = (island + rng.between(0.42, 0.58)) * gap
        half = min(gap * 0.92, builder.height * 0.42) * rng.between(0.75, 1) * settings["breadth"] / 100
        middle = min(max(middle, half + 12), builder.width - half - 12)
        altitude = (
            0.45 + (rng.between(-0.2, -0.13) if high else rng.between(0.1, 0.18)) * settings["spread"] / 70
        )
        tops.append(_add_island(builder, rng, middle, altitude * builder.height, half * (0.8 if high else 1)))
        pebble = half * rng.between(0.16, 0.26)
        tops.append(
            _add_island(builder, rng, middle, (1.02 - altitude - 0.15 * (not high)) * builder.height, pebble)
        )
        yield island / count
    for strip in builder.bounds.strips(1 << 20):
        builder.cells[strip.slices] = strata[strip.slices] * (builder.cells[strip.slices] != AIR)
        yield 1
    yield from builder.copy_to_wall()
    for left, surface in tops:
        open_to_sky = (
            builder.cells[
                (surface - 2).astype(np.intp).clip(0, builder.height - 1),
                np.arange(left, left + len(surface), dtype=np.intp).clip(0, builder.width - 1),
            ]
            == AIR
        )
        builder.lay_turf(surface, left, depth=open_to_sky.astype(np.float32))
    skyline = np.full_like(top, builder.height)
    for left, surface in tops[::2]:
        if columns := Rect(left, 0, left + len(surface), 1) & builder.bounds:
            part = skyline[columns.left : columns.right]
            np.minimum(part, surface[columns.left - left : columns.right - left], out=part)
    turf = (skyline < builder.height).astype(np.float32)
    yield from add_lakes(builder, skyline, settings["lakes"], turf, size=0.55)
    yield from add_pockets(builder, settings, size=0.55)
    yield from bury_objects(builder, settings["finds"])


def _add_island(
    builder: GroundBuilder, rng: Rng, middle: float, altitude: float, half: float
) -> tuple[int, Floats]:
    """Mark out one floating island, and return its left end and its surface."""
    half = max(half, 4)
    left = int(middle - half)
    x = floats(0, int(2 * half)) + 0.5
    across = x / half - 1
    dome = np.maximum(1 - across * across, 0)
    lip = np.sqrt(np.minimum(dome * half / 36, 1)) * min(14, half / 4)
    surface = altitude - lip - dome * half * (0.07 + 0.13 * spline_noise(rng.word(), x / 120))
    keel = np.maximum(1 - np.abs(across - dome * rng.between(-0.25, 0.25)), 0)
    crags = spikes(rng, x, max(22, half / 3.4), 1) * 0.22 + spikes(rng, x, max(14, half / 8), 0.8) * 0.06
    hang = (0.42 * keel + np.sqrt(dome) * (0.16 + crags)) * min(half, builder.height * 0.3)
    builder.fill(surface, altitude + lip + hang, TURF, left)
    return left, surface


GENERATORS = (
    GroundGenerator(
        "caves",
        "Caves",
        "Galleries with stalactites and crystals, joined by winding shafts.",
        "Caves",
        (
            IntParam("levels", "Levels", 3, 1, 5),
            IntParam("open", "Openness", 60, 0, 100, "%"),
            IntParam("spikes", "Stalactites", 55, 0, 100, "%"),
            layers_param(14),
            TREASURE,
            lakes_param(1),
            *pocket_params(groundwater=2),
        ),
        _caves,
        GroundStyle.of("night"),
        icon_path="M-3 8Q12 4 24 7T52 6V36H-3zM8 21q0 6 14 6t19-5q0-7-7-7l-2 4l-2-5h-9l-2 5l-2-4q-9 0-9 6z",
        version=2,
    ),
    GroundGenerator(
        "floating-islands",
        "Floating islands",
        "Islands that hang in the sky.",
        "Isles",
        (
            IntParam("islands", "Islands", 4, 1, 10),
            IntParam("breadth", "Breadth", 75, 30, 100, "%"),
            IntParam("spread", "Spread", 70, 0, 100, "%"),
            layers_param(24),
            TREASURE,
            lakes_param(2),
            *pocket_params(),
        ),
        _floating_islands,
        GroundStyle.of("meadow"),
        icon_path="M4 16q10-4 21 0l-5 6l-5 7l-5-7zM29 8q8-3 15 0l-4 5l-3 5l-4-6z",
        version=2,
    ),
)
