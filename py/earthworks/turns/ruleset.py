"""A game's balance as data. Each match carries its own, so retuning the game changes no stored match."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from earthworks.core.errors import NewerError
from earthworks.core.generator import Generator
from earthworks.core.params import Param, checked
from earthworks.core.serialization import checked_int

T = TypeVar("T")


class Ruleset:
    """The numbers and tables that one match is played by, read from their stored form.

    `data` may come from any file, so every value is checked. JSON of a wrong shape raises what
    `damage_explained` catches.
    """

    params: ClassVar[Sequence[Param]]
    """The name and range of each constant. Its default is the value that new matches get."""

    def __init__(self, version: int, data: Mapping[str, Any]) -> None:
        self.version, self.data = version, data
        self.constants = {param.name: checked(param, data["constants"][param.name]) for param in self.params}
        self.generators = {name: checked_int(name, number, 1) for name, number in data["generators"].items()}
        """The version of each terrain generator that is past its first. A replay makes its terrain again."""

    @classmethod
    def current_data(cls, generators: Iterable[Generator[Any]]) -> dict[str, Any]:
        """Return the part of the data that every game has, with the values that new matches get."""
        return {
            "constants": {param.name: param.default for param in cls.params},
            "generators": {each.name: each.version for each in generators if each.version > 1},
        }


def look_up(name: object, known: Mapping[str, T]) -> T:
    """Return what a stored id names. An unknown id must come from a later release, and is refused as such."""
    if str(name) not in known:
        raise NewerError(f"it names something that this version does not know: {str(name)[:40]!r}.")
    return known[str(name)]
