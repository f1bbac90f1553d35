"""How far the player has come through the levels."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from earthworks.storage.scores import Scores
from earthworks.views.puzzles.rules.puzzle import MOST_GEMS

_OPEN_AHEAD = 3
"""The levels that are open after the furthest one that is won: the next, and two more to go on with."""


class Best(NamedTuple):
    """The most gems and the fewest scoops that a level has been won with, perhaps in different attempts."""

    gems: int
    dug: int


class Progress:
    """Reads and adds to the player's scores, given the names of the levels in their order.

    Make it on `library.scores`, and await `load` once. From then on it follows other tabs and restored
    backups, and `scores.watchers` hear of each change.
    """

    def __init__(self, scores: Scores, levels: Iterable[str]) -> None:
        self.scores, self._levels = scores, list(levels)

    async def load(self) -> None:
        await self.scores.refresh()

    def best(self, level: str) -> Best | None:
        """Return a level's best results, or None if it has not been won."""
        gems, dug = self._score(level, "gems"), self._score(level, "least-dug")
        return None if gems is None or dug is None else Best(min(gems, MOST_GEMS), dug)

    @property
    def gems(self) -> int:
        """The gems of all the levels together."""
        return sum(best.gems for best in map(self.best, self._levels) if best)

    @property
    def last_played(self) -> str | None:
        times = {level: at for level in self._levels if (at := self._score(level, "played")) is not None}
        return max(times, key=times.__getitem__, default=None)

    def is_open(self, level: str) -> bool:
        """Return whether a level can be played. One that has been played stays open if levels are added."""
        index = self._levels.index(level)
        if index < _OPEN_AHEAD or self._score(level, "played") is not None:
            return True
        return any(map(self.best, self._levels[index - _OPEN_AHEAD :]))

    def record_win(self, level: str, gems: int, dug: int) -> None:
        self.scores.add({_name(level, "gems"): gems, _name(level, "least-dug"): dug})

    def record_play(self, level: str) -> None:
        """Make a level the one that was last played, even if the clock has been set back."""
        last = self.last_played
        before = (last and self._score(last, "played")) or 0
        self.scores.add({_name(level, "played"): max(int(time.time()), before + 1)})

    def _score(self, level: str, measure: str) -> int | None:
        return self.scores.best.get(_name(level, measure))


def _name(level: str, measure: str) -> str:
    return f"puzzles/{level}/{measure}"
