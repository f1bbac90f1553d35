"""What the players choose before a game: who sits where, and a value for each of the game's settings."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Self

from earthworks.core.params import Param


class PlayerSlot(NamedTuple):
    """Who plays one seat."""

    name: str
    bot: str = ""
    """The bot's id, or empty for a person."""
    team: int = 0
    """0 for someone who fights alone."""


class GameSettings(ABC):
    """The seats and settings of one game. A subclass has a field named after each of its `params`."""

    params: ClassVar[Sequence[Param]]
    seats: tuple[PlayerSlot, ...]

    @classmethod
    @abstractmethod
    def create(cls, seats: Sequence[PlayerSlot], values: Mapping[str, object] | None = None) -> Self:
        """Check the seats and values, and fill in a default for each value that is not given."""

    @property
    def values(self) -> dict[str, object]:
        """The value of each setting, by its stored name."""
        return {param.name: getattr(self, param.name) for param in self.params}
