"""Keeps track of where a Ground has been cut and where it has pieces, so that the rest costs nothing."""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from earthworks.core.arrays import Mask
from earthworks.core.components import connected_to
from earthworks.core.edit import Edit
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.edit.carving import let_in_daylight
from earthworks.ground.flow.grid import Displaced, Grid
from earthworks.ground.flow.pieces.cutting import BREAKABLE, Cuts
from earthworks.ground.flow.pieces.falling import Landing, fall, reach_of
from earthworks.ground.flow.pieces.marks import FREED, SHIFT, find_marks, marked
from earthworks.ground.flow.pieces.patch import Patch
from earthworks.ground.flow.pieces.runs import WORD
from earthworks.ground.flow.pieces.walls import clear_wall
from earthworks.ground.model import Ground
from earthworks.ground.squares import FLUID_BITS, SIDE, pixels_of


class Pieces:
    """Marks the ground that cuts set free, and lets it fall. The marks hold all the state of a fall."""

    def __init__(self, ground: Ground, grid: Grid, *, inert: bool) -> None:
        """If `inert`, nothing falls."""
        self._ground, self._grid, self._inert, self._cuts = ground, grid, inert, Cuts(ground)
        self.prop = NOWHERE
        """A piece that is only just free waits while this is under it, so that a brush can get clear."""
        self.hold = NOWHERE
        """Where something else is moving the ground. Pieces and cuts there wait until it has finished."""
        self._disturbed: list[Rect] = []
        self._held = NOWHERE
        self._falling = [] if inert else find_marks(ground.flow)
        self._resting: list[Rect] = []
        self._periods: dict[Rect, int] = {}
        """For the rectangles in `_falling` that nothing has touched, the ticks between their turns."""
        self._porous: list[tuple[Rect, Mask]] = []
        for rect in self._falling:
            self._cuts.accept(rect)

    def __bool__(self) -> bool:
        return bool(self._falling or self._resting)

    @property
    def falling(self) -> bool:
        return bool(self._falling)

    @property
    def at_rest(self) -> bool:
        return not (self._falling or self._disturbed or self._held)

    def disturb(self, rect: Rect) -> None:
        """Note some pixels that differ, or will by the next `read`, from when they were last read."""
        if not self._inert and (rect := rect & self._ground.bounds):
            if rect & self.hold:
                self._held |= rect
            else:
                self._disturbed.append(rect)

    def restore(self, rect: Rect) -> None:
        """Note that some disturbed pixels were put back as they once were, which cuts nothing free."""
        self._cuts.accept(rect)

    def expect_cut(self, rect: Rect) -> None:
        """Note the solids that were added to some pixels, which may be cut away again before a `read`."""
        self._cuts.accept_additions(rect)

    def read(self, begin_edit: Callable[[], Edit[Ground]]) -> Iterator[None]:
        """Mark whatever the disturbances have set free, and mend the marks that they damaged, in slices."""
        if self.hold or self._held:
            waiting, self._disturbed, self._held = [*self._disturbed, self._held], [], NOWHERE
            for rect in waiting:
                self.disturb(rect)
        self._porous = []
        if not self._disturbed:
            return
        edit, rects, done = begin_edit(), _joined(self._disturbed, lambda rect: rect.grown(1)), []
        for rect in rects:
            self._mend(edit, rect)
        for rect in rects:
            area, runs = yield from self._cuts.freed(rect, rects, self._falling + self._resting)
            if area & self.hold:
                self._held |= rect
                continue
            done.append(rect)
            if runs:
                done.append(freed := runs.bounds.moved(*area[:2]))
                edit.touch(freed, "flow")
                self._ground.flow[area.slices] |= runs.paint((area.height, area.width), FREED << SHIFT)
                self._falling.append(freed)
                self._periods.clear()
                self._cuts.accept(freed)
                clear_wall(edit, self._grid, freed)
        for rect in done:
            self._cuts.accept(rect)
        self._disturbed = []

    def step(self, edit: Edit[Ground], awake: list[Rect]) -> Generator[None, None, list[Landing]]:
        """Play a tick after a `read`, a patch at a time.

        A piece that rests is left alone, unless squares near it are awake.
        """
        outcomes = []
        for patch in self._patches_due(awake):
            outcomes.append(outcome := fall(patch, self.prop))
            self._falling += outcome.falling
            self._resting += outcome.resting
            self._periods |= dict.fromkeys(outcome.falling, outcome.period)
            if (move := outcome.move) and move.swept is not None:
                self._porous.append((patch.squares, move.swept))
                if move.powders is not None:
                    self._grid.displaced.append(Displaced(patch.squares, move.powders, move.powders != 0))
            yield
        # Liquids are pushed aside in the order of the writes, which must not depend on the patches.
        changes = [change for outcome in outcomes for change in outcome.changes]
        for change in sorted(changes, key=lambda change: change.rect):
            change.write(edit)
        for outcome in outcomes:
            for rect in outcome.fixed:
                self._cuts.accept(rect)
            for rect in outcome.opened:
                let_in_daylight(edit, rect)
        self._disturbed = []
        return [landing for outcome in outcomes for landing in outcome.landings]

    def porous(self, squares: Rect) -> Mask:
        """Mask the squares of ground that has just moved. What it displaces may seep through them."""
        found = np.zeros((squares.height, squares.width), np.bool_)
        if held := (self.hold | self._held).divided(SIDE) & squares:
            found[held.within(squares)] = True
        for rect, swept in self._porous:
            if shared := rect & squares:
                found[shared.within(squares)] |= swept[shared.within(rect)]
        return found

    def _patches_due(self, awake: list[Rect]) -> list[Patch]:
        """Copy the areas whose pieces may move in this tick, and keep track only of the others."""
        restless, rects = [*self._falling, *map(pixels_of, awake)], self._falling + self._resting
        periods, patches = {rect: self._periods.get(rect, 1) for rect in self._falling}, []
        self._falling, self._resting, self._periods = [], [], {}
        for rect in _joined(rects, lambda rect: reach_of(rect).grown(WORD)):
            area, period = reach_of(rect), periods.get(rect, 1)
            if not any(area & other for other in restless):
                self._resting.append(rect)
            elif area & self.hold or self._ground.clock.tick % period:
                self._falling.append(rect)
                self._periods[rect] = period
            elif (patch := Patch(self._ground, self._grid, area)).has_marks:
                patches.append(patch)
        return patches

    def _mend(self, edit: Edit[Ground], rect: Rect) -> None:
        """Unmark what is no longer breakable, and add to a piece what has appeared on it and nowhere else."""
        rect = rect.grown(1) & self._ground.bounds
        woken = [other for other in self._resting if other.grown(WORD) & rect]
        self._resting = [other for other in self._resting if other not in woken]
        self._falling += woken
        flow = self._ground.flow[rect.slices]
        if not (found := Rect.of(marks := marked(flow))):
            return
        now = self._cuts.now(rect)
        stray, fixed = marks & (now != BREAKABLE), (now != 0) & ~marks
        added = fixed & (now == BREAKABLE) & (self._cuts.before(rect) == 0)
        if added.any():
            added &= connected_to(added | marks, marks) & ~connected_to(fixed, fixed & ~added)
        if changed := Rect.of(stray | added):
            edit.touch(changed.moved(*rect[:2]), "flow")
            flow[added] |= flow.max() & ~np.uint8(FLUID_BITS)
            flow[stray] &= FLUID_BITS
        self._periods.clear()
        self._falling.append((found | changed).moved(*rect[:2]))


def _joined(rects: list[Rect], reach: Callable[[Rect], Rect]) -> list[Rect]:
    """Join rectangles until no two have reaches that overlap, and sort them."""
    joined: list[Rect] = []
    for rect in rects:
        while near := [other for other in joined if reach(other) & reach(rect)]:
            for other in near:
                joined.remove(other)
                rect |= other
        joined.append(rect)
    return sorted(joined)
