"""Puts a campaign on the page."""

import time
from dataclasses import asdict, replace
from functools import cache

from earthworks.browser.bridge import Js, fresh_seed
from earthworks.browser.dom import Child, Watch, el, fill, rebuilt, watch
from earthworks.browser.preferences import recall, remember
from earthworks.browser.touch import by_touch
from earthworks.core.work import Work, part
from earthworks.core.world import World
from earthworks.editor.gestures import Gestures
from earthworks.land import serialization as land_stored
from earthworks.land.model import Land
from earthworks.land.render3d.view_settings import restored
from earthworks.storage.autosaver import Autosaver
from earthworks.views.campaign.board_input import BoardInput, NullInput
from earthworks.views.campaign.camera import DEFAULT_VIEW, BoardCamera
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.rules import serialization
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.serialization import CampaignRecord
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.spawning import home_from
from earthworks.views.campaign.text import ground_at
from earthworks.views.campaign.tutorial import Tutorial
from earthworks.views.campaign.ui import art, hud, keys
from earthworks.views.campaign.ui.board import BoardScene
from earthworks.views.campaign.ui.lobby import CampaignLobby
from earthworks.views.campaign.ui.result import result_board
from earthworks.views.campaign.ui.section import SectionScene
from earthworks.views.games.ui.panels import link_board, replay_bar, toggle_pause
from earthworks.views.games.ui.view import MatchView, match_name
from earthworks.views.relief.camera_controls import CameraControls
from earthworks.views.relief.ui.camera_panel import CameraPanel
from earthworks.views.relief.ui.view_options import view_controls, view_shortcuts
from earthworks.views.shared.ui.default_world import default_world
from earthworks.views.shared.ui.services import AppServices

_MOST_LINES = 6


class CampaignView(MatchView[CampaignRecord, CampaignController]):
    restore = staticmethod(serialization.restore)
    guide, moves = keys.GUIDE, keys.MOVES

    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        world = self.set_up(app, autosaver)
        stance = restored(recall("campaign-stance"), DEFAULT_VIEW)
        camera = self._camera = BoardCamera(world.land if world else _backdrop(), stance, *app.stage.size)
        self._board, self._camera_controls = BoardScene(app, camera), CameraControls(camera)
        self._section: SectionScene | None = None
        self._board_input: BoardInput | None = None
        self.gestures = self._board_gestures = Gestures(camera, NullInput())
        self.scene = el("div", "scene", self._board.element)
        self.lobby, self._camera_panel = (
            CampaignLobby(self._start, self._choose_board),
            CameraPanel(self._camera_controls),
        )
        self.crew_aims, self.options_open = bool(recall("crew-aims")), False
        lessons = recall("campaign-lessons")
        self._tutorial = Tutorial(map(str, lessons) if isinstance(lessons, list) else ())
        self._news, self._lines = (
            el("div", "news", aria_hidden=True),
            el("div", "unseen", role="status", aria_atomic=False),
        )
        self._framed: object = None
        self._how_to_turn = "Twist to turn" if by_touch() else "Right-drag to turn"
        self._panel_watch = Watch(self._what_panels_show, lambda _: app.loop.refresh_soon())
        watch(self.scene, lambda: camera.settings, lambda now: remember("campaign-stance", asdict(now)))
        watch(
            self.scene, lambda: self._tutorial.learnt, lambda now: remember("campaign-lessons", sorted(now))
        )
        if autosaver:
            self.open(autosaver)
        else:
            self.new()
        usable = self._board.land.gl
        self.panels = el("div", "campaign", self._panels() if usable else None)
        self.shortcuts = [*keys.shortcuts(self), *view_shortcuts(self._camera_controls)] if usable else []
        app.loop.on(app.stage.element, "pointerdown", lambda _: setattr(self, "options_open", False))

    @property
    def pictured(self) -> World | None:
        return replace(record.land.copy(), name=record.name) if (record := self.world) else None

    @property
    def playing(self) -> BoardInput | None:
        return None if self.lobby.page or self._board.land.problem else self._board_input

    @property
    def drawn(self) -> bool:
        return self._board.land.drawn

    @property
    def can_undo(self) -> bool:
        return super().can_undo or bool(self.playing and self.playing.controller.can_undo)

    def undo(self) -> None:
        if super().can_undo:
            super().undo()
        elif self.playing:
            self.playing.controller.undo()

    def direct(self, record: CampaignRecord, *, replaying: bool) -> CampaignController:
        controller = CampaignController(record, self.app.effects, self._camera, replaying=replaying)
        controller.on_dig = self._board.changed
        return controller

    def stage(self) -> None:
        assert self.controller
        campaign, self.lobby.page = self.controller.campaign, ""
        self._board_input = BoardInput(self.controller, self._camera)
        self._board_gestures = Gestures(self._camera, self._board_input)
        self._board.show(campaign.land, self._board_input)
        self.controller.crew_aims = self.crew_aims
        fill(self._news)
        # A replay and a friend's turn leave the camera where it is.
        if self._framed != (campaign.seed, campaign.terms):
            self._framed = campaign.seed, campaign.terms
            mine = (
                self.controller.record.post.mine
                if self.controller.record.post
                else range(len(campaign.terms.seats))
            )
            bases = sorted(
                campaign.bases,
                key=lambda cell: (
                    bool(campaign.terms.seats[campaign.bases[cell]].bot),
                    campaign.bases[cell] not in mine,
                ),
            )
            self._camera.frame_campaign(campaign, bases[0], bases[-1])

    def take(self, world: World, *, at_once: bool) -> None:
        assert isinstance(world, Land)
        self.lobby.page, self.lobby.home = self.lobby.page or "ways", world
        self.app.jobs.start(
            "Laying the board",
            home_from(world, CampaignSettings.agreed(self.lobby.two_seats)),
            self._show_backdrop,
            key=self,
        )

    def new(self) -> None:
        self.lobby.page, self.lobby.home = "ways", None
        self._board_gestures = Gestures(self._camera, NullInput())
        if self.controller is None:
            self._show_backdrop(_backdrop())

    def cancel(self) -> None:
        aiming = self._section and self._section.aim_input.held
        super().cancel()
        self.lobby.back_out()
        if self.options_open:
            self.options_open = False
        elif (board_input := self.playing) and not aiming:
            (
                board_input.controller.undo
                if board_input.controller.duel_controller
                else board_input.back_out
            )()

    def confirm(self) -> None:
        """What Space and Enter do."""
        if self.lobby.page == "ways":
            self.lobby.quick_campaign()
        elif self.playing and self.reel:
            toggle_pause(self)
        elif board_input := self.playing:
            (board_input.controller.fire if board_input.controller.duel_controller else board_input.confirm)()

    def toggle_options(self) -> None:
        self.options_open = not self.options_open

    def leave_it_to_crews(self, always: bool) -> None:
        self.crew_aims = always
        remember("crew-aims", always)
        for controller in filter(None, (self.controller, self._live)):
            controller.crew_aims = always

    def frame(self, seconds: float) -> bool:
        since, board_input = time.perf_counter(), self.playing
        controller = board_input.controller if board_input and self.drawn else None
        animating = bool(controller and controller.tick(seconds))
        duel_controller = board_input and board_input.controller.duel_controller
        if duel_controller and duel_controller.prepared:
            if self._section is None:
                self._section = SectionScene(self.app, duel_controller)
                self.scene.append(self._section.element)
            else:
                animating |= self._section.frame(duel_controller, seconds, since)
        section = self._section if duel_controller and duel_controller.open else None
        self._switch_scene(section)
        if section is None or not self.drawn:
            animating |= self._camera_controls.tick(seconds) | self._camera.glide(
                seconds, calm=self.app.effects.reduced_motion
            )
            animating |= self._board.frame(seconds)
        self._tell(board_input)
        self._panel_watch.update()
        return animating

    def _switch_scene(self, section: SectionScene | None) -> None:
        gestures = section.gestures if section else self._board_gestures
        if gestures is not self.gestures:
            self.gestures.cancel()
            self.gestures.release_all()
            self.gestures = gestures
            fill(self._news)
        if self._section:
            self._section.element.hidden = section is None
        self.scene.dataset.pointer = self._pointer(section)

    def _pointer(self, section: SectionScene | None) -> str:
        gestures, board_input = self.gestures, self.playing
        if gestures.grabbing:
            return "grab"
        if section:
            near = gestures.hover and section.aim_input.within_reach(
                gestures.camera.to_world(*gestures.hover[:2])
            )
            return "brush" if near else "away"
        return "hand" if board_input and board_input.clickable else "away"

    def _tell(self, board_input: BoardInput | None) -> None:
        self.app.notices.hint = self._tutorial.hint(board_input) if board_input else ""
        if board_input is None:
            return
        animator, cell = board_input.controller.animator, board_input.cursor
        self._camera_panel.update(
            ground_at(board_input.controller.campaign, cell) if cell else self._how_to_turn
        )
        for line in animator.lines:
            if self._lines.childElementCount >= _MOST_LINES:
                self._lines.firstElementChild.remove()
            self._lines.append(el("p", "", line))
        if animator.banners:
            fill(self._news, el("p", "panel", animator.banners[-1]))
        animator.lines.clear()
        animator.banners.clear()

    def _what_panels_show(self) -> object:
        board_input = self.playing
        duel_controller = board_input and board_input.controller.duel_controller
        aiming = duel_controller and (duel_controller.persons_turn, duel_controller.aim)
        return board_input and (
            board_input.state_key,
            board_input.controller.screen,
            aiming,
            self.app.notices.hint,
        )

    def _start(self, terms: CampaignSettings, land: Land | None, by_link: bool) -> None:
        def beginning() -> Work[CampaignRecord]:
            home = (yield from part(home_from(land, terms), 0, 0.3)) if land else None
            return CampaignRecord.of(
                (yield from part(Campaign.begin(terms, fresh_seed(), home), 0.3, 1)), match_name(terms.seats)
            )

        self.app.notices.dismiss()
        self.app.jobs.start(
            "Laying the board", beginning(), lambda record: self.start(record, by_link=by_link), key=self
        )

    def _choose_board(self, mine: bool) -> None:
        async def fetch() -> None:
            land = await self.app.current_world(Land.kind)
            if land and self.lobby.page:
                self.take(land, at_once=False)

        self.app.notices.dismiss()
        if mine:
            self.app.loop.spawn(fetch())
        else:
            self.lobby.home = None
            self._show_backdrop(_backdrop())

    def _show_backdrop(self, land: Land) -> None:
        self._board.show(land, None)
        self._camera.change_settings(height=DEFAULT_VIEW.height)
        self._board_gestures = Gestures(self._camera, NullInput())
        self._camera.fit()
        self._framed = None

    def _panels(self) -> Child:
        def on_board() -> bool:
            return bool(self.playing and self.playing.controller.screen != "section")

        options = el(
            "section",
            "panel side stack options",
            view_controls(self._camera_controls),
            hud.crew_switch(self, "Always let the crew aim"),
            aria_label="View and options",
            hidden=lambda: not self.options_open,
        )
        return (
            rebuilt(el("div"), lambda: self.playing, self._game_panels),
            el("div", "", options, self._camera_panel.element, hidden=lambda: not on_board()),
            self._news,
            self._lines,
            rebuilt(el("div"), lambda: self.playing and self.reel, lambda: self.playing and replay_bar(self)),
            rebuilt(el("div"), self._sheet_key, self._sheet),
        )

    def _game_panels(self) -> Child:
        if not (board_input := self.playing):
            return None
        controller = board_input.controller
        return (
            el("div", "", hud.standings(controller), hidden=lambda: controller.screen == "section"),
            hud.turn_dock(board_input),
            rebuilt(
                el("div"),
                lambda: controller.screen == "section" and controller.duel_controller,
                lambda: (
                    controller.screen == "section"
                    and controller.duel_controller
                    and hud.duel_panels(self, controller, controller.duel_controller)
                ),
            ),
            hud.speed_buttons(self, controller),
            el("p", "unseen", lambda: board_input.spoken, role="status"),
        )

    def _sheet_key(self) -> object:
        controller = self.controller
        return self.lobby.page or (controller and (controller, controller.screen, controller.campaign.turn))

    def _sheet(self) -> Js:
        controller = self.controller
        if self.lobby.page:
            return self.lobby.build(self.stage if controller and not controller.campaign.over else None)
        if controller and controller.screen == "post":
            return link_board(self, art.portrait("base", controller.campaign.turn))
        if controller and controller.screen == "result":
            campaign, by_link = controller.campaign, bool(controller.record.post)
            fill(self._news)
            return result_board(self, controller, lambda: self._start(campaign.terms, campaign.home, by_link))
        return None


@cache
def _backdrop() -> Land:
    return default_world("campaign", land_stored.restore)


VIEW = CampaignView
