"""The Dunes generator: a sea of sand, with smaller dunes riding on larger ones.

Each size of dune is a wave whose phase is shifted by the angle of a smooth random vector (phasor noise).
Where that vector is zero, a crest ends or forks. Lengths and heights are in metres.
"""

import numpy as np

from earthworks.core import angles
from earthworks.core.arrays import Floats, floats
from earthworks.core.noise import gradient_noise, smoothstep
from earthworks.core.params import BoolParam, IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.rng import Rng
from earthworks.core.work import Work
from earthworks.land.climate import Climate
from earthworks.land.generators.generator import Layers
from earthworks.land.generators.grid import LandGrid
from earthworks.land.generators.landscape import landscape

_CELLS_AT_ONCE = 1 << 14
_REPOSE = 0.65
"""The slope of a slip face, which is 33 degrees."""
_SPACING = 5.6
"""The distance between the largest crests, over the relief."""
_SMALLER = 3.8
"""How many times closer the crests of each size are than those of the last."""
_FEWEST_CELLS = 3
"""Dunes that are closer than this many cells are left out."""
_WATER_TABLE, _FLATS = 0.11, 0.17
"""In shares of the relief."""


def _shape(grid: LandGrid, climate: Climate, settings: Settings) -> Work[Layers]:
    shape, relief = grid.size[::-1], settings["relief"]
    height, moisture = np.zeros(shape, np.float32), np.zeros(shape, np.uint8)
    water = np.zeros(shape, np.uint16)
    for strip in grid.bounds.strips(max(_CELLS_AT_ONCE, grid.size[0] * 8)):
        ground, damp = _desert(grid, strip, settings)
        height[strip.slices], moisture[strip.slices] = ground, damp.clip(0, 255)
        water[strip.slices] = ((_WATER_TABLE * relief - ground) * 100).clip(0, 60_000)
        yield strip.bottom / grid.size[1]
    return Layers(height, moisture, water)


def _desert(grid: LandGrid, strip: Rect, settings: Settings) -> tuple[Floats, Floats]:
    """Make the heights and the moisture of a strip."""
    rng, relief, side = grid.rng("dunes"), settings["relief"], settings["width"] / grid.size[0]
    spacing = max(relief * _SPACING, side * _FEWEST_CELLS)
    # From the middle of the map, with a cell to spare on each side for the slopes.
    x = (floats(-1, grid.size[0] + 1) + 0.5 - grid.size[0] / 2) * side
    y = (floats(strip.top - 1, strip.bottom + 1)[:, None] + 0.5 - grid.size[1] / 2) * side

    def noise(length: float) -> Floats:
        return gradient_noise(rng.word(), x[1:-1] / length, y[1:-1] / length)

    breadth = settings["width"] / grid.width
    east, south = (along[1:-1] / breadth - rng.between(-0.2, 0.2) for along in (x, y))
    oasis = (
        np.sqrt(east * east + south * south) / 0.085
        + noise(breadth * 0.07) * 0.35
        + noise(breadth * 0.02) * 0.08
        + (not settings["oasis"]) * 9
    )
    supply = (settings["sand"] / 100 + noise(spacing * 2.6) * 0.4).clip(0.1, 1.1)
    clear = smoothstep((oasis + 0.1) / 2.2)

    wind = settings["wind"] + rng.integer(-12, 12)
    phase, length, strength = _waves(rng, x, y, spacing, wind)
    tall = relief * 0.74 * smoothstep(strength * 2.2) * (0.55 + 0.45 * supply) * clear
    tall *= 0.95 + 0.4 * noise(spacing * 0.6)
    stoss, lee = _sides(phase, length, tall, np.minimum(0.3 + supply, 1))
    cover = np.minimum(stoss, lee) / relief
    shelter = smoothstep(cover * 9 + (supply - 0.5) * 2) * clear * smoothstep(phase * 6)
    shelter *= 0.65 + 0.5 * noise(spacing * 0.9)
    floor = relief * (_FLATS + 0.035 * noise(spacing * 1.7) + 0.07 * supply * clear)
    floor += (relief * (_WATER_TABLE - 0.06) - floor) * smoothstep(1.5 - oasis)
    sand, turn = np.minimum(stoss, lee), rng.pick((-1, 1))
    while (spacing := spacing / _SMALLER) > side * _FEWEST_CELLS:
        turn = -turn
        phase, length, strength = _waves(rng, x, y, spacing, wind + turn * 33)
        tall = (
            spacing * 0.1 * smoothstep(strength * 1.6) * shelter * min(spacing / side / _FEWEST_CELLS - 1, 1)
        )
        small = np.minimum(*_sides(phase, length, tall, 1))
        # Sand that would stand on a slip face slides down it.
        sand = np.minimum(sand + small, lee)
        shelter *= smoothstep(phase * 5) * smoothstep(4 - phase * 5) * 0.6
    # Hummocks roughen the flats, and tongues of slid sand the slip faces.
    for length in (relief * 0.4, relief * 0.13):
        sand += noise(length) * (length * 0.022 * min(max(length / side - 1.5, 0), 1))
    ground = floor + sand
    flats = 215 - smoothstep(cover * 9 + supply * 0.7 - 0.2) * 200
    # Plants grow where their roots reach the water table.
    groves = 255 - smoothstep((ground / relief - _WATER_TABLE) / 0.07 - 0.8) * 255
    return ground, np.maximum(flats, groves * smoothstep((1.7 - oasis) * 2.5))


def _waves(rng: Rng, x: Floats, y: Floats, spacing: float, wind: int) -> tuple[Floats, Floats, Floats]:
    """Make waves across the wind, for all but the outermost cells.

    Return their phase from 0 to 1 downwind, their length at each place, and their strength.
    """
    cos, sin, side = angles.cos(wind), angles.sin(wind), float(x[1] - x[0])
    along, across = (x * cos + y * sin) / spacing, (y * cos - x * sin) / spacing
    real, imaginary = (gradient_noise(rng.word(), along * 0.36, across * 0.42) for _ in range(2))
    real += 0.08
    bends = np.abs(gradient_noise(rng.word(), along * 0.55, across * 0.95))
    phase = along + _turns(real, imaginary) + np.sqrt(bends * bends + 0.02) * -0.55
    east, south = phase[1:-1, 2:] - phase[1:-1, :-2], phase[2:, 1:-1] - phase[:-2, 1:-1]
    east, south = (
        each - np.rint(each - usual * 2 * side / spacing) for each, usual in ((east, cos), (south, sin))
    )
    length = (
        2 * side / np.sqrt(east * east + south * south + np.float32(side * side / (spacing * spacing)) * 0.1)
    )
    strength = np.sqrt(real * real + imaginary * imaginary)
    return (phase - np.floor(phase))[1:-1, 1:-1], length, strength[1:-1, 1:-1]


def _turns(x: Floats, y: Floats) -> Floats:
    """Approximate the angle of each vector, in turns. `np.arctan2` differs between machines."""
    t = (np.abs(y) - np.abs(x)) / (np.abs(y) + np.abs(x) + 1e-12)
    quarter = 0.125 + t * (0.158 + t * t * (t * t * 0.0123 - 0.0453))
    turns: Floats = np.where(x < 0, 0.5 - quarter, quarter) * np.sign(y)
    return turns


def _sides(phase: Floats, length: Floats, tall: Floats, share: Floats | float) -> tuple[Floats, Floats]:
    """Return the windward side and the slip face of dunes that cover a `share` of each wave.

    The sand is the lower of the two, and they meet in a sharp brink.
    """
    climb = np.maximum(1 - (1 - phase) / share, 0)
    return tall * smoothstep(climb * 0.85) * 1.2, (1 - phase) * length * _REPOSE


GENERATOR = landscape(
    "dunes",
    "Dunes",
    "A sea of sand, with winding crests, bare flats and an oasis.",
    "Sands",
    (
        IntParam("sand", "Sand", 65, 0, 100, "%", 5),
        IntParam("wind", "Wind", 75, 0, 345, "°", 15),
        BoolParam("oasis", "Oasis", True),
    ),
    _shape,
    "M2 28Q14 26 22 16Q23 24 31 28ZM20 15Q30 12 37 4Q38 13 46 18Q34 19 26 17Z",
    width=4000,
    relief=100,
    widest=20_000,
    highest=800,
    snow=1,
    forest=10,
    rivers=None,
    desert=55,
    headroom=5,
    theme="desert",
)
