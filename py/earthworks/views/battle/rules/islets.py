"""Islets, which give tanks somewhere to stand on a field that is mostly sea."""

import numpy as np

from earthworks.core.arrays import floats, indices
from earthworks.core.edit import Edit
from earthworks.core.noise import spline_noise
from earthworks.core.rect import Rect
from earthworks.ground.edit.building import fill
from earthworks.ground.materials import SAND, SAND_SHADE, SKIN
from earthworks.ground.model import Ground, skyline
from earthworks.views.battle.rules.fluids import flood

# In pixels on a field of the usual size.
_HEIGHT, _HALF_TOP, _SHOULDER, _SKY = 58, 36, 80, 70
_STEEPEST = 2.6
_BEACH = ((SAND_SHADE, 24), (SAND, 16))
"""Each layer of its surface, and how deep that goes."""


def islet_sites(ground: Ground, size: float) -> list[int]:
    """List the columns of open sea at which an islet could stand. `size` is the scale of the tanks."""
    width, half = ground.bounds.width, round((_HALF_TOP + 10) * size)
    if not ground.water_level or ground.water_line < (_HEIGHT + _SKY) * size or width <= 2 * half:
        return []
    tops, places = skyline(ground.cells), indices(half, width - half)[:: max(2, width // 400)]
    highest = tops[places[:, None] + indices(-half, half + 1)].min(axis=1)
    clear = (tops[places] >= ground.water_line) & (highest >= ground.water_line - _HEIGHT * size)
    sites: list[int] = places[clear].tolist()
    return sites


def raise_islet(edit: Edit[Ground], x: int, size: float) -> None:
    """Heap earth from the sea's bed to a level top, so high that one crater does not let the sea in."""
    ground = edit.world
    top = ground.water_line - round(_HEIGHT * size)
    reach = round((_HALF_TOP + _SHOULDER) * size + (ground.bounds.height - top) / _STEEPEST)
    area = Rect(x - reach, top, x + reach + 1, ground.bounds.height) & ground.bounds
    columns = floats(area.left, area.right)
    beyond = np.maximum(np.abs(columns - x) - _HALF_TOP * size, 0)
    beyond *= 1 + 0.16 * spline_noise(x, columns / (34 * size))
    surface = top + _STEEPEST * beyond * beyond / (beyond + _SHOULDER * size * 0.6)
    rows, beds = indices(top, area.bottom)[:, None], skyline(ground.cells[:, area.left : area.right])
    mound = (rows >= surface) & (rows < beds)
    fill(edit, area, mound)
    if ground.has_flag(SKIN)[SAND]:
        for number, depth in _BEACH:
            ground.cells[area.slices][mound & (rows < surface + (depth + beyond * 0.3) * size)] = number
    flood(ground, area)
