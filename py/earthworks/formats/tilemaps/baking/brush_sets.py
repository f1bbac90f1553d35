"""Chooses the meetings of kinds that a terrain brush can lay. With many kinds, all would be too many."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations, product

from earthworks.land.kinds.natural import NATURAL

Corners = tuple[int, int, int, int]
MOST_BRUSH_TILES = 7**4
"""Past these, only the meetings that a kind cannot do without are added."""
_MEETINGS = {1: 1, 2: 14, 3: 36, 4: 24}
"""The ways in which so many kinds can all be in one tile."""


def brush_corners(kinds: Sequence[int], neighbours: Collection[frozenset[int]]) -> list[Corners]:
    """List the corners of the tiles for a brush, given the groups of kinds that meet in a tile of the map.

    Each group of kinds comes with every way in which it can meet, so that the brush never lacks half a set.
    """
    base = [kind for kind in kinds if kind in NATURAL]
    met = sorted({pair for group in neighbours for pair in combinations(sorted(group & {*kinds}), 2)})
    groups = dict.fromkeys(map(frozenset, chain(_subsets(base, 1, 4), product(kinds, base), zip(kinds))))
    count = sum(_MEETINGS[len(group)] for group in groups)
    likeliest = chain(
        met,
        (group for group in sorted(map(sorted, neighbours)) if {*group} <= {*kinds}),
        combinations(kinds, 2),
        ((*pair, kind) for pair in met for kind in kinds),
        _subsets(kinds, 3, 4),
    )
    for group in map(frozenset, likeliest):
        if group not in groups:
            if (count := count + _MEETINGS[len(group)]) > MOST_BRUSH_TILES:
                break
            groups[group] = None
    return sorted(
        (a, b, c, d) for group in groups for a, b, c, d in product(group, repeat=4) if {a, b, c, d} == group
    )


def _subsets(kinds: Sequence[int], fewest: int, most: int) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(kinds, count) for count in range(fewest, most + 1))
