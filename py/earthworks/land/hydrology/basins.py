"""Finds the basin of each pit, and the pass over which it spills on its way to the sea or the map's edge.

The passes are the minimum spanning tree of the basins (Cordonnier, Bovy and Braun, 2019), found by Borůvka's
algorithm, whose rounds are whole-array operations.
"""

from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats, Indices, indices
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.grids.strips import size_of
from earthworks.land.hydrology.routing import AT_ONCE, follow_to_ends, ripples, spans

# A pass is one number, so that the least is the lowest: its height, then the ripples, then its place.
_PLACE_BITS = 26
_NO_PASS = np.uint64(2**64 - 1)


class Basins(NamedTuple):
    """The basins of a grid. Number 0 is all that drains straight to the sea or the edge."""

    of_cell: Indices
    pit: Indices
    """The lowest cell of each."""
    below: Indices
    """The basin that each spills into."""
    exit: Indices
    """The cell from which each spills."""
    entry: Indices
    """The cell that it spills into."""
    sill: Floats
    """The height of that pass."""


class _Passes(NamedTuple):
    """Pairs of cells that share a side and lie in different groups of basins."""

    keys: Array
    one: Indices
    other: Indices


def find_basins(height: Floats, receivers: Indices, sea_level: float) -> Work[Basins]:
    """Number the basins that `receivers` make, and find where each one spills."""
    of_cell, pits = yield from _number_basins(height, receivers, sea_level)
    passes = yield from _find_passes(height, of_cell)
    tree = yield from _spanning_tree(passes, len(pits))
    return (yield from _orient_tree(height, of_cell, pits, tree))


def drain_basins(receivers: Indices, basins: Basins) -> Work[None]:
    """Turn the course from each basin's pass to its pit around, in place, so that it leads out."""
    for span, progress in spans(len(basins.exit) - 1):
        cells, targets = basins.exit[1:][span], basins.entry[1:][span]
        while len(cells):
            onward = receivers[cells]
            receivers[cells] = targets
            going = onward != cells
            cells, targets = onward[going], cells[going]
            yield progress


def _number_basins(height: Floats, receivers: Indices, sea_level: float) -> Work[tuple[Indices, Indices]]:
    """Return the basin of each cell, and the pit of each basin."""
    columns, rows = size_of(height)
    ends, pits = np.empty_like(receivers), []
    for span, progress in spans(height.size):
        ends[span] = receivers[span]
        sinks = (receivers[span] == indices(span.start, span.stop)) & (height.ravel()[span] >= sea_level)
        cells = np.flatnonzero(sinks) + span.start
        y, x = np.divmod(cells, columns)
        pits.append(cells[(x > 0) & (x < columns - 1) & (y > 0) & (y < rows - 1)])
        yield progress
    yield from follow_to_ends(ends)
    numbers, count = np.zeros(height.size, np.intp), 1
    for cells in pits:
        numbers[cells] = indices(count, count + len(cells))
        count += len(cells)
        yield 1
    for span, progress in spans(height.size):
        ends[span] = numbers[ends[span]]
        yield progress
    return ends, np.concatenate([indices(0, 1), *pits])


def _find_passes(height: Floats, of_cell: Indices) -> Work[list[_Passes]]:
    """List the passes between basins, in batches."""
    size = columns, rows = size_of(height)
    heights, batches = height.ravel(), []
    for strip in Rect(0, 0, columns, rows - 1).strips(AT_ONCE):
        first, last = strip.top * columns, strip.bottom * columns
        ripple = None
        for southward, offset in enumerate((1, columns)):
            found = np.flatnonzero(of_cell[first:last] != of_cell[first + offset : last + offset])
            if len(found):
                if ripple is None:
                    ripple = ripples(size, strip).ravel()
                    reach = np.float32(max(columns, rows) / 40 + 6)
                cells = found + first
                rank = ((ripple[found] / reach + 1) * 32).clip(0, 63).astype(np.uint32)
                keys = _sort_keys(np.maximum(heights[cells], heights[cells + offset])).astype(np.uint64) << 32
                keys |= rank << _PLACE_BITS | (cells * 2 + southward).astype(np.uint32)
                batches.append(_Passes(keys, of_cell[cells], of_cell[cells + offset]))
            yield strip.bottom / rows
    return batches


def _sort_keys(heights: Floats) -> Array:
    """Turn heights into unsigned whole numbers that sort the same way."""
    bits = heights.astype(np.float32).view(np.int32)
    ordered: Array = (bits ^ (bits >> 31 | np.int32(-(2**31)))).view(np.uint32)
    return ordered


def _spanning_tree(batches: list[_Passes], count: int) -> Work[Array]:
    """Choose the passes that join all `count` basins at the least height. It empties `batches`."""
    chosen = [np.zeros(0, np.uint64)]
    while count > 1:
        lowest, joins = np.full(count, _NO_PASS, np.uint64), indices(0, count)
        for number, (keys, one, other) in enumerate(batches):
            np.minimum.at(lowest, one, keys)
            np.minimum.at(lowest, other, keys)
            yield number / len(batches)
        for number, (keys, one, other) in enumerate(batches):
            for near, far in ((one, other), (other, one)):
                best = np.flatnonzero(lowest[near] == keys)
                joins[near[best]] = far[best]
            yield number / len(batches)
        groups, count = np.zeros(count, np.intp), 0
        for span, progress in spans(len(joins)):
            # Where two groups chose each other, the first stands for both.
            own = indices(span.start, span.stop)
            first = (joins[joins[span]] == own) & (own < joins[span])
            joins[own[first]] = own[first]
            groups[own[first]] = indices(count, count := count + int(np.count_nonzero(first)))
            chosen.append(lowest[span][~first])
            yield progress
        yield from follow_to_ends(joins)
        for span, progress in spans(len(joins)):
            joins[span] = groups[joins[span]]
            yield progress
        for number, (keys, one, other) in enumerate(batches):
            one, other = joins[one], joins[other]
            apart = np.flatnonzero(one != other)
            batches[number] = _Passes(keys[apart], one[apart], other[apart])
            yield number / len(batches)
    batches.clear()
    return np.concatenate(chosen)


def _orient_tree(height: Floats, of_cell: Indices, pits: Indices, tree: Array) -> Work[Basins]:
    """Direct the tree of passes towards basin 0, by removing its leaves until only that one is left."""
    count, columns, heights = len(tree) + 1, height.shape[1], height.ravel()
    links = [np.zeros(count, np.intp) for _ in range(3)]
    basins = Basins(of_cell, pits, links[0], links[1], links[2], np.full(count, -np.inf, np.float32))
    # A leaf has one pass left, so the total of its passes' places is that one's. Totals may wrap round.
    passes, totals = np.zeros(count, np.int32), np.zeros(count, np.uint32)

    def cells_of(places: Array) -> tuple[Indices, Indices]:
        cells = (places >> 1).astype(np.intp)
        return cells, cells + np.where(places & 1, columns, 1)

    for span, progress in spans(len(tree)):
        places = (tree[span] & np.uint64((1 << _PLACE_BITS) - 1)).astype(np.uint32)
        for cells in cells_of(places):
            np.add.at(passes, of_cell[cells], np.int32(1))
            np.add.at(totals, of_cell[cells], places)
        yield progress
    passes[0] = count + 1
    ready = [np.flatnonzero(passes[span] == 1) + span.start for span, _ in spans(count)]
    done = 0
    while ready:
        leaves = ready.pop()
        while ready and len(leaves) < AT_ONCE // 4:
            leaves = np.concatenate((leaves, ready.pop()))
        places = totals[leaves]
        one, other = cells_of(places)
        inside = np.where(of_cell[one] == leaves, one, other)
        basins.exit[leaves], basins.entry[leaves] = inside, (outside := one + other - inside)
        basins.sill[leaves] = np.maximum(heights[one], heights[other])
        basins.below[leaves] = below = of_cell[outside]
        np.subtract.at(passes, below, np.int32(1))
        np.subtract.at(totals, below, places)
        below = below[passes[below] == 1]
        if len(below):
            # Of several copies of a basin, only the last one finds its own number there.
            passes[below] = numbers = np.arange(len(below), dtype=np.int32)
            ready.append(below[passes[below] == numbers])
        done += len(leaves)
        yield done / count
    return basins
