"""Turns a table's whole numbers into tile kinds: our own, or the tile numbers of a layer from Tiled."""

from collections import Counter

import numpy as np

from earthworks.core.arrays import Array, Bytes
from earthworks.core.errors import UserError
from earthworks.core.params import ChoiceParam
from earthworks.core.work import Work
from earthworks.formats.source import LIKELY, PLAUSIBLE, Guess, Source
from earthworks.formats.tables.kind_names import LEGEND
from earthworks.formats.tables.table import Cell, Table
from earthworks.land.edit.kind_edits import new_kind
from earthworks.land.grids.strips import strips_of
from earthworks.land.kinds.kind import MOST_KINDS
from earthworks.land.kinds.natural import NATURAL, WATER
from earthworks.land.kinds.table import CLASSIC, KindTable

_OURS, _ADDED, _TILED = "kinds", "added", "tiled"
NUMBERING = ChoiceParam(
    "numbering",
    "Its numbers are",
    _OURS,
    {_OURS: "Our tile kinds", _ADDED: "Our kinds, and added ones", _TILED: "A tileset's tiles"},
)
_ANY_KIND = list(range(1, MOST_KINDS + 1))
EMPTY = -1
_FLAGS_FROM, _MOST_TILES = 1 << 28, 1 << 16
"""Tiled keeps a tile's flips in the top four of 32 bits."""


def count(numbers: Array) -> Work[dict[int, int]]:
    """Count the cells of each tile number, apart from voids. Give nothing if any number cannot be a tile."""
    counts = Counter[int]()
    for rows, progress in strips_of(numbers) if numbers.size else ():
        strip = numbers[rows]
        if (tiles := _tiles(strip[known] if not (known := np.isfinite(strip)).all() else strip)) is None:
            return {}
        found = np.bincount(tiles.ravel() - EMPTY)
        counts.update({int(at) + EMPTY: int(found[at]) for at in np.flatnonzero(found)})
        yield progress
    return counts


def guesses(source: Source, table: Table, counts: dict[int, int]) -> Work[list[Guess]]:
    """Return the ways to read as tiles a table that holds other numbers than our kinds."""
    if NUMBERING.name in source.given:
        return [Guess(LIKELY, "tiles")]
    tiled = Guess(LIKELY, "tile numbers, as Tiled saves a layer", {NUMBERING.name: _TILED})
    if EMPTY in counts:
        return [tiled]
    others = sum(cells for number, cells in counts.items() if number not in NATURAL)
    if others > 1 and counts.keys() <= set(_ANY_KIND):  # One alone is more likely a slip.
        ours = Guess(PLAUSIBLE, "tile kinds, with added ones", {NUMBERING.name: _ADDED})
    else:
        wrong = yield from _first_cell_not_in(table, list(NATURAL))
        ours = Guess(PLAUSIBLE, f"tile kinds, though {wrong}", {NUMBERING.name: _OURS})
    if len(counts) <= len(NATURAL):
        return [tiled, ours]
    mostly_ours = 2 * others < sum(counts.values())
    return [ours._replace(likelihood=LIKELY) if mostly_ours else tiled._replace(likelihood=PLAUSIBLE)]


def kinds_of(source: Source, table: Table) -> Work[tuple[Bytes, KindTable]]:
    """Turn a table into kinds, by the numbering that the settings choose. Refuse a cell that is no tile."""
    counts = yield from count(table.numbers)
    numbering = source.settings.get(NUMBERING.name)
    is_tiled, allowed = numbering == _TILED and bool(counts), _ANY_KIND if numbering == _ADDED else [*NATURAL]
    legend = _legend(source, sorted(counts)) if is_tiled else {kind: kind for kind in allowed}
    if sum(counts.get(tile, 0) for tile in legend) < table.numbers.size:
        wrong = yield from _first_cell_not_in(table, None if is_tiled else allowed)
        known = f"numbered from 1 to {MOST_KINDS}" if numbering == _ADDED else LEGEND
        hint = "If the table holds heights, convert it with --from height-csv."
        if numbering != _ADDED and counts and counts.keys() <= set(_ANY_KIND):
            hint = f"If it has added kinds, add --set {NUMBERING.name}={_ADDED}. {hint}"
        raise UserError(f"{wrong}, and the tile kinds are {known}. {hint}")
    kinds, by_tile = np.empty(table.numbers.shape, np.uint8), np.zeros(_MOST_TILES + 1, np.uint8)
    by_tile[list(legend)] = list(legend.values())
    for rows, progress in strips_of(kinds):
        kinds[rows] = by_tile[_tiles(table.numbers[rows])]
        yield progress
    return kinds, _table_with(source, sorted({legend[tile] for tile in counts} - NATURAL.keys()))


def _table_with(source: Source, added: list[int]) -> KindTable:
    """Make a plain kind for each added number, and say so."""
    table = CLASSIC
    for number in added:
        table = KindTable((*table.ranked, new_kind(table, f"kind {number}")._replace(number=number)))
    if added:
        source.note(
            f"A table does not describe its added kinds, so they are plain: {', '.join(map(str, added))}. "
            "A JSON list or a code keeps their names and looks."
        )
    return table


def _tiles(numbers: Array) -> Array | None:
    """Return the numbers without Tiled's flags, if they can all be tiles."""
    low, high = numbers.min(initial=0), numbers.max(initial=0)
    if low < -(2**31) or high >= 2**32 or ((tiles := numbers.astype(np.int64)) != numbers).any():
        return None
    if low < EMPTY or high >= _MOST_TILES:
        tiles = np.where(tiles == EMPTY, EMPTY, tiles % _FLAGS_FROM)
    return tiles.astype(np.intp, copy=False) if tiles.max(initial=0) < _MOST_TILES else None


def _legend(source: Source, tiles: list[int]) -> dict[int, int]:
    """Give each tile a kind, in order, and say which."""
    drawn = [tile for tile in tiles if tile != EMPTY]
    if len(drawn) > len(NATURAL):
        raise UserError(
            f"it uses {len(drawn)} different tiles, and nothing says which kind each is. "
            "If Earthworks exported the map, open its .tmx or .tmj instead."
        )
    kinds = list(NATURAL)
    if max(tiles) < len(kinds):
        kinds = [kinds[tile] for tile in drawn]
    elif EMPTY in tiles:
        kinds.sort(key=lambda kind: kind == WATER)
    legend = dict(zip(drawn, kinds, strict=False)) | ({EMPTY: WATER} if EMPTY in tiles else {})
    names = [f"{'empty' if tile == EMPTY else tile} as {NATURAL[kind]}" for tile, kind in legend.items()]
    source.note(f"A layer does not say what its tiles show, so they were read in order: {', '.join(names)}.")
    return legend


def _first_cell_not_in(table: Table, allowed: list[int] | None) -> Work[Cell | None]:
    """Find a cell whose number is not allowed. With None, any number is."""
    for rows, progress in strips_of(table.numbers):
        strip = table.numbers[rows]
        if (wrong := ~np.isfinite(strip) if allowed is None else ~np.isin(strip, allowed)).any():
            row, column = divmod(int(wrong.argmax()), strip.shape[1])
            return table.cell(rows.start + row, column)
        yield progress
    return None
