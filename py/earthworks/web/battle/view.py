"""Puts a match on the page."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING

import js

from earthworks.battle import stored
from earthworks.battle.match import Match
from earthworks.battle.stored import Record
from earthworks.battle.terms import Terms
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.editor.battle.aiming import Sights
from earthworks.editor.battle.director import Director
from earthworks.editor.battle.following import Follower
from earthworks.editor.gestures import Gestures
from earthworks.ground import stored as ground_stored
from earthworks.ground.model import Ground
from earthworks.ground.picture.garden import draw_ahead
from earthworks.storage.autosaver import Autosaver
from earthworks.web.battle import art
from earthworks.web.battle.cast import Cast
from earthworks.web.battle.counter import shop_board
from earthworks.web.battle.hud import Hud
from earthworks.web.battle.keys import GUIDE, shortcuts
from earthworks.web.battle.scores import score_board
from earthworks.web.battle.ways import BattleLobby
from earthworks.web.bridge import Js, fresh_seed
from earthworks.web.dom import el, fill, rebuilt
from earthworks.web.first_world import first_world
from earthworks.web.matches.panels import post_board, replay_bar, toggle_pause
from earthworks.web.matches.view import MatchView, match_name
from earthworks.web.preferences import recall, remember
from earthworks.web.scene import Scene

if TYPE_CHECKING:
    from earthworks.web.app import App

_BURIED = "You are buried. Fire the Spade upwards to dig out"
_HINT = "Drag from your tank to aim, then press Fire"


class BattleView(MatchView[Record, Director]):
    restore = staticmethod(stored.restore)
    guide = GUIDE

    def __init__(self, app: "App", autosaver: Autosaver | None) -> None:
        world = self.set_up(app, autosaver)
        self._scene = Scene(world.ground if world else _backdrop(), app.stage)
        self.scene, camera = self._scene.element, self._scene.camera
        camera.farthest = 1
        self._sights, self._follower, self._cast = Sights(camera), Follower(camera), Cast(camera)
        self.gestures = Gestures(camera, self._sights)
        self._scene.mount(self._cast.element)
        self.hud, self.lobby = Hud(), BattleLobby(self._start)
        self._has_fired = bool(recall("has-fired"))
        self._staged: object = None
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
            app.loop.on(js.window, event, self._let_go)
        app.loop.on(app.stage.element, "pointerdown", lambda _: self.hud.toggle_menu(""))

    @property
    def lasting(self) -> Record | None:
        return replace(record, ground=record.ground.copy()) if (record := self.world) else None

    @property
    def pictured(self) -> World | None:
        return replace(record.ground.copy(), name=record.name) if (record := self.world) else None

    @property
    def playing(self) -> Director | None:
        return None if self.lobby.page else self.director

    @property
    def drawn(self) -> bool:
        return self._scene.drawn

    @staticmethod
    def rehearse() -> Work[None]:
        return draw_ahead(_backdrop(), (), [0.5])

    def direct(self, record: Record, *, replaying: bool) -> Director:
        director = Director(record, self.app.effects, replaying=replaying)
        director.on_dig = self._scene.changed
        return director

    def stage(self) -> None:
        assert self.director
        self.lobby.page, self._sights.gunner, field = "", self.director, self.director.match.field
        if field is not self._staged:
            self._staged = field
            self._scene.show(field.ground, clearings=[tank.x for tank in field.tanks])

    def take(self, world: World, *, at_once: bool) -> None:
        assert isinstance(world, Ground)
        self.new()
        self.lobby.home = world
        self._staged = None
        self._scene.show(world)
        if at_once:
            if self.world:
                self.app.notices.tell("Your last match is kept in My worlds")
            self.lobby.quick_match()

    def new(self) -> None:
        self.lobby.page, self.lobby.home, self._sights.gunner = "ways", None, None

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
        elif director := self.playing:
            self.hud.fire(director)
            director.leave_scores()

    def frame(self, seconds: float) -> bool:
        effects, scene, director = self.app.effects, self._scene, self.playing
        start = time.perf_counter()
        lively = bool(director and self.drawn and self._advance(director, seconds))
        busy = lively or effects.lively or self.gestures.pressed
        unfinished = scene.frame(effects.jolt, busy=busy, spent=time.perf_counter() - start)
        # The cast waits for the picture of a new field, so that it never stands on the last one.
        field = director.match.field if director else None
        if self.drawn and field is not self._cast.field:
            self._cast.show(field)
            lively = True
        if director and self.drawn:
            self._cast.update(director, effects.jolt, held=self._sights.held, guided=self.hud.guided)
            self._tell(director)
        self._advise(director)
        scene.scatter(effects)
        return lively or unfinished

    def _advance(self, director: Director, seconds: float) -> bool:
        def moment() -> object:
            return director.screen, director.persons_turn, director.match.turn

        before, lively = moment(), director.tick(seconds)
        if self._sights.held or moment() != before:
            self.app.loop.refresh_soon()
        return (self.drawn and self._follower.follow(director, seconds, calm=self.app.effects.calm)) or lively

    def _start(self, terms: Terms, home: Ground | None, by_link: bool) -> None:
        name = match_name(terms.seats)
        work = Match.begin(terms, fresh_seed(), home)
        self.app.notices.dismiss()
        self.app.jobs.start(
            "Preparing the field",
            work,
            lambda match: self.start(Record.of(match, name), by_link=by_link),
            key=self,
        )

    def _tell(self, director: Director) -> None:
        for news in self._cast.tell(director):
            fill(self._news, el("p", "panel", news))

    def _advise(self, director: Director | None) -> None:
        aiming, notices, hover = (
            bool(director and director.persons_turn),
            self.app.notices,
            self.gestures.hover,
        )
        if not self._has_fired and notices.hint == _HINT and director and not aiming:
            self._has_fired = True
            remember("has-fired", True)
        buried = aiming and director and director.match.field.buried(director.match.tank)
        hint = _BURIED if buried else _HINT * (aiming and not self._has_fired)
        if notices.hint != hint:
            notices.hint = hint
            self.app.loop.refresh_soon()
        near = hover and self._sights.within_reach(self.gestures.camera.to_world(hover.x, hover.y))
        self.scene.dataset.pointer = "grab" if self.gestures.grabbing else "brush" if near else "away"

    def _board_key(self) -> object:
        director = self.director
        return (
            self.lobby.page,
            self.lobby.home,
            director and (director, director.screen, director.match.shop, director.match.turn),
        )

    def _board(self) -> Js:
        director = self.director
        if self.lobby.page:
            go_back = self.stage if director and director.match.phase != "over" else None
            return self.lobby.build(go_back)
        if director is None or director.screen == "field":
            return None
        fill(self._news)
        match = director.match
        if director.screen == "post":
            return post_board(self, art.portrait(match.turn))
        if director.screen == "shop" and match.shop:
            return shop_board(director, match.shop)
        by_link = bool(director.record.post)
        return score_board(self, director, lambda: self._start(match.terms, match.home, by_link))

    def _let_go(self, event: Js) -> None:
        if event.type == "pointerup" and js.document.activeElement.matches(".turn input"):
            self.app.stage.focus()  # or the slider would keep all four arrow keys
        if self.director:
            self.director.driving = 0


def _backdrop() -> Ground:
    return first_world("battle", ground_stored.restore)


VIEW = BattleView
