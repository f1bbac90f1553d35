"""A match's only input. People, bots and stored matches all give these, for whoever's turn it is."""

from dataclasses import astuple, dataclass, fields

from earthworks.core.errors import UserError
from earthworks.core.params import Number

ANGLE = Number("angle", "Angle", 50, -45, 225, "°")
"""0 points right, and 90 up."""
POWER = Number("power", "Power", 60, 0, 100)


class Refusal(UserError):
    """The rules do not allow a command, and nothing has changed."""


@dataclass(frozen=True)
class Fire:
    weapon: str
    angle: int
    power: int


@dataclass(frozen=True)
class Drive:
    direction: int
    """-1 or 1. It spends one unit of fuel."""


@dataclass(frozen=True)
class Use:
    item: str


@dataclass(frozen=True)
class Buy:
    ware: str


@dataclass(frozen=True)
class Sell:
    ware: str


@dataclass(frozen=True)
class Done:
    """With shopping."""


Command = Fire | Drive | Use | Buy | Sell | Done
_KINDS: dict[str, type[Command]] = {
    kind.__name__.lower(): kind for kind in (Fire, Drive, Use, Buy, Sell, Done)
}


def check_aim(angle: object, power: object) -> None:
    for param, value in ((ANGLE, angle), (POWER, power)):
        if type(value) is not int or param.read(value) is None:
            raise Refusal(f"{param.label} must be {param.allowed}.")


def spell(command: Command) -> str:
    """Such as "fire shell 45 60"."""
    return " ".join([type(command).__name__.lower(), *map(str, astuple(command))])


def parse(text: str) -> Command:
    try:
        verb, *words = text.lower().split()
        pairs = zip(fields(_KINDS[verb]), words, strict=True)
        values: list[object] = [int(word) if field.type is int else word for field, word in pairs]
    except (KeyError, ValueError) as error:
        raise Refusal(f"{text[:40]!r} is not a command.") from error
    return _KINDS[verb](*values)  # type: ignore[arg-type]
