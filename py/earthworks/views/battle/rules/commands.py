"""The commands of a match. People, bots and replays all give these, for whoever's turn it is."""

from functools import lru_cache

from earthworks.core.params import IntParam
from earthworks.turns.commands import Command, IllegalCommandError, Syntax

ANGLE = IntParam("angle", "Angle", 50, -45, 225, "°")
"""0 points right, and 90 up."""
POWER = IntParam("power", "Power", 60, 0, 100)


class Fire(Command):
    """Fire a weapon, with an angle and a power that `check_aim` allows."""

    weapon: str
    angle: int
    power: int


class Drive(Command):
    """Drive the tank a step to the left or right."""

    direction: int
    """-1 or 1. It spends one unit of fuel."""


class Use(Command):
    """Use an item from the player's stock."""

    item: str


class Buy(Command):
    """Buy a weapon or an item in the shop."""

    item: str


class Sell(Command):
    """Sell a weapon or an item back to the shop."""

    item: str


class Done(Command):
    """Leave the shop."""


BattleCommand = Fire | Drive | Use | Buy | Sell | Done
Shopping = Buy | Sell | Done
SYNTAX = Syntax({"fire": Fire, "drive": Drive, "use": Use, "buy": Buy, "sell": Sell, "done": Done})
parse = lru_cache(maxsize=8)(SYNTAX.parse)  # the page asks about the latest line many times a frame


def check_aim(angle: object, power: object) -> None:
    """Refuse an angle or a power that is not a whole number in its range."""
    for param, value in ((ANGLE, angle), (POWER, power)):
        if type(value) is not int or param.read(value) is None:
            raise IllegalCommandError(f"{param.label} must be {param.allowed}.")
