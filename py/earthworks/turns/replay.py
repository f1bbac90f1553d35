"""Seeking to any turn of a recorded game."""

from dataclasses import replace
from typing import Generic, TypeVar

from earthworks.core.work import Work
from earthworks.turns.keyframes import Keyframes
from earthworks.turns.record import GameRecord

C = TypeVar("C", bound=GameRecord)


class Replay(Generic[C]):
    """Plays a record to any turn, from the nearest of its game's keyframes, and adds to those as it goes."""

    def __init__(self, record: C, keyframes: Keyframes[C] | None = None) -> None:
        self._record, self._keyframes = record, keyframes or Keyframes[C]()
        self.turns: int = max(record.state["turns"], len(record.hashes))

    def seek(self, turn: int) -> Work[C]:
        """Return the record once so many turns have ended, on its own arrays and with the rest queued.

        If that turn ended a round and another follows, it is wound on to the opening of the next.
        """
        record = yield from self._nearest(turn)
        first = record.state["turns"]
        for done in range(first, turn + 1):
            share = (done - first) / (turn - first + 1)
            if done > first:
                record = yield from _reporting(share, record.play_queued(turns=done))
            if done < self.turns and (commands := record.commands_before_round):
                record = yield from _reporting(share, record.play_queued(commands))
            self._keyframes.keep(record)
        return record

    def _nearest(self, turn: int) -> Work[C]:
        """Return the last state that is known up to a turn, with all that came after it queued."""
        whole = self._record
        if kept := self._keyframes.latest(turn):
            queued = (whole.commands + whole.queued)[len(kept.commands) :]
            return replace(kept, name=whole.name, queued=queued, hashes=whole.hashes, session=whole.session)
        return (yield from _reporting(0, whole.rewind()))


def _reporting(share: float, work: Work[C]) -> Work[C]:
    """Do some work, and give one share of the whole as its progress."""
    try:
        while True:
            next(work)
            yield share
    except StopIteration as end:
        result: C = end.value
        return result
