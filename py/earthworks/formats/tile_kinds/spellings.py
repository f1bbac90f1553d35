"""The ways in which people write a tile kind."""

from earthworks.core.errors import UserError
from earthworks.formats.text import QUOTES
from earthworks.land.kinds import KINDS

LEGEND = ", ".join(f"{kind} {name}" for kind, name in KINDS.items())
_MOST_SPELLINGS = 1000


class Spellings(dict[str, int]):
    """The kind that a value names, or 0. A file has few spellings, so each is worked out only once."""

    def __missing__(self, value: str) -> int:
        word = value.strip().strip(QUOTES).strip().lower()
        try:
            number = float(word.replace(",", "."))
        except ValueError:
            number = 0
        kind = next((kind for kind, name in KINDS.items() if word == name or number == kind), 0)
        if len(self) < _MOST_SPELLINGS:
            self[value] = kind
        return kind

    def kinds(self, values: list[str]) -> bytes:
        return bytes(map(self.__getitem__, values))


def not_a_kind(place: str, value: str) -> UserError:
    shown = repr(value.strip()[:20]) if value.strip() else "empty"
    return UserError(f"{place} is {shown}, and the tile kinds are {LEGEND}.")
