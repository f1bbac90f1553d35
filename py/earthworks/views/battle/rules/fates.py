"""Explains how each tank was destroyed."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from earthworks.core.serialization import checked_int
from earthworks.views.battle.rules.battlefield import Battlefield
from earthworks.views.battle.rules.events import Cause, Damaged, Effect, Event
from earthworks.views.battle.rules.players import Tank

_LONGEST_TEXT = 120
_BY_THE_FLOW: dict[Cause, str] = {
    "drowning": "Drowned in {} flood",
    "fire": "Burnt by {} fire",
    "lava": "Caught by {} lava",
    "acid": "Eaten by {} acid",
    "crushing": "Caught under {} rockfall",
    "gunpowder": "Caught in {} gunpowder blast",
}


class Fate(NamedTuple):
    """Why a tank was destroyed, and whether that was its own doing."""

    text: str
    own: bool = False


class Fates(dict[int, Fate]):
    """The fate of each seat that has lost its tank in this round."""

    weapon = "shot"
    """The label of what was last fired."""
    _jammed = _deflected = _wreck = False

    def to_json(self) -> list[list[Any]]:
        return [[seat, *fate] for seat, fate in self.items()]

    def restore(self, stored: Iterable[Any], seats: int) -> None:
        """Read what `to_json` wrote. It may come from any file."""
        for seat, text, own in stored:
            self[checked_int("seat", seat, 0, seats - 1)] = Fate(str(text)[:_LONGEST_TEXT], bool(own))

    def note_shot(self, weapon: str, *, buried: bool) -> None:
        self.weapon, self._jammed, self._deflected = weapon, buried, False

    def note_tick(self, field: Battlefield, events: Iterable[Event]) -> None:
        """Read the events of the tick that has just run."""
        self._wreck = False
        for event in events:
            self._note(field, event)

    def _note(self, field: Battlefield, event: Event) -> None:
        match event:
            case Effect("deflect"):
                self._deflected = True
            case Effect("wreck"):
                self._wreck = True
            case Damaged(seat, fatal=True, cause=cause):
                tank = next(tank for tank in field.tanks if tank.player.index == seat)
                self[seat] = self._explain(field, tank, cause)

    def _explain(self, field: Battlefield, tank: Tank, cause: Cause) -> Fate:
        if cause == "lightning":
            return Fate("Struck by the lightning of sudden death")
        if cause in _BY_THE_FLOW:
            culprit = None if tank.blamed is None else field.tanks[tank.blamed]
            if cause == "drowning" and culprit in (None, tank):  # its shot may only have stirred the sea
                return Fate("Drowned: it ended its turn submerged")
            return Fate(_BY_THE_FLOW[cause].format(_whose(culprit, tank)), culprit is tank)
        if cause == "blast" and self._wreck:
            return Fate("Caught in the blast of a wreck")
        own, shot = field.shooter is tank, f"{_whose(field.shooter, tank)} {self.weapon}"
        if cause == "fall":
            return Fate("It fell too far" if own else f"Sent falling by {shot}", own)
        if own and self._jammed:
            return Fate(f"It was buried, so {shot} burst in the barrel", own)
        if own and self._deflected:
            return Fate(f"A deflector sent {shot} back", own)
        return Fate(f"Too close to {shot}" if own else f"Hit by {shot}", own)


def _whose(culprit: Tank | None, victim: Tank) -> str:
    return "its own" if culprit is victim else f"{culprit.player.seat.name}’s" if culprit else "the"
