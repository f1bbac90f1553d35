"""Keeps awake only the rectangles of a world where something moves. The rest of it costs nothing."""

from collections.abc import Callable, Generator

import numpy as np

from earthworks.core.arrays import Indices, Mask, any_among, looked_up
from earthworks.core.rect import Rect
from earthworks.ground.flow.grid import Grid
from earthworks.ground.flow.reactions import SOURCES
from earthworks.ground.flow.region import REACH, Region
from earthworks.ground.flow.squeezing import Trapped
from earthworks.ground.model import Ground
from earthworks.ground.squares import FIRST_SOLID, IS_LIQUID, SIDE, fluid_codes, pixels_of

_STEP = 8
"""Regions begin and end at multiples of this many squares."""
_MARGIN = REACH + 12
_SHRINK_TICKS = 128
_SLACK = 1.3
"""A region is kept until it is this many times as large as it need be, since a new one costs some ticks."""
_CAN_MOVE = np.array([0 < code < FIRST_SOLID or code in SOURCES for code in range(256)])


class Regions:
    """The awake regions of a Ground. They never overlap, and none cuts through a liquid."""

    def __init__(
        self,
        ground: Ground,
        grid: Grid,
        write: Callable[[Region], object],
        porous: Callable[[Rect], Mask],
        *,
        inert: bool,
    ) -> None:
        """`write` puts a region into the grid, and `porous` masks the solids that liquid may seep through."""
        self._ground, self._grid, self._write, self._porous, self._inert = ground, grid, write, porous, inert
        self.awake: list[Region] = []
        self._disturbed: list[Rect] = []
        self._rewritten: list[Rect] = []
        self.searched = False

    @property
    def unread(self) -> bool:
        return bool(self._disturbed or self._rewritten) or not self.searched

    def disturb(self, pixels: Rect) -> None:
        if squares := pixels.divided(SIDE) & self._grid.bounds:
            last = self._disturbed[-1] if self._disturbed else None
            if last and (last | squares).area <= last.area + squares.area:
                self._disturbed[-1] |= squares
            else:
                self._disturbed.append(squares)

    def reload(self, squares: Rect) -> None:
        """Note some squares that were written into the grid, whose pixels need not be read."""
        self._rewritten.append(squares)

    def wake(self) -> Generator[None, None, list[Trapped]]:
        """Read what was disturbed, and cover whatever may move because of it with a region, in slices.

        Return whatever new solids have displaced that found no room.
        """
        trapped: list[Trapped] = []
        if not self.unread:
            return trapped
        for region in self.awake:
            self._write(region)
        grid, active = self._grid, [] if self.searched else self._search()
        disturbed, self._disturbed, self.searched = self._disturbed, [], True
        changes = []
        for rect in disturbed:
            yield
            if changed := (yield from grid.refresh(rect)):
                changes.append(changed)
        changes, self._rewritten = changes + self._rewritten, []
        for region in self.awake:
            region.reload(grid.codes, changes)
        for changed in changes:
            near = changed.grown(REACH) & grid.bounds
            if not any(near & region.rect == near for region in self.awake) and self._may_move(near):
                active.append(changed)
        if active := active + [displaced.rect for displaced in grid.displaced]:
            yield
            self._refit(active, [])
        while grid.displaced:
            yield
            displaced = grid.displaced.pop()
            for region in self.awake:
                if displaced.rect & region.rect and (codes := region.push_out(displaced, self._porous)):
                    trapped.append(Trapped(displaced.rect, codes))
        return trapped

    def follow(self, tick: int) -> None:
        """Move the regions that their changes are about to leave, and now and then shrink them all."""
        due = tick % _SHRINK_TICKS == 0
        if loose := [region for region in self.awake if due or region.near_its_sides]:
            self._refit([], loose)

    def _search(self) -> list[Rect]:
        """Find whatever can move, from one pixel of each square, which is quick on the largest world."""
        ground, bounds = self._ground, self._grid.bounds
        area = pixels_of(bounds).slices
        found = fluid_codes(ground.flow[area]) != 0
        found |= looked_up(_CAN_MOVE[ground.cell_codes], ground.cells[area][::SIDE, ::SIDE])
        if bounds:
            found[ground.sea_row :, [0, -1]] = True
        columns, rows = found.T.nonzero()
        return _clusters(rows, columns)

    def _may_move(self, squares: Rect) -> bool:
        at_side = not squares.left or squares.right == self._grid.bounds.right
        if at_side and squares.bottom > self._ground.sea_row:
            return True
        return any_among(_CAN_MOVE, self._grid.get(squares))

    def _refit(self, active: list[Rect], loose: list[Region]) -> None:
        """Choose regions for some active rectangles, and new ones in place of the `loose` regions."""
        for region in self.awake:
            self._write(region)
        for region in loose:
            active = active + (
                _clusters(*region.layout.squares(region.active)) or [region.rect.grown(-REACH)]
            )
            region.active = 0
        old, fixed = self.awake, [region.rect for region in self.awake if region not in loose]
        wanted = _enclose(self._grid, active, fixed)
        self.awake = []
        for rect in wanted:
            for region in old:
                alone = not any(other & region.rect for other in wanted if other is not rect)
                if rect & region.rect == rect and region.rect.area < _SLACK * rect.area and alone:
                    self.awake.append(region)
                    break
            else:
                self.awake.append(
                    new := Region(rect, self._grid.codes, self._ground.sea_row, inert=self._inert)
                )
                for other in fixed:
                    new.active |= new.layout.box(other.grown(-REACH))


def _clusters(rows: Indices, columns: Indices) -> list[Rect]:
    """Bound each group of squares that lies well apart from the next. They must be sorted by column."""
    if not len(rows):
        return []
    starts = np.concatenate([[0], (np.diff(columns) > 2 * _MARGIN).nonzero()[0] + 1]).astype(np.intp)
    sides = [
        bound.reduceat(line, starts).tolist()
        for bound in (np.minimum, np.maximum)
        for line in (columns, rows)
    ]
    return [Rect(left, top, right + 1, bottom + 1) for left, top, right, bottom in zip(*sides, strict=True)]


def _enclose(grid: Grid, active: list[Rect], fixed: list[Rect]) -> list[Rect]:
    """Return separate rectangles that hold the `fixed` ones, and the active ones with a margin."""
    done = list(fixed)
    for rect in active:
        rect = rect.grown(_MARGIN).divided(_STEP).scaled(_STEP) & grid.bounds
        while rect:
            rect = _with_whole_liquids(grid, rect)
            overlapping = [other for other in done if other & rect]
            for other in overlapping:
                done.remove(other)
                rect |= other
            if not overlapping:
                done.append(rect)
                break
    return sorted(done)


def _with_whole_liquids(grid: Grid, rect: Rect) -> Rect:
    """Move each side of a rectangle outwards until no liquid touches it. Pressure acts through it all."""
    while True:
        codes, (left, top, right, bottom) = grid.get(rect), rect
        lines = codes[:, 0], codes[0], codes[:, -1], codes[-1]
        west, north, east, south = (2 * _STEP * any_among(IS_LIQUID, line) for line in lines)
        wider = Rect(left - west, top - north, right + east, bottom + south) & grid.bounds
        if wider == rect:
            return rect
        rect = wider
