"""Where a Land is too steep for soil or snow, and shows bare rock."""

from dataclasses import replace

import numpy as np

from earthworks.core.arrays import Floats, looked_up
from earthworks.core.work import Work
from earthworks.land.grids.strips import strips_of
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import MOST_KINDS, Kind
from earthworks.land.kinds.natural import NATURAL, SNOW
from earthworks.land.kinds.table import KindTable
from earthworks.land.masks.slope import slope_at, smoothstep_between
from earthworks.land.masks.thresholds import ROCK, ROCK_IN_SNOW
from earthworks.land.model import Land


def rock_kind(table: KindTable) -> Kind:
    """Return a table's own rock, or else the built-in one with a number after all others."""
    return table.built_in("rock") or BUILT_IN["rock"]._replace(number=MOST_KINDS + 1)


def rock_cover(land: Land, rows: slice, columns: slice = slice(None)) -> Floats:
    """Compute the share of some cells that is bare rock. Only dry, unpainted, natural kinds give way."""
    kinds, slope = land.kinds((rows, columns)), slope_at(land.height, land.cell_size, rows, columns)
    gives_way = land.content.kinds.where(lambda kind: kind.number in NATURAL and not kind.wet)
    cover = np.where(
        kinds == SNOW, smoothstep_between(slope, *ROCK_IN_SNOW), smoothstep_between(slope, *ROCK)
    )
    cover *= looked_up(gives_way, kinds) & (land.paint[rows, columns] == 0)
    return cover


def painted_with_rock(land: Land) -> Work[Land]:
    """Return a Land to draw, in which cells that are mostly rock are painted so. A full table gets none."""
    table, rock = land.content.kinds, rock_kind(land.content.kinds)
    if rock.number not in table:
        if len(table) == MOST_KINDS:
            return land
        table, rock = table.added(rock)
    paint = land.paint.copy()
    for rows, progress in strips_of(paint):
        paint[rows][rock_cover(land, rows) > 0.5] = rock.number
        yield progress
    return replace(land, paint=paint, content=replace(land.content, kinds=table))
