"""Chooses the meetings of kinds that a terrain brush can lay. With many kinds, all would be too many.

Where a brush lacks a tile, Tiled changes the cells around it. So the likeliest strokes are served first.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations, product

from earthworks.land.kinds.natural import NATURAL

Corners = tuple[int, int, int, int]
MOST_BRUSH_TILES = 8000
_ALWAYS = 7**4
"""So many are allowed at any tile size, which is every meeting of seven kinds."""
_FOR_EACH_KIND = 1000
_WIDEST_SHEET = 4096  # the largest texture of some phones
_MEETINGS = {1: 1, 2: 14, 3: 36, 4: 24}
"""The ways in which so many kinds can all be in one tile."""


def brush_corners(kinds: Sequence[int], neighbours: Collection[frozenset[int]], side: int) -> list[Corners]:
    """List the corners of a brush's tiles, given their side and the groups of kinds that meet on the map.

    Each group of kinds comes with every way in which it can meet, so that the brush never lacks half a set.
    """
    natural = [kind for kind in kinds if kind in NATURAL]
    most = len(natural) ** 4 + _FOR_EACH_KIND * (len(kinds) - len(natural))
    most = max(min(most, MOST_BRUSH_TILES, (_WIDEST_SHEET * 9 // 10 // (side + 2)) ** 2), _ALWAYS)
    met = sorted({part for group in neighbours for part in _subsets(sorted(group & {*kinds}), 2, 3)})
    met.sort(key=len)
    groups = dict.fromkeys(
        map(frozenset, chain(_subsets(natural, 1, 4), product(kinds, natural), zip(kinds)))
    )
    count = sum(_MEETINGS[len(group)] for group in groups)
    likeliest = chain(
        met,
        ((*group, kind) for group in met if NATURAL.keys() >= {*group} for kind in kinds),
        combinations(kinds, 2),
        ((*group, kind) for group in met for kind in kinds),
        ((*group, kind) for group in _subsets(natural, 2, 3) for kind in kinds),
        _subsets(kinds, 3, 4),
    )
    for group in map(frozenset, likeliest):
        if group not in groups:
            if (count := count + _MEETINGS[len(group)]) > most:
                break
            groups[group] = None
    return sorted(
        (a, b, c, d) for group in groups for a, b, c, d in product(group, repeat=4) if {a, b, c, d} == group
    )


def _subsets(kinds: Sequence[int], fewest: int, most: int) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(kinds, count) for count in range(fewest, most + 1))
