"""The pieces in a patch, and what lies around and inside each."""

from functools import cached_property

import numpy as np

from earthworks.core.arrays import Array, Indices, Mask, indices, looked_up
from earthworks.core.rect import Rect
from earthworks.ground.flow.pieces.marks import SHIFT, marked
from earthworks.ground.flow.pieces.patch import Patch, words
from earthworks.ground.flow.pieces.runs import STRIDE, Runs, flagged, totals
from earthworks.ground.squares import IS_LIQUID, IS_POWDER, SIDE

SIGHT = 40
"""How far below itself a piece looks, in pixels. It never moves farther in one tick."""


class Bodies:
    """The runs of a patch's pieces. An array has a value for each run or, where it says so, for each piece.

    A powder between two runs of a piece is its cargo, and moves as a part of it.
    """

    def __init__(self, patch: Patch) -> None:
        self.patch, self._marked = patch, marked(patch.flow)
        self.runs = runs = Runs.of(self._marked)
        roots = runs.label()
        self.firsts = (roots == indices(0, len(runs))).nonzero()[0]
        """The first run of each piece."""
        self.count = len(self.firsts)
        self.pieces: Indices = self.firsts.searchsorted(roots)
        """The piece of each run."""
        self.sizes = self.total(runs.lengths)
        momenta = self.total((patch.flow[runs.tops, runs.columns] >> SHIFT) * runs.lengths)
        self.gears: Indices = (momenta + self.sizes // 2) // self.sizes
        """The gear of each piece. Where two have met, it is their mean by weight."""

        stacked = (runs.columns[1:] == runs.columns[:-1]) & (self.pieces[1:] == self.pieces[:-1])
        self.lowest: Mask = np.append(~stacked, True)
        self.highest: Mask = np.append(True, ~stacked)
        self.hollows = Runs(runs.ends[:-1][stacked], runs.starts[1:][stacked])
        """The gaps between two runs of one piece."""
        self.hollow_pieces = self.pieces[1:][stacked]
        self.widths = self.total(self.lowest)

        self.cargo, self.cargo_pieces = self._cargo()
        self.load, self.load_pieces = runs, self.pieces
        """All that moves: the runs and the cargo."""
        if len(self.cargo):
            starts = np.concatenate([runs.starts, self.cargo.starts])
            order = starts.argsort(kind="stable")
            self.load = Runs(starts, np.concatenate([runs.ends, self.cargo.ends]))[order]
            self.load_pieces = np.concatenate([self.pieces, self.cargo_pieces])[order]

    def total(self, values: Array) -> Indices:
        """Add up the runs' values for each piece."""
        return totals(self.pieces, values, self.count)

    @cached_property
    def bounds(self) -> list[Rect]:
        """The bounds of each piece, in the world."""
        runs, (left, top, _, _) = self.runs[self.pieces.argsort(kind="stable")], self.patch.area
        ends = np.bincount(self.pieces).cumsum(dtype=np.intp)
        starts = np.append(np.intp(0), ends[:-1])
        sides = (
            runs.columns[starts] + left,
            np.minimum.reduceat(runs.tops, starts) + top,
            runs.columns[ends - 1] + (left + 1),
            np.maximum.reduceat(runs.bottoms, starts) + top,
        )
        return list(map(Rect, *(side.tolist() for side in sides)))

    def hulls(self, chosen: Mask) -> tuple[Runs, Indices]:
        """Return the runs of some pieces with their hollows filled, and the piece of each."""
        pieces = self.pieces[self.highest]
        hulls = Runs(self.runs.starts[self.highest], self.runs.ends[self.lowest])
        return hulls[chosen[pieces]], pieces[chosen[pieces]]

    def least(self, pieces: Indices, values: Indices) -> Indices:
        """Find the least of the values that belong to each piece, up to `SIGHT`."""
        found, near = np.full(self.count, SIGHT, np.intp), values < SIGHT
        np.minimum.at(found, pieces[near], values[near])
        return found

    @cached_property
    def fixed(self) -> Mask:
        """Mask the solids and powders that are in a piece's way."""
        fixed: Mask = (words(self.patch.cells != 0) ^ words(self._marked)).view(np.bool_)
        if len(self.cargo):
            fixed &= self.cargo.paint(self.patch.shape) == 0
        return fixed

    @cached_property
    def _obstacles(self) -> Runs:
        return Runs.of(self.fixed)

    def gaps(self, runs: Runs) -> Indices:
        """Measure how far each of some runs could fall, if no other piece were in its way."""
        starts = np.append(self._obstacles.starts, runs.ends[-1] + STRIDE).astype(np.intp)
        gaps: Indices = np.minimum(starts[starts.searchsorted(runs.ends)] - runs.ends, SIGHT)
        return gaps

    @cached_property
    def load_gaps(self) -> Indices:
        return self.gaps(self.load)

    def limited(self, drops: Indices) -> Indices:
        """Shorten each piece's drop so that it passes no piece under it and, if laden, to whole squares."""
        steps, (uppers, lowers, gaps) = np.where(self.laden, SIDE, 1).astype(np.intp), self._stacks
        while True:
            drops = drops // steps * steps
            most = self.least(uppers, gaps + drops[lowers]) if len(gaps) else SIGHT
            if (drops <= most).all():
                return drops
            drops = np.minimum(drops, most)

    @cached_property
    def _stacks(self) -> tuple[Indices, Indices, Indices]:
        """Wherever one piece is in sight over another: the upper, the lower and the gap."""
        pieces, gaps = self.load_pieces, self.load.starts[1:] - self.load.ends[:-1]
        near = ((gaps < SIGHT) & (pieces[1:] != pieces[:-1])).nonzero()[0]
        return pieces[near], pieces[near + 1], gaps[near]

    @cached_property
    def liquids(self) -> Array:
        """The code of the liquid under each run, or 0 where there is none, or a hollow."""
        codes = self.patch.codes[(self.runs.bottoms + SIDE - 1) // SIDE, self.runs.columns // SIDE]
        liquids: Array = codes * (looked_up(IS_LIQUID, codes) & self.lowest)
        return liquids

    @cached_property
    def carried_liquids(self) -> Indices:
        """For each square, one more than the piece in whose hollow it is a liquid, or 0."""
        return self._in_hollows(IS_LIQUID, np.minimum) if self.patch.has_liquid else self._no_squares

    @cached_property
    def wet(self) -> Mask:
        """Mask the pieces that have a liquid under a good part of their width."""
        return self.total(self.liquids != 0) * 3 > self.widths if self.patch.has_liquid else self._none

    @cached_property
    def laden(self) -> Mask:
        """Mask the pieces with a powder or a liquid inside."""
        if not (len(self.hollows) and (self.patch.has_liquid or len(self.cargo))):
            return self._none
        carried = self.carried_liquids
        return flagged(np.concatenate([self.cargo_pieces, carried[carried != 0] - 1]), self.count)

    @property
    def topped(self) -> Mask:
        """Mask the pieces with a powder or a liquid on top, or just above."""
        if not (self.patch.has_liquid or self.patch.has_powder):
            return self._none
        rows = np.maximum(self.runs.tops // SIDE - indices(1, 4)[:, None], 0)
        above = looked_up(IS_POWDER | IS_LIQUID, self.patch.codes[rows, self.runs.columns // SIDE])
        return self.total(above.any(axis=0) & self.highest) * 8 > self.widths

    @cached_property
    def outdoors(self) -> Mask:
        """Mask the pieces that have sky above or below a good part of their width."""
        runs, patch, skies = self.runs, self.patch, np.zeros(len(self.runs), np.bool_)
        # Another piece may reach into the patch, and be cut off by its edge.
        above, below = np.maximum(runs.tops - 1, 0), np.minimum(runs.bottoms, patch.shape[0] - 1)
        for rows, outer in ((above, self.highest), (below, self.lowest)):
            skies |= outer & (patch.wall[rows, runs.columns] == 0) & (rows < patch.floor)
        return self.total(skies) * 4 >= self.widths

    @property
    def touching(self) -> Mask:
        """Mask the pieces that touch a fixed solid, or the floor."""
        solid = self.fixed & ~self.patch.is_powder(self.patch.cells) if self.patch.has_powder else self.fixed
        near = np.zeros_like(solid)
        near[:-1] = solid[1:]
        near[1:] |= solid[:-1]
        near[:, :-1] |= solid[:, 1:]
        near[:, 1:] |= solid[:, :-1]
        return flagged(self.pieces[self.runs.holding(Runs.of(near & self._marked))], self.count)

    @property
    def _none(self) -> Mask:
        return np.zeros(self.count, np.bool_)

    @property
    def _no_squares(self) -> Indices:
        return np.zeros(self.patch.codes.shape, np.intp)

    def _cargo(self) -> tuple[Runs, Indices]:
        """Find the runs of powder that lie in hollows, and the piece of each."""
        if not (self.patch.has_powder and len(self.hollows)):
            return Runs(self.pieces[:0], self.pieces[:0]), self.pieces[:0]
        owners = self._in_hollows(IS_POWDER, np.maximum)
        columns, rows = owners.T.nonzero()
        starts = ((columns * SIDE + indices(0, SIDE)[:, None]) * STRIDE + rows * SIDE).reshape(-1)
        order = starts.argsort()
        return Runs(starts[order], starts[order] + SIDE), np.tile(owners[rows, columns] - 1, SIDE)[order]

    def _in_hollows(self, wanted: Mask, combine: np.ufunc) -> Indices:
        """Give the squares of some codes one more than the piece whose hollows hold them, and the rest 0.

        With `np.minimum` all four columns of a square must be in a hollow, and with `np.maximum` any.
        """
        hollows, (height, width) = self.hollows, self.patch.codes.shape
        firsts, lasts = (hollows.tops + SIDE - 1) // SIDE, hollows.bottoms // SIDE
        if not (roomy := (lasts > firsts).nonzero()[0]).size:
            return self._no_squares
        edges, owners = np.zeros((height, width * SIDE), np.intp), self.hollow_pieces[roomy] + 1
        edges[firsts[roomy], hollows.columns[roomy]] = owners
        edges[lasts[roomy], hollows.columns[roomy]] = -owners
        lines = edges.cumsum(axis=0, dtype=np.intp)
        found: Indices = combine(
            combine(lines[:, ::4], lines[:, 1::4]), combine(lines[:, 2::4], lines[:, 3::4])
        )
        return found * looked_up(wanted, self.patch.codes)
