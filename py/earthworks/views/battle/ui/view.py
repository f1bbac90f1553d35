"""Puts a match on the page."""

import time
from dataclasses import replace

import js

from earthworks.browser.bridge import Js, fresh_seed
from earthworks.browser.dom import el, fill, rebuilt
from earthworks.browser.preferences import recall, remember
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.editor.gestures import Gestures
from earthworks.ground import serialization as ground_stored
from earthworks.ground.model import Ground
from earthworks.ground.render.vegetation import draw_ahead
from earthworks.storage.autosaver import Autosaver
from earthworks.views.battle.aim_input import AimInput
from earthworks.views.battle.camera_follow import CameraFollow
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules import serialization
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.hud import Hud
from earthworks.views.battle.ui.keys import GUIDE, shortcuts
from earthworks.views.battle.ui.lobby import BattleLobby
from earthworks.views.battle.ui.scores import score_board
from earthworks.views.battle.ui.shop import shop_board
from earthworks.views.battle.ui.sprite_layer import SpriteLayer
from earthworks.views.games.ui.panels import link_board, replay_bar, toggle_pause
from earthworks.views.games.ui.view import MatchView, match_name
from earthworks.views.shared.ui.default_world import default_world
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.services import AppServices

_BURIED = "You are buried. Fire the Spade upwards to dig out"
_HINT = "Drag from your tank to aim, then press Fire"


class BattleView(MatchView[BattleRecord, BattleController]):
    restore = staticmethod(serialization.restore)
    guide = GUIDE

    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        world = self.set_up(app, autosaver)
        self._scene = GroundScene(world.ground if world else _backdrop(), app.stage)
        self.scene, camera = self._scene.element, self._scene.camera
        camera.farthest = 1
        self._aim_input, self._camera_follow, self._sprites = (
            AimInput(camera),
            CameraFollow(camera),
            SpriteLayer(camera),
        )
        self.gestures = Gestures(camera, self._aim_input)
        self._scene.mount(self._sprites.element)
        self.hud, self.lobby = Hud(), BattleLobby(self._start)
        self._has_fired = bool(recall("has-fired"))
        self._shown_field: object = None
        self._news = el("div", "news", role="status")
        if autosaver:
            self.open(autosaver)
        else:
            self.new()
        self.panels = el(
            "div",
            "battle",
            rebuilt(
                el("div"),
                lambda: self.playing,
                lambda: self.playing and self.hud.build(self.playing, self.replay),
            ),
            self._news,
            rebuilt(el("div"), lambda: self.playing and self.reel, lambda: self.playing and replay_bar(self)),
            rebuilt(el("div"), self._board_key, self._board),
        )
        self.shortcuts = shortcuts(self)
        for event in ("pointerup", "pointercancel", "blur"):
            app.loop.on(js.window, event, self._pointer_released)
        app.loop.on(app.stage.element, "pointerdown", lambda _: self.hud.toggle_menu(""))

    @property
    def lasting(self) -> BattleRecord | None:
        return replace(record, ground=record.ground.copy()) if (record := self.world) else None

    @property
    def pictured(self) -> World | None:
        return replace(record.ground.copy(), name=record.name) if (record := self.world) else None

    @property
    def playing(self) -> BattleController | None:
        return None if self.lobby.page else self.controller

    @property
    def drawn(self) -> bool:
        return self._scene.drawn

    @staticmethod
    def preload_art() -> Work[None]:
        return draw_ahead(_backdrop(), (), [0.5])

    def direct(self, record: BattleRecord, *, replaying: bool) -> BattleController:
        controller = BattleController(record, self.app.effects, replaying=replaying)
        controller.on_dig = self._scene.changed
        return controller

    def stage(self) -> None:
        assert self.controller
        self.lobby.page, self._aim_input.aim_state, field = "", self.controller, self.controller.match.field
        if field is not self._shown_field:
            self._shown_field = field
            self._scene.show(field.ground, clearings=[tank.x for tank in field.tanks])

    def take(self, world: World, *, at_once: bool) -> None:
        assert isinstance(world, Ground)
        self.new()
        self.lobby.home = world
        self._shown_field = None
        self._scene.show(world)
        if at_once:
            if self.world:
                self.app.notices.tell("Your last match is kept in My worlds")
            self.lobby.quick_match()

    def new(self) -> None:
        self.lobby.page, self.lobby.home, self._aim_input.aim_state = "ways", None, None

    def cancel(self) -> None:
        super().cancel()
        self.hud.toggle_menu("")
        self.lobby.back_out()

    def confirm(self) -> None:
        """What Space and Enter do."""
        if self.lobby.page == "ways":
            self.lobby.quick_match()
        elif self.playing and self.reel:
            toggle_pause(self)
        elif controller := self.playing:
            self.hud.fire(controller)
            controller.leave_scores()

    def frame(self, seconds: float) -> bool:
        effects, scene, controller = self.app.effects, self._scene, self.playing
        start = time.perf_counter()
        animating = bool(controller and self.drawn and self._advance(controller, seconds))
        busy = animating or effects.active or self.gestures.pressed
        unfinished = scene.frame(effects.shake_offset, busy=busy, spent=time.perf_counter() - start)
        # The cast waits for the picture of a new field, so that it never stands on the last one.
        field = controller.match.field if controller else None
        if self.drawn and field is not self._sprites.field:
            self._sprites.show(field)
            animating = True
        if controller and self.drawn:
            self._sprites.update(
                controller, effects.shake_offset, held=self._aim_input.held, guided=self.hud.guided
            )
            self._tell(controller)
        self._update_hint(controller)
        scene.scatter(effects)
        return animating or unfinished

    def _advance(self, controller: BattleController, seconds: float) -> bool:
        def state_key() -> object:
            return controller.screen, controller.persons_turn, controller.match.turn

        before, animating = state_key(), controller.tick(seconds)
        if self._aim_input.held or state_key() != before:
            self.app.loop.refresh_soon()
        return (
            self.drawn
            and self._camera_follow.follow(controller, seconds, calm=self.app.effects.reduced_motion)
        ) or animating

    def _start(self, terms: BattleSettings, home: Ground | None, by_link: bool) -> None:
        name = match_name(terms.seats)
        work = Match.begin(terms, fresh_seed(), home)
        self.app.notices.dismiss()
        self.app.jobs.start(
            "Preparing the field",
            work,
            lambda match: self.start(BattleRecord.of(match, name), by_link=by_link),
            key=self,
        )

    def _tell(self, controller: BattleController) -> None:
        for news in self._sprites.show_notes(controller):
            fill(self._news, el("p", "panel", news))

    def _update_hint(self, controller: BattleController | None) -> None:
        aiming, notices, hover = (
            bool(controller and controller.persons_turn),
            self.app.notices,
            self.gestures.hover,
        )
        if not self._has_fired and notices.hint == _HINT and controller and not aiming:
            self._has_fired = True
            remember("has-fired", True)
        buried = aiming and controller and controller.match.field.buried(controller.match.tank)
        hint = _BURIED if buried else _HINT * (aiming and not self._has_fired)
        if notices.hint != hint:
            notices.hint = hint
            self.app.loop.refresh_soon()
        near = hover and self._aim_input.within_reach(self.gestures.camera.to_world(hover.x, hover.y))
        self.scene.dataset.pointer = "grab" if self.gestures.grabbing else "brush" if near else "away"

    def _board_key(self) -> object:
        controller = self.controller
        return (
            self.lobby.page,
            self.lobby.home,
            controller and (controller, controller.screen, controller.match.shop, controller.match.turn),
        )

    def _board(self) -> Js:
        controller = self.controller
        if self.lobby.page:
            go_back = self.stage if controller and controller.match.phase != "over" else None
            return self.lobby.build(go_back)
        if controller is None or controller.screen == "field":
            return None
        fill(self._news)
        match = controller.match
        if controller.screen == "post":
            return link_board(self, art.portrait(match.turn))
        if controller.screen == "shop" and match.shop:
            return shop_board(controller, match.shop)
        by_link = bool(controller.record.post)
        return score_board(self, controller, lambda: self._start(match.terms, match.home, by_link))

    def _pointer_released(self, event: Js) -> None:
        if event.type == "pointerup" and js.document.activeElement.matches(".turn input"):
            self.app.stage.focus()  # or the slider would keep all four arrow keys
        if self.controller:
            self.controller.driving = 0


def _backdrop() -> Ground:
    return default_world("battle", ground_stored.restore)


VIEW = BattleView
