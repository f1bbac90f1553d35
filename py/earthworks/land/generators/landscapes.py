"""The generators of places that rivers have shaped. Each draws a sketch, which `eroded` finishes."""

import math

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import fractal_noise_2d, smoothstep
from earthworks.core.params import IntParam, Settings
from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.land.generators.classic_island import grow_island
from earthworks.land.generators.coasts import add_bays, add_islets, edge_falloff
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.landscape import landscape
from earthworks.land.generators.natural import Sketch, eroded
from earthworks.land.generators.valleys import Geology
from earthworks.land.grids.filters import blur
from earthworks.land.grids.levels import quantiles

_COAST = IntParam("coast", "Coves", 50, 0, 100, "%", 5)


def _above_sea(height: Floats, land: float) -> Floats:
    """Shift and scale rough heights so that a share `land` of them is positive, and the highest is 1."""
    coast, top = quantiles(height, (1 - land, 1))
    return (height - coast) / max(top - coast, 1e-6)


def _island(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch one island grown from a summit, with bays and islets."""
    ragged, rng = settings["coast"] / 100, grid.rng("stack")
    x, y = grid.warped(3.5, 0.03 + 0.09 * ragged)
    x, y = (x / grid.width - 0.5) / 0.47, (y / grid.height - 0.5) / 0.47
    ridges = blur(grow_island(rng, x, y))
    yield 1
    height = ridges * 0.55 + (0.6 - x * x - y * y) * 0.52
    height += grid.noise("coast", 4, 4, 0.55) * (0.06 + 0.26 * ragged) * (1 - smoothstep(height * 1.5))
    beyond = edge_falloff(grid, (grid.across - 0.5) / 0.485, (grid.down - 0.5) / 0.485)
    height -= beyond * 0.6
    share = 0.545
    add_bays(grid, height, share, ragged * 0.8)
    yield 1
    add_islets(grid, height, share, beyond < 0.7, round(1 + ragged * 4))
    land = _above_sea(height, share)
    core = smoothstep(land * 1.8 - 0.48 + grid.noise("uplift", 3.5, 2) * 0.75)
    return Sketch(Geology(land, 0.11 + core * 0.89, 0.105), 0.004 + ragged * 0.016, settings["lakes"])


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
    height += grid.noise("coast", 8, 3) * (0.012 + settings["coast"] * 0.0008)
    beyond = edge_falloff(grid, grid.across * 1.9 - 0.95, grid.down * 1.9 - 0.95)
    height -= beyond * 0.1
    add_islets(grid, height, 0.36, beyond < 0.5, 4)
    land = _above_sea(height, 0.36)
    uplift = 0.16 + smoothstep(land * 1.4 - 0.1 + grid.noise("uplift", 4) * 0.4) * 0.75
    return Sketch(Geology(land, uplift, 0.06), 0.01 + settings["coast"] * 0.0002, lakes=1, lake_radius=0.05)


def _turned_noise(grid: LandGrid, purpose: str, x: Floats, y: Floats) -> Floats:
    """Make noise on a slanted lattice, whose few large bumps then do not line up with the map's edges."""
    rng = grid.rng(purpose)
    sine = rng.between(0.35, 0.9)
    cosine = math.sqrt(1 - sine * sine)
    return fractal_noise_2d(rng.word(), x * cosine - y * sine, x * sine + y * cosine, 1)


def _ranges(grid: LandGrid, bumps: float) -> Floats:
    """Make ridged noise, from 0 up to about 1 along the crests of winding mountain ranges."""
    x, y = grid.warped(4, 0.08, 2)
    crests = 1 - np.minimum(np.abs(_turned_noise(grid, "ranges", x * bumps, y * bumps)) * 2, 1)
    summits = 1 + grid.noise("summits", 7, 2) * 0.6
    return blur(crests * crests * summits * smoothstep(grid.noise("uplift", 2) * 1.6 + 0.65), 2)


def _continent(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch a warped dome of land, with mountain ranges inland."""
    x, y = grid.warped(2, 0.2)
    mass = _turned_noise(grid, "mass", x * 2.6, y * 2.6) * 0.8
    x, y = x * (2 / grid.width) - 1, y * (2 / grid.height) - 1
    mass += 0.75 - (x * x + y * y) * 0.8
    mass += grid.noise("coast", 6, 3, 0.55) * (0.08 + settings["coast"] * 0.005)
    # The land sinks gently towards an oval, so that no coast runs along the map's edge.
    x, y = grid.across * 2 - 1, grid.down * 2 - 1
    mass -= smoothstep((np.sqrt(x * x + y * y) - 0.62) / 0.6) * 0.7
    mass -= edge_falloff(grid, x * 0.9, y * 0.9) * 0.9
    yield 1
    land, mountains = _above_sea(mass, 0.45), settings["mountains"] / 100
    ranges = blur(_ranges(grid, 1.9), 2) * smoothstep(land * 2.6)
    low, high = quantiles(ranges[land > 0], (0.7 - mountains * 0.65, 0.99 - mountains * 0.25))
    uplift = 0.06 + smoothstep(grid.noise("downs", 5) * 1.3 + 0.35) * 0.2
    uplift += smoothstep((ranges - low) / max(high - low, 1e-6)) * (0.45 + mountains * 0.4)
    return Sketch(
        Geology(land, uplift, 0.08), 0.003 + settings["coast"] * 0.00012, lakes=4, lake_radius=0.065
    )


def _lakes(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch lowlands whose hollows lie below the sea level, with ranges between them."""
    x, y = grid.warped(5, 0.07)
    lowland = fractal_noise_2d(grid.rng("lowland").word(), x * 3.2, y * 3.2, 4, 0.42)
    # Higher ground all round keeps the great lakes on the map.
    beyond = edge_falloff(grid, grid.across * 2.5 - 1.25, grid.down * 2.5 - 1.25)
    lowland += np.maximum(0.15 - lowland, 0) * np.minimum(beyond, 1) * 0.95
    yield 1
    land = _above_sea(lowland, 1 - settings["water"] / 190)
    uplift = 0.14 + np.minimum(_ranges(grid, 2), 1) * smoothstep(land * 2.5) * 0.7
    return Sketch(Geology(land, uplift, 0.06), 0.035, settings["lakes"], 0.06, cropped=True)


def _fractal(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch plain fractal noise."""
    roughness = settings["roughness"] / 100
    height = grid.noise("fractal", 1.2 + settings["features"] * 0.45, 5, 0.3 + roughness * 0.4)
    yield 1
    land = _above_sea(height, 0.7)
    uplift = 0.09 + smoothstep(land * 1.4 - 0.15) * (0.5 + roughness * 0.5)
    return Sketch(Geology(land, uplift, 0.06 + roughness * 0.04), 0.012, lakes=2, cropped=True)


def _highlands(grid: LandGrid, settings: Settings) -> Work[Sketch]:
    """Sketch massifs that drain through a few gaps beyond the edge of the map."""
    rugged, rng = settings["ruggedness"] / 100, grid.rng("gaps")
    land = np.ones(grid.size[::-1], np.float32)
    gaps = []
    for start in (0.05, 0.55):
        top, right, bottom, left = (rng.between(start, start + 0.4) for _ in range(4))
        gaps += [(top, 0.0), (1.0, right), (bottom, 1.0), (0.0, left)]
    for _ in range(3):
        del gaps[rng.integer(0, len(gaps) - 1)]
    for across, down in gaps:
        x, y = grid.x - across * grid.width, grid.y - down * grid.height
        land = np.minimum(land, np.sqrt(x * x + y * y) - 0.05)
    yield 1
    massifs = smoothstep(grid.noise("massifs", 3.6, 2) * 1.2 + 0.5)
    uplift = 0.2 + rugged * 0.2 + massifs * (0.3 + rugged * 0.45)
    return Sketch(Geology(land, uplift, 0.07 + rugged * 0.05), None, settings["lakes"], 0.06, cropped=True)


GENERATORS = (
    landscape(
        "island",
        "Island",
        "The classic island, grown from a high point down to the sea.",
        "Island",
        (IntParam("lakes", "Lakes", 1, 0, 4), _COAST),
        eroded(_island),
        "M8 17Q6 11 13 10Q16 4 23 6Q27 9 32 7Q40 6 39 13Q44 18 38 22Q33 21 31 25Q25 29 20 24Q9 26 8 17Z",
        width=12_000,
        relief=1200,
        snow=0.6,
        version=2,
    ),
    landscape(
        "archipelago",
        "Archipelago",
        "Islands great and small, in a shallow sea.",
        "Isles",
        (IntParam("islands", "Islands", 9, 2, 24), _COAST),
        eroded(_archipelago),
        "M5 12Q5 5 13 5Q22 5 20 12Q18 18 11 17Q5 17 5 12ZM27 8Q29 3 35 5Q40 8 36 11Q29 14 27 8Z"
        "M23 22Q25 16 33 17Q42 16 42 22Q40 28 32 27Q23 29 23 22ZM10 25Q11 21 15 22Q19 25 15 27Q11 29 10 25Z",
        width=16_000,
        relief=800,
        snow=0.68,
        version=2,
    ),
    landscape(
        "continent",
        "Continent",
        "One great land, with mountain ranges, plains and long rivers.",
        "Reach",
        (IntParam("mountains", "Mountains", 50, 0, 100, "%", 5), _COAST),
        eroded(_continent),
        "M3 10Q5 2 14 4Q20 7 26 3Q35 1 38 6Q46 7 45 14Q40 17 42 23Q39 31 32 27Q29 20 24 23Q20 31 13 28"
        "Q12 21 7 20Q2 17 3 10Z",
        width=36_000,
        relief=2400,
        snow=0.6,
        version=2,
    ),
    landscape(
        "lakes",
        "Lakes",
        "Wooded hills around great lakes, with tarns higher up.",
        "Lakes",
        (IntParam("water", "Great lakes", 18, 5, 40, "%"), IntParam("lakes", "Tarns", 7, 0, 16)),
        eroded(_lakes),
        "M0 0H48V32H0ZM6 12Q7 5 15 7Q24 6 22 13Q19 15 17 20Q8 22 6 12ZM26 22Q28 16 35 17Q44 16 42 23"
        "Q37 29 31 27Q25 27 26 22ZM31 8Q33 4 38 6Q41 9 37 11Q32 12 31 8Z",
        width=13_000,
        relief=900,
        snow=0.68,
        forest=50,
        version=2,
    ),
    landscape(
        "fractal",
        "Fractal",
        "Fractal terrain: the same kind of bumps at every scale.",
        "Wilds",
        (
            IntParam("roughness", "Roughness", 50, 0, 100, "%", 5),
            IntParam("features", "Features", 3, 1, 10),
        ),
        eroded(_fractal),
        "M0 0H34L31 4L35 8L29 10L31 15L25 14L23 19L27 23L21 25L17 21L13 26L15 32H0Z"
        "M36 21L40 17L42 20L48 18V32H33L37 27Z",
        width=14_000,
        relief=1200,
        version=2,
    ),
    landscape(
        "highlands",
        "Highlands",
        "All mountains: sharp ridges, branching valleys and tarns.",
        "Highlands",
        (IntParam("ruggedness", "Ruggedness", 60, 0, 100, "%", 5), IntParam("lakes", "Lakes", 3, 0, 12)),
        eroded(_highlands),
        "M0 32V22L9 9L15 17L25 2L34 16L39 11L48 23V32Z",
        width=20_000,
        relief=2000,
        snow=0.62,
    ),
)
