"""One try at a puzzle: strokes go in, and the flow, the seedlings and the gems follow tick by tick."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Mask, looked_up
from earthworks.core.edit import Edit
from earthworks.core.rect import NOWHERE, Point, Rect, between
from earthworks.core.shapes import Disc, Line, covered
from earthworks.ground.catalogue import Material
from earthworks.ground.edit.building import fill
from earthworks.ground.edit.carving import CarveResult, carve
from earthworks.ground.edit.pouring import squares_in
from earthworks.ground.flow.simulation import TICKS_A_SECOND, Flow
from earthworks.ground.model import Clock, Ground
from earthworks.ground.squares import MATERIAL_OF
from earthworks.views.puzzles.rules.codes import KILLS, SOFT, WATERS
from earthworks.views.puzzles.rules.puzzle import GEM_REACH, PIXELS_A_SCOOP, Puzzle
from earthworks.views.puzzles.rules.strokes import LEAST_STEP, RADII, Sample, Stroke, Tool

ENDING_TICKS = 2 * TICKS_A_SECOND
"""How long water goes on collecting gems after the last seedling is full."""
LONGEST_WAIT = 60 * TICKS_A_SECOND
"""How long a flow that never rests is played unseen after the last stroke."""
_CHECK_TICKS = 2
_SQUARES_A_SIP = 10
_PROP_TICKS, _PROP_MARGIN = 15, 4
_LONGEST_SEGMENT = 32


class Tally(NamedTuple):
    """All that an attempt knows beyond its Ground."""

    drunk: tuple[int, ...]
    """The squares of water that each seedling has had."""
    gems: frozenset[int] = frozenset()
    """The indices of the gems that have been collected."""
    tick: int = 0
    dug: int = 0
    built: int = 0
    """This and `dug` are in pixels."""
    won_at: int | None = None
    killed: tuple[int, Material] | None = None
    """The index of the seedling that died, and what killed it."""
    propped: tuple[Rect, int] = (NOWHERE, 0)
    """Where the brush last was, and until which tick. A piece waits for it, or would be dug as it fell."""


class BrushMove(NamedTuple):
    """What one move of the brush did, for the particles and the sounds."""

    tool: Tool
    at: Point
    carved: CarveResult


class _Checkpoint(NamedTuple):
    """The moment before a stroke. Its edit keeps each chunk that has changed since."""

    tally: Tally
    clock: Clock
    edit: Edit[Ground]


class Attempt:
    """Plays a puzzle on a copy of its Ground. Time starts with the first stroke."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.ground = puzzle, puzzle.ground.copy()
        self.tally = Tally((0,) * len(puzzle.seedlings))
        self.strokes: list[Stroke] = []
        self.flow = Flow(self.ground)
        """A new one for each stroke, so that one which follows an Undo plays as it does in a replay."""
        self.changed: list[Rect] = []
        """The solids that the brush or an Undo changed. The view empties this, and `brush_moves`."""
        self.brush_moves: list[BrushMove] = []
        self._checkpoints: list[_Checkpoint] = []
        self._soft: Mask = looked_up(SOFT, self.ground.cell_codes)
        self._roots = [squares_in(self.ground, seedling.roots) for seedling in puzzle.seedlings]
        self._bodies = [squares_in(self.ground, seedling.body) for seedling in puzzle.seedlings]
        self._gems = [squares_in(self.ground, Disc(*gem, GEM_REACH)) for gem in puzzle.gems]

    @property
    def won(self) -> bool:
        return self.tally.won_at is not None

    @property
    def decided(self) -> bool:
        """Whether it is won or a seedling is dead. The brush then does nothing."""
        return self.won or bool(self.tally.killed)

    @property
    def over(self) -> bool:
        """Whether the result is final, gems included."""
        tally = self.tally
        return bool(tally.killed) or (tally.won_at is not None and tally.tick >= tally.won_at + ENDING_TICKS)

    @property
    def idle(self) -> bool:
        """Whether a tick would change nothing but the time, so that the page need not play it."""
        if not self.strokes:
            return True
        if not self.flow.at_rest or self.tally.tick < self.tally.propped[1]:
            return False
        return self.over or (not self.won and self._read_contacts(self.tally)[0] == self.tally)

    @property
    def dug(self) -> int:
        """The scoops that have been dug."""
        return -(-self.tally.dug // PIXELS_A_SCOOP)

    @property
    def earth_left(self) -> int:
        """The scoops that can still be built with."""
        return -(-self._pixels_left // PIXELS_A_SCOOP)

    def press(self, tool: Tool, x: float, y: float) -> None:
        """Begin a stroke."""
        if self.decided:
            return
        if self.strokes and self.strokes[-1].samples[-1].tick == self.tally.tick:
            self.flow.play(0)  # or the next flow would never hear what the last stroke has cut free
        self._checkpoints.append(_Checkpoint(self.tally, replace(self.ground.clock), Edit(self.ground)))
        self._replace_flow()
        sample = self._sample(x, y)
        self.strokes.append(Stroke(tool, (sample,)))
        self._sweep(tool, sample, sample)

    def move(self, x: float, y: float) -> None:
        """Continue the latest stroke to a point."""
        if self.decided or not self.strokes:
            return
        tool, samples = self.strokes[-1]
        last, sample = samples[-1], self._sample(x, y)
        if max(abs(sample.x - last.x), abs(sample.y - last.y)) >= LEAST_STEP:
            self.strokes[-1] = Stroke(tool, (*samples, sample))
            self._sweep(tool, last, sample)

    def step(self) -> None:
        """Play one tick. After the end only the flow goes on."""
        if not self.strokes:
            return
        tally = self.tally
        self.flow.pieces.prop = tally.propped[0] if tally.tick < tally.propped[1] else NOWHERE
        self.flow.play(1)
        if tally.tick % _CHECK_TICKS == 0 and not self.over:
            tally, sips = self._read_contacts(tally)
            for squares, sip in sips:
                self.flow.drain(squares, sip)
        self.tally = tally._replace(tick=tally.tick + 1)

    def undo(self, count: int = 1) -> None:
        """Go back to the moment before the latest strokes, with all that has flowed since."""
        for _ in range(min(count, len(self.strokes))):
            self.strokes.pop()
            self.tally, clock, edit = self._checkpoints.pop()
            self.ground.clock.tick = clock.tick
            changes = edit.changes()
            for (layer, rect), before in changes.items():
                self.ground.layers[layer][rect.slices] = before
            self.changed += dict.fromkeys(rect for _, rect in changes)
        self._replace_flow()

    def replay(self, strokes: Sequence[Stroke]) -> Iterator[None]:
        """Make some strokes at their own ticks, and yield after each tick that is played, without end."""
        for tool, samples in strokes:
            for index, (x, y, tick) in enumerate(samples):
                while self.strokes and self.tally.tick < tick:
                    self.step()
                    yield
                if index:
                    self.move(x, y)
                else:
                    self.press(tool, x, y)
        while True:
            self.step()
            yield

    @property
    def _pixels_left(self) -> int:
        return self.puzzle.earth * PIXELS_A_SCOOP - self.tally.built

    def _sample(self, x: float, y: float) -> Sample:
        left, top, right, bottom = self.puzzle.area
        return Sample(
            min(max(round(x), left), right - 1), min(max(round(y), top), bottom - 1), self.tally.tick
        )

    def _replace_flow(self) -> None:
        unseen = self.flow.take_report()
        self.changed += (*unseen.moved, *unseen.reshaped, *unseen.recoloured)
        # The flow must not refer to the attempt, or a cycle would keep a left level's arrays.
        checkpoints = self._checkpoints
        self.flow = Flow(self.ground, checkpoints[-1].edit.keep) if checkpoints else Flow(self.ground)

    def _sweep(self, tool: Tool, start: Sample, end: Sample) -> None:
        """Dig or build along a line, in short segments so that none has a large bounding box."""
        edit, radius = Edit(self.ground, self._touch), RADII[tool]
        count = 1 + max(abs(end.x - start.x), abs(end.y - start.y)) // _LONGEST_SEGMENT
        for index in range(count):
            ends = (between(start[:2], end[:2], share / count) for share in (index, index + 1))
            line, carved = Line(next(ends), next(ends), radius), CarveResult()
            if tool == "dig":
                carved = carve(edit, line, only=self._soft)
                self.tally = self.tally._replace(dug=self.tally.dug + len(carved.removed))
            elif area := line.bounds & self.ground.bounds:
                wanted = covered(line, area) & (self.ground.cells[area.slices] == 0)
                wanted &= wanted.cumsum(dtype=np.int32).reshape(wanted.shape) <= self._pixels_left
                carved = CarveResult(fill(edit, area, wanted))
                self.tally = self.tally._replace(built=self.tally.built + int(np.count_nonzero(wanted)))
            self.brush_moves.append(BrushMove(tool, line.end, carved))
        brush = Rect.around(end.x, end.y, radius + _PROP_MARGIN)
        self.tally = self.tally._replace(propped=(brush, end.tick + _PROP_TICKS))

    def _touch(self, rect: Rect, layers: Collection[str]) -> None:
        self._checkpoints[-1].edit.keep(rect, layers)
        self.flow.disturb(rect)
        self.changed.append(rect)

    def _read_contacts(self, tally: Tally) -> tuple[Tally, list[tuple[Rect, Mask]]]:
        """Work out what the flow does to the gems and the seedlings, with the squares that those drink."""
        wet = (index for index, zone in enumerate(self._gems) if self._found(WATERS, *zone).any())
        drunk, killed = list(tally.drunk), tally.killed
        sips: list[tuple[Rect, Mask]] = []
        for index, seedling in enumerate(self.puzzle.seedlings):
            if drunk[index] == seedling.thirst:
                continue
            squares, inside = self._bodies[index]
            if (deadly := self._found(KILLS, squares, inside)).any():
                killed = index, MATERIAL_OF[int(self.flow.codes_in(squares)[deadly][0])]
            squares, inside = self._roots[index]
            sip = self._found(WATERS, squares, inside)
            for other, taken in sips:
                if shared := squares & other:
                    sip[shared.within(squares)] &= ~taken[shared.within(other)]
            if sip.any():
                most = min(_SQUARES_A_SIP, seedling.thirst - drunk[index])
                sip &= sip.cumsum(dtype=np.int32).reshape(sip.shape) <= most
                drunk[index] += int(np.count_nonzero(sip))
                sips.append((squares, sip))
        full = bool(drunk) and drunk == [seedling.thirst for seedling in self.puzzle.seedlings]
        won_at = tally.tick if full and tally.won_at is None and not killed else tally.won_at
        return tally._replace(
            drunk=tuple(drunk), gems=tally.gems.union(wet), killed=killed, won_at=won_at
        ), sips

    def _found(self, wanted: Mask, squares: Rect, inside: Mask) -> Mask:
        found: Mask = looked_up(wanted, self.flow.codes_in(squares)) & inside
        return found
