"""Puts a campaign on the page."""

import time
from dataclasses import asdict, replace
from functools import cache
from typing import TYPE_CHECKING

from earthworks.campaign import stored
from earthworks.campaign.placing import home_from
from earthworks.campaign.stored import Record
from earthworks.campaign.terms import Terms
from earthworks.campaign.war import War
from earthworks.core.work import Work, part
from earthworks.core.world import World
from earthworks.editor.campaign.camera import USUAL, BoardCamera
from earthworks.editor.campaign.coach import Coach
from earthworks.editor.campaign.director import Director
from earthworks.editor.campaign.orders import Onlooker, Orders
from earthworks.editor.campaign.words import ground_at
from earthworks.editor.gestures import Gestures
from earthworks.editor.relief.steering import Steering
from earthworks.land import stored as land_stored
from earthworks.land.model import Land
from earthworks.land.relief.stance import restored
from earthworks.storage.autosaver import Autosaver
from earthworks.web.bridge import Js, fresh_seed
from earthworks.web.campaign import art, hud, keys
from earthworks.web.campaign.board import BoardScene
from earthworks.web.campaign.result import result_board
from earthworks.web.campaign.section import SectionScene
from earthworks.web.campaign.ways import CampaignLobby
from earthworks.web.dom import Child, Watch, el, fill, rebuilt, watch
from earthworks.web.first_world import first_world
from earthworks.web.matches.panels import post_board, replay_bar, toggle_pause
from earthworks.web.matches.view import MatchView, match_name
from earthworks.web.preferences import recall, remember
from earthworks.web.relief.helm import Helm
from earthworks.web.relief.outlook import stance_controls, stance_shortcuts
from earthworks.web.touch import by_touch

if TYPE_CHECKING:
    from earthworks.web.app import App

_MOST_LINES = 6


class CampaignView(MatchView[Record, Director]):
    restore = staticmethod(stored.restore)
    guide, moves = keys.GUIDE, keys.MOVES

    def __init__(self, app: "App", autosaver: Autosaver | None) -> None:
        world = self.set_up(app, autosaver)
        stance = restored(recall("campaign-stance"), USUAL)
        camera = self._camera = BoardCamera(world.land if world else _backdrop(), stance, *app.stage.size)
        self._board, self._steering = BoardScene(app, camera), Steering(camera)
        self._section: SectionScene | None = None
        self._orders: Orders | None = None
        self.gestures = self._board_gestures = Gestures(camera, Onlooker())
        self.scene = el("div", "scene", self._board.element)
        self.lobby, self._helm = CampaignLobby(self._start, self._choose_board), Helm(self._steering)
        self.crew_aims, self.options_open = bool(recall("crew-aims")), False
        lessons = recall("campaign-lessons")
        self._coach = Coach(map(str, lessons) if isinstance(lessons, list) else ())
        self._news, self._lines = (
            el("div", "news", aria_hidden=True),
            el("div", "unseen", role="status", aria_atomic=False),
        )
        self._set_out: object = None
        self._how_to_turn = "Twist to turn" if by_touch() else "Right-drag to turn"
        self._moment = Watch(self._what_panels_show, lambda _: app.loop.refresh_soon())
        watch(self.scene, lambda: camera.stance, lambda now: remember("campaign-stance", asdict(now)))
        watch(self.scene, lambda: self._coach.learnt, lambda now: remember("campaign-lessons", sorted(now)))
        if autosaver:
            self.open(autosaver)
        else:
            self.new()
        usable = self._board.land.gl
        self.panels = el("div", "campaign", self._panels() if usable else None)
        self.shortcuts = [*keys.shortcuts(self), *stance_shortcuts(self._steering)] if usable else []
        app.loop.on(app.stage.element, "pointerdown", lambda _: setattr(self, "options_open", False))

    @property
    def pictured(self) -> World | None:
        return replace(record.land.copy(), name=record.name) if (record := self.world) else None

    @property
    def playing(self) -> Orders | None:
        return None if self.lobby.page or self._board.land.excuse else self._orders

    @property
    def drawn(self) -> bool:
        return self._board.land.drawn

    @property
    def can_undo(self) -> bool:
        return super().can_undo or bool(self.playing and self.playing.director.can_undo)

    def undo(self) -> None:
        if super().can_undo:
            super().undo()
        elif self.playing:
            self.playing.director.undo()

    def direct(self, record: Record, *, replaying: bool) -> Director:
        director = Director(record, self.app.effects, self._camera, replaying=replaying)
        director.on_dig = self._board.changed
        return director

    def stage(self) -> None:
        assert self.director
        war, self.lobby.page = self.director.war, ""
        self._orders = Orders(self.director, self._camera)
        self._board_gestures = Gestures(self._camera, self._orders)
        self._board.show(war.land, self._orders)
        self.director.crew_aims = self.crew_aims
        fill(self._news)
        # A replay and a friend's turn leave the camera where it is.
        if self._set_out != (war.seed, war.terms):
            self._set_out = war.seed, war.terms
            mine = (
                self.director.record.post.mine if self.director.record.post else range(len(war.terms.seats))
            )
            bases = sorted(
                war.bases,
                key=lambda cell: (bool(war.terms.seats[war.bases[cell]].bot), war.bases[cell] not in mine),
            )
            self._camera.set_out(war, bases[0], bases[-1])

    def take(self, world: World, *, at_once: bool) -> None:
        assert isinstance(world, Land)
        self.lobby.page, self.lobby.home = self.lobby.page or "ways", world
        self.app.jobs.start(
            "Laying the board",
            home_from(world, Terms.agreed(self.lobby.duellists)),
            self._show_backdrop,
            key=self,
        )

    def new(self) -> None:
        self.lobby.page, self.lobby.home = "ways", None
        self._board_gestures = Gestures(self._camera, Onlooker())
        if self.director is None:
            self._show_backdrop(_backdrop())

    def cancel(self) -> None:
        aiming = self._section and self._section.sights.held
        super().cancel()
        self.lobby.back_out()
        if self.options_open:
            self.options_open = False
        elif (orders := self.playing) and not aiming:
            (orders.director.undo if orders.director.shootout else orders.back_out)()

    def confirm(self) -> None:
        """What Space and Enter do."""
        if self.lobby.page == "ways":
            self.lobby.quick_campaign()
        elif self.playing and self.reel:
            toggle_pause(self)
        elif orders := self.playing:
            (orders.director.fire if orders.director.shootout else orders.confirm)()

    def toggle_options(self) -> None:
        self.options_open = not self.options_open

    def leave_it_to_crews(self, always: bool) -> None:
        self.crew_aims = always
        remember("crew-aims", always)
        for director in filter(None, (self.director, self._live)):
            director.crew_aims = always

    def frame(self, seconds: float) -> bool:
        since, orders = time.perf_counter(), self.playing
        director = orders.director if orders and self.drawn else None
        lively = bool(director and director.tick(seconds))
        shootout = orders and orders.director.shootout
        if shootout and shootout.dressed:
            if self._section is None:
                self._section = SectionScene(self.app, shootout)
                self.scene.append(self._section.element)
            else:
                lively |= self._section.frame(shootout, seconds, since)
        section = self._section if shootout and shootout.open else None
        self._turn_to(section)
        if section is None or not self.drawn:
            lively |= self._steering.tick(seconds) | self._camera.glide(seconds, calm=self.app.effects.calm)
            lively |= self._board.frame(seconds)
        self._tell(orders)
        self._moment.update()
        return lively

    def _turn_to(self, section: SectionScene | None) -> None:
        gestures = section.gestures if section else self._board_gestures
        if gestures is not self.gestures:
            self.gestures.cancel()
            self.gestures.let_go()
            self.gestures = gestures
            fill(self._news)
        if self._section:
            self._section.element.hidden = section is None
        self.scene.dataset.pointer = self._pointer(section)

    def _pointer(self, section: SectionScene | None) -> str:
        gestures, orders = self.gestures, self.playing
        if gestures.grabbing:
            return "grab"
        if section:
            near = gestures.hover and section.sights.within_reach(
                gestures.camera.to_world(*gestures.hover[:2])
            )
            return "brush" if near else "away"
        return "hand" if orders and orders.answers_a_click else "away"

    def _tell(self, orders: Orders | None) -> None:
        self.app.notices.hint = self._coach.hint(orders) if orders else ""
        if orders is None:
            return
        pageant, cell = orders.director.pageant, orders.cursor
        self._helm.update(ground_at(orders.director.war, cell) if cell else self._how_to_turn)
        for line in pageant.lines:
            if self._lines.childElementCount >= _MOST_LINES:
                self._lines.firstElementChild.remove()
            self._lines.append(el("p", "", line))
        if pageant.banners:
            fill(self._news, el("p", "panel", pageant.banners[-1]))
        pageant.lines.clear()
        pageant.banners.clear()

    def _what_panels_show(self) -> object:
        orders = self.playing
        shootout = orders and orders.director.shootout
        aiming = shootout and (shootout.persons_turn, shootout.aim)
        return orders and (orders.moment, orders.director.screen, aiming, self.app.notices.hint)

    def _start(self, terms: Terms, land: Land | None, by_link: bool) -> None:
        def beginning() -> Work[Record]:
            home = (yield from part(home_from(land, terms), 0, 0.3)) if land else None
            return Record.of(
                (yield from part(War.begin(terms, fresh_seed(), home), 0.3, 1)), match_name(terms.seats)
            )

        self.app.notices.dismiss()
        self.app.jobs.start(
            "Laying the board", beginning(), lambda record: self.start(record, by_link=by_link), key=self
        )

    def _choose_board(self, mine: bool) -> None:
        async def fetch() -> None:
            editor = await self.app.view_of(self.app.tab_for(Land.kind))
            if editor.world and self.lobby.page:
                self.take(editor.world, at_once=False)

        self.app.notices.dismiss()
        if mine:
            self.app.loop.spawn(fetch())
        else:
            self.lobby.home = None
            self._show_backdrop(_backdrop())

    def _show_backdrop(self, land: Land) -> None:
        self._board.show(land, None)
        self._camera.adopt(height=USUAL.height)
        self._board_gestures = Gestures(self._camera, Onlooker())
        self._camera.fit()
        self._set_out = None

    def _panels(self) -> Child:
        def on_board() -> bool:
            return bool(self.playing and self.playing.director.screen != "section")

        options = el(
            "section",
            "panel side stack options",
            stance_controls(self._steering),
            hud.crew_switch(self, "Always let the crew aim"),
            aria_label="View and options",
            hidden=lambda: not self.options_open,
        )
        return (
            rebuilt(el("div"), lambda: self.playing, self._game_panels),
            el("div", "", options, self._helm.element, hidden=lambda: not on_board()),
            self._news,
            self._lines,
            rebuilt(el("div"), lambda: self.playing and self.reel, lambda: self.playing and replay_bar(self)),
            rebuilt(el("div"), self._sheet_key, self._sheet),
        )

    def _game_panels(self) -> Child:
        if not (orders := self.playing):
            return None
        director = orders.director
        return (
            el("div", "", hud.standings(director), hidden=lambda: director.screen == "section"),
            hud.orders_dock(orders),
            rebuilt(
                el("div"),
                lambda: director.screen == "section" and director.shootout,
                lambda: (
                    director.screen == "section"
                    and director.shootout
                    and hud.gunnery(self, director, director.shootout)
                ),
            ),
            hud.pace_buttons(self, director),
            el("p", "unseen", lambda: orders.spoken, role="status"),
        )

    def _sheet_key(self) -> object:
        director = self.director
        return self.lobby.page or (director and (director, director.screen, director.war.turn))

    def _sheet(self) -> Js:
        director = self.director
        if self.lobby.page:
            return self.lobby.build(self.stage if director and not director.war.over else None)
        if director and director.screen == "post":
            return post_board(self, art.portrait("base", director.war.turn))
        if director and director.screen == "result":
            war, by_link = director.war, bool(director.record.post)
            fill(self._news)
            return result_board(self, director, lambda: self._start(war.terms, war.home, by_link))
        return None


@cache
def _backdrop() -> Land:
    return first_world("campaign", land_stored.restore)


VIEW = CampaignView
