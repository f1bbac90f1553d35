"""The commands of a campaign. Each is stored with one letter, to keep links short."""

from earthworks.turns.commands import Command, Syntax


class Move(Command):
    """Move a unit to a cell."""

    unit: int
    x: int
    y: int


class Attack(Command):
    """Open a duel between two units. `Fire`, `Crew` or `Undo` comes next."""

    unit: int
    target: int


class Fire(Command):
    """Fire in a duel, with Battle's angle and power. The attacker stands on the left."""

    angle: int
    power: int


class Crew(Command):
    """Let the crew aim: it fires the duel's `crew_aim`."""


class Raise(Command):
    """Have an engineer raise a cell beside it."""

    unit: int
    x: int
    y: int


class Lower(Command):
    """Have an engineer lower a cell beside it."""

    unit: int
    x: int
    y: int


class Buy(Command):
    """Buy a unit, and place it on the side's base or a step from it."""

    kind: str
    """The id of a unit type."""
    x: int
    y: int


class Undo(Command):
    """Take back the last move, purchase, digging or unfired attack."""


class End(Command):
    """End the turn."""


CampaignCommand = Move | Attack | Fire | Crew | Raise | Lower | Buy | Undo | End
SYNTAX = Syntax(
    {"m": Move, "a": Attack, "f": Fire, "c": Crew, "r": Raise, "l": Lower, "b": Buy, "u": Undo, "e": End},
    letters={"s": "scout", "t": "tank", "h": "howitzer", "e": "engineer"},
)
parse = SYNTAX.parse
