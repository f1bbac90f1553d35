"""The editor of a puzzle: Dig's, with tools for seedlings, gems and limits."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import cast

from earthworks.core.document import Document
from earthworks.core.edit import Edit
from earthworks.core.params import IntParam
from earthworks.core.rect import Point, Rect
from earthworks.core.world import named, tidy_name
from earthworks.editor.editor import in_order
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Stroke, Tool
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import Ground
from earthworks.views.dig.editor import DigEditor
from earthworks.views.dig.strokes import GroundStroke
from earthworks.views.dig.tools import TOOLS
from earthworks.views.puzzles.making.advice import Advice, advise
from earthworks.views.puzzles.making.document import GroundDocument, layout_of
from earthworks.views.puzzles.making.ledges import remove_ledge
from earthworks.views.puzzles.making.placement import Item, Placement, item_at, items_of, place
from earthworks.views.puzzles.making.solving import Win, judged, with_solution
from earthworks.views.puzzles.making.tools import (
    GEM,
    LIMITS,
    SEEDLING,
    ItemStroke,
    LayoutStroke,
    with_item,
    without,
)
from earthworks.views.puzzles.making.water import THIRST_STEP
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.puzzle import Puzzle, Seedling

THIRST = IntParam("thirst", "Thirst", 200, THIRST_STEP, 1500, step=THIRST_STEP)
EARTH = IntParam("earth", "Earth to build with", 0, 0, 500, step=10)
WINS_BY_ITSELF = "The water gets there by itself, so that is no solution. Put something in its way."
_REACH = 26
"""How near the pointer must be to take hold of something, in pixels of the Ground or of the screen."""


class PuzzleEditor(DigEditor):
    """Edits a puzzle's layout and its Ground in one history, and keeps its solution true."""

    def __init__(self, document: Document[Puzzle], jobs: Jobs, effects: Effects) -> None:
        self.puzzles, self._grounds = document, GroundDocument(document)
        tools = SEEDLING, GEM, LIMITS, *TOOLS
        super().__init__(cast(Document[Ground], self._grounds), jobs, effects, tools)
        self.zoom = 1.0
        self.refusal = ""
        """Why the last action did nothing."""
        self.on_refused_win: Callable[[], object] = lambda: None
        self.hover: Point | None = None
        self._selected: Item | None = None
        self._arranging: LayoutStroke | None = None
        self._advice: Advice | None = None
        document.watchers.append(self._changed)
        document.step_watchers.append(self._forget_advice)
        document.follow_up_watchers.append(lambda rect, _: None if rect else self._forget_advice())

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles.world

    @property
    def shown(self) -> Puzzle:
        """The puzzle as the stroke under way has it, without the item that is being dragged."""
        stroke = self.held_stroke
        if isinstance(stroke, ItemStroke) and stroke.placement:
            return without(stroke.puzzle, stroke.taken)
        return stroke.puzzle if isinstance(stroke, LayoutStroke) else self.puzzle

    @property
    def reach(self) -> float:
        return max(_REACH, _REACH / self.zoom)

    @property
    def hovered(self) -> Item | None:
        """The item that a press would take hold of."""
        holds = issubclass(self.tool.stroke_class, ItemStroke) and not self.stroking
        return item_at(self.puzzle, self.hover, self.reach) if holds and self.hover else None

    @property
    def preview(self) -> Placement | None:
        """The item that is being dragged, or that a click would add."""
        stroke, kind = self.held_stroke, self.tool.stroke_class
        if isinstance(stroke, ItemStroke):
            return stroke.placement
        if issubclass(kind, ItemStroke) and self.hover and not (self.hovered or kind.is_full(self.puzzle)):
            return place(self.puzzle, kind.sample, self.hover)
        return None

    @property
    def selected(self) -> Item | None:
        """The item that was last touched, or else the last of the tool's kind."""
        puzzle = self.puzzle
        if self.tool not in (SEEDLING, GEM):
            return None
        items: tuple[Item, ...] = puzzle.gems if self.tool is GEM else puzzle.seedlings
        return next(
            (each for each in items_of(puzzle) if each is self._selected), items[-1] if items else None
        )

    @property
    def advice(self) -> Advice:
        self._advice = self._advice or advise(self.puzzle)
        return self._advice

    @property
    def flows(self) -> bool:
        """Whether the flow may play. It never does while that would spoil a solution."""
        stroke, past = self._stroke, self.puzzles.past
        if isinstance(stroke, GroundStroke) and (stroke.edit.extent or stroke.source):
            return super().flows
        # A slider that is dragged back to where it was brings the solution back.
        sliding = bool(past and past[-1].gesture and past[-1].world.solution)
        return super().flows and not (self.puzzle.solution or sliding)

    def configure(self, stroke: Stroke[Ground]) -> None:
        super().configure(stroke)
        self.refusal = ""
        self._arranging = stroke if isinstance(stroke, LayoutStroke) else None
        if self._arranging:
            self._arranging.puzzle, self._arranging.reach = self.puzzle, self.reach

    def choose(self, tool: Tool[Ground]) -> None:
        super().choose(tool)
        self.refusal, self._selected = "", None

    def move(self, point: Point | None) -> None:
        self.hover = point
        super().move(point)

    def cancel(self) -> None:
        self._arranging, poured = None, self.held_stroke and self.held_stroke.edit.changes()
        super().cancel()
        if poured and self.puzzle.solution:
            self._reset_clock()

    @in_order
    def remove_selected(self) -> None:
        self.finish()
        edit = self._grounds.begin()
        remove_ledge(edit, self.selected)
        self._grounds.laid_out = without(self.puzzle, self.selected)
        self._grounds.commit(edit)

    @in_order
    def set_thirst(self, thirst: int, gesture: object = None) -> None:
        """Change the selected seedling's thirst."""
        self.finish()
        if isinstance(old := self.selected, Seedling) and thirst != old.thirst:
            self._selected = old._replace(thirst=thirst)
            index = self.puzzle.seedlings.index(old)
            self._grounds.rearrange(with_item(self.puzzle, self._selected, old), gesture)
            self._selected = self.puzzle.seedlings[index]

    @in_order
    def set_earth(self, earth: int, gesture: object = None) -> None:
        self.finish()
        self._grounds.rearrange(replace(self.puzzle, earth=earth), gesture)

    @in_order
    def rename(self, name: str, gesture: object = None) -> None:
        self.finish()
        self.puzzles.replace(named(self.puzzle, tidy_name(name)), gesture, restyled=True)

    def begin_test(self) -> Puzzle | None:
        """Return the puzzle to play, or say why it cannot be. The editor must not tick meanwhile."""
        self.finish()
        self._forget_advice()
        if not self.advice.testable:
            self.choose(GEM if self.advice.faulty and self.advice.faulty[0] in self.puzzle.gems else SEEDLING)
            self._selected = next(iter(self.advice.faulty), None)
            self.refusal = self.advice.text
            return None
        self.refusal = ""
        if not self.puzzle.solution:
            self._reset_clock()
        return self.puzzle

    def record_win(self, attempt: Attempt) -> None:
        """Take a test's strokes as the solution, unless there is a better one or they did nothing."""
        played = attempt.puzzle
        if played.ground is not self.ground or layout_of(played) != layout_of(self.puzzle):
            return
        if attempt.tally.dug or attempt.tally.built:
            self._judge(Win(tuple(attempt.strokes), len(attempt.tally.gems), attempt.dug))
        else:
            self._refuse_win()

    @in_order
    def _judge(self, win: Win) -> None:
        before = self.puzzle
        if not before.solution:
            # It counts at once, so that closing the page during the check loses nothing.
            self.puzzles.amend(with_solution(before, win, lifts_water=True))

        def done(solved: Puzzle | None) -> None:
            self.puzzles.amend(solved or before)
            if not solved:
                self._refuse_win()

        self.jobs.start("Checking your solution", judged(before, win), done, document=self.document)

    def _refuse_win(self) -> None:
        self.refusal = WINS_BY_ITSELF
        self.on_refused_win()

    def _commit(self, edit: Edit[Ground]) -> None:
        if stroke := self._arranging:
            self._arranging, self._grounds.laid_out, self.refusal = None, stroke.puzzle, stroke.refusal
            if isinstance(stroke, ItemStroke) and stroke.taken:
                self._selected = stroke.taken
        super()._commit(edit)

    def _step_history(self, *, backwards: bool) -> None:
        super()._step_history(backwards=backwards)
        if self.puzzle.solution:
            self._reset_clock()

    def _reset_clock(self) -> None:
        """Start the flow's chances from tick 0. Undo does not restore the clock, and a solution needs it."""
        clock = self.ground.clock
        clock.tick = clock.owed = 0
        self.playback.flow = Flow(self.ground, self.puzzles.follow_up, squeezes=True)

    def _changed(self, rect: Rect | None, _layers: Collection[str]) -> None:
        if rect is None:
            self.refusal, self._advice = "", None

    def _forget_advice(self) -> None:
        self._advice = None
