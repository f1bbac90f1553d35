"""Runs the flow of one Ground, tick by tick, and keeps its arrays up to date."""

from collections.abc import Callable, Collection, Iterator

import numpy as np

from earthworks.core.arrays import Bytes, Indices, Mask
from earthworks.core.edit import Edit
from earthworks.core.rect import Rect
from earthworks.ground.catalogue import Material, Reaction
from earthworks.ground.flow.burning import Burning
from earthworks.ground.flow.explosions import explode
from earthworks.ground.flow.grid import Grid, Touch
from earthworks.ground.flow.growth import Growth
from earthworks.ground.flow.pieces.tracking import Pieces
from earthworks.ground.flow.region import Region
from earthworks.ground.flow.regions import Regions
from earthworks.ground.flow.report import Report
from earthworks.ground.flow.reshaping import reshape
from earthworks.ground.flow.squeezing import Trapped, nearest_air
from earthworks.ground.model import TICKS_A_CYCLE, Ground
from earthworks.ground.squares import MATERIAL_OF, SIDE

TICKS_A_SECOND = 60
_ROUNDING = 1e-6


class _UnkeptEdit(Edit[Ground]):
    """An edit that copies no chunks. Whoever would undo a flow keeps them when they hear of a write."""

    def keep(self, rect: Rect, names: Collection[str]) -> None:
        """Keep nothing."""


class Flow:
    """The moving materials of a Ground. Between calls, all of its state is in the Ground.

    Whoever else writes into the Ground must call `disturb`.
    """

    def __init__(
        self, ground: Ground, touch: Touch = lambda *_: None, *, inert: bool = False, squeezes: bool = False
    ) -> None:
        """`touch` hears of each write beforehand. If `inert`, nothing in `cells` changes.

        If it `squeezes`, what is built over in a full cave comes out in the nearest air. Otherwise that is
        lost, which is a rule of the games: their stored replays and solutions depend on it.
        """
        self.ground, self._touch, self._squeezes = ground, touch, squeezes
        self._grid = Grid(ground, touch, inert=inert)
        self.pieces = Pieces(ground, self._grid, inert=inert)
        self._regions = Regions(ground, self._grid, self._write, self.pieces.porous, inert=inert)
        self._growth = Growth(ground, self._recolour, inert=inert)
        self._burning = Burning(ground, self._char, self.begin_edit, inert=inert)
        self._report = Report()
        self._late = False

    @property
    def at_rest(self) -> bool:
        """Whether it is known that no tick would change anything."""
        regions = self._regions
        return not (regions.awake or regions.unread) and self.pieces.at_rest and self._growth.at_rest()

    @property
    def is_moving(self) -> bool:
        """Whether anything that has been read flows, falls or grows."""
        return bool(self._regions.awake) or self.pieces.falling or not self._growth.at_rest()

    def disturb(self, rect: Rect) -> None:
        """Note some pixels that were written, or that will be before the next tick.

        The flow keeps its own record of the cells from the moment it is made. So this may come after the
        write, before any tick, and with the whole world: whatever has gone since then counts as cut away.
        """
        self.pieces.disturb(rect)
        self._growth.disturb(rect)
        self._regions.disturb(rect)

    def advance(self, seconds: float) -> bool:
        """Play the ticks that fall in some time, and return whether all is at rest."""
        clock = self.ground.clock
        ticks, owed = divmod(clock.owed + seconds * TICKS_A_SECOND + _ROUNDING, 1)
        clock.owed = owed - _ROUNDING if owed > 2 * _ROUNDING else 0
        return self.play(int(ticks))

    def play(self, ticks: int, out_of_time: Callable[[], bool] = lambda: False) -> bool:
        """Play some ticks, or fewer if time runs out, and return whether all is at rest."""
        for _ in self.play_in_slices(ticks, out_of_time):
            pass
        return self.at_rest

    def play_in_slices(self, ticks: int, out_of_time: Callable[[], bool] = lambda: False) -> Iterator[None]:
        """Play some ticks, and yield between the stages of each. Nothing else may write meanwhile."""
        # A vast flow takes turns: one call for a tick, and the next for reading what that did to solids.
        if self._late:
            self._late = False
            yield from self._read()
            ticks *= not out_of_time()
        for _ in range(ticks):
            yield from self._tick()
            if self.at_rest or out_of_time():
                break
        unread = self._regions.unread
        self._late = bool(unread and ticks and out_of_time())
        if not self._late:
            yield from self._read()
        self._write_all()
        if unread and not ticks:
            self._regions.awake = [region for region in self._regions.awake if not region.at_rest()]
        if self.at_rest:
            self.ground.clock.tick = self.ground.clock.owed = 0

    def skip_search(self) -> None:
        """Before the first tick, promise that the Ground was at rest. Then only what is disturbed wakes."""
        self._regions.searched = True

    def codes_in(self, squares: Rect) -> Bytes:
        """Return the codes in a rectangle of squares as of the last tick, without reading their pixels."""
        return self._grid.get(squares)

    def drain(self, squares: Rect, chosen: Mask) -> None:
        """Remove the fluid from some of the squares in a rectangle, between ticks."""
        rows, columns = chosen.nonzero()
        air = np.zeros(len(rows), np.uint8)
        self._report.moved += self._grid.write(air, rows + squares.top, columns + squares.left)
        self._regions.reload(squares)

    def take_report(self) -> Report:
        report, self._report = self._report, Report()
        return report

    def take_landings(self) -> list[tuple[Material, Indices, Indices]]:
        """List the pixels where each liquid and powder has lately landed, as columns and rows."""
        found = []
        for region in self._regions.awake:
            for code, board in region.landed.items():
                rows, columns = region.layout.squares(board)
                found.append((MATERIAL_OF[code], columns * SIDE + SIDE // 2, rows * SIDE + SIDE // 2))
            region.landed.clear()
        return found

    def begin_edit(self) -> Edit[Ground]:
        """Start an edit of the flow's own, whose writes are reported and read again."""

        def touched(rect: Rect, layers: Collection[str]) -> None:
            self._touch(rect, layers)
            self._report.reshaped.append(rect)
            self.disturb(rect)

        return _UnkeptEdit(self.ground, touched)

    def _read(self) -> Iterator[None]:
        """Catch up with what was written, and mark the pieces that it has cut free."""
        trapped = yield from self._regions.wake()
        for each in trapped if self._squeezes else ():
            self._squeeze_out(each)
            yield from self._regions.wake()
        yield from self.pieces.read(self.begin_edit)
        yield

    def _squeeze_out(self, trapped: Trapped) -> None:
        self._write_all()
        rows, columns = nearest_air(self._grid, trapped.rect, len(trapped.codes))
        if len(rows):
            written = self._grid.write(np.array(trapped.codes[: len(rows)], np.uint8), rows, columns)
            self._report.moved += written
            for pixels in written:
                self._regions.reload(pixels.divided(SIDE))

    def _tick(self) -> Iterator[None]:
        regions, clock = self._regions, self.ground.clock
        yield from self._read()
        if self.pieces:
            self._write_all()
            awake = [region.rect for region in regions.awake]
            self._report.landings += yield from self.pieces.step(self.begin_edit(), awake)
        yield from regions.wake()
        yield
        steps = [(region, region.boards.copy()) for region in regions.awake]
        for region, _ in steps:
            reactions = region.step(clock.tick)
            yield
            if reactions is None:
                self._write(region)
                regions.awake.remove(region)
            elif reactions:
                yield from self._follow_up(region, reactions)
        self._growth.tick(clock.tick, steps, self._write_all)
        yield
        self._burning.tick(clock.tick, steps, self._write_all)
        yield
        clock.tick = (clock.tick + 1) % TICKS_A_CYCLE
        regions.follow(clock.tick)

    def _follow_up(self, region: Region, reactions: list[tuple[Reaction, int]]) -> Iterator[None]:
        """Report a tick's reactions, and do to the pixels what they did to solids."""
        if region.solids_changed:
            before = self._grid.codes[region.rect.slices].copy()
            self._write(region)
            yield from reshape(self.begin_edit(), region.rect, before, self._grid.codes)
        for reaction, done in reactions:
            self._report.reactions[reaction] += done.bit_count()
            if reaction.blast:
                self._write(region)
                squares = region.layout.squares(done)
                self._report.blasts += explode(self.begin_edit(), self._grid, reaction, *squares)
                yield

    def _recolour(self, rect: Rect, layers: Collection[str]) -> None:
        """Prepare for a write that changes only the colours of solids."""
        self._touch(rect, layers)
        self._report.recoloured.append(rect)

    def _char(self, rect: Rect, layers: Collection[str]) -> None:
        """Prepare for a change of colours that growth must read."""
        self._recolour(rect, layers)
        self._growth.disturb(rect)

    def _write_all(self) -> None:
        for region in self._regions.awake:
            self._write(region)

    def _write(self, region: Region) -> None:
        """Bring the Ground's arrays up to date with a region."""
        if changes := region.take_changes():
            codes, places = zip(*changes, strict=True)
            counts = [len(each) for each in places]
            for code, count in zip(codes, counts, strict=True):
                if code:
                    self._report.amounts[MATERIAL_OF[code]] += count
            squares = region.layout.squares_at(np.concatenate(places))
            self._report.moved += self._grid.write(np.array(codes, np.uint8).repeat(counts), *squares)
