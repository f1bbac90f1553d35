"""Plays a puzzle in time with the frames, from the pointer or as a replay, with no browser."""

from collections.abc import Callable, Iterator, Sequence

from earthworks.core.rect import Point
from earthworks.editor.effects import Effects
from earthworks.editor.gestures import PointerHandler
from earthworks.editor.ticks import TickBudget
from earthworks.ground.catalogue import HEAT
from earthworks.ground.flow.simulation import TICKS_A_SECOND
from earthworks.views.puzzles.effects import AttemptEffects
from earthworks.views.puzzles.rules.attempt import Attempt
from earthworks.views.puzzles.rules.puzzle import Puzzle
from earthworks.views.puzzles.rules.shortage import Shortage, shortage
from earthworks.views.puzzles.rules.strokes import RADII, Stroke, Tool

FAILURES_FOR_HINT = 2
_FAST = 3
_TICKS_A_CHECK = 2 * TICKS_A_SECOND
"""How often a flow that does not rest is checked for a shortage."""
_SHORTAGES: dict[Shortage, str] = {
    "gone": "Too little water is left",
    "sealed": "The water is sealed off",
    "low": "The water has sunk too low",
}


class PlayController(PointerHandler):
    """Holds the attempt at one puzzle, with the chosen tool, the speed, the failures and the hint."""

    _held: Tool | None
    """The tool of the button that is down."""
    _stroking: bool
    _reported: bool
    _counted: bool
    _shortage: Shortage | None
    _next_check: int

    def __init__(self, effects: Effects, puzzle: Puzzle) -> None:
        self._effects = effects
        self.on_win: Callable[[Attempt], object] = lambda _: None
        """Hears of each win once, when its gems are final or the player goes on. A replay is no win."""
        self.waiting = False
        """Whether time stands still until the picture has caught up."""
        self.load(Attempt(puzzle))

    def load(self, attempt: Attempt, *, guided: bool = False, replay: Sequence[Stroke] = ()) -> None:
        """Begin on another puzzle. If it is `guided`, the hint shows whenever nothing moves."""
        self.attempt, self.puzzle = attempt, attempt.puzzle
        self.tool: Tool = "dig"
        self.fast = self._hinting = False
        self.failures = 0
        self._guided, self._replayed = guided, replay
        self._budget, self._shown = TickBudget(), AttemptEffects(self._effects, attempt)
        self._hover: Point | None = None
        self._rewind(0)

    @property
    def replaying(self) -> bool:
        return bool(self._replayed)

    @property
    def finished(self) -> bool:
        """Whether it is won, and no more gems can come."""
        attempt = self.attempt
        return attempt.won and (attempt.over or len(attempt.tally.gems) == len(self.puzzle.gems))

    @property
    def loss(self) -> str:
        """Why the attempt cannot be won, if it cannot."""
        if killed := self.attempt.tally.killed:
            return (
                "The seedling burned"
                if killed[1].name in HEAT
                else f"The seedling withered in {killed[1].name}"
            )
        return _SHORTAGES[self._shortage] if self._shortage and not self.attempt.won else ""

    @property
    def reach(self) -> int:
        """The radius of the brush, or 0 where it can do nothing."""
        inside = self._stroking or (self._hover and self.puzzle.area.holds(*self._hover))
        return RADII[self._held or self.tool] if inside and self._can_stroke else 0

    @property
    def can_undo(self) -> bool:
        return bool(self.attempt.strokes) and not self.replaying

    @property
    def offers_hint(self) -> bool:
        return self.failures >= FAILURES_FOR_HINT and bool(self.puzzle.solution) and not self.replaying

    @property
    def ghost(self) -> Stroke | None:
        """The stroke that the hint shows now."""
        wanted = self._hinting or (self._guided and self._resting and not self._held and not self._shortage)
        return self.puzzle.solution[0] if wanted and self._can_stroke and self.puzzle.solution else None

    def choose(self, tool: Tool) -> None:
        if tool == "dig" or self.puzzle.earth:
            self.tool = tool

    def toggle_fast(self) -> None:
        self.fast = not self.fast

    def toggle_hint(self) -> None:
        """Show the solution's first stroke and choose its tool, or hide it. A lost attempt starts again."""
        if not self.offers_hint:
            return
        wanted = not self._hinting
        if wanted and (self.loss or self.attempt.won):
            self.retry()
        if wanted:
            self.choose(self.puzzle.solution[0].tool)
        self._hinting = wanted

    def retry(self) -> None:
        if self.attempt.strokes and not self.attempt.won:
            self._count_failure()
        self._rewind(len(self.attempt.strokes))

    def undo(self) -> None:
        if self.can_undo:
            self._rewind(1)

    def report_win(self) -> None:
        """Tell of a win that has not been told, even if its gems are not final."""
        if self.attempt.won and not (self._reported or self.replaying):
            self._reported = True
            self.on_win(self.attempt)

    def press(self, point: Point, opposite: bool) -> None:
        other: Tool = "build" if self.tool == "dig" else "dig"
        self._held = other if opposite and self.puzzle.earth else self.tool
        self.move(point)

    def move(self, point: Point | None) -> None:
        """Follow the pointer. A press outside the area begins its stroke where it comes in."""
        self._hover = point
        if not (point and self._held and self._can_stroke):
            return
        if self._stroking:
            self.attempt.move(*point)
        elif self.puzzle.area.holds(*point):
            self._stroking = True
            self.attempt.press(self._held, *point)
        self._resting = False

    def release(self) -> None:
        self._hinting &= not self._stroking
        self._held, self._stroking = None, False

    def cancel(self) -> None:
        if self._stroking:
            self.undo()
        self._held = None

    def tick(self, seconds: float) -> bool:
        """Play the ticks that fall in a frame, and return whether another frame is wanted."""
        attempt = self.attempt
        if not (self._resting or self.waiting):
            ticks, out_of_time = self._budget.take(seconds * (_FAST if self.fast else 1))
            for _ in range(ticks):
                if self._idle:
                    break
                self._step()
                if out_of_time():
                    break
            self._resting = self._idle
            self._check_shortage()
        self._shown.show()
        if attempt.tally.killed:
            self._count_failure()
        if self.finished:
            self.report_win()
        return not self._resting

    @property
    def _can_stroke(self) -> bool:
        return not (self.attempt.decided or self.replaying)

    @property
    def _idle(self) -> bool:
        to_come = self._replayed and self.attempt.tally.tick <= self._replayed[-1].samples[-1].tick
        return not to_come and self.attempt.idle

    def _step(self) -> None:
        if self._replay:
            next(self._replay)
        else:
            self.attempt.step()

    def _check_shortage(self) -> None:
        """Check for a shortage at rest and now and then, because a check can take most of a frame."""
        tick = self.attempt.tally.tick
        if self.attempt.strokes and (self._resting or tick >= self._next_check) and not self.replaying:
            self._next_check = tick + _TICKS_A_CHECK
            if self._resting or not self._stroking:
                before, self._shortage = self._shortage, shortage(self.attempt)
                if self._shortage and not before:
                    self._effects.sound("sigh")
                    self._count_failure()

    def _count_failure(self) -> None:
        """Count the attempt as failed, once, however often it is then found lost or is given up."""
        self.failures += not self._counted
        self._counted = True

    def _rewind(self, strokes: int) -> None:
        """Take back some strokes, and forget all that was known about what followed them."""
        if strokes:
            self.report_win()
            self.attempt.undo(strokes)
            self._effects.particles.clear()
            self._effects.sound("whoosh", 0.4)
        self._shown.forget()
        self._held = self._shortage = None
        self._stroking = self._reported = self._counted = False
        self._next_check = self.attempt.tally.tick + _TICKS_A_CHECK
        self._replay: Iterator[None] | None = self.attempt.replay(self._replayed) if self._replayed else None
        self._resting = not (self.attempt.strokes or self._replayed)
