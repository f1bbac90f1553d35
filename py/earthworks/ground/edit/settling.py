"""Loose earth: ground with air under it falls straight down, until it rests on the floor or on rock."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Bytes, Indices, Mask, indices, looked_up, rows_in_use
from earthworks.core.edit import Edit
from earthworks.core.rect import NOWHERE, Rect
from earthworks.ground.model import Ground
from earthworks.ground.squares import FIRST_SOLID

_STRIP = 48
_FIRST_SPEED, _GRAVITY = 2, 0.4  # pixels a tick, and pixels a tick each tick
PIXELS_A_STEP = 60_000
"""How much earth one step may move, so that no collapse is too large for a frame."""


class Plan(NamedTuple):
    """The falling pixels of a strip: the area that they set out from, and how far each has to go."""

    area: Rect
    drops: Array
    longest_drop: int
    moving: Bytes
    """The cells that have not landed, where they set out from. The rest are 0."""
    landed: Bytes
    """The cells that have, where they lie. It reaches down as far as any can."""
    tops: Indices
    top_drops: Indices


@dataclass
class Strip:
    """The state of the fall in a few neighbouring columns."""

    loose: Mask = field(default_factory=lambda: np.zeros(_STRIP, np.bool_))
    depth: int = 0
    """The first solid at or below this row holds, and so does all that is under it."""
    plan: Plan | None = None
    fallen: int = 0
    places: Mask | None = None
    """Where the pixels of the plan are, once they have moved. It has the shape of `Plan.landed`."""
    speed: float = _FIRST_SPEED
    owed: float = 0
    """How far it should have fallen since it last had a turn."""


class Settling:
    """A fall of loose earth, by strips of columns in turn. However the steps are cut, it ends the same."""

    def __init__(self, edit: Edit[Ground], *, with_flow: bool = False) -> None:
        """If `with_flow`, powders are left to the flow, and hold earth up as rock does."""
        self._edit = edit
        ground = edit.world
        self._falls = ground.earth(np.arange(256, dtype=np.uint8))
        if with_flow:
            self._falls &= ground.cell_codes >= FIRST_SOLID
        self._strips: dict[int, Strip] = {}

    def __bool__(self) -> bool:
        return bool(self._strips)

    @property
    def columns(self) -> Rect:
        """Bounds the columns in which earth may be falling."""
        if not self._strips:
            return NOWHERE
        return self._edit.world.bounds._replace(left=min(self._strips), right=max(self._strips) + _STRIP)

    def loosen(self, changed: Rect, *, shallow: bool = False) -> None:
        """Start a fall in these columns. If `shallow`, the caves under the change keep their roofs."""
        for left in _strips_of(changed):
            strip = self._strips.setdefault(left, Strip())
            strip.loose[max(changed.left - left, 0) : changed.right - left] = True
            strip.depth = max(strip.depth, changed.bottom if shallow else self._edit.world.bounds.height)
            strip.plan = None

    def disturb(self, changed: Rect) -> None:
        """Plan the fall again in these columns. Call it, or `loosen`, after any change of cells in a fall."""
        for left in _strips_of(changed):
            if left in self._strips:
                self._strips[left].plan = None

    def step(self, ticks: float = 1) -> list[Rect]:
        """Let the earth fall for some ticks, and return the areas that came to rest.

        There are 60 ticks in a second. It runs on every frame of a fall, so it is written for speed.
        """
        return [area for area in self.step_in_slices(ticks) if area]

    def step_in_slices(self, ticks: float = 1) -> Iterator[Rect]:
        """Do what `step` does a strip at a time, and yield for each the area that came to rest, if any."""
        for strip in self._strips.values():
            strip.owed += strip.speed * ticks
            strip.speed += _GRAVITY * ticks
        spent = 0
        for left in list(self._strips):
            if spent >= PIXELS_A_STEP:
                break
            strip, landed = self._strips.pop(left), NOWHERE
            if strip.plan is None:
                strip.plan, strip.fallen, strip.places = self._plan(left, strip.loose, strip.depth), 0, None
                spent += self._edit.world.bounds.height * _STRIP // 4
            if strip.plan:
                spent += self._drop(strip, strip.plan).area
                if strip.fallen < strip.plan.longest_drop:
                    self._strips[left] = strip
                else:
                    landed = strip.plan.area
            yield landed

    def finish(self) -> None:
        while self:
            self.step(self._edit.world.bounds.height)

    def _plan(self, left: int, loose: Mask, depth: int) -> Plan | None:
        """Work out each pixel's drop: the air between it and the rock or floor. None if nothing falls."""
        ground = self._edit.world
        columns = Rect(left, 0, left + _STRIP, ground.bounds.height) & ground.bounds
        cells = np.zeros((columns.height, _STRIP), np.uint8)
        cells[:, : columns.width] = ground.cells[columns.slices]
        top = rows_in_use(cells != 0).start
        air = cells[top:] == 0
        air[:, columns.width :] = False
        # Accumulating whole words does several columns at once.
        deep = air[max(depth - top, 0) :].view(np.uint64)
        np.bitwise_and.accumulate(deep, axis=0, out=deep)
        air = air[: rows_in_use(air).stop]
        if not np.count_nonzero((air[1:] > air[:-1]) & loose):
            return None
        cells = cells[top : top + len(air)]
        earth = looked_up(self._falls, cells)
        drops = np.add.accumulate(air[::-1].astype(np.int16).view(np.uint64), axis=0).view(np.int16)
        if np.count_nonzero(rock := ~(air | earth)):
            drops -= np.maximum.accumulate(drops * rock[::-1], axis=0)
        drops = drops[::-1] * (earth & loose)
        falling = drops != 0
        area = Rect.of(falling)
        if not area:
            return None
        tops, across = falling.argmax(axis=0)[area.left : area.right], indices(area.left, area.right)
        outdoors = (ground.wall[np.maximum(tops + top - 1, 0), across + left] == 0) | (tops + top == 0)
        longest = int(drops.max())
        return Plan(
            area.moved(left, top),
            drops[area.slices].copy(),
            longest,
            cells[area.slices] * falling[area.slices].view(np.uint8),
            np.zeros((area.height + longest, area.width), np.uint8),
            tops + top,
            drops[tops, across].astype(np.intp) * outdoors,
        )

    def _drop(self, strip: Strip, plan: Plan) -> Rect:
        """Move a strip's pixels down by the distance that it is owed, and return the area that changed."""
        ground, before = self._edit.world, strip.fallen
        after = min(before + int(strip.owed), plan.longest_drop)
        if after == before:
            return NOWHERE
        strip.fallen, strip.owed = after, strip.owed % 1
        area = plan.area._replace(bottom=plan.area.bottom + after) & ground.bounds
        self._edit.touch(area)
        if strip.places is None:
            strip.places = _fallen_cells(plan, 0) != 0
        fallen = _fallen_cells(plan, after)
        old, strip.places = strip.places[: area.height], fallen != 0
        fallen, new = fallen[: area.height], strip.places[: area.height]
        cells, wall, scorch = (layer[area.slices] for layer in (ground.cells, ground.wall, ground.scorch))
        cells[old] = 0
        np.copyto(cells, fallen, where=new)
        if np.count_nonzero(scorch):
            # The pixels of a column keep their order.
            burnt = scorch.T[old.T]
            scorch[old] = 0
            scorch.T[new.T] = burnt
        # The sky follows a sinking surface down.
        sunk = np.minimum(indices(before, after)[:, None], plan.top_drops - 1) + plan.tops
        outdoors = plan.top_drops > 0
        ground.wall[sunk[:, outdoors], indices(area.left, area.right)[outdoors]] = 0
        if after == plan.longest_drop:
            np.copyto(wall, fallen, where=new & (wall == 0))
        return area


def _fallen_cells(plan: Plan, distance: int) -> Bytes:
    """Land the pixels of a plan whose drop is less than a distance, and draw all where they then are."""
    moving, drops = plan.moving.reshape(-1), plan.drops.reshape(-1)
    if len(landing := ((drops < distance) & (moving != 0)).nonzero()[0]):
        plan.landed.reshape(-1)[landing + drops[landing].astype(np.intp) * plan.area.width] = moving[landing]
        moving[landing] = 0
    cells = plan.landed.copy()
    cells[distance : distance + plan.area.height] |= plan.moving
    return cells


def _strips_of(rect: Rect) -> range:
    return range(rect.left // _STRIP * _STRIP, rect.right if rect else 0, _STRIP)
