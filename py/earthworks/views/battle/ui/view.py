"""The Battle view, which puts a match on the page."""

import time
from dataclasses import replace

import js

from earthworks.browser.bridge import Js, fresh_seed
from earthworks.browser.dom import el, fill, rebuilt
from earthworks.browser.preferences import recall, remember
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.editor.gestures import Gestures
from earthworks.ground import serialization as ground_stored
from earthworks.ground.model import Ground
from earthworks.ground.render.vegetation import preload_sprites
from earthworks.storage.autosaver import Autosaver
from earthworks.views.battle.aim_input import AimInput
from earthworks.views.battle.camera_follow import CameraFollow
from earthworks.views.battle.conditions import condition_of
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.ladder.progress import Progress, is_win
from earthworks.views.battle.ladder.rung import Rung
from earthworks.views.battle.pacing import Pacing
from earthworks.views.battle.rules import serialization
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import BattleRecord
from earthworks.views.battle.rules.settings import BattleSettings
from earthworks.views.battle.ui import art
from earthworks.views.battle.ui.coach import Coach
from earthworks.views.battle.ui.hud import Hud
from earthworks.views.battle.ui.keys import GUIDE, shortcuts
from earthworks.views.battle.ui.lobby import BattleLobby
from earthworks.views.battle.ui.scores import scores_screen
from earthworks.views.battle.ui.shop import shop_screen
from earthworks.views.battle.ui.sprite_layer import SpriteLayer
from earthworks.views.games.ui.elements import append_capped
from earthworks.views.games.ui.panels import link_screen, overlays
from earthworks.views.games.ui.view import GameView, match_name
from earthworks.views.shared.ui.default_world import default_world
from earthworks.views.shared.ui.ground_scene import GroundScene
from earthworks.views.shared.ui.services import AppServices

_MOST_NEWS = 3
_WINDING_SLICE = 0.06
"""The further seconds that a frame gives to winding a replay, during which only the progress bar moves."""
_HINT = "Drag from your tank to aim, then press Fire"
_SCORES_SEEN = "scores-seen"
"""The preference that brings a reload back to a shop in which nothing has been bought yet."""


class BattleView(GameView[BattleRecord, BattleController]):
    """Shows a match: its ground and sprites, the HUD, and the lobby, shop and scores."""

    lobby: BattleLobby
    restore = staticmethod(serialization.restore)
    guide = GUIDE
    preparing = "Preparing the field"

    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        world = self.set_up(app, autosaver)
        self._scene = GroundScene(world.scene if world else _backdrop(), app.stage)
        self.scene, camera = self._scene.element, self._scene.camera
        camera.farthest = 1
        self._aim_input, self._camera_follow = AimInput(camera), CameraFollow(camera)
        self._sprites = SpriteLayer(camera)
        self.gestures = Gestures(camera, self._aim_input)
        self._coach = Coach(camera, lambda: self._rung)
        self._scene.mount(self._coach.ring)
        self._scene.mount(self._sprites.element)
        self._progress = Progress(app.library.scores)
        app.library.scores.watchers.append(app.loop.wake)
        self.hud, self.lobby = Hud(), BattleLobby(self.start, self._progress, lambda: self._rung)
        self._has_fired = bool(recall("has-fired"))
        self._shown_field: object = None
        self._news, self._pacing = el("div", "bulletins", role="status"), Pacing()
        if autosaver:
            self.open(autosaver)
        else:
            self.new()
        hud = rebuilt(el("div"), lambda: self.playing, lambda: self.playing and self._build_hud(self.playing))
        veil = el("div", "veil", el("p", "", self._coming_round), hidden=lambda: not self._coming_round())
        self.panels = el("div", "battle", veil, self._coach.panel, hud, self._news, overlays(self))
        self.shortcuts = shortcuts(self, self.hud)
        for event in ("pointerup", "pointercancel", "blur"):
            app.loop.on(js.window, event, self._pointer_released)
        app.loop.on(app.stage.element, "pointerdown", lambda _: self.hud.close_menu())

    @property
    def snapshot(self) -> BattleRecord | None:
        return replace(record, scene=record.scene.copy()) if (record := self.world) else None

    @property
    def drawn(self) -> bool:
        return self._scene.drawn

    @property
    def _rung(self) -> Rung | None:
        """The rung of the ladder that the open match is this player's attempt at."""
        return self._progress.rung_of(self.world.settings) if self.world else None

    @property
    def _elapsed(self) -> float:
        """Seconds since this frame was due."""
        return time.perf_counter() - self.app.loop.frame_start

    @staticmethod
    async def read_stored(app: AppServices) -> None:
        await app.library.scores.refresh()

    @staticmethod
    def preload_art() -> Work[None]:
        return preload_sprites(_backdrop(), (), [0.5])

    def create_record(self, settings: BattleSettings, source_world: Ground | None) -> Work[BattleRecord]:
        rung = self._progress.rung_of(settings)
        match = yield from Match.begin(settings, rung.seed if rung else fresh_seed(), source_world)
        return BattleRecord.of(match, f"Ladder: {rung.title}" if rung else match_name(settings.seats))

    def create_controller(self, record: BattleRecord, *, replaying: bool) -> BattleController:
        controller = BattleController(record, self.app.effects, replaying=replaying)
        controller.scores_seen |= recall(_SCORES_SEEN) == [record.seed, record.state["turns"]]
        controller.on_dig, controller.on_flow = self._scene.changed, self._scene.flowed
        controller.on_report = self._scene.follow
        return controller

    def _play(self, record: BattleRecord) -> None:
        self._was_played_elsewhere = bool(record.queued) or record.state["phase"] == "over"
        super()._play(record)

    def _recorded(self, record: BattleRecord, changed: Rect | None) -> None:
        # The win is stored before the match, so that a reload never finds the match over and the win lost.
        if self._live and not self.replay and not self._was_played_elsewhere:
            self._progress.record(self._live.match)
        super()._recorded(record, changed)

    def show_game(self) -> None:
        assert self.controller
        self.lobby.page, self._aim_input.aim_state, field = "", self.controller, self.controller.match.field
        if field is not self._shown_field:
            self._shown_field = field
            self._scene.show(field.ground, clearings=[tank.x for tank in field.tanks])

    def receive_world(self, world: World, *, at_once: bool) -> None:
        assert isinstance(world, Ground)
        self.new()
        self.lobby.source_world = world
        self._shown_field = None
        self._scene.show(world)

    def new(self) -> None:
        self.lobby.page, self.lobby.source_world, self._aim_input.aim_state = "menu", None, None

    def cancel(self) -> None:
        super().cancel()
        self.hud.close_menu()

    def confirm_in_game(self, controller: BattleController) -> None:
        self.hud.fire(controller)
        controller.leave_scores()

    def frame(self, seconds: float) -> bool:
        if self.replay and self.winding and self.drawn:
            self.app.jobs.advance(_WINDING_SLICE)
        effects, scene, controller = self.app.effects, self._scene, self.playing
        held = not self.drawn or bool(self.replay and self.winding)
        animating = bool(controller and not held and self._advance(controller, seconds))
        busy = animating or effects.active or self.gestures.pressed
        spent = self._pacing.spent(self._elapsed)
        unfinished = scene.frame(effects.shake_offset, busy=busy, spent=spent)
        painted_at = time.perf_counter()
        # The sprites wait for the picture of a new field, so that they never stand on the last one.
        field = controller.match.field if controller else None
        if self.drawn and field is not self._sprites.field:
            self._sprites.show(field)
            fill(self._news)
            self.app.loop.refresh_soon()
            animating = True
        if controller and self.drawn:
            self._sprites.update(
                controller, effects.shake_offset, held=self._aim_input.held, guided=self.hud.guided
            )
            self._sprites.mark_tide(controller.next_tide)
            for news in self._sprites.show_notes(controller):
                headline, _, detail = news.partition("\n")
                append_capped(self._news, el("p", "panel", headline, el("small", "", detail)), _MOST_NEWS)
        if self._coach.update(controller if self.drawn else None):
            self.app.loop.refresh_soon()
        self._update_hint(None if self._coach.active else controller)
        self.scene.dataset.pointer = self._aim_input.pointer_style(self.gestures)
        scene.draw_effects(effects)
        self._pacing.record_frame(seconds, time.perf_counter() - painted_at)
        if controller and animating and not held and controller.catch_up(self._pacing.left(self._elapsed)):
            self.app.loop.refresh_soon()
        return animating or unfinished

    def _build_hud(self, controller: BattleController) -> object:
        return self.hud.build(self, controller, rung.title if (rung := self._rung) else "")

    def _advance(self, controller: BattleController, seconds: float) -> bool:
        """Tick the controller and the camera, and return whether either wants another frame."""

        def state_key() -> object:
            return (
                controller.screen,
                controller.persons_turn,
                controller.match.turn,
                controller.changing_rounds,
            )

        before = state_key()
        controller.play_slice = self._pacing.play_slice(self._elapsed, hurried=controller.hurried)
        animating = controller.tick(seconds)
        if self._aim_input.held or state_key() != before:
            self.app.loop.refresh_soon()
        return (
            self.drawn
            and self._camera_follow.follow(
                controller,
                seconds,
                reduced_motion=self.app.effects.reduced_motion,
                whole=bool(controller.match.settings.ticket),  # so that a phone shows the trick's target
            )
        ) or animating

    def _coming_round(self) -> str:
        """Name the round that is being made ready, while the last one's picture still shows."""
        if not (controller := self.playing):
            return ""
        if controller.changing_rounds:
            return f"Round {controller.match.round + 1}"
        stale = self._sprites.field not in (None, controller.field) and controller.match.round > 1
        return f"Round {controller.match.round}" * (stale and not controller.match.lap)

    def _update_hint(self, controller: BattleController | None) -> None:
        """Show how to aim until the user's first shot, and what to do while their tank is in trouble."""
        aiming, notices = bool(controller and controller.persons_turn), self.app.notices
        if not self._has_fired and notices.hint == _HINT and controller and not aiming:
            self._has_fired = True
            remember("has-fired", True)
        advice = condition_of(controller.field, controller.tank).advice if aiming and controller else ""
        hint = advice or _HINT * (aiming and not self._has_fired)
        if notices.hint != hint:
            notices.hint = hint
            self.app.loop.refresh_soon()

    @property
    def screen_key(self) -> object:
        return super().screen_key, self.lobby.source_world, self.controller and self.controller.match.shop

    def game_screen(self, controller: BattleController) -> Js:
        if controller.screen == "field":
            return None
        fill(self._news)
        match = controller.match
        if controller.screen == "link":
            return link_screen(self, art.portrait(match.turn))
        if controller.screen == "shop" and match.shop:
            remember(_SCORES_SEEN, [match.seed, match.turns])
            return shop_screen(controller, match.shop)
        rung = self._rung if match.over and not self.replay else None
        if rung and (self._progress.is_won(rung) or not is_win(match)):
            return self.lobby.ladder.result(rung, match, self.start_replay)
        return scores_screen(self, controller)

    def _pointer_released(self, event: Js) -> None:
        if event.type == "pointerup" and js.document.activeElement.matches(".turn input"):
            self.app.stage.focus()  # or the slider would keep all four arrow keys
        if self.controller:
            self.controller.driving = 0


def _backdrop() -> Ground:
    """Load the ground that shows behind the lobby."""
    return default_world("battle", ground_stored.restore)


VIEW = BattleView
