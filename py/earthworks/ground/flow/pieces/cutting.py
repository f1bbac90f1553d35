"""Finds the ground that a cut has set free, looking no farther from the cut than it must.

Of the parts that were joined before the cut, those fall that have lost their way to an anchor: the world's
floor or unbreakable rock. If they never had one, the parts at the world's sides stay. With none of those
they are an island, whose largest part stays.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Bytes, Mask, looked_up
from earthworks.core.masks import BitMask
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.flow.pieces.marks import marked
from earthworks.ground.flow.pieces.runs import Runs, flagged, totals
from earthworks.ground.materials import UNBREAKABLE
from earthworks.ground.model import Ground
from earthworks.ground.squares import FIRST_SOLID

BREAKABLE, ANCHOR = 1, 3
"""The strengths of solids, which are odd for `Runs.of`. Air and powders have none."""
_CRUMB = 48
"""What is left of an island falls too, if it has no more pixels than this."""
_FIRST_MARGIN, _LEAST_GROWTH = 2, 48


class Freed(NamedTuple):
    """The area that was searched, and the runs in it that nothing holds any more."""

    area: Rect
    runs: Runs | None = None


def strengths_of(ground: Ground) -> Bytes:
    """Tabulate the strength of each number in a Ground's cells."""
    solid = ground.cell_codes >= FIRST_SOLID
    return (solid * np.where(ground.has_flag(UNBREAKABLE), ANCHOR, BREAKABLE)).astype(np.uint8)


def _is_surely_one_part(strengths: Bytes) -> bool:
    """Test quickly for a single part that is no crumb, as at the end of a tunnel. It may miss one."""
    solid = np.zeros((len(strengths), strengths.shape[1] + 1), np.bool_)
    solid[:, :-1] = strengths
    return int(np.count_nonzero(solid)) > _CRUMB and BitMask.of(solid).is_surely_connected()


class Cuts:
    """Remembers a Ground's fixed cells, and compares them with what is there after a change."""

    def __init__(self, ground: Ground) -> None:
        self._ground, self.strengths = ground, strengths_of(ground)
        self._before = ground.cells.copy()

    def accept(self, rect: Rect) -> None:
        """Take the cells in a rectangle as they are now, so that they count as no cut."""
        self._before[rect.slices] = self._ground.cells[rect.slices]
        if np.count_nonzero(flow := self._ground.flow[rect.slices]):
            self._before[rect.slices][marked(flow)] = 0

    def accept_additions(self, rect: Rect) -> None:
        """Take the cells in a rectangle as they are now, apart from those that were cut away."""
        kept, cut = self._before[rect.slices].copy(), self.before(rect) > self.now(rect)
        self.accept(rect)
        np.copyto(self._before[rect.slices], kept, where=cut)

    def before(self, rect: Rect) -> Bytes:
        """Return the strength that each fixed pixel had before the change."""
        return looked_up(self.strengths, self._before[rect.slices])

    def now(self, rect: Rect) -> Bytes:
        """Return the strength of each pixel."""
        return looked_up(self.strengths, self._ground.cells[rect.slices])

    def freed(self, changed: Rect, changes: list[Rect], pieces: list[Rect]) -> Generator[None, None, Freed]:
        """Find what one of the `changes` has set free, in slices. `pieces` bound the marks so far."""
        bounds = self._ground.bounds
        cut = Rect.of(self.before(changed) > self.now(changed))
        if not cut:
            return Freed(NOWHERE)
        area = cut.moved(*changed[:2]).grown(_FIRST_MARGIN) & bounds
        while True:
            yield
            runs = self._unheld(area, changes, pieces)
            if runs is None:
                return Freed(area)
            # A part that reaches the side of the area may be held from beyond it.
            reach = runs.bounds.moved(*area[:2])
            across, down = max(area.width // 2, _LEAST_GROWTH), max(area.height // 2, _LEAST_GROWTH)
            steps = zip(area, reach, (-across, -down, across, down), strict=True)
            wider = Rect(*(side + step * (side == reached) for side, reached, step in steps)) & bounds
            if wider == area:
                return Freed(area, runs)
            area = wider

    def _unheld(self, area: Rect, changes: list[Rect], pieces: list[Rect]) -> Runs | None:
        """Find the parts in an area that fall, unless something outside it holds them."""
        now = self.now(area)
        for rect in filter(None, (area & rect for rect in pieces)):
            now[rect.within(area)] *= ~marked(self._ground.flow[rect.slices])
        either = now.copy()
        for rect in filter(None, (area & rect for rect in changes)):
            either[rect.within(area)] |= self.before(rect)
        bounds = self._ground.bounds
        unanchored = area.bottom < bounds.bottom and ANCHOR not in either.tobytes()
        inland = area.left > 0 and area.right < bounds.right
        if unanchored and inland and _is_surely_one_part(now):
            return None
        runs = Runs.of(now)
        if not (count := len(runs)):
            return None
        parts = runs.label()
        sizes = totals(parts, runs.lengths, count)
        alone = not parts.any() and sizes[0] > _CRUMB
        at_side = self._at_side(runs, area)
        if alone and unanchored and (inland or at_side.any()):
            return None

        joined = Runs.of(either)
        labels = joined.label()
        wholes = labels[joined.holding(runs)]
        anchored = flagged(parts[self._anchored(runs, now, area)], count)
        was_anchored = flagged(labels[self._anchored(joined, either, area)], len(joined))
        was_cut = totals(labels, joined.lengths, len(joined)) > totals(wholes, runs.lengths, len(joined))
        # Of two parts of one size, the left one is the larger.
        ranks = sizes[parts].astype(np.int64) * count - parts
        largest = np.zeros(len(joined), np.int64)
        np.maximum.at(largest, wholes, ranks)
        stays = (ranks == largest[wholes]) & ((sizes[parts] > _CRUMB) | ~was_cut[wholes])
        # Until all of a whole has been seen, it may have an anchor, and then a side holds no part of it.
        was_at_side = flagged(labels[self._at_side(joined, area)], len(joined))
        goes_on = flagged(labels[self._leave(joined, area)], len(joined))
        stays = np.where(was_at_side[wholes], flagged(parts[at_side], count)[parts] & ~goes_on[wholes], stays)
        stays &= ~was_anchored[wholes]
        unheld = ~(anchored[parts] | stays)
        return runs[unheld] if unheld.any() else None

    def _at_side(self, runs: Runs, area: Rect) -> Mask:
        columns = runs.columns + area.left
        at_side: Mask = (columns == 0) | (columns == self._ground.bounds.right - 1)
        return at_side

    def _leave(self, runs: Runs, area: Rect) -> Mask:
        """Mask the runs that reach an edge of an area, beyond which the world goes on."""
        bounds = self._ground.bounds
        leave: Mask = (runs.columns == 0) & (area.left > 0) | (runs.tops == 0) & (area.top > 0)
        leave |= (runs.columns == area.width - 1) & (area.right < bounds.right)
        leave |= (runs.bottoms == area.height) & (area.bottom < bounds.bottom)
        return leave

    def _anchored(self, runs: Runs, strengths: Bytes, area: Rect) -> Mask:
        """Mask the runs in an area that touch an anchor."""
        anchored: Mask = runs.bottoms + area.top == self._ground.bounds.bottom
        if ANCHOR in strengths.tobytes():
            anchored[runs.holding(Runs.of(strengths == ANCHOR))] = True
        return anchored
