"""A campaign's only input, for whoever's turn it is. Each is spelt with one letter, to keep links short."""

from earthworks.turns.record import Command
from earthworks.views.battle.rules.commands import IllegalCommandError
from earthworks.views.campaign.rules.units import KINDS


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
    """A name in `KINDS`."""
    x: int
    y: int


class Undo(Command):
    """Take back the last move, purchase, digging or unfired attack."""


class End(Command):
    """The turn."""


CampaignCommand = Move | Attack | Fire | Crew | Raise | Lower | Buy | Undo | End
_VERBS: dict[str, type[CampaignCommand]] = {
    verb.__name__[0].lower(): verb for verb in (Move, Attack, Fire, Crew, Raise, Lower, Buy, Undo, End)
}
_INITIALS = {name[0]: name for name in KINDS}


def serialize(command: CampaignCommand) -> str:
    """Such as "m3 12 17", or "bt 4 9" to buy a tank."""
    words = (value[:1] if isinstance(value, str) else str(value) for value in command.words)
    return type(command).__name__[0].lower() + " ".join(words)


def parse(text: str) -> CampaignCommand:
    try:
        verb = _VERBS[text[:1]]
        pairs = zip(verb.slots(), text[1:].split(), strict=True)
        values: list[object] = [int(word) if slot is int else _INITIALS[word] for slot, word in pairs]
    except (KeyError, ValueError) as error:
        raise IllegalCommandError(f"{text[:40]!r} is not a command.") from error
    return verb(*values)  # type: ignore[arg-type]
