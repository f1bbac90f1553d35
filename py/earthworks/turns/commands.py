"""Commands, which are a game's only input, and the lines of text in which they are stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, dataclass_transform

from earthworks.core.errors import UserError


class IllegalCommandError(UserError):
    """The rules do not allow a command. The game is unchanged."""


@dataclass_transform(frozen_default=True)
class Command:
    """The base of every command. A subclass declares its arguments as fields, in the order they are stored.

    Subclasses share the methods below because frozen dataclasses take far longer to import.
    """

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)

    @property
    def arguments(self) -> tuple[object, ...]:
        return tuple(vars(self).values())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.arguments)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.arguments}"


class Syntax:
    """Converts one game's commands to and from their stored lines.

    A line is a keyword and its arguments, as in "fire shell 45 60". A game that gives `letters` has a compact
    form instead: a keyword of one letter with no space after it, and a letter for each name, as in "bt 4 9".
    """

    def __init__(self, keywords: Mapping[str, type[Command]], letters: Mapping[str, str] | None = None):
        self._commands, self._names = keywords, letters or {}
        self._keywords = {command: keyword for keyword, command in keywords.items()}
        self._letters = {name: letter for letter, name in self._names.items()}

    def serialize(self, command: Command) -> str:
        keyword = self._keywords[type(command)]
        words = [self._letters.get(word, word) for word in map(str, command.arguments)]
        return keyword + " ".join(words) if self._names else " ".join([keyword, *words])

    def parse(self, line: str) -> Any:
        try:
            keyword, *words = [line[:1], *line[1:].split()] if self._names else line.lower().split()
            command = self._commands[keyword]
            return command(
                *(self._read(*pair) for pair in zip(command.__annotations__.values(), words, strict=True))
            )
        except (KeyError, ValueError) as error:
            raise IllegalCommandError(f"{line[:40]!r} is not a command.") from error

    def _read(self, wanted: type, word: str) -> int | str:
        if wanted is int:
            return int(word)
        return self._names[word] if self._names else word
