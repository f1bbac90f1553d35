"""Where the diorama's trees stand. Each follows from its place, so an edit never moves the others."""

import math

import numpy as np

from earthworks.core.arrays import Floats, indices
from earthworks.core.rng import chance_at, scramble
from earthworks.land.masks.thresholds import ROCK
from earthworks.land.model import Land
from earthworks.land.render3d.covers import covers

_USUAL_DENSITY = 50
_SPARSEST = 0.3
_THINNING = 0.35  # of the way from the sea up to the snow line
_BROADEST = 20_000  # metres; on a broader map, trees that could be seen would hide the hills
_FEWEST_A_SIDE, _MOST_A_SIDE = 30, 230


def tree_spacing(land: Land) -> float:
    """Return the distance between trees in cells.

    They are far larger than life, but less so on a larger map.
    """
    breadth = math.sqrt(land.bounds.area)
    return breadth / min(max(math.sqrt(breadth) * 7.5 + breadth / 10, _FEWEST_A_SIDE), _MOST_A_SIDE)


def trees(land: Land) -> Floats:
    """Place trees on a jittered grid, with a row for each: x, z, and its species and size from 0 to 1.

    The largest come first, so that a rough picture can stop early.
    """
    if land.bounds.area * land.cell_size[0] * land.cell_size[1] > _BROADEST**2:
        return np.zeros((0, 4), np.float32)
    spacing, (width, depth) = tree_spacing(land), land.size
    columns, rows = (math.ceil(side / spacing) for side in land.size)
    plots = indices(0, columns * rows)
    east, south, chance, species, size = (
        chance_at(scramble(land.style.seed ^ purpose), plots) for purpose in range(1, 6)
    )
    x, z = (plots % columns + east * 0.8) * spacing, (plots // columns + south * 0.8) * spacing
    inside = (x > 0.6) & (z > 0.6) & (x < width - 0.6) & (z < depth - 0.6)
    cells = z.astype(np.intp) * inside, x.astype(np.intp) * inside
    climate = land.climate
    altitude = (land.height[cells] - climate.sea_level) / max(climate.snow_line - climate.sea_level, 1e-3)
    # Unless they were painted, woods thin out towards the snow and leave the cliffs.
    thinning = ((1 - altitude) / _THINNING).clip(_SPARSEST, 1)
    footing = ((ROCK[1] - land.slope(cells)) / (ROCK[1] - ROCK[0]) * 2 - 1).clip(0, 1)
    # They are larger than life, and would hide a river from its banks.
    reach, (row, column) = int(spacing * 0.8), cells
    for down, right in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
        footing *= land.water[(row + down).clip(0, depth - 1), (column + right).clip(0, width - 1)] == 0
    vigour = np.where(land.paint[cells], 1, thinning * footing)
    chances = covers(land).tree_chances[land.kinds(cells)] * vigour * (land.style.density / _USUAL_DENSITY)
    # Firs take over as the land climbs, and are stunted at the last.
    species = (species * 0.8 + altitude.clip(0, 1) * 0.7).clip(0, 0.999)
    grown = np.stack([x, z, species, size * vigour], axis=1)[inside & (chance < chances)].astype(np.float32)
    return grown[np.argsort(-grown[:, 3], kind="stable")]
