"""Simplifies lines by the Douglas-Peucker algorithm, on all the chords of a round at once."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask, indices
from earthworks.core.work import Work
from earthworks.formats.levels.tracing import Rings, prefix_sums

_AT_ONCE = 1 << 14
_SLACK = 1e-6
_LANE, _LANE_LENGTH = 2, 16384.0
"""The height and length of the level lanes, laid end to end, into which points are sorted for searching."""
_PIECE = 12
"""The longest box that is searched whole. A longer one is searched in pieces, which follow its slant."""


class _Chords(NamedTuple):
    """Straight lines between kept points, each of which stands in for the points between its ends."""

    first: Indices
    last: Indices

    def only(self, which: Mask | slice) -> "_Chords":
        return _Chords(self.first[which], self.last[which])

    def split(self, at: Indices) -> "_Chords":
        """Split each chord at a point, and return the halves that still stand in for something."""
        halves = _Chords(np.concatenate((self.first, at)), np.concatenate((at, self.last)))
        return halves.only(halves.last - halves.first > 1)


def simplify_line(points: Array, tolerance: float) -> Work[Array]:
    """Drop points from an open line, which moves by no more than `tolerance`."""
    kept = np.zeros(len(points), np.bool_)
    kept[[0, -1]] = True
    yield from _refine(points, kept, _chords(kept), tolerance)
    line: Array = points[kept]
    return line


def simplify(rings: Rings, tolerance: float) -> Work[Rings]:
    """Drop points from rings, which move by no more than `tolerance` and keep their topology.

    No ring collapses, touches itself or another, or changes sides of one.
    """
    if not tolerance or not len(rings.owners):
        return rings
    points, starts, kept, chords = yield from _open_rings(rings)
    share = 0.0
    while len(chords.first):
        yield from _refine(points, kept, chords, tolerance)
        chords = _chords(kept)
        crowded = yield from _crowded(points, kept, chords)
        chords, share = chords.only(crowded), (share + 1) / 2
        middles, _ = yield from _farthest(points, chords)
        if len(middles):
            kept[middles] = True
            chords = _chords(kept)
    return _close_rings(points, starts, kept, rings.owners)


def simplify_loosely(rings: Rings, tolerance: float) -> Work[Rings]:
    """Simplify rings that are only to be drawn. It is quicker, and lets them touch or cross."""
    points, starts, kept, chords = yield from _open_rings(rings)
    yield from _refine(points, kept, chords, tolerance)
    return _close_rings(points, starts, kept, rings.owners)


def _open_rings(rings: Rings) -> Work[tuple[Array, Indices, Mask, _Chords]]:
    """Make each ring a line by repeating its first point, and keep enough points to give it an area."""
    points = np.insert(rings.points, rings.starts[1:], rings.points[rings.starts[:-1]], axis=0)
    starts = rings.starts + indices(0, len(rings.starts))
    kept = np.zeros(len(points), np.bool_)
    kept[starts[:-1]] = kept[starts[1:] - 1] = True
    chords = _chords(kept)
    for _ in range(2):
        middles, _ = yield from _farthest(points, chords)
        kept[middles] = True
        chords = chords.split(middles)
    return points, starts, kept, chords


def _close_rings(points: Array, starts: Indices, kept: Mask, owners: Indices) -> Rings:
    """Make rings of the kept points, without the repeats that `_open_rings` added."""
    kept[starts[1:] - 1] = False
    return Rings(points[kept], prefix_sums(kept)[starts], owners)


def _chords(kept: Mask) -> _Chords:
    places = kept.nonzero()[0]
    return _Chords(places[:-1], places[1:]).only(np.diff(places) > 1)


def _refine(points: Array, kept: Mask, chords: _Chords, tolerance: float) -> Work[None]:
    """Keep each chord's farthest point and split it there, until all are within `tolerance`."""
    while len(chords.first):
        middles, distances = yield from _farthest(points, chords)
        loose = distances > tolerance
        kept[middles[loose]] = True
        chords = chords.only(loose).split(middles[loose])


def _farthest(points: Array, chords: _Chords) -> Work[tuple[Indices, Array]]:
    """Find the point that strays most from each chord, and how far."""
    places, distances = np.empty_like(chords.first), np.empty(len(chords.first), np.float64)
    for batch in _batches(chords.last - chords.first):
        some = chords.only(batch)
        owner, inner, starts = _ranges(some.first + 1, some.last - some.first - 1)
        along, aside, length = _project(points, some, owner, inner)
        beyond = along - along.clip(0, length)
        squares = aside * aside + beyond * beyond
        worst = np.maximum.reduceat(squares, starts)
        # Of equals, the one nearest the middle: a staircase would otherwise lose one step a round.
        off_centre = np.abs(2 * inner - (some.first + some.last)[owner])
        rank = np.where(squares >= worst[owner] - _SLACK, off_centre, len(points))
        best = (rank == np.minimum.reduceat(rank, starts)[owner]).nonzero()[0]
        places[batch], distances[batch] = inner[best[best.searchsorted(starts)]], np.sqrt(worst)
        yield batch.stop / len(places)
    return places, distances


def _crowded(points: Array, kept: Mask, chords: _Chords) -> Work[Mask]:
    """Mark the chords that have another kept point in the box round the points that they stand in for.

    Where there is none, the line can be pulled straight without passing over the end of any other chord, so
    lines that did not cross still do not.
    """
    others = kept.nonzero()[0]
    places = points[others, 1] // _LANE * _LANE_LENGTH + points[others, 0]
    yield 0
    order = places.argsort()
    others, places = others[order], places[order]
    crowded = np.zeros(len(chords.first), np.bool_)
    lengths = np.abs(points[chords.last] - points[chords.first]).sum(axis=1).astype(np.intp)
    for batch in _batches(lengths + chords.last - chords.first):
        some = chords.only(batch)
        owner, own, starts = _ranges(some.first, some.last - some.first + 1)
        box = [
            (np.minimum.reduceat(way, starts) - _SLACK, np.maximum.reduceat(way, starts) + _SLACK)
            for way in _project(points, some, owner, own)[:2]
        ]
        owner, west, east = _lanes_over(points, some, box)
        begins = places.searchsorted(west)
        counts = places.searchsorted(east) - begins
        for few in _batches(counts):
            lane, place, _ = _ranges(begins[few], counts[few])
            chord, other = owner[few][lane], others[place]
            inside = np.ones(len(chord), np.bool_)
            for way, (low, high) in zip(_project(points, some, chord, other)[:2], box, strict=True):
                inside &= (way >= low[chord]) & (way <= high[chord])
            # By position, because a ring's first point is also its last.
            chord, spots = chord[inside], points.take(other[inside], axis=0)
            foreign = [(spots != points.take(end[chord], axis=0)).any(axis=1) for end in some]
            crowded[batch][chord[foreign[0] & foreign[1]]] = True
            yield batch.start / len(crowded)
    return crowded


def _lanes_over(
    points: Array, chords: _Chords, box: list[tuple[Array, Array]]
) -> tuple[Indices, Array, Array]:
    """Cover each chord's box with stretches of lanes. Return each stretch's chord, start and end."""
    (back, front), (left, right) = box
    counts = ((front - back) / _PIECE).astype(np.intp) + 1
    chord, piece, _ = _ranges(np.zeros_like(counts), counts)
    long, wide = ((front - back) / counts)[chord], (right - left)[chord]
    along, aside = back[chord] + long * (piece + 0.5), left[chord] + wide / 2
    cos, sin = _bearings(points, chords)[0][chord].T
    x, y = points[chords.first[chord]].T + np.stack((along * cos - aside * sin, along * sin + aside * cos))
    across = (long * np.abs(cos) + wide * np.abs(sin)) / 2 + _SLACK
    down = (long * np.abs(sin) + wide * np.abs(cos)) / 2 + _SLACK
    top, bottom = (np.floor((y + reach) / _LANE).astype(np.intp) for reach in (-down, down))
    piece, lane, _ = _ranges(top, bottom - top + 1)
    middles = lane * _LANE_LENGTH + x[piece]
    return chord[piece], middles - across[piece], middles + across[piece]


def _bearings(points: Array, chords: _Chords) -> tuple[Array, Array]:
    """Return the direction and the length of each chord. One with no length runs east."""
    run = points.take(chords.last, axis=0) - points.take(chords.first, axis=0)
    length = np.hypot(*run.T)
    run[length == 0, 0] = 1
    return run / np.where(length > 0, length, 1)[:, None], length


def _project(points: Array, chords: _Chords, owner: Indices, places: Indices) -> tuple[Array, Array, Array]:
    """Return how far each point lies along its chord and to one side, and that chord's length."""
    origin, (way, length) = points.take(chords.first, axis=0), _bearings(points, chords)
    x, y = (points.take(places, axis=0) - origin.take(owner, axis=0)).T
    cos, sin = way.take(owner, axis=0).T
    return x * cos + y * sin, y * cos - x * sin, length[owner]


def _ranges(firsts: Indices, counts: Indices) -> tuple[Indices, Indices, Indices]:
    """Lay ranges end to end. Return the range of each number, the numbers, and where each range begins."""
    starts = prefix_sums(counts)
    owner = indices(0, len(counts)).repeat(counts)
    return owner, indices(0, len(owner)) + (firsts - starts[:-1])[owner], starts[:-1]


def _batches(costs: Indices) -> Iterator[slice]:
    """Split items into runs that each cost about `_AT_ONCE`."""
    totals = costs.cumsum(dtype=np.int64) // _AT_ONCE
    cuts = (np.diff(totals).nonzero()[0] + 1).tolist()
    return (slice(start, stop) for start, stop in pairwise([0, *cuts, len(costs)]) if start < stop)
