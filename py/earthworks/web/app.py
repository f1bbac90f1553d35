"""The shell that every view lives in."""

import asyncio
import re
from contextlib import suppress
from typing import Any

import js

from earthworks.core.errors import UserError
from earthworks.core.work import T, Work
from earthworks.core.world import World
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.web import archives, dom
from earthworks.web.bridge import Js
from earthworks.web.controls import button
from earthworks.web.dialogs import Dialog
from earthworks.web.files import Files
from earthworks.web.keyboard import Keyboard
from earthworks.web.keys import typing
from earthworks.web.library import Library
from earthworks.web.loop import Loop, in_slices
from earthworks.web.notices import Notices
from earthworks.web.open_world import OpenWorld
from earthworks.web.releases import keep_offline
from earthworks.web.speaker import Speaker
from earthworks.web.stage import Stage
from earthworks.web.store import StoreError
from earthworks.web.tabs import TABS, Tab
from earthworks.web.topbar import TopBar
from earthworks.web.view import View
from earthworks.web.warming import warm_up

_JOB_SECONDS = 0.025
_LINK = re.compile(r"#w\d")


class App:
    def __init__(self) -> None:
        self.view: View | None = None
        self.tab = TABS[0]
        self.panels_hidden = False
        self._views: dict[str, View] = {}
        self.open_worlds: dict[str, OpenWorld[Any]] = {}
        self._switching = asyncio.Lock()
        self.jobs, self.effects, self.speaker = Jobs(), Effects(), Speaker()
        self.notices = Notices(self.jobs)
        self.loop = Loop(self._frame, self.notices.alert)
        self.stage = Stage(self.loop, lambda: self.view.gestures if self.view else None, self.speaker.wake)
        self.library = Library(self)
        self.files = Files(self)
        self.dialog = Dialog(self.loop, self.pause, self.stage.focus)
        self._bar = TopBar(self)
        self._panels = dom.el("div", "panels", hidden=lambda: self.panels_hidden)
        self.effects.calm = js.matchMedia("(prefers-reduced-motion: reduce)").matches

        root = js.document.getElementById("app")
        main = dom.el("main", "", self.stage.element, self._panels, self.notices.element)
        root.append(self._bar.element, main, self.dialog.element, self.files.input)
        self.stage.measure()
        for event in dom.EVENTS:
            self.loop.on(root, event, self._control_used)
        Keyboard(self, self._bar.shortcuts)
        self.loop.on(js.document, "paste", self._pasted)
        self.loop.on(js.window, "hashchange", lambda _: self.loop.spawn(self.go_to_address()))
        self.loop.on(js.window, "pagehide", lambda _: self._flush())
        self.loop.on(js.document, "visibilitychange", lambda _: self._flush() if js.document.hidden else None)

    def pause(self) -> None:
        if self.view:
            self.view.pause()

    @property
    def views(self) -> list[View]:
        return list(self._views.values())

    def holder_of(self, id: str) -> View | None:
        """A view that has this stored world open."""
        views = (view for view in (self.view, *self.views) if view and view.keeper and view.keeper.id == id)
        return next(views, None)

    async def work(self, title: str, work: Work[T]) -> T:
        """As a job, with progress. If the user cancels it, so is the task that waits for it."""
        if self.view is None:
            return await in_slices(work)
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def watched() -> Work[None]:
            try:
                yield 0
                future.set_result((yield from work))
            except Exception as error:
                future.set_exception(error)
            finally:
                future.cancel()

        started = watched()
        next(started)  # or dropping it would not reach its `finally`
        self.jobs.start(title, started, lambda _: None)
        del started
        self.loop.wake()
        return await future

    def share(self) -> None:
        self.pause()
        if world := self.view and self.view.lasting:
            self.loop.spawn(self.files.share(world))

    async def go_to_address(self) -> None:
        address = js.location.hash
        if not _LINK.match(address):
            await self.show(_tab_in_address())
            return
        # Or a reload would open it a second time.
        js.history.replaceState(None, "", f"#{self.tab.name}")
        self.dialog.close()
        await self.files.follow(address)

    def tab_for(self, kind: str) -> Tab:
        return next(tab for tab in (self.tab, *TABS) if tab.kind == kind)

    async def view_of(self, tab: Tab) -> View:
        async with self._switching:
            if tab.name not in self._views:
                await archives.load(tab.name)
                kind = tab.view()
                world, id = None, None
                try:
                    if tab.kind not in self.open_worlds and (entry := await self.library.latest(tab.kind)):
                        world, id = await self.library.load(entry, kind.restore), entry.id
                except UserError as error:
                    self.notices.alert(f"{error} It is left as it was, in My worlds.")
                view = self._views[tab.name] = kind(self, world, id)
                view.scene.hidden = view.panels.hidden = True
                self.stage.element.append(view.scene)
                self._panels.append(view.panels)
        return self._views[tab.name]

    async def show(self, tab: Tab) -> View:
        if self.view and tab is not self.tab:
            self.notices.clear_alert()
        view = await self.view_of(tab)
        if view is not self.view:
            self.pause()
            self.effects.particles.clear()
            if self.view:
                self.notices.hint, self.panels_hidden, self.effects.wind = "", False, 0
                self.notices.announce("")
                self.jobs.cancel()
            self.view, self.tab = view, tab
            view.enter()
            for each in self._views.values():
                each.scene.hidden = each.panels.hidden = each is not view
            self.stage.measure()  # on a phone, an editor's dock takes part of its room
        if tab is not _tab_in_address():
            js.location.hash = tab.name
        self.stage.focus()
        return view

    async def open(self, world: World, id: str | None = None, to: str = "") -> None:
        self.pause()
        view = await self.show(_tab_named(to) if to else self.tab_for(world.kind))
        view.open(world, id)
        self.notices.dismiss()

    async def reopen(self, id: str) -> None:
        """A world that this browser has kept."""
        entry = await self.library.entry(id)
        view = await self.view_of(self.tab_for(entry.kind))
        if self.holder_of(id):
            await self.show(self.tab_for(entry.kind))
            view.come_back()
        else:
            await self.open(await self.library.load(entry, view.restore), id)

    async def visit(self, world: World, to: str = "") -> None:
        """Open a world that the user may not expect to take the last one's place, and offer the way back."""
        view = await self.view_of(self.tab_for(world.kind))
        before, keeper = view.world, view.keeper
        await self.open(world, to=to)
        if before and keeper:
            back = button("Go back", lambda: self.loop.spawn(self.reopen(keeper.id)), "soft")
            self.notices.report(f"Opened {world.name}", [f"{before.name} is kept in My worlds."], back)

    async def hand_over(self, world: World, to: str, *, at_once: bool = False) -> None:
        view = await self.show(_tab_named(to))
        view.take(world, at_once=at_once)

    def _frame(self, seconds: float) -> bool:
        view = self.view
        if view is None:
            return False
        # A slider can ask for worlds faster than they are drawn, so each is shown before the next is made.
        if view.drawn:
            self.jobs.advance(_JOB_SECONDS)
        self.effects.tick(seconds)
        lively = view.frame(seconds)
        while self.effects.sounds:
            self.speaker.play(*self.effects.sounds.pop())
        return lively or self.effects.lively or self.jobs.current is not None

    def _control_used(self, event: Js) -> None:
        clicked = event.type == "click" and event.detail and event.target.closest("button, a")
        if clicked and not event.target.closest("dialog"):
            self.stage.focus()
        if event.type == "click":
            self.speaker.wake()
        if event.type == "change":
            self.notices.dismiss()
        if event.type == "pointerdown" and event.button == 0 and event.target.closest("#stage"):
            self.notices.drop_report()
        dom.dispatch(event)

    def _pasted(self, event: Js) -> None:
        if self.view and not (self.dialog.element.open or typing(event)):
            text = event.clipboardData.getData("text/plain")
            if _LINK.search(text[:2000]):
                self.loop.spawn(self.files.follow(text))
            else:
                self.view.paste(text)

    def _flush(self) -> None:
        self.pause()
        for view in self._views.values():
            if view.keeper:
                view.keeper.flush()


def _tab_named(name: str) -> Tab:
    return next((tab for tab in TABS if tab.name == name), TABS[0])


def _tab_in_address() -> Tab:
    return _tab_named(js.location.hash.removeprefix("#"))


async def start() -> App:
    app = App()
    with suppress(StoreError):  # the first save tells the user
        await app.library.store.open()
    if _LINK.match(js.location.hash):
        with app.loop.guard():
            await app.go_to_address()
    view = app.view or await app.show(_tab_in_address())
    while not view.drawn:
        view.frame(0)
    dom.refresh()
    js.document.documentElement.dataset.state = "ready"
    app.loop.wake()
    keep_offline(app.loop, app.notices)
    app.loop.spawn(warm_up(app.loop), shows=False)
    return app
