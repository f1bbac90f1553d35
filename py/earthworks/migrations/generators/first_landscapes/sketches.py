"""The sketch of each landscape: its rough heights on a coarse grid."""

import math

import numpy as np

from earthworks.core.arrays import Floats
from earthworks.core.noise import fractal_noise_2d, smoothstep
from earthworks.core.params import Settings
from earthworks.core.rect import Point
from earthworks.core.work import Work
from earthworks.land.generators.classic_island import grow_island
from earthworks.land.generators.coasts import add_bays, add_islets, edge_falloff
from earthworks.land.generators.grid import LandGrid
from earthworks.land.grids.filters import blur
from earthworks.migrations.generators.first_landscapes.landforms import Sketch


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


SKETCHES = {
    "island": _island,
    "archipelago": _archipelago,
    "continent": _continent,
    "lakes": _lakes,
    "fractal": _fractal,
}
