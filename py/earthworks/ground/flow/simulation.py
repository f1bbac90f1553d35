"""Runs the flow of one Ground, tick by tick, and keeps its arrays up to date."""

import math
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

import numpy as np

from earthworks.core.arrays import Indices, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import Point, Rect
from earthworks.core.shapes import Disc
from earthworks.ground.catalogue import MATERIALS, Material, Reaction
from earthworks.ground.edit.carving import CarveResult, blast
from earthworks.ground.edit.pouring import pour
from earthworks.ground.flow.bitboards import pack
from earthworks.ground.flow.grid import Grid, Touch, blocks_of
from earthworks.ground.flow.growth import Growth
from earthworks.ground.flow.pieces.falling import Landing
from earthworks.ground.flow.pieces.tracking import Pieces
from earthworks.ground.flow.reactions import SOURCES
from earthworks.ground.flow.region import REACH, Region
from earthworks.ground.flow.regions import clusters, enclose
from earthworks.ground.flow.reshaping import reshape
from earthworks.ground.model import TICKS_A_CYCLE, Ground
from earthworks.ground.squares import CODES, FIRST_SOLID, MATERIAL_OF, SIDE, fluid_codes, pixels_of

TICKS_A_SECOND = 60
_REFIT_TICKS = 64
"""How often the regions shrink to what still moves."""
_REPORTED_SIDE, _RESHAPED_SIDE = 8, 16
_BLAST_SPACING, _MOST_BLASTS = 12, 3
_CAN_MOVE = np.array([0 < code < FIRST_SOLID or code in SOURCES for code in range(256)])


@dataclass
class Report:
    """What the flow has done since its last report, for the picture, the particles and the sounds."""

    moved: list[Rect] = field(default_factory=list)
    """The pixels where a gas, a liquid or a powder came or went."""
    reshaped: list[Rect] = field(default_factory=list)
    """The pixels where a solid changed."""
    amounts: Counter[Material] = field(default_factory=Counter)
    """How many squares each material has entered."""
    reactions: Counter[Reaction] = field(default_factory=Counter)
    """In how many squares each reaction has happened."""
    blasts: list[tuple[Disc, CarveResult]] = field(default_factory=list)
    landings: list[Landing] = field(default_factory=list)
    """The pieces that hit the ground or a liquid."""


class Flow:
    """The moving materials of a Ground. Between calls, all of its state is in the Ground.

    Whoever else writes into the Ground must call `disturb`.
    """

    def __init__(self, ground: Ground, touch: Touch = lambda *_: None, *, inert: bool = False) -> None:
        """`touch` hears of each write beforehand. If `inert`, nothing in `cells` changes."""
        self.ground, self._touch, self._inert = ground, touch, inert
        self._grid = Grid(ground, touch, inert=inert)
        self.pieces = Pieces(ground, self._grid, inert=inert)
        self._regions: list[Region] = []
        self._disturbed: list[Rect] = []
        self._searched = False
        self._owed = 0.0
        self._report = Report()
        self._growth = Growth(ground, self._recolour, inert=inert)

    @property
    def at_rest(self) -> bool:
        """Whether it is known that no tick would change anything."""
        unsettled = self._regions or self._disturbed or not self.pieces.at_rest
        return self._searched and not unsettled and self._growth.at_rest()

    def disturb(self, rect: Rect) -> None:
        """Note some pixels that were written, or that will be before the next tick.

        The flow keeps its own record of the cells from the moment it is made. So this may come after the
        write, before any tick, and with the whole world: whatever has gone since then counts as cut away.
        """
        self.pieces.disturb(rect)
        self._growth.disturb(rect)
        if squares := rect.divided(SIDE) & self._grid.bounds:
            last = self._disturbed[-1] if self._disturbed else squares
            if self._disturbed and (last | squares).area <= last.area + squares.area:
                self._disturbed[-1] |= squares
            else:
                self._disturbed.append(squares)

    def advance(self, seconds: float) -> bool:
        """Play the ticks that fall in some time, and return whether all is at rest."""
        ticks, self._owed = divmod(self._owed + seconds * TICKS_A_SECOND + 1e-9, 1)
        return self.play(int(ticks))

    def play(self, ticks: int, out_of_time: Callable[[], bool] = lambda: False) -> bool:
        """Play some ticks, or fewer if time runs out, and return whether all is at rest."""
        for _ in range(ticks):
            self._tick()
            if self.at_rest or out_of_time():
                break
        unread = self._disturbed or not self._searched
        self._read()
        if unread and not ticks:
            self._write()
            self._regions = [region for region in self._regions if not region.at_rest()]
        self._write()
        if self.at_rest:
            self.ground.clock.tick = 0
        return self.at_rest

    def take_report(self) -> Report:
        report, self._report = self._report, Report()
        return report

    def take_landings(self) -> list[tuple[Material, Indices, Indices]]:
        """List the pixels where each material has landed since the last call, as columns and rows."""
        found = []
        for region in self._regions:
            for code, board in region.landed.items():
                rows, columns = region.layout.squares(board)
                found.append((MATERIAL_OF[code], columns * SIDE + SIDE // 2, rows * SIDE + SIDE // 2))
            region.landed.clear()
        return found

    def _read(self) -> None:
        """Catch up with what was written, and mark the pieces that it has cut free."""
        self._wake()
        self.pieces.read(self.begin_edit)

    def _tick(self) -> None:
        self._read()
        if self.pieces:
            self._write()
            self._report.landings += self.pieces.step(
                self.begin_edit(), [region.rect for region in self._regions]
            )
        self._wake()
        clock = self.ground.clock
        steps = [(region, region.boards.copy()) for region in self._regions]
        for region in self._regions[:]:
            reactions = region.step(clock.tick)
            if reactions is None:
                self._write_region(region)
                self._regions.remove(region)
            elif reactions:
                self._follow_up(region, reactions)
        self._growth.tick(clock.tick, steps, self._write)
        clock.tick = (clock.tick + 1) % TICKS_A_CYCLE
        if clock.tick % _REFIT_TICKS == 0:
            self._refit([], self._regions)
        elif outgrown := [region for region in self._regions if region.near_its_sides]:
            self._refit([], outgrown)

    def _wake(self) -> None:
        """Read what was disturbed, and make sure that a region covers whatever may move because of it."""
        if not (self._disturbed or not self._searched):
            return
        self._write()
        grid, active = self._grid, [] if self._searched else self._search()
        disturbed, self._disturbed, self._searched = self._disturbed, [], True
        changes = [changed for rect in disturbed if (changed := grid.refresh(rect))]
        for region in self._regions:
            if inside := [rect for rect in changes if rect & region.rect]:
                region.load(grid.codes)
                for rect in inside:
                    region.active |= region.layout.box(rect)
        for changed in changes:
            near = changed.grown(REACH) & grid.bounds
            if not any(near & region.rect == near for region in self._regions) and self._may_move(near):
                active.append(changed)
        active += [displaced.rect for displaced in grid.displaced]
        if active:
            self._refit(active, [])
        self._push_out_displaced()

    def _search(self) -> list[Rect]:
        """Find whatever can move, from one pixel of each square, which is quick on the largest world."""
        ground, bounds = self.ground, self._grid.bounds
        area = pixels_of(bounds).slices
        found = fluid_codes(ground.flow[area]) != 0
        found |= looked_up(_CAN_MOVE[ground.cell_codes], ground.cells[area][::SIDE, ::SIDE])
        if bounds:
            found[self._sea_row :, [0, -1]] = True
        columns, rows = found.T.nonzero()
        return clusters(rows, columns)

    @property
    def _sea_row(self) -> int:
        return self.ground.sea_row

    def _may_move(self, squares: Rect) -> bool:
        coast = squares.bottom > self._sea_row and (
            not squares.left or squares.right == self._grid.bounds.right
        )
        return coast or bool(looked_up(_CAN_MOVE, self._grid.get(squares)).any())

    def _refit(self, active: list[Rect], loose: list[Region]) -> None:
        """Choose regions for some active rectangles, and new ones in place of the `loose` regions."""
        self._write()
        for region in loose:
            active = active + (clusters(*region.layout.squares(region.active)) or [region.rect.grown(-REACH)])
            region.active = 0
        old = {region.rect: region for region in self._regions}
        fixed = [region.rect for region in self._regions if region not in loose]
        self._regions = [
            old.get(rect) or Region(rect, self._grid.codes, self._sea_row, inert=self._inert)
            for rect in enclose(self._grid, active, fixed)
        ]
        for region in self._regions:
            if region.rect not in old:
                for rect, before in old.items():
                    if before not in loose and rect & region.rect:
                        region.active |= region.layout.box(rect.grown(-REACH))

    def _push_out_displaced(self) -> None:
        while self._grid.displaced:
            rect, codes, closed = self._grid.displaced.pop()
            for region in self._regions:
                if shared := rect & region.rect:
                    grids = np.zeros((2, region.rect.height, region.rect.width), np.uint8)
                    for grid, part in zip(grids, (codes, closed), strict=True):
                        grid[shared.within(region.rect)] = part[shared.within(rect)]
                    flat, passable = (
                        region.layout.in_order(grids[0]),
                        pack(region.layout.in_order(grids[1] != 0)),
                    )
                    porous = pack(region.layout.in_order(self.pieces.porous(region.rect)))
                    for code in sorted(set(codes.tobytes()) - {0}):
                        if MATERIAL_OF[code].state != "gas":
                            region.push_out(code, pack(flat == code), passable, porous)

    def _follow_up(self, region: Region, reactions: list[tuple[Reaction, int]]) -> None:
        """Report a tick's reactions, and do to the pixels what they did to solids."""
        for reaction, done in reactions:
            self._report.reactions[reaction] += done.bit_count()
        if region.solids_changed:
            before = self._grid.codes[region.rect.slices].copy()
            self._write_region(region)
            after = self._grid.codes[region.rect.slices]
            rows, columns = ((before != after) & (np.maximum(before, after) >= FIRST_SOLID)).nonzero()
            edit = self.begin_edit()
            for block in _joined(blocks_of(rows, columns, _RESHAPED_SIDE)):
                inside = (
                    (rows >= block.top)
                    & (rows < block.bottom)
                    & (columns >= block.left)
                    & (columns < block.right)
                )
                down, across_ = rows[inside], columns[inside]
                rect = Rect(int(across_.min()), int(down.min()), int(across_.max()) + 1, int(down.max()) + 1)
                rect = rect.grown(1) & Rect(0, 0, region.rect.width, region.rect.height)
                reshape(edit, rect.moved(*region.rect[:2]), before[rect.slices], self._grid.codes)
        for reaction, done in reactions:
            if reaction.blast:
                self._write_region(region)
                self._explode(reaction, *region.layout.squares(done))

    def _explode(self, reaction: Reaction, rows: Indices, columns: Indices) -> None:
        """Blast craters where a reaction happened, larger where more of its material lies, and fill them."""
        edit, code, spots = self.begin_edit(), CODES[reaction.material], list[Point]()
        for spot in zip(columns.tolist(), rows.tolist(), strict=True):
            if all(abs(spot[0] - x) + abs(spot[1] - y) > _BLAST_SPACING for x, y in spots):
                spots.append(spot)
        for column, row in spots[:: -(-len(spots) // _MOST_BLASTS)]:
            near = Rect.around(column, row, reaction.blast // SIDE) & self._grid.bounds
            share = np.count_nonzero(self._grid.get(near) == code) / near.area
            disc = Disc((column + 0.5) * SIDE, (row + 0.5) * SIDE, reaction.blast * (0.4 + math.sqrt(share)))
            self._report.blasts.append((disc, blast(edit, (disc.x, disc.y), disc.radius)))
            pour(edit, Disc(disc.x, disc.y, disc.radius + SIDE), MATERIALS[reaction.becomes])

    def begin_edit(self) -> Edit[Ground]:
        """Start an edit of the flow's own, whose writes are reported and read again."""

        def touched(rect: Rect, layers: Collection[str]) -> None:
            self._touch(rect, layers)
            self._report.reshaped.append(rect)
            self.disturb(rect)

        return Edit(self.ground, touched)

    def _recolour(self, rect: Rect, layers: Collection[str]) -> None:
        """Prepare for a write that changes no square."""
        self._touch(rect, layers)
        self._report.reshaped.append(rect)

    def _write(self) -> None:
        for region in self._regions:
            self._write_region(region)

    def _write_region(self, region: Region) -> None:
        if changes := list(region.take_changes()):
            for code, rows, columns in changes:
                self._grid.write(code, rows, columns)
                if code:
                    self._report.amounts[MATERIAL_OF[code]] += len(rows)
            rows, columns = (np.concatenate([change[axis] for change in changes]) for axis in (1, 2))
            blocks = _joined(blocks_of(rows, columns, _REPORTED_SIDE))
            self._report.moved += [pixels_of(block & self._grid.bounds) for block in blocks]


def _joined(blocks: list[Rect]) -> list[Rect]:
    """Join the blocks that follow each other along a row."""
    joined: list[Rect] = []
    for block in blocks:
        if joined and joined[-1].top == block.top and joined[-1].right == block.left:
            joined[-1] |= block
        else:
            joined.append(block)
    return joined
