"""The base class of the view of a turn-based game."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar, cast

from earthworks.browser.bridge import Js
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.core.world import World, tidy_name
from earthworks.storage.autosaver import Autosaver
from earthworks.storage.store import EDITED, fresh_id
from earthworks.turns.controller import GameController
from earthworks.turns.keyframes import Keyframes
from earthworks.turns.record import LinkSession
from earthworks.turns.replay import C, Replay
from earthworks.turns.settings import GameSettings, PlayerSlot
from earthworks.views.games.ui.lobby import Lobby
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.view import View

D = TypeVar("D", bound=GameController[Any])


class GameView(View, Generic[C, D]):
    """Starts, autosaves and replays a game. A subclass draws it and adds its own panels.

    A screen is a large panel over the scene, such as the lobby, the scores or the shop.
    """

    lobby: Lobby[Any, Any]
    preparing: str
    """The title of the job that prepares a new game."""

    def set_up(self, app: AppServices, autosaver: Autosaver | None) -> C | None:
        """Initialise this base class, and return the record that the view is to open with, if any."""
        self.app = app
        self.controller: D | None = None
        """The controller of what is on the screen: the game itself, or its replay."""
        self.replay: Replay[C] | None = None
        """The replay that is being watched, if any."""
        self.seeking_to: int | None = None
        self._live: D | None = None
        """The controller of the game itself, which waits while its replay is watched."""
        self._keyframes: Keyframes[C] = Keyframes()
        self._autosaver: Autosaver | None = None
        return cast("C", autosaver.world) if autosaver else None

    @abstractmethod
    def create_record(self, settings: Any, source_world: Any) -> Work[C]:
        """Prepare a new game, on a copy of `source_world` unless that is None."""

    @abstractmethod
    def create_controller(self, record: C, *, replaying: bool) -> D: ...

    @abstractmethod
    def show_game(self) -> None:
        """Close the lobby and show the controller's game, whose scene may be new."""

    @abstractmethod
    def game_screen(self, controller: D) -> Js:
        """Build the panel for the controller's current `screen`, if it has one."""

    @abstractmethod
    def confirm_in_game(self, controller: D) -> None:
        """Do what Space and Enter do in a game that is being played."""

    @property
    def playing(self) -> D | None:
        """The controller on the screen, unless the lobby covers it."""
        return None if self.lobby.page else self.controller

    @property
    def screen_key(self) -> object:
        """A value that changes whenever `build_screen` would build something else."""
        controller = self.controller
        return self.lobby.page, controller and (controller, controller.screen, controller.game.turn)

    @property
    def winding(self) -> bool:
        """Whether the replay is being wound to another turn."""
        return self.seeking_to is not None and self.app.jobs.current is not None

    @property
    def shown_turn(self) -> int:
        """The number of turns that have ended in the replay, or will have once it has been wound."""
        if self.seeking_to is not None and self.winding:
            return self.seeking_to
        return self.controller.game.turns if self.controller else 0

    @property
    def world(self) -> C | None:
        return self._live.record if self._live else None

    @property
    def exportable(self) -> World | None:
        """A copy of the ground or land as the game has left it, under the game's name."""
        return replace(record.scene.copy(), name=record.name) if (record := self.world) else None

    @property
    def autosaver(self) -> Autosaver | None:
        return self._autosaver

    @property
    def can_undo(self) -> bool:
        return bool(self.controller and self.controller.can_restore_seats)

    def undo(self) -> None:
        """Take back a change of seats."""
        if self.controller and self.controller.can_restore_seats:
            self.controller.restore_seats()
            self.app.notices.drop_report()

    def build_screen(self) -> Js:
        """Build what lies over the scene: the lobby, or a screen of the game."""
        controller = self.controller
        if self.lobby.page:
            return self.lobby.build(self.show_game if controller and not controller.game.over else None)
        return controller and self.game_screen(controller)

    def confirm(self) -> None:
        """Do what Space and Enter do: start a quick game, pause a replay, or act in the game."""
        if self.lobby.page == "menu":
            self.lobby.quick_start()
        elif self.playing and self.replay:
            self.toggle_pause()
        elif controller := self.playing:
            self.confirm_in_game(controller)

    def cancel(self) -> None:
        super().cancel()
        self.lobby.back_out()

    def start(self, settings: GameSettings, source_world: object, by_link: bool) -> None:
        """Prepare a new game as a job, then add it to My worlds and open it."""

        def add(record: C) -> None:
            first = [index for index, seat in enumerate(record.seats) if not seat.bot][:1]
            record = replace(record, session=LinkSession(fresh_id()[:8], tuple(first))) if by_link else record
            self.open(self.app.library.add(record, EDITED))

        self.app.notices.dismiss()
        self.app.jobs.start(self.preparing, self.create_record(settings, source_world), add, key=self)

    def rematch(self) -> None:
        if record := self.world:
            self.start(record.settings, record.source_world, bool(record.session))

    def open(self, autosaver: Autosaver) -> None:
        if self._autosaver:
            self._autosaver.close()
        self._autosaver = autosaver
        autosaver.open()
        self._play(cast("C", autosaver.world))

    def follow(self, autosaver: Autosaver) -> None:
        self.open(autosaver)

    def continue_with(self, record: C) -> None:
        """Save and show a later state of the open game, such as one that came by link."""
        assert self._autosaver
        self._autosaver.changed(record, None)
        self._autosaver.save_now()
        self._play(record)

    async def close(self) -> None:
        if self._autosaver:
            self._autosaver.close()
        self.controller = self._live = self._autosaver = self.replay = None
        self._keyframes = Keyframes()
        self.new()

    def rename(self, name: str, gesture: object = None) -> None:
        if self._live:
            self._live.rename(tidy_name(name))

    def rename_as_copy(self, name: str) -> None:
        self.rename(name)

    def start_replay(self) -> None:
        if self._live:
            self.seek(Replay(self._live.record, self._keyframes), 0)

    def seek(self, replay: Replay[C], turn: int) -> None:
        """Wind a replay to the end of a turn as a job, then show it from there."""
        speed = self.controller.speed if self.replay and self.controller else 1
        self.seeking_to = turn = min(max(turn, 0), replay.turns)

        def arrive(record: C) -> None:
            self.replay, self.seeking_to = replay, None
            self._show(self.create_controller(record, replaying=True), speed)

        self.app.jobs.start("Winding the replay", replay.seek(turn), arrive, key=self)

    def step_turn(self, step: int) -> None:
        if self.replay:
            self.seek(self.replay, self.shown_turn + step)

    def toggle_pause(self) -> None:
        """Pause or resume the replay. One that has ended starts again."""
        controller = self.controller
        if self.replay and controller:
            if controller.command_source is None and controller.game.at_rest:
                controller.speed = controller.speed or 1
                self.seek(self.replay, 0)
            else:
                controller.speed = 0 if controller.speed else 1

    def return_to_world(self) -> None:
        """Leave the replay for the game itself."""
        if self._live:
            self.app.jobs.cancel_all(key=self)
            self.replay = None
            self._show(self._live, self._live.speed)

    def _play(self, record: C) -> None:
        self._live, self.replay = self.create_controller(record, replaying=False), None
        self._keyframes = Keyframes()
        if not record.pending and (not record.commands or self._live.game.over):
            self._keyframes.keep(record)
        self._show(self._live, 1)

    def _show(self, controller: D, speed: int) -> None:
        self.controller, controller.speed, controller.on_record = controller, speed, self._recorded
        self._turns_seen = controller.record.state["turns"]
        self.app.effects.particles.clear()
        self.show_game()

    def _recorded(self, record: C, changed: Rect | None) -> None:
        """Pass a change to the keyframes and the autosaver. A game with a person in it is saved at once."""
        assert self._autosaver
        assert self._live
        if changed is None or record.state["turns"] > self._turns_seen:
            self._turns_seen = record.state["turns"]
            self._keyframes.keep(record)
        self._autosaver.changed(self._live.record, None)
        if changed and not self.replay:
            self._autosaver.changed(self._live.record, changed)
        if not all(seat.bot for seat in self._live.record.seats):
            self._autosaver.save_now()
        if changed is None:
            self.show_game()


def match_name(seats: Sequence[PlayerSlot]) -> str:
    """Name a game after its players, such as "Red v Blue"."""
    names = [seat.name for seat in seats]
    return " v ".join(names) if len(names) == 2 else f"{names[0]} and {len(names) - 1} others"
