"""The Stratovolcano generator: a concave cone with a crater, gullies, lava flows, side cones and foothills.

Places are in the units of `LandGrid`, and heights in shares of the relief.
"""

from typing import NamedTuple

import numpy as np

from earthworks.core import angles
from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import fractal_noise_1d, fractal_noise_2d, gradient_noise, smoothstep
from earthworks.core.params import BoolParam, IntParam, Settings
from earthworks.core.rect import Point, Rect
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.cones import lowest_cone
from earthworks.land.generators.finishing import CoarseHeights, resize_heights
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.landscape import landscape
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import enlarge, resample

_COARSE_SIDE = 84
_CELLS_AT_ONCE = 1 << 15
_PLAIN = 0.05
_FOOT = 0.165
"""The scale of the flanks' curve. They have lost about three fifths of their height at this distance."""
_DRY_CRATER, _LAKE_CRATER = 0.034, 0.056
"""A crater of the first radius gathers too little rain for a lake, and one of the second gathers enough."""
_LOBES = 44
"""How many discs make a lava flow."""


class _Vent(NamedTuple):
    x: float
    y: float
    crater: float
    """The radius of its crater."""


def _shape(grid: LandGrid, climate: Climate, settings: Settings) -> Work[CoarseHeights]:
    rng, relief, coarse = grid.rng("summit"), settings["relief"], grid.with_side(_COARSE_SIDE)
    x, y = (side / 2 + rng.between(-0.04, 0.04) for side in (coarse.width, coarse.height))
    summit = _Vent(x, y, (_LAKE_CRATER if settings["lake"] else 0.01) + 0.0006 * settings["crater"])
    lava = yield from _lava_flows(coarse, summit, settings["lava"])
    height, roughness = _mountain(coarse, summit, lava, settings["gullies"] / 50)
    yield 1
    cones = _side_cones(coarse, summit, settings["lava"])
    ground = height * relief
    height = yield from resize_heights(grid, climate, CoarseHeights(ground, roughness), settings)
    if grid.bounds.area < coarse.bounds.area:
        lava = yield from resample(lava, grid.size)
    for strip in grid.bounds.strips(_CELLS_AT_ONCE):
        height[strip.slices] += _lava_surface(grid, strip, enlarge(lava, grid.size, strip)) * relief
        yield strip.bottom / grid.size[1]
    for cone in cones:
        yield from _raise_cone(grid, height, cone, relief)
    yield from _open_crater(grid, height, summit, relief, lake=settings["lake"])
    return CoarseHeights(height)


def _flank(distance: Floats) -> Floats:
    """Return the cone's height at some distances outside its rim. The curve is fitted to Mount Fuji."""
    t = distance / _FOOT
    height: Floats = 1 / (1 + t * (0.9 + t * (0.42 + t * t * 0.1)))
    return height


def _mountain(grid: LandGrid, summit: _Vent, lava: Floats, wear: float) -> tuple[Floats, Floats]:
    """Make the cone with its main gullies and its foothills, and say how rough each place is."""
    rng, (x, y) = grid.rng("gullies"), grid.warped(9, 0.011, 2)
    east, south = grid.x - summit.x, grid.y - summit.y
    distance = np.sqrt(east * east + south * south)
    outside = distance - summit.crater
    east, south = (x - summit.x) / (distance + 1e-3), (y - summit.y) / (distance + 1e-3)

    def rays(count: float, drift: float) -> Floats:
        """Make noise that changes quickly around the cone, and slowly down it."""
        return gradient_noise(rng.word(), east * count + distance * drift, south * count)

    cone = _flank(np.maximum(outside, -0.02) * (1 + rays(0.9, 1) * 0.16 + rays(2.2, 2) * 0.07 * distance * 4))
    old = smoothstep(lava / 0.02 + 0.6) * smoothstep(rays(1.1, 2) * 0.9 + 0.85)
    # A gully runs along each line where the noise is 0. Such lines meet, and finer ones begin lower down.
    cut = np.zeros_like(cone)
    for count, top, depth in ((1.7, 0, 0.05), (3.6, 0.05, 0.034), (6.5, 0.14, 0.018)):
        across = np.abs(rays(count, count * 1.1))
        along = smoothstep((outside - top) / 0.07) * (1 - smoothstep((outside - top - 0.1) / 0.3))
        cut = np.maximum(cut, np.maximum(1 - across * 2.4, 0) * along * depth)
    cone += smoothstep(0.5 - lava / 0.02) * 0.008 - cut * wear * (0.25 + 0.75 * old)

    ranges = smoothstep(grid.noise("ranges", 2.2, 2) * 1.1 + (distance - 0.5) * 3.2 + 0.3)
    ridges = 1 - np.abs(grid.noise("ridges", 5, 3, 0.45))
    hills = ranges * (0.07 + 0.15 * ridges * ridges)
    foothills = smoothstep((hills - cone * 0.6) / 0.03)
    height = _PLAIN + (1 - _PLAIN) * (cone + np.maximum(hills - cone * 0.6, 0))
    roughness = (0.07 + 0.13 * old + cut * old * 12) * (0.4 + 0.6 * wear)
    return height, blur(np.maximum(roughness, foothills * 0.8))


def _lava_flows(grid: LandGrid, summit: _Vent, amount: int) -> Work[Floats]:
    """Measure how far each place is outside the nearest lava flow. It is negative on one."""
    rng, along = grid.rng("lava"), floats(0, _LOBES) / _LOBES
    discs = [np.array([[summit.x], [summit.y], [1]], np.float32)]
    for _ in range(round(amount * 0.08)):
        bearing, start, end = rng.integer(0, 359), rng.between(0.06, 0.18), rng.between(0.34, 0.5)
        cos, sin, bends = angles.cos(bearing), angles.sin(bearing), rng.word()
        for spread in (0, rng.between(0.1, 0.3), rng.between(-0.3, -0.1)):
            out = start + (end - abs(spread) * 0.35 - start) * along
            aside = fractal_noise_1d(bends, out * 16, 2) * out * 0.1 + spread * out * along * along
            radius = (0.006 + 0.013 * along) * (1 + 0.6 * fractal_noise_1d(rng.word(), out * 40, 1))
            x, y = summit.x + out * cos - aside * sin, summit.y + out * sin + aside * cos
            discs.append(np.array([x, y, -radius], np.float32))
    return (yield from lowest_cone(grid, np.concatenate(discs, axis=1)))


def _lava_surface(grid: LandGrid, strip: Rect, outside: Floats) -> Floats:
    """Make the thickness of the lava: a steep, lobed edge, banks along it, and a crumpled crust."""
    thickness, near = np.zeros_like(outside), outside < 0.008
    x, y = (np.broadcast_to(each, outside.shape)[near] for each in (grid.x, grid.y[strip.slices[0]]))
    rng, octaves = grid.rng("crust"), 1 + (grid.size[0] // 200).bit_length()
    inside = fractal_noise_2d(rng.word(), x * 55, y * 55, octaves) * 0.005 - outside[near]
    crust = fractal_noise_2d(rng.word(), x * 90, y * 90, octaves, 0.6)
    channel = smoothstep((inside - 0.006) / 0.008)
    thickness[near] = smoothstep(inside / 0.005) * (0.009 - channel * 0.003 + crust * 0.0014)
    return thickness


def _side_cones(grid: LandGrid, summit: _Vent, amount: int) -> list[_Vent]:
    """Scatter cinder cones along a rift that runs through the summit."""
    rng = grid.rng("cones")
    rift, cones = rng.integer(0, 179), []
    for number in range(round(amount * 0.14)):
        bearing, distance = rift + number % 2 * 180 + rng.integer(-30, 30), rng.between(0.24, 0.46)
        size = rng.between(0.4, 1)
        x, y = summit.x + distance * angles.cos(bearing), summit.y + distance * angles.sin(bearing)
        cones.append(_Vent(x, y, 0.004 + 0.006 * size * size))
    return cones


def _around(grid: LandGrid, centre: Point, reach: float) -> list[tuple[Rect, Floats, Floats]]:
    """Split the square around a place into strips, each with its cells' offsets east and south."""
    box = (centre[0] - reach, centre[1] - reach, centre[0] + reach, centre[1] + reach)
    cells = Rect.covering(*(side * grid.cells_per_unit for side in box)) & grid.bounds
    return [
        (strip, grid.x[strip.slices[1]] - centre[0], grid.y[strip.slices[0]] - centre[1])
        for strip in (cells.strips(_CELLS_AT_ONCE) if cells else ())
    ]


def _raise_cone(grid: LandGrid, height: Floats, vent: _Vent, relief: float) -> Work[None]:
    seed = grid.rng(f"cone {vent.x:.3f}").word()
    for strip, east, south in _around(grid, vent[:2], vent.crater * 6):
        distance = np.sqrt(east * east + south * south) + 1e-6
        ribs = fractal_noise_2d(seed, east / distance, south / distance, 4, 0.55)
        radii = distance / vent.crater * (1 + ribs * 0.08)
        flank = np.maximum(1 - (radii - 1) / 4.2, 0)
        shape = np.minimum(flank * flank, 0.62 + 0.38 * radii * radii)
        height[strip.slices] += shape * (vent.crater * 8 * relief)
        yield 1


def _open_crater(grid: LandGrid, height: Floats, vent: _Vent, relief: float, *, lake: bool) -> Work[None]:
    """Sink a crater with fluted walls. A wide one has a breach, down to its floor or its lake."""
    rng = grid.rng("crater")
    seed, bearing, depth = rng.word(), rng.integer(20, 160), vent.crater * 2.6
    cos, sin = angles.cos(bearing), angles.sin(bearing)
    for strip, east, south in _around(grid, vent[:2], vent.crater * 4):
        distance = np.sqrt(east * east + south * south) + 1e-6
        x, y = east / vent.crater, south / vent.crater
        flutes = fractal_noise_2d(
            seed, east / distance * 1.3 + x * 0.4, south / distance * 1.3 + y * 0.4, 5, 0.55
        )
        crags = fractal_noise_2d(seed, x * 2, y * 2, 5, 0.55)
        radii = distance / vent.crater * (1 + flutes * 0.1) + crags * 0.05
        wall = np.maximum(radii - 0.3, 0) / 0.7
        bowl = wall * (0.55 + 0.45 * wall) + radii * 0.04 + crags * 0.02
        if vent.crater > _DRY_CRATER:
            out = x * cos + y * sin
            aside = np.abs(x * sin - y * cos + crags * 0.12) + np.maximum(-out, 0)
            bowl = np.minimum(
                bowl,
                aside * 2.2
                + np.abs(crags) * aside * 0.5
                - out * 0.1 * (1 + np.abs(out))
                + (0.55 if lake else 0.02),
            )
        cells = height[strip.slices]
        cut = np.maximum(cells - (0.98 - depth + bowl * depth) * relief, 0)
        cells -= cut * smoothstep(4 - distance / vent.crater)
        yield 1


GENERATOR = landscape(
    "stratovolcano",
    "Stratovolcano",
    "A lone cone with a crater, gullies and lava flows, among foothills.",
    "Volcano",
    (
        IntParam("crater", "Crater", 35, 0, 100, "%", 5),
        IntParam("gullies", "Gullies", 50, 0, 100, "%", 5),
        IntParam("lava", "Lava", 50, 0, 100, "%", 5),
        BoolParam("lake", "Crater lake", False),
    ),
    _shape,
    "M4 28Q15 22 20 7L24 9 28 7Q33 22 44 28Z",
    width=18_000,
    relief=2400,
    snow=0.58,
    rivers=15,
)
