"""A turn-based game in progress, and the interface of its bots."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Protocol, Self

from earthworks.core.work import Work, finish
from earthworks.turns.commands import Syntax
from earthworks.turns.ruleset import Ruleset
from earthworks.turns.settings import GameSettings, PlayerSlot


class Bot(Protocol):
    """A computer player."""

    @property
    def name(self) -> str:
        """The id that a seat stores."""

    def decide(self, game: Any, /) -> Work[Any]:
        """Choose the next command for a game that is at rest."""


class Game(ABC):
    """A deterministic game: its settings, ruleset, seed and commands decide everything that happens."""

    settings_type: ClassVar[type[GameSettings]]
    syntax: ClassVar[Syntax]

    settings: GameSettings
    rules: Ruleset
    seed: int
    source_world: Any
    """The Ground or Land that the game plays on a copy of, or None if it generates its own."""
    log: list[str]
    """Every command so far, as stored."""
    turn: int
    """The seat that may give a command."""
    turns: int
    """How many turns have ended."""
    _script: Iterator[object] | None = None
    """What the last command set going. It yields once a tick."""

    @classmethod
    @abstractmethod
    def begin(cls, settings: Any, seed: int, source_world: Any = None, rules: Any = None) -> Work[Self]:
        """Set up a game for its first command. Without `rules`, it gets the current ruleset."""

    @classmethod
    def simulate(cls, bots: Sequence[Bot], seed: int, values: Mapping[str, object] | None = None) -> Self:
        """Have bots play a whole game with these settings, and return it."""
        settings = cls.settings_type.create([PlayerSlot("", bot.name) for bot in bots], values)
        return finish(cls.begin(settings, seed)).play_to_the_end(bots)

    @property
    def at_rest(self) -> bool:
        """Whether the last command has played out, so that another may be given."""
        return self._script is None

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def winner(self) -> int | None:
        """The first seat of the winning side of a game that is over, or None for a draw."""

    @property
    @abstractmethod
    def scene(self) -> Any:
        """The Ground or Land that is being played on."""

    @property
    def notes(self) -> dict[str, Any]:
        """JSON that tells how the state came about. No rule reads it, and no hash covers it."""
        return {}

    @abstractmethod
    def submit(self, command: Any) -> None:
        """Start a command, or raise `IllegalCommandError` and change nothing. Then `step` until at rest."""

    def submit_text(self, line: str) -> None:
        """Start a command that is given as a stored line."""
        self.submit(self.syntax.parse(line))

    def step(self) -> None:
        """Advance by one tick, a sixtieth of a second."""
        if self._script and next(self._script, self) is self:
            self._script = None

    def run_to_rest(self) -> Work[None]:
        """Step until the last command has played out, and drop its events, since nobody watches."""
        self._drop_events()
        while not self.at_rest:
            self.step()
            self._drop_events()
            yield 0

    def play_to_the_end(self, bots: Sequence[Bot]) -> Self:
        while not self.over:
            self.submit(finish(bots[self.turn].decide(self)))
            finish(self.run_to_rest())
        return self

    @abstractmethod
    def _drop_events(self) -> None:
        """Clear the events and changed areas that have been queued for a view."""
