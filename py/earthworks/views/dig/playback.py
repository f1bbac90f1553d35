"""Plays the flow of the open Ground in time with the frames, and can pause it, step it and speed it up."""

from collections.abc import Callable, Collection

from earthworks.core.document import Document
from earthworks.core.rect import Rect
from earthworks.editor.live_edits import add_joined
from earthworks.editor.ticks import TickBudget
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.model import Ground

SPEEDS = {1.0: "1×", 3.0: "3×", 0.25: "¼×"}
"""Each speed with its label, in the order in which the button offers them."""
_STEP_TICKS = 2
_READING_GAP = 0.06
"""While nothing moves, the seconds for which a stroke's changes gather, to be read as one."""


class Playback:
    """Keeps a `Flow` on whichever Ground a document holds."""

    def __init__(self, document: Document[Ground]) -> None:
        self._document = document
        self.flow = Flow(document.world, self._follow_up, squeezes=True)
        self._has_flowed = False
        """Whether the flow has done anything since it last came to rest. Most edits set nothing moving."""
        self.paused = False
        self.waiting = False
        """Whether time stands still until the picture has caught up."""
        self.speed = 1.0
        self._budget = TickBudget()
        self._until_reading = 0.0
        self._gathered: list[Rect] = []
        """The changes that the flow has not been told of."""
        document.watchers.append(self._changed)

    def toggle(self) -> None:
        self.paused = not self.paused

    def next_speed(self) -> None:
        speeds = list(SPEEDS)
        self.speed = speeds[(speeds.index(self.speed) + 1) % len(speeds)]

    def step(self) -> None:
        """Pause, and move on by a moment in the next frame."""
        self.paused = True
        self._budget.owed += _STEP_TICKS

    def tick(
        self, seconds: float, source: Callable[[], object] | None = None, *, stroking: bool = False
    ) -> bool:
        """Play the ticks that fall in a frame, and return whether another frame is wanted.

        A `source` is called before each tick, to pour something in. `stroking` says that a brush is down.
        """
        self._until_reading = self._until_reading - seconds if stroking and not source else 0
        if self._until_reading > 0:
            return True
        while self._gathered:
            self.flow.disturb(self._gathered.pop())
        if self.flow.at_rest and not source:
            self._budget.owed = 0
            return False
        if self.waiting:
            return True
        wanted = self._play(seconds, source)
        self._until_reading = _READING_GAP if stroking and not self.flow.is_moving else 0
        return wanted

    def _play(self, seconds: float, source: Callable[[], object] | None) -> bool:
        ticks, out_of_time = self._budget.take(0 if self.paused else seconds * self.speed)
        clock = self.flow.ground.clock
        self._has_flowed |= bool(clock.tick or clock.owed)
        if source:
            for _ in range(ticks):
                source()
                self.flow.play(1)
                if out_of_time():
                    break
        elif self.flow.play(ticks, out_of_time):
            if self._has_flowed:
                self._has_flowed = False
                self._document.end_follow_up()
            return False
        return not self.paused

    def _follow_up(self, rect: Rect, layers: Collection[str]) -> None:
        self._has_flowed = True
        self._document.follow_up(rect, layers)

    def _changed(self, rect: Rect | None, _layers: Collection[str]) -> None:
        if not (rect and self.flow.ground is self._document.world):
            self.flow, self._gathered = Flow(self._document.world, self._follow_up, squeezes=True), []
        elif self._document.restoring:
            self.flow.disturb(rect)
            self.flow.pieces.restore(rect)
        elif self._until_reading > 0:
            add_joined(self._gathered, rect)
        else:
            self.flow.disturb(rect)
