"""A kind's own art: which tile is drawn for each arrangement of its cells."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Mask, indices, looked_up

Match = Literal["corners", "blob"]
"""The bits of a `corners` pattern are the top left, top right, bottom left and bottom right."""

NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The step to the cell for each bit of a `blob` pattern: clockwise from the top, as in a wang id."""
_TABLES_KEPT = 64


def _blob(bits: int) -> int:
    """Drop each corner that does not have both of its sides, since it would look the same."""
    return bits & (0x55 | (bits << 1 & (bits >> 1 | bits << 7) & 0xAA))


BLOB_OF = np.array([_blob(bits) for bits in range(256)], np.uint8)
"""The `blob` pattern for each set of neighbours."""
PATTERNS: dict[Match, tuple[int, ...]] = {
    "corners": tuple(range(1, 16)),
    "blob": tuple(sorted(set(BLOB_OF.tolist()))),
}


class Choice(NamedTuple):
    """One of the tiles for a pattern."""

    gid: int
    weight: float = 1


class Art(NamedTuple):
    """A complete set of tiles, which are clear where lower kinds show.

    A `corners` tile lies between the middles of four cells, and a `blob` tile lies on one cell.
    """

    match: Match
    choices: Mapping[int, tuple[Choice, ...]]
    """At least one for each of its `PATTERNS`."""

    @property
    def all_gids(self) -> list[int]:
        return [choice.gid for choices in self.choices.values() for choice in choices]

    @property
    def plain_gid(self) -> int:
        """The tile of a cell that is surrounded by its own kind."""
        return self.choices[PATTERNS[self.match][-1]][0].gid

    def gids(self, inside: Mask, chances: Bytes) -> Array:
        """Choose the tiles for a mask of cells, by a random byte for each tile. 0 is no tile.

        For `corners`, tile (x, y) has cell (x, y) at its top left, so there is one row and column fewer. For
        `blob`, the mask has a border of one cell, so there are two fewer.
        """
        patterns, drawn = patterns_of(self.match, inside)
        gids: Array = _table(self)[patterns, chances] * drawn
        return gids


_tables: dict[int, tuple[Art, Array]] = {}
"""By the `id` of an art, which is kept so that no other can take that."""


def _table(art: Art) -> Array:
    """Tabulate the gid for each pattern and each value of the random byte."""
    if id(art) not in _tables:
        if len(_tables) > _TABLES_KEPT:
            _tables.clear()
        table = np.zeros((PATTERNS[art.match][-1] + 1, 256), np.uint32)
        for pattern in PATTERNS[art.match]:
            choices = art.choices[pattern]
            ends = np.array([choice.weight for choice in choices], np.float32).cumsum()
            picked = (ends * (256 / (ends[-1] or 1))).searchsorted(indices(0, 256), "right")
            table[pattern] = np.array([choice.gid for choice in choices], np.uint32).take(picked, mode="clip")
        _tables[id(art)] = art, table
    return _tables[id(art)][1]


def patterns_of(match: Match, inside: Mask) -> tuple[Bytes, Mask]:
    """Compute the pattern of each tile as `Art.gids` lays them out, and mask those that are drawn."""
    cells, (height, width) = inside.view(np.uint8), inside.shape
    if match == "corners":
        pairs = cells[:, :-1] | cells[:, 1:] << 1
        patterns = (pairs[:-1] | pairs[1:] << 2).view(np.uint8)
        return patterns, patterns != 0
    bits = np.zeros((height - 2, width - 2), np.uint8)
    for bit, (x, y) in enumerate(NEIGHBOURS):
        bits |= cells[1 + y : height - 1 + y, 1 + x : width - 1 + x] << bit
    return looked_up(BLOB_OF, bits), inside[1:-1, 1:-1]
