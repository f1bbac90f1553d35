"""Seeking to any turn of a recorded game."""

from typing import Generic, TypeVar

from earthworks.core.work import Work
from earthworks.turns.record import GameRecord

C = TypeVar("C", bound=GameRecord)
_KEYFRAME_BYTES = 96 << 20
_FEWEST_TURNS_APART = 3


class Replay(Generic[C]):
    """Plays a record to any turn. It keeps a keyframe every few turns, so going back does not start again."""

    def __init__(self, record: C) -> None:
        self._record = record
        self.turns: int = max(record.state["turns"], len(record.hashes))
        room = max(1, _KEYFRAME_BYTES // sum(layer.nbytes for layer in record.layers.values()))
        self._apart = max(_FEWEST_TURNS_APART, -(-self.turns // room))
        self._keyframes: list[C] = []

    def seek(self, turn: int) -> Work[C]:
        """Return the record once so many turns have ended, on its own arrays and with the rest queued.

        If that turn ended a round and another follows, it is wound on to the opening of the next.
        """
        if not self._keyframes:
            self._keyframes.append((yield from self._record.rewind()))
        wanted, first = turn // self._apart, len(self._keyframes)
        for stop in range(first, wanted + 1):
            self._keyframes.append((yield from self._keyframes[-1].play_queued(turns=stop * self._apart)))
        record = yield from self._keyframes[wanted].play_queued(turns=turn)
        if turn < self.turns and (commands := record.commands_before_round):
            record = yield from record.play_queued(commands)
        return record
