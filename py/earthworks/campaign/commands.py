"""A campaign's only input, for whoever's turn it is. Each is spelt with one letter, to keep links short."""

from earthworks.battle.commands import Refusal
from earthworks.campaign.pieces import KINDS
from earthworks.core.game import Verb


class Move(Verb):
    piece: int
    x: int
    y: int


class Attack(Verb):
    """It opens the cross-section. Then comes `Fire`, `Crew` or `Undo`."""

    piece: int
    target: int


class Fire(Verb):
    """With Battle's angle and power. The attacker stands on the left."""

    angle: int
    power: int


class Crew(Verb):
    """Let the crew aim: it fires the duel's `crew_aim`."""


class Raise(Verb):
    piece: int
    x: int
    y: int


class Lower(Verb):
    piece: int
    x: int
    y: int


class Buy(Verb):
    kind: str
    """A name in `KINDS`."""
    x: int
    y: int


class Undo(Verb):
    """Take back the last move, purchase, digging or unfired attack."""


class End(Verb):
    """The turn."""


Command = Move | Attack | Fire | Crew | Raise | Lower | Buy | Undo | End
_VERBS: dict[str, type[Command]] = {
    verb.__name__[0].lower(): verb for verb in (Move, Attack, Fire, Crew, Raise, Lower, Buy, Undo, End)
}
_INITIALS = {name[0]: name for name in KINDS}


def spell(command: Command) -> str:
    """Such as "m3 12 17", or "bt 4 9" to buy a tank."""
    words = (value[:1] if isinstance(value, str) else str(value) for value in command.words)
    return type(command).__name__[0].lower() + " ".join(words)


def parse(text: str) -> Command:
    try:
        verb = _VERBS[text[:1]]
        pairs = zip(verb.slots(), text[1:].split(), strict=True)
        values: list[object] = [int(word) if slot is int else _INITIALS[word] for slot, word in pairs]
    except (KeyError, ValueError) as error:
        raise Refusal(f"{text[:40]!r} is not a command.") from error
    return verb(*values)  # type: ignore[arg-type]
