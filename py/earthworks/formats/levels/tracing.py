"""Traces the exact outlines of whatever is solid, along the edges of its pixels."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, indices
from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import Work

MOST_CORNERS = 500_000
_PIXELS_AT_ONCE = 1 << 20
_HOLES_AT_ONCE = 2000
_CHAMFER = 0.25
"""Pixels that meet only at a corner each lose this much of it, so that no two outlines touch."""


class Rings(NamedTuple):
    """Closed outlines and their holes, in flat arrays.

    With y down, the solid is always on the right: outlines run clockwise, and holes the other way.
    """

    points: Array
    """The x and y of the points of each ring in turn."""
    starts: Indices
    """Where each ring begins among the points, and then where the last one ends."""
    owners: Indices
    """The outline round each hole. An outline owns itself, and comes before its holes."""

    def areas(self) -> Array:
        """Return each ring's area by the shoelace formula. A hole's is negative."""
        x, y = self.points.T
        following = indices(1, len(x) + 1)
        following[self.starts[1:] - 1] = self.starts[:-1]
        areas: Array = np.add.reduceat(x * y[following] - x[following] * y, self.starts[:-1]) / 2
        return areas

    def without_specks(self, smallest: float) -> "Rings":
        """Drop the rings with an area under `smallest`.

        Whatever lies inside a speck is a smaller one, so no hole is left without its outline.
        """
        kept, lengths = np.abs(self.areas()) >= smallest, np.diff(self.starts)
        owners = prefix_sums(kept)[self.owners[kept]]
        return Rings(self.points[kept.repeat(lengths)], prefix_sums(lengths[kept]), owners)


def prefix_sums(counts: Array) -> Indices:
    """Return the total before each count, and then that of all."""
    return np.concatenate((indices(0, 1), counts.cumsum(dtype=np.intp)))


def check_smooth_enough(cells: Bytes) -> None:
    """Refuse cells whose edges have too many corners to trace."""
    for _ in _turns(cells):
        pass


def trace(cells: Bytes) -> Work[Rings]:
    """Return the outlines and holes of the cells that are not zero.

    Corners pair off along each row and each column into edges, which then only need putting in order.
    """
    x, y, side, slant = yield from _corners(cells)
    if not len(x):
        return Rings(np.zeros((0, 2), np.float64), indices(0, 1), indices(0, 0))
    stride = 4 * (len(cells) + 1)
    places = x * stride + 4 * y + slant
    by_columns = places.argsort(kind="stable")
    across_upright = np.empty_like(by_columns)
    across_upright[by_columns] = by_columns[indices(0, len(x)) ^ 1]
    yield 1

    # Level edge n joins corners 2n and 2n + 1. It runs east if the solid is below it.
    below = np.minimum(y[::2], len(cells) - 1)
    eastward = (y[::2] < len(cells)) & (cells[below, x[::2]] != 0)
    ends = indices(0, len(eastward)) * 2 + eastward
    order, ring_of, firsts = yield from _cycles(across_upright[ends] >> 1)

    # West of the solid over a hole is either its outline or a higher hole of the same piece.
    holes, owners = (~eastward[firsts]).nonzero()[0], indices(0, len(firsts))
    places = places[by_columns]
    for start in range(0, len(holes), _HOLES_AT_ONCE):
        some = holes[start : start + _HOLES_AT_ONCE]
        rows, columns = y[firsts[some] * 2] - 1, x[firsts[some] * 2]
        spots = zip(rows.tolist(), columns.tolist(), strict=True)
        west = np.array([cells[row, :column].tobytes().rfind(0) + 1 for row, column in spots], np.intp)
        owners[some] = ring_of[by_columns[places.searchsorted(west * stride + 4 * rows + 2)] >> 1]
        yield start / len(holes)
    for _ in range(len(holes).bit_length()):
        owners = owners[owners]

    # Each edge gives its start and its end, and at a chamfer, a point on the upright edge beyond.
    path = np.stack((ends ^ 1, ends ^ 1, ends, ends), axis=1)[order].ravel()
    upright = np.tile(np.array([True, False, False, True]), len(ends))
    wanted = ~upright | (side[path] != 0)
    starts = prefix_sums(wanted)[4 * prefix_sums(np.bincount(ring_of))]
    path, upright = path[wanted], upright[wanted]
    yield 1
    xs, ys = x[path] + side[path] * ~upright * _CHAMFER, y[path] + slant[path] * upright * _CHAMFER
    return Rings(np.stack((xs, ys), axis=1).astype(np.float64), starts, owners)


def _turns(cells: Bytes) -> Iterator[tuple[Rect, Array]]:
    """Yield strips of the places where four pixels meet: ±1 at a corner, and ±2 where two corners touch."""
    height, width = cells.shape
    count = 0
    for strip in Rect(0, 0, width + 1, height + 1).strips(_PIXELS_AT_ONCE):
        solid = np.zeros((strip.height + 1, width + 2), np.bool_)
        rows, first = cells[max(strip.top - 1, 0) : strip.bottom], int(strip.top == 0)
        np.not_equal(rows, 0, out=solid[first : first + len(rows), 1:-1])
        turns = np.diff(np.diff(solid.view(np.int8), axis=0), axis=1)
        count += int(np.count_nonzero(turns))
        if count > MOST_CORNERS:
            raise UserError(
                f"This world is too ragged for outlines: its edges have more than {MOST_CORNERS:,} corners. "
                "Make it smaller, or export a collision mask."
            )
        yield strip, turns


def _corners(cells: Bytes) -> Work[tuple[Indices, Indices, Indices, Indices]]:
    """List the corners' x and y in reading order.

    Each of two corners that touch also says which way its pixel lies, across and down.
    """
    found = []
    for strip, turns in _turns(cells):
        places = (turns.ravel() != 0).nonzero()[0]
        places = places.repeat(np.abs(turns.take(places)))
        turn = turns.take(places).astype(np.intp)
        side = (indices(0, len(places)) % 2 * 2 - 1) * -(np.abs(turn) // 2)
        rows, columns = np.divmod(places, strip.width)
        found.append(np.stack((columns, rows + strip.top, side, side * np.sign(turn))))
        yield strip.bottom / (len(cells) + 1)
    x, y, side, slant = np.concatenate(found, axis=1)
    return x, y, side, slant


def _cycles(following: Indices) -> Work[tuple[Indices, Indices, Indices]]:
    """Split a permutation into its cycles, by pointer jumping.

    Return all the items, cycle by cycle; the cycle of each item; and the lowest item of each cycle, where it
    begins.
    """
    items = indices(0, len(following))
    lowest, steps, ahead = items, np.zeros_like(items), following
    rounds = len(items).bit_length()
    for doubling in range(rounds):
        # Each item knows the lowest of the next so many, and how many steps away that is.
        farther = lowest[ahead]
        better = farther < lowest
        if not better.any():
            break
        steps = np.where(better, steps[ahead] + (1 << doubling), steps)
        lowest, ahead = np.minimum(lowest, farther), ahead[ahead]
        yield doubling / rounds
    leads = lowest == items
    cycle = prefix_sums(leads)[lowest]
    lengths = np.bincount(cycle)
    order = np.empty_like(items)
    order[prefix_sums(lengths)[cycle] + -steps % lengths[cycle]] = items
    return order, cycle, leads.nonzero()[0]
