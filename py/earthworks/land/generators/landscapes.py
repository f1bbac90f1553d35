"""The generators of natural places. Each draws a sketch, which `from_sketch` finishes."""

import math

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import fractal_noise_2d, smoothstep
from earthworks.core.params import IntParam, Settings
from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.classic_island import grow_island
from earthworks.land.generators.coasts import add_bays, add_islets, edge_falloff
from earthworks.land.generators.generator import LandGenerator
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.landforms import Sketch
from earthworks.land.generators.pipeline import RIVERS, from_sketch
from earthworks.land.grids.filters import blur

_WIDE = (160, 84)
_COAST = IntParam("coast", "Coves", 50, 0, 100, "%", 5)


def _island(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch one island grown from a summit, with bays and islets."""
    ragged, rng = settings["coast"] / 100, grid.rng("stack")
    # A wide map is seen between panels, and the right one is the broader.
    wide = min(max(grid.aspect - 1, 0) / 0.9, 1)
    middle, half = 0.5 - 0.05 * wide, 0.45 - 0.115 * wide
    x, y = grid.warped(3.5, 0.03 + 0.09 * ragged)
    height = blur(grow_island(rng, (x / grid.width - middle) / half, (y / grid.height - 0.5) / 0.46))
    yield 1
    offshore = 1 - smoothstep(height * 2)
    height += grid.noise("coast", 5, 3) * (0.1 + offshore * 0.4 * ragged)
    beyond = edge_falloff(grid, (grid.across - middle) / half, (grid.down - 0.5) / 0.47)
    height -= beyond * 0.5
    land = 0.335 + 0.045 * (1 - wide)
    add_bays(grid, height, land, ragged)
    add_islets(grid, height, land, beyond < 0.55, round(1 + ragged * 4))
    return Sketch(height, land, snow=0.05, lakes=settings["lakes"], lake_radius=0.06)


def _archipelago(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch ever smaller islands, each put at the roomiest of some random spots."""
    count, rng = settings["islands"], grid.rng("islands")
    x, y = grid.warped(5, 0.015 + settings["coast"] * 0.0005)
    highest = np.full(x.shape, -1, np.float32)
    second = highest.copy()
    placed: list[tuple[float, float, float]] = []

    def room(spot: Point) -> float:
        gaps = (
            math.sqrt((spot[0] - x) * (spot[0] - x) + (spot[1] - y) * (spot[1] - y)) - radius
            for x, y, radius in placed
        )
        return min(gaps, default=0)

    for number in range(count):
        radius = (0.58 / math.sqrt(count + 2)) * (0.4 + 2.4 / (number + 2.4))
        margin_x, margin_y = (min(radius * 0.8 + 0.07, side / 2) for side in (grid.width, grid.height))
        spots = [
            (rng.between(margin_x, grid.width - margin_x), rng.between(margin_y, grid.height - margin_y))
            for _ in range(24)
        ]
        middle_x, middle_y = max(spots, key=room)
        placed.append((middle_x, middle_y, radius))
        stretch = rng.between(0.8, 1.25)
        island = grow_island(rng, (x - middle_x) / (radius * stretch), (y - middle_y) * (stretch / radius), 4)
        island = (island + 0.3) * radius
        second, highest = np.maximum(second, np.minimum(highest, island)), np.maximum(highest, island)
        yield (number + 1) / (count + 1)
    # A strait keeps two islands apart where they would meet.
    height = blur(highest - np.maximum(second + 0.07, 0) * 1.3)
    height += grid.noise("coast", 8, 2) * (0.012 + settings["coast"] * 0.0008)
    beyond = edge_falloff(grid, grid.across * 1.9 - 0.95, grid.down * 1.9 - 0.95)
    height -= beyond * 0.1
    add_islets(grid, height, 0.27, beyond < 0.5, 4)
    return Sketch(height, land=0.27, snow=0.025, shelf=0.34, beach=1.5, lakes=1, lake_radius=0.03)


def _ranges(grid: LandGrid, bumps: float) -> Floats:
    """Make ridged noise, from 0 up to about 1 along the crests of winding mountain ranges."""
    x, y = grid.warped(4, 0.08, 2)
    crests = 1 - np.minimum(
        np.abs(fractal_noise_2d(grid.rng("ranges").word(), x * bumps, y * bumps, 1)) * 2, 1
    )
    summits = 1 + grid.noise("summits", 7, 2) * 0.6
    return blur(crests * crests * summits * smoothstep(grid.noise("uplift", 2) * 1.6 + 0.65), 2)


def _continent(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch a warped dome of land, with mountain ranges inland."""
    x, y = grid.warped(2, 0.2)
    x, y = x * (2 / grid.width) - 1, y * (2 / grid.height) - 1
    mass = 0.75 - (x * x + y * y) * 0.8 + grid.noise("mass", 2.8) * 0.55
    mass += grid.noise("coast", 6, 3, 0.55) * (0.08 + settings["coast"] * 0.005)
    mass -= edge_falloff(grid, grid.across * 2.1 - 1.05, grid.down * 2.1 - 1.05) * 0.7
    yield 1
    mountains = settings["mountains"] / 100
    height = mass * 0.5 + _ranges(grid, 1.9) * smoothstep(mass * 2.5) * mountains * 1.6
    return Sketch(
        height, land=0.47, snow=0.01 + mountains * 0.09, shelf=0.25, beach=0.75, lakes=4, lake_radius=0.035
    )


def _lakes(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch lowlands whose hollows lie below the sea level, with ranges between them."""
    x, y = grid.warped(5, 0.07)
    lowland = fractal_noise_2d(grid.rng("lowland").word(), x * 3.2, y * 3.2, 4, 0.42)
    # Higher ground all round keeps the great lakes on the map.
    beyond = edge_falloff(grid, grid.across * 2.1 - 1.05, grid.down * 2.1 - 1.05)
    lowland += np.maximum(0.15 - lowland, 0) * beyond * 0.85
    yield 1
    height = lowland + _ranges(grid, 2) * smoothstep(lowland * 2 + 0.4) * (0.8 - beyond * 0.5)
    land = 1 - settings["water"] / 100
    return Sketch(height, land, snow=0.025, shelf=0.42, beach=0.4, lakes=settings["lakes"], lake_radius=0.036)


def _fractal(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch plain fractal noise."""
    roughness = settings["roughness"] / 100
    height = grid.noise("fractal", 1 + settings["features"] * 0.4, 5, 0.3 + roughness * 0.4)
    yield 1
    return Sketch(
        height,
        land=0.64,
        snow=0.07,
        shelf=0.3,
        beach=0.7,
        roughness=0.4 + roughness * 1.6,
        erosion=0.5,
        lakes=2,
        lake_radius=0.035,
    )


GENERATORS = (
    LandGenerator(
        "island",
        "Island",
        "The classic island, grown from a high point down to the sea.",
        "Island",
        (RIVERS, IntParam("lakes", "Lakes", 1, 0, 4), _COAST),
        from_sketch(_island),
        Climate(forest=35),
        "M8 17Q6 11 13 10Q16 4 23 6Q27 9 32 7Q40 6 39 13Q44 18 38 22Q33 21 31 25Q25 29 20 24Q9 26 8 17Z",
        breadth=7000,
    ),
    LandGenerator(
        "archipelago",
        "Archipelago",
        "Islands great and small, in a shallow sea.",
        "Isles",
        (RIVERS, IntParam("islands", "Islands", 9, 2, 24), _COAST),
        from_sketch(_archipelago),
        Climate(),
        "M5 12Q5 5 13 5Q22 5 20 12Q18 18 11 17Q5 17 5 12ZM27 8Q29 3 35 5Q40 8 36 11Q29 14 27 8Z"
        "M23 22Q25 16 33 17Q42 16 42 22Q40 28 32 27Q23 29 23 22ZM10 25Q11 21 15 22Q19 25 15 27Q11 29 10 25Z",
        size=_WIDE,
        breadth=12_000,
    ),
    LandGenerator(
        "continent",
        "Continent",
        "One great land, with mountain ranges, plains and long rivers.",
        "Reach",
        (RIVERS, IntParam("mountains", "Mountains", 50, 0, 100, "%", 5), _COAST),
        from_sketch(_continent),
        Climate(lowest=-1200, highest=1800, snow_line=1200),
        "M3 10Q5 2 14 4Q20 7 26 3Q35 1 38 6Q46 7 45 14Q40 17 42 23Q39 31 32 27Q29 20 24 23Q20 31 13 28"
        "Q12 21 7 20Q2 17 3 10Z",
        size=_WIDE,
        breadth=30_000,
    ),
    LandGenerator(
        "lakes",
        "Lakes",
        "Wooded hills around great lakes, with tarns higher up.",
        "Lakes",
        (RIVERS, IntParam("water", "Great lakes", 18, 5, 40, "%"), IntParam("lakes", "Tarns", 7, 0, 16)),
        from_sketch(_lakes),
        Climate(lowest=-250, highest=750, snow_line=550, forest=50),
        "M0 0H48V32H0ZM6 12Q7 5 15 7Q24 6 22 13Q19 15 17 20Q8 22 6 12ZM26 22Q28 16 35 17Q44 16 42 23"
        "Q37 29 31 27Q25 27 26 22ZM31 8Q33 4 38 6Q41 9 37 11Q32 12 31 8Z",
        size=_WIDE,
        breadth=13_000,
    ),
    LandGenerator(
        "fractal",
        "Fractal",
        "Fractal terrain: the same kind of bumps at every scale.",
        "Wilds",
        (
            RIVERS,
            IntParam("roughness", "Roughness", 50, 0, 100, "%", 5),
            IntParam("features", "Features", 3, 1, 10),
        ),
        from_sketch(_fractal),
        Climate(),
        "M0 0H34L31 4L35 8L29 10L31 15L25 14L23 19L27 23L21 25L17 21L13 26L15 32H0Z"
        "M36 21L40 17L42 20L48 18V32H33L37 27Z",
        size=_WIDE,
        breadth=12_000,
    ),
)
