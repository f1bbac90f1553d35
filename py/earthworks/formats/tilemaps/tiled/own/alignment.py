"""Finds where an edited map lies on the one that was exported. Tiled keeps no record of a resizing."""

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.land.model import CELLS_AT_ONCE

_PATCH = 4
"""The side, in cells, of the patterns that serve as landmarks."""
_MOST_LANDMARKS = 1 << 17
_LEAST_AGREEMENT = 0.6


def find_frame(new: Bytes, old: Bytes) -> Work[Rect | None]:
    """Return the place of the new kinds in the cells of the old, or None if it cannot be told.

    Each small pattern that occurs once in both maps votes for an offset. A kind of 0 is unknown.
    """
    frame = Rect(0, 0, *new.shape[::-1])
    unmoved = _agreement(new, old, frame)
    if new.shape == old.shape and unmoved > 0.98:
        return frame
    new_patterns, new_places = yield from _landmarks(new)
    old_patterns, old_places = yield from _landmarks(old)
    _, here, there = np.intersect1d(new_patterns, old_patterns, assume_unique=True, return_indices=True)
    yield 1
    if len(here):
        x, y = (old_places[there] - new_places[here]).T.astype(np.int64)
        _, firsts, votes = np.unique(y * (1 << 16) + x, return_index=True, return_counts=True)
        best = firsts[votes.argmax()]
        moved = frame.moved(int(x[best]), int(y[best]))
        # A piece that was copied elsewhere must not drag the whole map along.
        kept_still = new.shape == old.shape and unmoved >= _agreement(new, old, moved)
        if not kept_still and votes.max() * 2 > len(here) and _agreement(new, old, moved) >= _LEAST_AGREEMENT:
            return moved
    return frame if new.shape == old.shape else None


def _agreement(new: Bytes, old: Bytes, frame: Rect) -> float:
    """Return the share of known kinds that match the old ones, if the new map lies at `frame`."""
    shared = frame & Rect(0, 0, *old.shape[::-1])
    known = new[shared.within(frame)]
    return int(np.count_nonzero(known == old[shared.slices])) / (int(np.count_nonzero(known)) or 1)


def _landmarks(kinds: Bytes) -> Work[tuple[Array, Indices]]:
    """Return the patterns of kinds that occur only once, and the x and y of each."""
    corners = Rect(0, 0, max(kinds.shape[1] - _PATCH + 1, 0), max(kinds.shape[0] - _PATCH + 1, 0))
    patterns, places = [np.zeros(0, np.uint64)], [np.zeros((0, 2), np.intp)]
    for strip in corners.strips(CELLS_AT_ONCE) if corners else ():
        words: Array = np.zeros((strip.height, strip.width), np.uint64)
        for place in range(_PATCH**2):  # kinds with the same low bits only make a pattern commoner
            words = words << np.uint64(3) | kinds[strip.moved(*divmod(place, _PATCH)).slices] & 7
        mixed = (words ^ words >> np.uint64(3)) & np.uint64(8 ** (_PATCH**2 - 1) - 1) != 0
        rows, columns = mixed.nonzero()
        patterns.append(words[mixed])
        places.append(np.stack([columns, rows + strip.top], axis=1))
        yield strip.bottom / corners.height
    words, spots = np.concatenate(patterns), np.concatenate(places)
    if len(words) > _MOST_LANDMARKS:
        # Thinned by pattern and not by place, so that two maps keep the same ones.
        kept = words % np.uint64(8191) <= 8191 * _MOST_LANDMARKS // len(words)
        words, spots = words[kept], spots[kept]
    found, firsts, counts = np.unique(words, return_index=True, return_counts=True)
    return found[counts == 1], spots[firsts[counts == 1]]
