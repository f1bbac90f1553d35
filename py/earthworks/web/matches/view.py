"""The view of a game that is kept, replayed and played by link."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from earthworks.core.game import Post, Seat
from earthworks.core.rect import Rect
from earthworks.core.reel import C, Reel
from earthworks.core.world import tidy_name
from earthworks.editor.conductor import Conductor
from earthworks.web.keeper import Keeper, fresh_id
from earthworks.web.view import View

if TYPE_CHECKING:
    from earthworks.web.app import App

D = TypeVar("D", bound=Conductor[Any])


class MatchView(View, Generic[C, D]):
    def set_up(self, app: "App") -> None:
        self.app = app
        self.director: D | None = None
        """Of what is on the screen: the game itself, or its replay."""
        self.reel: Reel[C] | None = None
        self.winding_to: int | None = None
        self._live: D | None = None
        self._keeper: Keeper | None = None

    @abstractmethod
    def direct(self, record: C, *, replaying: bool) -> D: ...

    @abstractmethod
    def stage(self) -> None:
        """Show the director's game, whose scene may be new."""

    @property
    def world(self) -> C | None:
        return self._live.record if self._live else None

    @property
    def keeper(self) -> Keeper | None:
        return self._keeper

    @property
    def can_undo(self) -> bool:
        return bool(self.director and self.director.can_restore_seats)

    def undo(self) -> None:
        if self.director and self.director.can_restore_seats:
            self.director.restore_seats()
            self.app.notices.drop_report()

    def start(self, record: C, *, by_link: bool) -> None:
        first = [index for index, seat in enumerate(record.seats) if not seat.bot][:1]
        self.open(replace(record, post=Post(fresh_id()[:8], tuple(first))) if by_link else record)

    def open(self, world: C, id: str | None = None) -> None:
        self._keeper = self.app.library.keep(world, id, self.keeper)
        self._play(world)

    def go_on_with(self, record: C) -> None:
        """A later state of the open game."""
        assert self.keeper
        self.keeper.changed(record, None)
        self._play(record)

    def forget(self) -> None:
        self.director = self._live = self._keeper = self.reel = None
        self.new()

    def rename(self, name: str) -> None:
        if self._live:
            self._live.rename(tidy_name(name))

    def replay(self) -> None:
        if self._live:
            self.wind(Reel(self._live.record), 0)

    def wind(self, reel: Reel[C], turn: int) -> None:
        pace = self.director.pace if self.reel and self.director else 1
        self.winding_to = turn = min(max(turn, 0), reel.turns)

        def arrive(record: C) -> None:
            self.reel, self.winding_to = reel, None
            self._show(self.direct(record, replaying=True), pace)

        self.app.jobs.start("Winding the replay", reel.wound_to(turn), arrive)

    def come_back(self) -> None:
        if self._live:
            self.app.jobs.cancel()
            self.reel = None
            self._show(self._live, self._live.pace)

    def _play(self, record: C) -> None:
        self._live, self.reel = self.direct(record, replaying=False), None
        self._show(self._live, 1)

    def _show(self, director: D, pace: int) -> None:
        self.director, director.pace, director.on_record = director, pace, self._recorded
        self.app.effects.particles.clear()
        self.stage()

    def _recorded(self, _record: C, changed: Rect | None) -> None:
        assert self.keeper
        assert self._live
        self.keeper.changed(self._live.record, None)
        if changed and not self.reel:
            self.keeper.changed(self._live.record, changed)
        if changed is None:
            self.stage()


def match_name(seats: Sequence[Seat]) -> str:
    names = [seat.name for seat in seats]
    return " v ".join(names) if len(names) == 2 else f"{names[0]} and {len(names) - 1} others"
