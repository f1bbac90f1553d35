"""The view of a game that is kept, replayed and played by link."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar, cast

from earthworks.core.rect import Rect
from earthworks.core.world import tidy_name
from earthworks.storage.autosaver import Autosaver
from earthworks.storage.store import EDITED, fresh_id
from earthworks.turns.controller import GameController
from earthworks.turns.record import LinkSession, PlayerSlot
from earthworks.turns.replay import C, Replay
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.view import View

D = TypeVar("D", bound=GameController[Any])


class MatchView(View, Generic[C, D]):
    def set_up(self, app: AppServices, autosaver: Autosaver | None) -> C | None:
        """Prepare the view, and return the game that it is to open with."""
        self.app = app
        self.controller: D | None = None
        """Of what is on the screen: the game itself, or its replay."""
        self.reel: Replay[C] | None = None
        self.seeking_to: int | None = None
        self._live: D | None = None
        self._autosaver: Autosaver | None = None
        return cast("C", autosaver.world) if autosaver else None

    @abstractmethod
    def direct(self, record: C, *, replaying: bool) -> D: ...

    @abstractmethod
    def stage(self) -> None:
        """Show the director's game, whose scene may be new."""

    @property
    def world(self) -> C | None:
        return self._live.record if self._live else None

    @property
    def autosaver(self) -> Autosaver | None:
        return self._autosaver

    @property
    def can_undo(self) -> bool:
        return bool(self.controller and self.controller.can_restore_seats)

    def undo(self) -> None:
        if self.controller and self.controller.can_restore_seats:
            self.controller.restore_seats()
            self.app.notices.drop_report()

    def start(self, record: C, *, by_link: bool) -> None:
        first = [index for index, seat in enumerate(record.seats) if not seat.bot][:1]
        record = replace(record, post=LinkSession(fresh_id()[:8], tuple(first))) if by_link else record
        self.open(self.app.library.add(record, EDITED))

    def open(self, autosaver: Autosaver) -> None:
        if self._autosaver:
            self._autosaver.close()
        self._autosaver = autosaver
        autosaver.open()
        self._play(cast("C", autosaver.world))

    def follow(self, autosaver: Autosaver) -> None:
        self.open(autosaver)

    def continue_with(self, record: C) -> None:
        """Show a later state of the open game."""
        assert self._autosaver
        self._autosaver.changed(record, None)
        self._autosaver.save_now()
        self._play(record)

    def close(self) -> None:
        if self._autosaver:
            self._autosaver.close()
        self.controller = self._live = self._autosaver = self.reel = None
        self.new()

    def rename(self, name: str, gesture: object = None) -> None:
        if self._live:
            self._live.rename(tidy_name(name))

    def rename_as_copy(self, name: str) -> None:
        self.rename(name)

    def replay(self) -> None:
        if self._live:
            self.wind(Replay(self._live.record), 0)

    def wind(self, reel: Replay[C], turn: int) -> None:
        speed = self.controller.speed if self.reel and self.controller else 1
        self.seeking_to = turn = min(max(turn, 0), reel.turns)

        def arrive(record: C) -> None:
            self.reel, self.seeking_to = reel, None
            self._show(self.direct(record, replaying=True), speed)

        self.app.jobs.start("Winding the replay", reel.wound_to(turn), arrive, key=self)

    def come_back(self) -> None:
        if self._live:
            self.app.jobs.cancel_all(key=self)
            self.reel = None
            self._show(self._live, self._live.speed)

    def _play(self, record: C) -> None:
        self._live, self.reel = self.direct(record, replaying=False), None
        self._show(self._live, 1)

    def _show(self, controller: D, speed: int) -> None:
        self.controller, controller.speed, controller.on_record = controller, speed, self._recorded
        self.app.effects.particles.clear()
        self.stage()

    def _recorded(self, _record: C, changed: Rect | None) -> None:
        assert self._autosaver
        assert self._live
        self._autosaver.changed(self._live.record, None)
        if changed and not self.reel:
            self._autosaver.changed(self._live.record, changed)
        if not all(seat.bot for seat in self._live.record.seats):
            self._autosaver.save_now()
        if changed is None:
            self.stage()


def match_name(seats: Sequence[PlayerSlot]) -> str:
    names = [seat.name for seat in seats]
    return " v ".join(names) if len(names) == 2 else f"{names[0]} and {len(names) - 1} others"
