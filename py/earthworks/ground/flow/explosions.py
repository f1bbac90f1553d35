"""The craters of a reaction that explodes."""

import math
from collections.abc import Iterator

import numpy as np

from earthworks.core.arrays import Indices
from earthworks.core.edit import Edit
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Disc
from earthworks.ground.catalogue import MATERIALS, Reaction
from earthworks.ground.edit.carving import CarveResult, blast
from earthworks.ground.edit.pouring import pour
from earthworks.ground.flow.grid import Grid
from earthworks.ground.model import Ground
from earthworks.ground.squares import CODES, SIDE

_SPACING, _MOST_AT_ONCE = 12, 2


def explode(
    edit: Edit[Ground], grid: Grid, reaction: Reaction, rows: Indices, columns: Indices
) -> Iterator[tuple[Disc, CarveResult]]:
    """Blast a few craters among the squares where a reaction happened, and yield each.

    A crater is larger where more of the material lies. It is filled with what that becomes, which carries
    the chain on.
    """
    spots: list[Point] = []
    for column, row in zip(columns.tolist(), rows.tolist(), strict=True):
        if not spots or abs(column - spots[-1][0]) + abs(row - spots[-1][1]) > _SPACING:
            spots.append((column, row))
    for column, row in spots[:: -(-len(spots) // _MOST_AT_ONCE)]:
        near = Rect.around(column, row, reaction.blast // SIDE) & grid.bounds
        share = np.count_nonzero(grid.get(near) == CODES[reaction.material]) / near.area
        disc = Disc((column + 0.5) * SIDE, (row + 0.5) * SIDE, reaction.blast * (0.4 + math.sqrt(share)))
        carved = blast(edit, (disc.x, disc.y), disc.radius)
        pour(edit, disc._replace(radius=disc.radius + 2 * SIDE), MATERIALS[reaction.becomes])
        yield disc, carved
