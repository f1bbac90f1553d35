"""The base class for running a turn-based game in real time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Generic

from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.work import Job
from earthworks.turns.game import Bot, Game
from earthworks.turns.record import CommandSource
from earthworks.turns.replay import C

FAST = 4
"""The `speed` of fast-forward."""


class GameController(ABC, Generic[C]):
    """Runs a game frame by frame, gives bots and replays their turns, and keeps its record up to date."""

    bots: ClassVar[Mapping[str, Bot]]
    default_bot: ClassVar[Bot]
    """Plays the seat of a bot that this release does not have."""

    def __init__(self, record: C, game: Game, *, replaying: bool) -> None:
        self.record, self.game = record, game
        self.replaying = replaying
        """Whether it plays only the record's queued commands, and then stops."""
        self.speed = 1
        """Seconds of the game to a real second. 0 is paused."""
        self.on_record: Callable[[C, Rect | None], object] = lambda _record, _changed: None
        """Called after each command and each rest, with the cells that changed, or None for a new scene."""
        self.on_dig: Callable[[Rect], object] = lambda _: None
        """Called with each area of the live scene that needs repainting."""
        self._ticks_due = 0.0
        """How many ticks the rules are behind real time."""
        self._pause = 0.0
        """Seconds to wait, so that the user sees one thing end before the next begins."""
        self._next: Any = None
        """A command that has been decided, and not yet submitted."""
        self._delay = 0.0
        """Seconds for which `_next` is still shown coming, as a turning barrel."""
        self._thinking: Job | None = None
        self._seats_before: tuple[int, ...] = ()
        self._seats_changed_at: int | None = None
        """The number of commands that had been given when the seats were changed."""

    @property
    def command_source(self) -> CommandSource | None:
        """Who gives the next command, or None once there is nothing left to play."""
        if self.game.over or (self.replaying and not self.record.queued):
            return None
        return self.record.command_source(self.game)

    @property
    @abstractmethod
    def screen(self) -> str:
        """The name of what the view should show now."""

    @property
    def fast(self) -> bool:
        return self.speed == FAST

    @property
    def can_restore_seats(self) -> bool:
        """Whether the seats were changed, and no command has been given since."""
        return self._seats_changed_at == len(self.game.log)

    def replay_position(self, turn: int, turns: int) -> str:
        """Label the replay's slider once `turn` of `turns` have ended, counting as the game's panels do."""
        return f"{turn + 1} of {turns}"

    def toggle_fast_forward(self) -> None:
        self.speed = 1 if self.fast else FAST

    def rename(self, name: str) -> None:
        self._replace_record(replace(self.record, name=name))

    def change_seats(self) -> None:
        """In a game by link, swap seats with the friend whose turn it is."""
        if (post := self.record.session) and self.command_source == "link":
            self._seats_before, self._seats_changed_at = post.mine, len(self.game.log)
            self._replace_record(replace(self.record, session=post._replace(mine=(self.game.turn,))))

    def restore_seats(self) -> None:
        """Undo `change_seats`."""
        if (post := self.record.session) and self.can_restore_seats:
            self._seats_changed_at = None
            self._replace_record(replace(self.record, session=post._replace(mine=self._seats_before)))

    def tick(self, seconds: float) -> bool:
        """Play on for one frame of this length, and return whether another tick is wanted."""
        return bool(self.speed) and self._advance(seconds * self.speed)

    def submit(self, command: Any) -> None:
        """Give a command to the game, and record it."""
        self.game.submit(command)
        self._ticks_due = 0
        self._update_record()

    def _add_ticks_due(self, seconds: float) -> None:
        # A slow machine plays in slow motion, rather than falling ever further behind.
        self._ticks_due = min(self._ticks_due + seconds * 60, 3 * FAST)

    def _play_automatic(self, seconds: float, budget: float) -> None:
        """Work towards a command that no person gives: decide it, show it coming, then submit it."""
        if self._next is None:
            self._decide(budget)
        elif self._pause <= 0:
            self._turn_barrel(self._next, seconds)
            self._delay -= seconds
            if self._delay <= 0:
                self._submit_next()

    def _decide(self, budget: float) -> None:
        """Schedule the record's next command, or let the seat's bot think for about `budget` seconds."""
        if self.record.queued:
            self._schedule(self.game.syntax.parse(self.record.queued[0]))
            return
        if self._thinking is None or self._thinking.over:
            bot = self.bots.get(self.record.seats[self.game.turn].bot, self.default_bot)
            self._thinking = Job("Thinking", bot.decide(self.game), self._schedule)
        self._thinking.advance(budget)

    def _submit_next(self) -> None:
        command, self._next = self._next, None
        self.submit(command)

    def _replace_record(self, record: C) -> None:
        self.record = record
        self.on_record(record, NOWHERE)

    @abstractmethod
    def _advance(self, seconds: float) -> bool:
        """Play on for so many seconds of the game's own time, and return whether more is to come."""

    @abstractmethod
    def _schedule(self, command: Any) -> None:
        """Make a command `_next`, and set its `_delay`."""

    @abstractmethod
    def _turn_barrel(self, command: Any, seconds: float) -> None:
        """Move the aim towards a scheduled shot, so that it arrives when `_delay` has passed."""

    @abstractmethod
    def _update_record(self) -> None:
        """Bring the record up to date with the game, and call `on_record`."""
