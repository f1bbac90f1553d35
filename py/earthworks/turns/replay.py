"""A game's replay, which can be wound to any turn."""

from typing import Generic, TypeVar

from earthworks.core.work import Work, part
from earthworks.turns.record import GameRecord

C = TypeVar("C", bound=GameRecord)
_KEPT_BYTES = 96 << 20
_FEWEST_TURNS_APART = 3


class Replay(Generic[C]):
    """It keeps the state of every few turns that it passes, so that going back does not start again."""

    def __init__(self, record: C) -> None:
        self._record = record
        self.turns: int = max(record.state["turns"], len(record.hashes))
        room = max(1, _KEPT_BYTES // sum(layer.nbytes for layer in record.layers.values()))
        self._apart = max(_FEWEST_TURNS_APART, -(-self.turns // room))
        self._kept: list[C] = []

    def seek(self, turn: int) -> Work[C]:
        """Once so many turns have ended, with the rest ahead. Its arrays are its own."""
        if not self._kept:
            self._kept.append((yield from self._record.rewind()))
        wanted, first = turn // self._apart, len(self._kept)
        steps = max(wanted + 1 - first, 0) + 1
        for done, stop in enumerate(range(first, wanted + 1)):
            work = self._kept[-1].play_queued(turns=stop * self._apart)
            self._kept.append((yield from part(work, done / steps, (done + 1) / steps)))
        return (yield from part(self._kept[wanted].play_queued(turns=turn), 1 - 1 / steps, 1))
