"""Runs tools on a document: one stroke at a time, each one step of history."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

from earthworks.core.document import Document
from earthworks.core.edit import Edit, W
from earthworks.core.params import Settings, validate
from earthworks.core.rect import Point
from earthworks.editor.effects import Effects
from earthworks.editor.gestures import PointerHandler
from earthworks.editor.jobs import Jobs
from earthworks.editor.tool import Stroke, StrokeContext, Tool

_SIZE_STEP = 1.2


class _Ordered(Protocol):
    def run_in_order(self, action: Callable[[], object]) -> None: ...


S = TypeVar("S", bound=_Ordered)
P = ParamSpec("P")


def in_order(method: Callable[Concatenate[S, P], None]) -> Callable[Concatenate[S, P], None]:
    """Decorate a method that changes the document, so that it waits for the jobs queued before it."""

    @wraps(method)
    def waiting(self: S, /, *args: P.args, **kwargs: P.kwargs) -> None:
        self.run_in_order(lambda: method(self, *args, **kwargs))

    return waiting


class Editor(PointerHandler, Generic[W]):
    """Turns presses and moves of the pointer into strokes of the chosen tool, and undoes and redoes them."""

    def __init__(self, document: Document[W], tools: Sequence[Tool[W]], jobs: Jobs, effects: Effects) -> None:
        self.document = document
        self.tools = tools
        self.tool = tools[0]
        self.sizes: dict[str, int] = {}
        """The sizes that the user has set, by the tool's name."""
        self._settings = {tool.name: validate(tool.params) for tool in tools}
        self.jobs, self.effects = jobs, effects
        self.tell: Callable[[str], object] = lambda _message: None
        self._stroke: Stroke[W] | None = None
        self._hover_paused = False
        """Whether a hovering tool waits for the pointer to leave before it works again."""

    @property
    def radius(self) -> int:
        return self.sizes.get(self.tool.name, self.default_radius)

    @property
    def default_radius(self) -> int:
        return self.tool.size.default if self.tool.size else 1

    @property
    def settings(self) -> Settings:
        """The values of the chosen tool's sliders, besides its size."""
        return self._settings[self.tool.name]

    @property
    def described_tool(self) -> Tool[W]:
        """The chosen tool, with the label and the help that its options show."""
        return self.tool

    @property
    def can_undo(self) -> bool:
        return bool(self.document.past or self._stroke or self.jobs.changes(self.document))

    @property
    def held_stroke(self) -> Stroke[W] | None:
        """The stroke under way, until its button comes up."""
        return self._stroke if self._stroke and self._stroke.held else None

    @property
    def stroking(self) -> bool:
        return self.held_stroke is not None

    @property
    def pans(self) -> bool:
        return self.tool.pans

    def run_in_order(self, action: Callable[[], object]) -> None:
        """Run an action now or, if jobs are using the document, after them."""
        self.jobs.run_in_order(action, self.document)

    @contextmanager
    def editing(self) -> Iterator[Edit[W]]:
        """Open an edit that needs no pointer, in a method that is `in_order`. A failure leaves no step."""
        self.finish()
        edit = self._open_edit()
        try:
            yield edit
        except Exception:
            self.document.revert(edit)
            raise
        self._commit(edit)

    def configure(self, stroke: Stroke[W]) -> None:
        """Give a new stroke this editor's own options, before it is pressed."""

    def choose(self, tool: Tool[W]) -> None:
        self.finish()
        self.tool = tool

    def set_radius(self, radius: int) -> None:
        if size := self.tool.size:
            self.sizes[self.tool.name] = min(max(radius, size.low), size.high)

    def nudge_size(self, direction: int) -> None:
        """Make the brush about a fifth larger (1) or smaller (-1), and always by at least one."""
        self.set_radius(self.radius + direction * max(1, round(self.radius * abs(_SIZE_STEP**direction - 1))))

    def press(self, point: Point, opposite: bool) -> None:
        if self.tool.hovers:
            self.move(point)
        elif self.tool.opposite or not opposite:
            self._begin_stroke(point, opposite)

    def move(self, point: Point | None) -> None:
        """Drag the stroke. A tool that needs no button also begins and ends its strokes here."""
        if self.tool.hovers:
            edit = self.held_stroke.edit if self.held_stroke else Edit(self.document.world)
            if point is None or not self.tool.hovers(edit, point):
                self._release_stroke()
                self._hover_paused = False
            elif not (self.stroking or self._hover_paused):
                self._begin_stroke(point, False)
        if point and (stroke := self.held_stroke):
            stroke.drag(point)

    def release(self) -> None:
        if not self.tool.hovers:
            self._release_stroke()

    def cancel(self) -> None:
        """Take back the stroke that the pointer is making."""
        if stroke := self.held_stroke:
            self._stroke, self._hover_paused = None, True
            self.document.revert(stroke.edit)

    def tick(self, seconds: float) -> bool:
        """Advance the stroke, commit it once it is over, and return whether another tick is wanted."""
        if not self._stroke:
            return False
        running = self._stroke.tick(seconds)
        if not (running or self.stroking):
            self.finish()
        return running

    def finish(self) -> None:
        """Complete the stroke now, with all that it set going, before anything else takes the world."""
        if stroke := self._stroke:
            self._stroke = None
            try:
                if stroke.held:
                    stroke.held = False
                    stroke.release()
                stroke.finish()
            finally:
                self._commit(stroke.edit)

    def catch_up(self) -> None:
        """Queue a job for whatever the world still has to work out, so that later jobs read it whole."""

    def undo(self) -> None:
        """Take back the latest action, which may be one that is still in the queue."""
        if not self.jobs.cancel_last(self.document):
            self.run_in_order(lambda: self._step_history(backwards=True))

    @in_order
    def redo(self) -> None:
        self._step_history(backwards=False)

    def _open_edit(self) -> Edit[W]:
        return self.document.begin()

    def _commit(self, edit: Edit[W]) -> None:
        self.document.commit(edit)

    def _step_history(self, *, backwards: bool) -> None:
        """Undo or redo one step."""
        self.finish()
        # A hovering tool would bite again at once, and wipe out the steps to redo.
        self._hover_paused = bool(self.tool.hovers)
        (self.document.undo if backwards else self.document.redo)()

    def _make_stroke(self, edit: Edit[W], point: Point, opposite: bool) -> Stroke[W]:
        return self.tool.start(StrokeContext(edit, self.effects, point, self.radius, opposite))

    def _begin_stroke(self, point: Point, opposite: bool) -> None:
        self.finish()
        if not self.jobs.blocks(self.document):
            edit = self._open_edit()
            try:
                stroke = self._make_stroke(edit, point, opposite)
                self.configure(stroke)
                stroke.press()
            except Exception:
                self.document.revert(edit)
                raise
            self._stroke = stroke
        elif job := self.jobs.noticeable:
            self.tell(f"{job.title} first. Wait for it, or press Cancel")
        elif (job := self.jobs.current) and job.title and not self.tool.hovers:
            self.tell(f"{job.title} first. Try again in a moment")

    def _release_stroke(self) -> None:
        if stroke := self.held_stroke:
            stroke.held = False
            stroke.release()
            self.tick(0)
