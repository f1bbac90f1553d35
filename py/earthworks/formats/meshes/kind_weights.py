"""How much of each kind lies at each point of an export's grid, with rock on steep ground."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Floats
from earthworks.core.colour import Colour
from earthworks.core.masks import window
from earthworks.core.params import BoolParam, IntParam, Settings
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.formats.format import safe_stem
from earthworks.formats.heightmaps.engines import ExportGrid
from earthworks.land.grids.filters import blur
from earthworks.land.grids.resampling import resample
from earthworks.land.grids.strips import strips_of
from earthworks.land.kinds.kind import Kind
from earthworks.land.masks.rock import rock_cover, rock_kind
from earthworks.land.model import Land, Where

FEATHER = IntParam("feather", "Feather", 0, 0, 8)
ROCK = BoolParam("rock", "Rock on steep ground", True)
_PIECE = 256


class KindWeights(NamedTuple):
    """The weights of some kinds, which add up to 255 at every point."""

    totals: dict[int, tuple[Bytes, Bytes]]
    """For each kind's number, the weight of all the kinds before it, and of those with it.

    However such running totals round, the steps between them add up to the last.
    """

    def of(self, number: int, area: Rect) -> Bytes:
        before, after = self.totals[number]
        return after[area.slices] - before[area.slices]


def weighted_kinds(land: Land, settings: Settings) -> list[Kind]:
    """List a Land's kinds by number, and then rock if it is wanted and the table has none."""
    table = land.content.kinds
    rock = rock_kind(table)
    return [*table, rock] if settings[ROCK.name] and rock.number not in table else [*table]


def file_stems(kinds: Sequence[Kind]) -> dict[int, str]:
    """Give each kind's number a different name for its file."""
    stems = {kind.number: safe_stem(kind.name) for kind in kinds}
    if len({stem.casefold() for stem in stems.values()}) < len(stems):
        return {number: f"{number}-{stem}" for number, stem in stems.items()}
    return stems


def weights_on(land: Land, grid: ExportGrid, settings: Settings) -> Work[KindWeights]:
    """Compute the weights of `weighted_kinds` on the Land's own cells, and resample them to a grid."""
    numbers = [kind.number for kind in weighted_kinds(land, settings)]
    kinds, rock = (yield from land.all_kinds()), rock_kind(land.content.kinds).number
    bare, totals = np.zeros_like(kinds), [np.broadcast_to(np.uint8(0), grid.size[::-1])]
    for rows, progress in strips_of(bare) if settings[ROCK.name] else ():
        bare[rows] = rock_cover(land, rows) * 255 + 0.5
        yield progress
    for number in numbers[:-1]:
        shares = np.empty_like(bare)
        for rows, progress in strips_of(bare):
            shares[rows] = (kinds[rows] <= number) * ~bare[rows] + bare[rows] * np.uint8(rock <= number)
            yield progress
        totals.append((yield from _on_grid(shares, grid, settings[FEATHER.name], totals[-1])))
    totals.append(np.broadcast_to(np.uint8(255), grid.size[::-1]))
    return KindWeights({number: (totals[at], totals[at + 1]) for at, number in enumerate(numbers)})


def _on_grid(shares: Bytes, grid: ExportGrid, feather: int, least: Bytes) -> Work[Bytes]:
    """Resample and blur one running total, keeping it from falling under the one before."""
    fine = shares if grid.filled == shares.shape[::-1] else (yield from resample(shares, grid.filled))
    total, bounds = np.empty(grid.size[::-1], np.uint8), Rect(0, 0, *grid.size)
    for piece in bounds.chunks(_PIECE):
        piece &= bounds
        near = piece.grown(feather)
        soft = blur(window(fine, *near), feather)[piece.within(near)]
        total[piece.slices] = np.maximum(soft + 0.5, least[piece.slices])
        yield piece.top / bounds.height
    return total


def sample_colours(
    land: Land, settings: Settings, where: Where, colour_of: Callable[[Kind], Colour]
) -> Floats:
    """Mix the kinds' colours by their weights, at the cells of a slice of rows and a slice of columns."""
    table, palette = land.content.kinds, np.zeros((256, 3), np.float32)
    palette[list(table.names)] = [colour_of(kind) for kind in table]
    colours: Floats = palette[land.kinds(where)]
    if settings[ROCK.name]:
        stone = np.array(colour_of(rock_kind(table)), np.float32)
        colours += (stone - colours) * rock_cover(land, *where)[..., None]
    return colours
