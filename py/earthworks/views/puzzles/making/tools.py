"""The tools that arrange a puzzle's seedlings, gems and area."""

from dataclasses import replace
from typing import ClassVar

from earthworks.core.arrays import looked_up
from earthworks.core.rect import Point, Rect
from earthworks.editor.tool import Stroke, Tool
from earthworks.ground.edit.carving import carve
from earthworks.ground.model import Ground
from earthworks.views.puzzles.making.ledges import lay_ledge, remove_ledge
from earthworks.views.puzzles.making.placement import Item, Placement, described, item_at, place
from earthworks.views.puzzles.making.water import suggested_thirst
from earthworks.views.puzzles.rules.codes import SOFT
from earthworks.views.puzzles.rules.puzzle import MOST_GEMS, MOST_SEEDLINGS, Gem, Puzzle, Seedling

LEAST_SIDE = 240
_LEAST_DRAG = 3


def without(puzzle: Puzzle, item: Item | None) -> Puzzle:
    return replace(
        puzzle,
        seedlings=tuple(each for each in puzzle.seedlings if each is not item),
        gems=tuple(each for each in puzzle.gems if each is not item),
    )


def with_item(puzzle: Puzzle, item: Item, old: Item | None = None) -> Puzzle:
    """Add an item to a puzzle, or put it in the place of another."""
    if isinstance(item, Seedling):
        seedlings = tuple(item if each is old else each for each in puzzle.seedlings)
        return replace(puzzle, seedlings=seedlings if old else (*seedlings, item))
    gems = tuple(item if each is old else each for each in puzzle.gems)
    return replace(puzzle, gems=gems if old else (*gems, item))


class LayoutStroke(Stroke[Ground]):
    """A stroke that rearranges a puzzle. The editor takes its `puzzle` when it ends."""

    puzzle: Puzzle
    reach: float
    """How near the pointer must be to take hold of something, in the Ground's pixels."""
    refusal = ""
    """Why it changed nothing."""


class ItemStroke(LayoutStroke):
    """Drags the seedling or gem under the pointer, or else a new one. The right button removes."""

    sample: ClassVar[Item]
    most: ClassVar[int]
    placement: Placement | None = None
    taken: Item | None = None

    @classmethod
    def is_full(cls, puzzle: Puzzle) -> bool:
        return len(puzzle.seedlings if isinstance(cls.sample, Seedling) else puzzle.gems) >= cls.most

    def press(self) -> None:
        self.taken = item_at(self.puzzle, self.point, self.reach)
        if self.opposite:
            self.puzzle = without(self.puzzle, self.taken)
            remove_ledge(self.edit, self.taken)
            self.effects.sound("crunch" if self.taken else "clink", 0.5)
        elif not self.taken and self.is_full(self.puzzle):
            kind = "seedlings" if isinstance(self.sample, Seedling) else "gems"
            self.refusal = f"A puzzle has up to {self.most} {kind}. Drag one to move it."
        elif not self.taken:
            self.placement = place(self.puzzle, self.sample, self.point)

    def sweep(self, start: Point, end: Point) -> None:
        taken, across, down = self.taken, end[0] - self.start[0], end[1] - self.start[1]
        if self.opposite or self.refusal:
            return
        if not taken:
            self.placement = place(self.puzzle, self.sample, end)
        elif self.placement or max(abs(across), abs(down)) >= _LEAST_DRAG:
            self.placement = place(without(self.puzzle, taken), taken, (taken.x + across, taken.y + down))

    def release(self) -> None:
        if not self.placement:
            return
        item, fault, hollow = self.placement
        if fault:
            self.refusal = f"Not there: {described(item, fault, 'the')}."
            self.effects.sound("clink", 0.5)
            return
        remove_ledge(self.edit, self.taken)
        if hollow:
            carved = carve(self.edit, hollow, only=looked_up(SOFT, self.edit.world.cell_codes))
            self.effects.crumble(self.edit.world, (hollow.x, hollow.y), hollow.down, carved.removed)
        lay_ledge(self.edit, item)
        if isinstance(item, Seedling) and not self.taken:
            item = item._replace(thirst=suggested_thirst(self.puzzle))
        self.puzzle, self.taken = with_item(self.puzzle, item, self.taken), item
        self.effects.sound("pat" if isinstance(item, Seedling) else "chime", 0.7)


class SeedlingStroke(ItemStroke):
    """Places and moves seedlings."""

    sample, most = Seedling(0, 0), MOST_SEEDLINGS


class GemStroke(ItemStroke):
    """Places and moves gems."""

    sample, most = Gem(0, 0), MOST_GEMS


def grip(area: Rect, point: Point, reach: float) -> tuple[int, int] | None:
    """Find the sides of a frame that a point holds, as -1, 0 or 1 across and down. Inside it holds none."""

    def side(at: float, low: int, high: int) -> int:
        return 0 if min(abs(at - low), abs(at - high)) > reach else -1 if 2 * at < low + high else 1

    if not area.grown(round(reach)).holds(*point):
        return None
    return side(point[0], area.left, area.right), side(point[1], area.top, area.bottom)


class FrameStroke(LayoutStroke):
    """Resizes the area by a side or a corner, moves it by its inside, or draws it anew from outside."""

    def press(self) -> None:
        self._area = self.puzzle.area
        self._grip = grip(self._area, self.point, self.reach)

    def sweep(self, start: Point, end: Point) -> None:
        if max(abs(end[0] - self.start[0]), abs(end[1] - self.start[1])) < _LEAST_DRAG:
            self.puzzle = replace(self.puzzle, area=self._area)
            return
        (left, right), (top, bottom) = (self._span(axis, end[axis]) for axis in (0, 1))
        self.puzzle = replace(self.puzzle, area=Rect(left, top, right, bottom))

    def _span(self, axis: int, to: float) -> tuple[int, int]:
        """Work out the area's new ends along one axis."""
        (low, high), size = self._area[axis::2], self.edit.world.size[axis]
        by, least = round(to - self.start[axis]), min(LEAST_SIDE, size)
        if self._grip is None:
            low, high = sorted(min(max(round(at), 0), size) for at in (self.start[axis], to))
            low = min(low, size - least)
            return low, max(high, low + least)
        if self._grip == (0, 0):
            by = min(max(by, -low), size - high)
            return low + by, high + by
        if self._grip[axis] < 0:
            return max(min(low + by, high - least), 0), high
        return low, min(max(high + by, low + least), size) if self._grip[axis] else high


SEEDLING = Tool[Ground](
    "Seedling",
    icon="sprout",
    key="w",
    help="Click to plant one, and drag to move it.",
    opposite="removes",
    start=SeedlingStroke,
)
GEM = Tool[Ground](
    "Gem",
    icon="gem",
    key="j",
    help="Click to hide one off the easy path, and drag to move it.",
    opposite="removes",
    start=GemStroke,
)
LIMITS = Tool[Ground](
    "Limits",
    icon="crop",
    key="a",
    help="The player digs inside the frame. Drag it, or its sides.",
    start=FrameStroke,
)
