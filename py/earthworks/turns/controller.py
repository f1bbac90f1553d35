"""What the director of any game has: its record, whose hand is on the controls, and the pace."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic

from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.work import Job
from earthworks.turns.record import Bot, CommandSource, Game
from earthworks.turns.replay import C

FAST = 4


class GameController(ABC, Generic[C]):
    def __init__(self, record: C, game: Game, *, replaying: bool) -> None:
        self.record, self.game = record, game
        self.replaying = replaying
        """It plays only what is ahead, and then stops."""
        self.speed = 1
        """0 is paused."""
        self.on_record: Callable[[C, Rect | None], object] = lambda _record, _changed: None
        """Hears of each command and each rest, and which cells changed. None is a new scene."""
        self.on_dig: Callable[[Rect], object] = lambda _: None
        self._ticks_due = 0.0
        """Ticks of the rules that are due."""
        self._thinking: Job | None = None
        self._seats_before: tuple[int, ...] = ()
        self._seats_changed_at: int | None = None
        """The number of commands that had been given."""

    @property
    def command_source(self) -> CommandSource | None:
        """None once there is nothing left to play."""
        if self.game.over or (self.replaying and not self.record.ahead):
            return None
        return self.record.hand(self.game)

    @property
    def fast(self) -> bool:
        return self.speed == FAST

    @property
    def can_restore_seats(self) -> bool:
        """Whether the seats were changed, and no command has been given since."""
        return self._seats_changed_at == len(self.game.log)

    def replay_position(self, turn: int, turns: int) -> str:
        """Once `turn` of so many have ended, as the game's own panels count."""
        return f"{turn + 1} of {turns}"

    def toggle_fast_forward(self) -> None:
        self.speed = 1 if self.fast else FAST

    def rename(self, name: str) -> None:
        self._replace_record(replace(self.record, name=name))

    def change_seats(self) -> None:
        """Play the seat whose turn it is here, and the one that was played here by link."""
        if (post := self.record.post) and self.command_source == "post":
            self._seats_before, self._seats_changed_at = post.mine, len(self.game.log)
            self._replace_record(replace(self.record, post=post._replace(mine=(self.game.turn,))))

    def restore_seats(self) -> None:
        """Undo `change_seats`."""
        if (post := self.record.post) and self.can_restore_seats:
            self._seats_changed_at = None
            self._replace_record(replace(self.record, post=post._replace(mine=self._seats_before)))

    def _add_ticks_due(self, seconds: float) -> None:
        # A slow machine plays in slow motion, rather than falling ever further behind.
        self._ticks_due = min(self._ticks_due + seconds * 60, 3 * FAST)

    def _consult(self, bot: Bot, decided: Callable[[Any], object], seconds: float) -> None:
        """Let a bot think on for about this long."""
        if self._thinking is None or self._thinking.over:
            self._thinking = Job("Thinking", bot.decide(self.game), decided)
        self._thinking.advance(seconds)

    def _replace_record(self, record: C) -> None:
        self.record = record
        self.on_record(record, NOWHERE)

    @abstractmethod
    def tick(self, seconds: float) -> bool:
        """Says whether another tick is wanted."""
