"""A wang set as arrays: the colours of each tile, and the tiles for each pattern of colours."""

from weakref import WeakKeyDictionary

import numpy as np

from earthworks.core.arrays import Array, Bytes, Floats, Indices, Mask
from earthworks.land.content import Content
from earthworks.land.kinds.kind import WangColour
from earthworks.land.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Tile, Tileset, WangSet

_POSITIONS = {"edge": range(0, 8, 2), "corner": range(1, 8, 2)}
_MIRRORS = (FLIP_DIAGONAL, 6), (FLIP_X, 8), (FLIP_Y, 4)
"""Each flip in Tiled's order, with the sum of any two positions that it swaps."""
_FLIPS = [flags << 29 for flags in range(8)]
_UNREACHABLE = 100
_LEAST_WEIGHT = 1e-6
"""The weight of a tile with a probability of 0, which is laid only where no other fits."""
_tables: WeakKeyDictionary[Tileset, dict[int, "WangTable"]] = WeakKeyDictionary()


class WangTable:
    """One wang set. A pattern is eight colours, clockwise from the top side, with 0 for none."""

    def __init__(self, tileset: Tileset, wang_set: WangSet) -> None:
        self.type, self.colours = wang_set.type, len(wang_set.colours)
        self.positions = list(_POSITIONS.get(wang_set.type, range(8)))
        own = {
            id: pattern
            for id, ids in wang_set.tiles.items()
            if any(pattern := bytes(ids[at] if at in self.positions else 0 for at in range(8)))
        }
        shown = {tileset.first + id | flips: _flipped(own[id], flips) for id in own for flips in _FLIPS}
        self._gids = np.array([0, *sorted(shown)], np.uint32)
        self._shown = _as_patterns([bytes(8), *(shown[gid] for gid in sorted(shown))])
        self.has_none = any(not pattern[at] for pattern in own.values() for at in self.positions)
        """Whether its tiles lead over to no terrain, as those of a layer over the ground do."""
        choices = _choices(tileset, wang_set, own) | (
            {bytes(8): [(0, 1.0)]} if self.has_none or not own else {}
        )
        ordered = sorted(choices, key=lambda pattern: pattern[::-1])  # as their keys are
        self.patterns = _as_patterns(ordered)
        self.index = {pattern: at for at, pattern in enumerate(ordered)}
        self._keys = _keys(self.patterns)
        self._choices = np.array([gid for pattern in ordered for gid, _ in choices[pattern]], np.uint32)
        self._ends = np.array(
            [end for at, each in enumerate(ordered) for end in _ends(at, choices[each])], np.float64
        )
        self.distances = _distances(self.patterns[:, self.positions], self.colours)
        """For two colours, the fewest tiles that lead from one to the other."""
        self.reach = int(self.distances[self.distances < _UNREACHABLE].max())
        self.inner = _inner_colours(self.patterns, self.colours) & (self.type == "mixed")
        """Masks the colours that make blobs: a corner has one only if both of its sides do."""
        self.joins_cells = self.type == "edge" or bool(self.inner.any())
        """Whether a colour lies between cells that both have it, as a road does, and not all round a cell."""

    def patterns_of(self, gids: Array) -> tuple[Bytes, Mask]:
        """Return the pattern that each of some gids shows, and mask those that are tiles of this set."""
        at = self._gids.searchsorted(gids).clip(0, len(self._gids) - 1)
        at *= self._gids[at] == gids
        return self._shown.take(at, axis=0), at != 0

    def find(self, patterns: Bytes) -> tuple[Indices, Mask]:
        """Return the index of each of some patterns, and mask those that any tile has."""
        keys = _keys(patterns)
        at = self._keys.searchsorted(keys).clip(0, len(self._keys) - 1)
        return at, self._keys[at] == keys

    def pick(self, indices: Indices, chances: Floats) -> Array:
        """Choose a gid for each of some patterns, by its tiles' probabilities and a number from 0 up to 1."""
        return self._choices[self._ends.searchsorted(indices + chances.astype(np.float64), "right")]

    def sample(self, colour: int) -> int:
        """Return the gid that shows a colour best: the likeliest of the tiles that have most of it."""
        index = int((self.patterns == colour).sum(axis=1).argmax())
        first, last = self._ends.searchsorted([index, index + 1], "right").tolist()
        ends = [index, *self._ends[first:last].tolist()]
        return int(self._choices[first + max(range(last - first), key=lambda at: ends[at + 1] - ends[at])])


def table_of(tileset: Tileset, wang_set: int) -> WangTable:
    tables = _tables.setdefault(tileset, {})
    if wang_set not in tables:
        tables[wang_set] = WangTable(tileset, tileset.wang_sets[wang_set])
    return tables[wang_set]


def table_for(content: Content, wang: WangColour) -> WangTable | None:
    """Return the table of a colour's set, unless its tileset has gone."""
    tileset = next((each for each in content.tilesets if each.first == wang.first), None)
    if tileset and wang.wang_set < len(tileset.wang_sets):
        table = table_of(tileset, wang.wang_set)
        return table if wang.colour <= table.colours else None
    return None


def _flipped(pattern: bytes, flips: int) -> bytes:
    for flip, total in _MIRRORS:
        if flips & flip:
            pattern = bytes(pattern[(total - at) % 8] for at in range(8))
    return pattern


def _as_patterns(patterns: list[bytes]) -> Bytes:
    return np.frombuffer(b"".join(patterns), np.uint8).reshape(-1, 8)


def _keys(patterns: Bytes) -> Array:
    return np.ascontiguousarray(patterns).view("<u8")[..., 0]


def _choices(
    tileset: Tileset, wang_set: WangSet, own: dict[int, bytes]
) -> dict[bytes, list[tuple[int, float]]]:
    """List the gids for each pattern with their weights, flipped and turned as far as the tileset allows."""
    allowed = stated if isinstance(stated := tileset.extra.get("transformations"), dict) else {}
    mirrors = {
        x | y
        for x in {0, FLIP_X * bool(allowed.get("hflip"))}
        for y in {0, FLIP_Y * bool(allowed.get("vflip"))}
    }
    turns = (
        [0, FLIP_DIAGONAL | FLIP_X, FLIP_X | FLIP_Y, FLIP_DIAGONAL | FLIP_Y] if allowed.get("rotate") else [0]
    )
    plain = set(own.values()) if allowed.get("preferuntransformed") else set()
    shares = [1, *(_share(colour.get("probability")) for colour in wang_set.colours)]
    choices: dict[bytes, list[tuple[int, float]]] = {}
    for id, pattern in own.items():
        weight = tileset.tiles.get(id, Tile()).probability
        for colour in pattern:
            weight *= shares[colour]
        for flips in sorted({mirror ^ turn for mirror in mirrors for turn in turns}):
            if (shown := _flipped(pattern, flips)) not in plain or not flips:
                choices.setdefault(shown, []).append((tileset.first + id | flips, max(weight, _LEAST_WEIGHT)))
    return choices


def _share(probability: object) -> float:
    return min(max(probability, 0), 1e6) if isinstance(probability, int | float) else 1


def _ends(index: int, choices: list[tuple[int, float]]) -> list[float]:
    """Divide the span from `index` to the next among some choices, by their weights."""
    sums = np.array([weight for _, weight in choices], np.float64).cumsum()
    return list(index + sums / sums[-1])


def _distances(patterns: Bytes, colours: int) -> Array:
    """Compute the shortest ways between colours by Floyd and Warshall. Two in one tile are a step apart."""
    distances = np.full((colours + 1, colours + 1), _UNREACHABLE, np.int32)
    columns = patterns.astype(np.intp)
    distances[columns[:, :, None], columns[:, None, :]] = 1
    distances[range(colours + 1), range(colours + 1)] = 0
    for between in range(colours + 1):
        distances = np.minimum(distances, distances[:, between, None] + distances[between])
    return distances


def _inner_colours(patterns: Bytes, colours: int) -> Mask:
    sides, corners = patterns[:, 0::2], patterns[:, 1::2]
    inner = np.zeros(colours + 1, np.bool_)
    inner[sides[sides != corners].astype(np.intp)] = True
    inner[corners[(corners != sides) | (corners != sides[:, [1, 2, 3, 0]])].astype(np.intp)] = False
    inner[0] = False
    return inner
