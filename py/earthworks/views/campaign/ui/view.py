"""The Campaign view, which puts a campaign on the page."""

import time
from dataclasses import asdict
from functools import cache

from earthworks.browser.bridge import Js, fresh_seed
from earthworks.browser.dom import Child, Watch, el, fill, rebuilt, watch
from earthworks.browser.preferences import recall, remember
from earthworks.browser.touch import is_touch_device
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.editor.gestures import Gestures
from earthworks.land import serialization as land_stored
from earthworks.land.model import Land
from earthworks.land.render3d.view_settings import restore_settings
from earthworks.storage.autosaver import Autosaver
from earthworks.views.campaign.board_input import BoardInput, NullInput
from earthworks.views.campaign.camera import DEFAULT_VIEW, BoardCamera
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.rules import serialization
from earthworks.views.campaign.rules.board import distance
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.serialization import CampaignRecord
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.spawning import fit_to_board
from earthworks.views.campaign.text import ground_at
from earthworks.views.campaign.tutorial import Tutorial
from earthworks.views.campaign.ui import art, hud, keys
from earthworks.views.campaign.ui.board import BoardScene
from earthworks.views.campaign.ui.lobby import CampaignLobby
from earthworks.views.campaign.ui.options import Options
from earthworks.views.campaign.ui.result import result_bar, result_screen
from earthworks.views.campaign.ui.section import SectionScene
from earthworks.views.games.ui.elements import append_capped
from earthworks.views.games.ui.panels import link_screen, overlays
from earthworks.views.games.ui.view import GameView, match_name
from earthworks.views.relief.camera_controls import CameraControls
from earthworks.views.relief.ui.camera_panel import CameraPanel
from earthworks.views.relief.ui.view_options import view_controls, view_shortcuts
from earthworks.views.shared.ui.default_world import default_world
from earthworks.views.shared.ui.services import AppServices

_MOST_LINES = 6


class CampaignView(GameView[CampaignRecord, CampaignController]):
    """Shows a campaign: its board, the cross-section of each duel, the HUD, and the lobby and result."""

    restore = staticmethod(serialization.restore)
    guide, moves = keys.GUIDE, keys.MOVES
    preparing = "Laying the board"

    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        world = self.set_up(app, autosaver)
        settings = restore_settings(recall("campaign-view"), DEFAULT_VIEW)
        camera = self._camera = BoardCamera(world.scene if world else _backdrop(), settings, *app.stage.size)
        self._board, self._camera_controls = BoardScene(app, camera), CameraControls(camera)
        self._section: SectionScene | None = None
        self._board_input: BoardInput | None = None
        self.gestures = self._board_gestures = Gestures(camera, NullInput())
        self.scene = el("div", "scene", self._board.element)
        self.lobby = CampaignLobby(self.start, self._choose_board)
        self._camera_panel, self._options = CameraPanel(self._camera_controls), Options(self._apply_options)
        lessons = recall("campaign-lessons")
        self._tutorial = Tutorial(map(str, lessons) if isinstance(lessons, list) else ())
        self._news = el("div", "news", aria_hidden=True)
        self._spoken_lines = el("div", "visually-hidden", role="status", aria_atomic=False)
        self._framed: object = None
        self._result_closed = False
        self._how_to_turn = "Twist to turn" if is_touch_device() else "Right-drag to turn"
        self._panel_watch = Watch(self._panels_key, lambda _: app.loop.refresh_soon())
        watch(self.scene, lambda: camera.settings, lambda now: remember("campaign-view", asdict(now)))
        watch(
            self.scene, lambda: self._tutorial.learnt, lambda now: remember("campaign-lessons", sorted(now))
        )
        if autosaver:
            self.open(autosaver)
        else:
            self.new()
        usable = self._board.land.gl
        self.panels = el("div", "campaign", self._panels() if usable else None)
        if usable:
            own = keys.shortcuts(self, self._current_input, self._options)
            self.shortcuts = [*own, *view_shortcuts(self._camera_controls)]
        app.loop.on(app.stage.element, "pointerdown", lambda _: setattr(self._options, "open", False))

    @property
    def playing(self) -> CampaignController | None:
        return None if self._board.land.problem else super().playing

    @property
    def screen_key(self) -> object:
        return super().screen_key, self._result_closed

    @property
    def drawn(self) -> bool:
        return self._board.land.drawn

    @property
    def can_undo(self) -> bool:
        return super().can_undo or bool(self.playing and self.playing.can_undo)

    def undo(self) -> None:
        if super().can_undo:
            super().undo()
        elif self.playing:
            self.playing.undo()

    def create_record(self, settings: CampaignSettings, source_world: Land | None) -> Work[CampaignRecord]:
        home = (yield from fit_to_board(source_world, settings)) if source_world else None
        campaign = yield from Campaign.begin(settings, fresh_seed(), home)
        return CampaignRecord.of(campaign, match_name(settings.seats))

    def create_controller(self, record: CampaignRecord, *, replaying: bool) -> CampaignController:
        controller = CampaignController(record, self.app.effects, self._camera, replaying=replaying)
        controller.on_dig = self._board.land.changed
        return controller

    def show_game(self) -> None:
        assert self.controller
        campaign, self.lobby.page, self._result_closed = self.controller.campaign, "", False
        self._board_input = BoardInput(self.controller, self._camera)
        self._board_gestures = Gestures(self._camera, self._board_input)
        self._board.show(campaign.land, self._board_input)
        self._apply_options()
        fill(self._news)
        # A replay and a friend's turn leave the camera where it is.
        if self._framed != (campaign.seed, campaign.settings):
            self._framed = campaign.seed, campaign.settings
            mine = self.controller.own_sides
            home = min(campaign.bases, key=lambda cell: campaign.bases[cell] not in mine)
            away = max(campaign.bases, key=lambda cell: distance(cell, home))
            self._camera.frame_campaign(campaign, home, away)

    def receive_world(self, world: World, *, at_once: bool) -> None:
        assert isinstance(world, Land)
        self.lobby.page, self.lobby.source_world = self.lobby.page or "menu", world
        work = fit_to_board(
            world, CampaignSettings.create(self.lobby.quick_seats, self.lobby.quick_settings())
        )
        self.app.jobs.start(self.preparing, work, self._show_backdrop, key=self)

    def enter(self) -> None:
        if self.lobby.page and self.lobby.source_world:  # it may have been edited meanwhile
            self._choose_board(True)

    def new(self) -> None:
        self.lobby.page, self.lobby.source_world = "menu", None
        self._board_gestures = Gestures(self._camera, NullInput())
        if self.controller is None:
            self._show_backdrop(_backdrop())

    def cancel(self) -> None:
        aiming = self._section and self._section.aim_input.held
        super().cancel()
        if self._options.open:
            self._options.open = False
        elif self.playing and self.playing.screen == "result":
            self._toggle_result()
        elif (board_input := self._current_input()) and not aiming:
            controller = board_input.controller
            (controller.undo if controller.duel_controller else board_input.back_out)()

    def confirm_in_game(self, controller: CampaignController) -> None:
        if controller.duel_controller:
            controller.fire()
        elif self._board_input:
            self._board_input.confirm()

    def game_screen(self, controller: CampaignController) -> Js:
        if controller.screen == "link":
            return link_screen(self, art.portrait("base", controller.campaign.turn))
        if controller.screen == "result":
            fill(self._news)
            return (result_bar if self._result_closed else result_screen)(
                self, controller, self._toggle_result
            )
        return None

    def frame(self, seconds: float) -> bool:
        since, controller = time.perf_counter(), self.playing
        animating = bool(controller and self.drawn and controller.tick(seconds))
        duel_controller = controller and controller.duel_controller
        if duel_controller and duel_controller.prepared:
            if self._section is None:
                self._section = SectionScene(self.app, duel_controller)
                self.scene.append(self._section.element)
            else:
                animating |= self._section.frame(duel_controller, seconds, since)
        section = self._section if duel_controller and duel_controller.open else None
        self._switch_scene(section)
        if section is None or not self.drawn:
            animating |= self._camera_controls.tick(seconds)
            animating |= self._camera.glide(seconds, reduced_motion=self.app.effects.reduced_motion)
            animating |= self._board.frame(seconds)
        self._update_texts(self._current_input())
        self._panel_watch.update()
        return animating

    def _switch_scene(self, section: SectionScene | None) -> None:
        """Show a duel's cross-section and give it the pointer, or the board for None."""
        gestures = section.gestures if section else self._board_gestures
        if gestures is not self.gestures:
            self.gestures.cancel()
            self.gestures.release_all()
            self.gestures = gestures
            fill(self._news)
        if self._section:
            self._section.element.hidden = section is None
        self.scene.dataset.pointer = self._pointer_style(section)

    def _pointer_style(self, section: SectionScene | None) -> str:
        if section:
            return section.aim_input.pointer_style(self.gestures)
        if self.gestures.grabbing:
            return "grab"
        return "hand" if (board_input := self._current_input()) and board_input.clickable else "away"

    def _update_texts(self, board_input: BoardInput | None) -> None:
        """Show the tutorial's hint, the terrain under the cursor, and the animator's lines and banners."""
        self.app.notices.hint = self._tutorial.hint(board_input) if board_input else ""
        if board_input is None:
            return
        animator, cell = board_input.controller.animator, board_input.cursor
        self._camera_panel.update(
            ground_at(board_input.controller.campaign, cell) if cell else self._how_to_turn
        )
        for line in animator.lines:
            append_capped(self._spoken_lines, el("p", "", line), _MOST_LINES)
        if animator.banners:
            fill(self._news, el("p", "panel", animator.banners[-1]))
        animator.lines.clear()
        animator.banners.clear()

    def _panels_key(self) -> object:
        """Return a value that changes whenever the panels need refreshing."""
        if not (board_input := self._current_input()):
            return None
        duel_controller = board_input.controller.duel_controller
        aiming = duel_controller and (duel_controller.persons_turn, duel_controller.aim)
        return board_input.state_key, board_input.controller.screen, aiming, self.app.notices.hint

    def _toggle_result(self) -> None:
        self._result_closed = not self._result_closed

    def _current_input(self) -> BoardInput | None:
        return self._board_input if self.playing else None

    def _apply_options(self) -> None:
        for controller in filter(None, (self.controller, self._live)):
            controller.crew_aims = self._options.crew_aims

    def _choose_board(self, mine: bool) -> None:
        """Have the lobby offer the user's own land, or else a fresh island."""

        async def fetch() -> None:
            land = await self.app.current_world(Land.kind)
            if land and self.lobby.page:
                self.receive_world(land, at_once=False)

        self.app.notices.dismiss()
        if mine:
            self.app.loop.spawn(fetch())
        else:
            self.lobby.source_world = None
            self._show_backdrop(_backdrop())

    def _show_backdrop(self, land: Land) -> None:
        self._board.show(land, None)
        self._camera.change_settings(height=DEFAULT_VIEW.height, turn=0, sun_bearing=DEFAULT_VIEW.sun_bearing)
        self._board_gestures = Gestures(self._camera, NullInput())
        self._camera.fit()
        self._framed = None

    def _panels(self) -> Child:
        def on_board() -> bool:
            return bool(self.playing and self.playing.screen != "section")

        def game_panels() -> Child:
            board_input = self._current_input()
            return board_input and hud.game_panels(self, board_input, self._options)

        options = el(
            "section",
            "panel side stack options",
            view_controls(self._camera_controls),
            self._options.crew_switch("Always let the crew aim"),
            aria_label="View and options",
            hidden=lambda: not self._options.open,
        )
        return (
            rebuilt(el("div"), self._current_input, game_panels),
            el("div", "", options, self._camera_panel.element, hidden=lambda: not on_board()),
            self._news,
            self._spoken_lines,
            overlays(self),
        )


@cache
def _backdrop() -> Land:
    """Load the land that shows behind the lobby."""
    return default_world("campaign", land_stored.restore)


VIEW = CampaignView
