"""What it takes to declare a tool."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal

from earthworks.core.edit import Edit, W
from earthworks.core.params import IntParam
from earthworks.core.rect import Point
from earthworks.editor.effects import Effects


@dataclass
class StrokeContext(Generic[W]):
    """What a stroke has to work with. History records the edit, so no tool holds undo code."""

    edit: Edit[W]
    effects: Effects
    point: Point
    radius: int
    opposite: bool


class Stroke:
    """One use of a tool. Making it is the press."""

    def drag(self, point: Point) -> None:
        """The pointer has moved, or may have."""

    def tick(self, seconds: float) -> bool:
        """Time has passed. Says whether more time will change anything."""
        return False

    def release(self) -> None:
        """The button has come up."""

    def finish(self) -> None:
        """After the release: do at once whatever ticks would still have done."""


@dataclass(frozen=True)
class Tool(Generic[W]):
    name: str
    label: str
    icon: str
    key: str
    help: str
    start: Callable[[StrokeContext[W]], Stroke]
    size: IntParam | None = None
    params: tuple[IntParam, ...] = ()
    """Its sliders besides the size."""
    opposite: str = ""
    """What the right button does, if anything."""
    cursor: Literal["disc", "bite", "columns"] = "disc"
    hovers: Callable[[Edit[W], Point], bool] | None = None
    """For a tool that needs no button: whether the pointer is somewhere it works."""
    pans: bool = False
    """Whether a drag moves the camera instead."""


HAND = Tool[Any](
    "hand",
    "Hand",
    icon="hand",
    key="h",
    help="Drag to look around. Editing is off.",
    start=lambda _: Stroke(),
    pans=True,
)


def size(default: int, low: int = 4, high: int = 160) -> IntParam:
    return IntParam("size", "Size", default, low, high)
