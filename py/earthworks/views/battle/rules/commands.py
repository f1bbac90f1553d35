"""A match's only input. People, bots and stored matches all give these, for whoever's turn it is."""

from functools import lru_cache

from earthworks.core.errors import UserError
from earthworks.core.params import IntParam
from earthworks.turns.record import Command

ANGLE = IntParam("angle", "Angle", 50, -45, 225, "°")
"""0 points right, and 90 up."""
POWER = IntParam("power", "Power", 60, 0, 100)


class IllegalCommandError(UserError):
    """The rules do not allow a command, and nothing has changed."""


class Fire(Command):
    weapon: str
    angle: int
    power: int


class Drive(Command):
    direction: int
    """-1 or 1. It spends one unit of fuel."""


class Use(Command):
    item: str


class Buy(Command):
    item: str


class Sell(Command):
    item: str


class Done(Command):
    """With shopping."""


BattleCommand = Fire | Drive | Use | Buy | Sell | Done
_KINDS: dict[str, type[BattleCommand]] = {
    kind.__name__.lower(): kind for kind in (Fire, Drive, Use, Buy, Sell, Done)
}


def check_aim(angle: object, power: object) -> None:
    for param, value in ((ANGLE, angle), (POWER, power)):
        if type(value) is not int or param.read(value) is None:
            raise IllegalCommandError(f"{param.label} must be {param.allowed}.")


def serialize(command: BattleCommand) -> str:
    """Such as "fire shell 45 60"."""
    return " ".join([type(command).__name__.lower(), *map(str, command.words)])


@lru_cache(maxsize=8)  # the page asks about the latest many times a frame
def parse(text: str) -> BattleCommand:
    try:
        verb, *words = text.lower().split()
        pairs = zip(_KINDS[verb].slots(), words, strict=True)
        values: list[object] = [int(word) if slot is int else word for slot, word in pairs]
    except (KeyError, ValueError) as error:
        raise IllegalCommandError(f"{text[:40]!r} is not a command.") from error
    return _KINDS[verb](*values)  # type: ignore[arg-type]
