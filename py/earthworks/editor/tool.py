"""The declaration of a tool, and the base class of its strokes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Literal

from earthworks.core.edit import Edit, W
from earthworks.core.params import IntParam
from earthworks.core.rect import Point, between
from earthworks.editor.effects import Effects


@dataclass
class StrokeContext(Generic[W]):
    """The edit, press and brush that a stroke starts with.

    History records the edit, so no tool has undo code.
    """

    edit: Edit[W]
    effects: Effects
    point: Point
    radius: int
    opposite: bool


class Stroke(Generic[W]):
    """One use of a tool, from the press until all that it set going has come to rest."""

    paints = False
    """Whether it lays what the editor's palette has chosen."""
    picks = False
    """Whether it chooses from the world instead, after which the last tool that paints comes back."""
    can_be_hollow = False
    """Whether its shape can be an outline."""

    def __init__(self, context: StrokeContext[W]) -> None:
        self.edit, self.effects = context.edit, context.effects
        self.radius, self.opposite = context.radius, context.opposite
        self.start = self.point = context.point
        self.held = True
        """Whether the button is still down. The editor clears it before it calls `release`."""
        self._travelled = 0.0

    def press(self) -> None:
        """Do what the tool does where the button went down."""
        self.sweep(self.point, self.point)

    def drag(self, point: Point) -> None:
        """Follow the pointer, which may not have moved."""
        before, self.point = self.point, point
        if point != before:
            self.sweep(before, point)

    def sweep(self, start: Point, end: Point) -> None:
        """Apply the tool along one straight move of the pointer."""

    def tick(self, seconds: float) -> bool:
        """Advance by some time, and return whether more time will change anything."""
        return False

    def release(self) -> None:
        """Do what the tool does when the button comes up."""

    def finish(self) -> None:
        """Do at once, after the release, whatever ticks would still have done."""

    def spaced_points(self, start: Point, end: Point, spacing: float) -> Iterator[Point]:
        """Yield a point every `spacing` radii along the path, however the pointer's events cut it up."""
        length, gap = math.dist(start, end), self.radius * spacing
        self._travelled += length
        while self._travelled >= gap:
            self._travelled -= gap
            yield between(start, end, 1 - self._travelled / length)


@dataclass(frozen=True)
class Tool(Generic[W]):
    """One entry of an editor's toolbar: its button, key, help and sliders, and how its stroke starts."""

    label: str
    icon: str
    key: str
    help: str
    start: Callable[[StrokeContext[W]], Stroke[W]]
    size: IntParam | None = None
    params: tuple[IntParam, ...] = ()
    """The tool's sliders, besides the size."""
    opposite: str = ""
    """What the right button does, if anything."""
    cursor: Literal["disc", "bite", "columns"] = "disc"
    hovers: Callable[[Edit[W], Point], bool] | None = None
    """For a tool that needs no button: whether the pointer is somewhere it works."""
    pans: bool = False
    """Whether a drag moves the camera instead."""

    @property
    def name(self) -> str:
        return self.label.lower()

    @property
    def stroke_class(self) -> type[Stroke[W]]:
        """The class of its strokes, as far as `start` tells."""
        return self.start if isinstance(self.start, type) else Stroke


HAND = Tool[Any](
    "Hand",
    icon="hand",
    key="h",
    help="Drag to look around. Editing is off.",
    start=Stroke,
    pans=True,
)


def size(default: int, low: int = 4, high: int = 160) -> IntParam:
    """Declare the slider for a tool's size."""
    return IntParam("size", "Size", default, low, high)
