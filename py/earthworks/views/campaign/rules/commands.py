"""A campaign's only input, for whoever's turn it is. Each is spelt with one letter, to keep links short."""

from earthworks.turns.commands import Command, Syntax


class Move(Command):
    unit: int
    x: int
    y: int


class Attack(Command):
    """It opens the cross-section. Then comes `Fire`, `Crew` or `Undo`."""

    unit: int
    target: int


class Fire(Command):
    """With Battle's angle and power. The attacker stands on the left."""

    angle: int
    power: int


class Crew(Command):
    """Let the crew aim: it fires the duel's `crew_aim`."""


class Raise(Command):
    unit: int
    x: int
    y: int


class Lower(Command):
    unit: int
    x: int
    y: int


class Buy(Command):
    kind: str
    """The id of a unit type."""
    x: int
    y: int


class Undo(Command):
    """Take back the last move, purchase, digging or unfired attack."""


class End(Command):
    """The turn."""


CampaignCommand = Move | Attack | Fire | Crew | Raise | Lower | Buy | Undo | End
SYNTAX = Syntax(
    {"m": Move, "a": Attack, "f": Fire, "c": Crew, "r": Raise, "l": Lower, "b": Buy, "u": Undo, "e": End},
    letters={"s": "scout", "t": "tank", "h": "howitzer", "e": "engineer"},
)
parse = SYNTAX.parse
