"""Parses a tile kind that is written as its number or its name."""

from collections.abc import Mapping
from functools import lru_cache

from earthworks.core.errors import UserError
from earthworks.formats.text import QUOTES
from earthworks.land.kinds.natural import NATURAL

_MOST_SPELLINGS = 1000


def legend_of(names: Mapping[int, str]) -> str:
    return ", ".join(f"{kind} {name}" for kind, name in names.items())


LEGEND = legend_of(NATURAL)


@lru_cache(_MOST_SPELLINGS)
def kind_named(cell: str) -> int:
    """Return the kind whose name is in a cell, or 0."""
    word = cell.strip().strip(QUOTES).strip().lower()
    return next((kind for kind, name in NATURAL.items() if word == name), 0)


class KindParser(dict[str, int]):
    """Maps a value to the kind that it names, or 0. A file has few spellings, so each is parsed once."""

    def __init__(self, names: Mapping[int, str] = NATURAL) -> None:
        super().__init__()
        self._names = names

    def __missing__(self, value: str) -> int:
        try:
            number = float(value.strip().strip(QUOTES))
        except ValueError:
            number = 0
        word = value.strip().strip(QUOTES).strip().casefold()
        named = (kind for kind, name in self._names.items() if name.casefold() == word)
        kind = int(number) if number in self._names else next(named, 0)
        if len(self) < _MOST_SPELLINGS:
            self[value] = kind
        return kind

    def kinds(self, values: list[str]) -> bytes:
        return bytes(map(self.__getitem__, values))


def not_a_kind(place: str, value: str, names: Mapping[int, str] = NATURAL) -> UserError:
    """Make the error for a value that names no kind."""
    shown = repr(value.strip()[:20]) if value.strip() else "empty"
    return UserError(f"{place} is {shown}, and the tile kinds are {legend_of(names)}.")
