"""The shell that every view lives in."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any

import js

from earthworks.app.files import Files
from earthworks.app.keyboard import Keyboard
from earthworks.app.preload import warm_up
from earthworks.app.storage_page import StoragePage
from earthworks.app.tabs import TABS, Tab
from earthworks.app.top_bar import TopBar
from earthworks.app.updates import keep_offline
from earthworks.browser import archives, dom
from earthworks.browser.audio import Audio
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dialog import Dialog
from earthworks.browser.keys import typing
from earthworks.browser.loop import Loop, in_slices
from earthworks.browser.notices import Notices
from earthworks.browser.stage import Stage
from earthworks.core.errors import UserError
from earthworks.core.work import T, Work
from earthworks.core.world import World
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.storage.autosaver import Autosaver
from earthworks.storage.open_document import OpenDocument
from earthworks.storage.store import GENERATED, PLACEHOLDER
from earthworks.views.shared.ui.view import View

_JOB_SECONDS = 0.025
_LINK = re.compile(r"#w\d")


class App:
    def __init__(self) -> None:
        self.view: View | None = None
        self.tab = TABS[0]
        self.panels_hidden = False
        self._views: dict[str, View] = {}
        self.documents: dict[str, OpenDocument[Any]] = {}
        """By kind of world."""
        self._switching = asyncio.Lock()
        self.jobs, self.effects, self.audio = Jobs(), Effects(), Audio()
        self.notices = Notices(self.jobs)
        self.loop = Loop(self._frame, self.notices.alert)
        self.stage = Stage(self.loop, lambda: self.view.gestures if self.view else None, self.audio.wake)
        self.library = StoragePage(self).library
        self.files = Files(self)
        self.dialog = Dialog(self.loop, self.pause, self.stage.focus)
        self._bar = TopBar(self)
        self._panels = dom.el("div", "panels", hidden=lambda: self.panels_hidden)
        self.effects.reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)").matches

        root = js.document.getElementById("app")
        main = dom.el("main", "", self.stage.element, self._panels, self.notices.element)
        root.append(self._bar.element, main, self.dialog.element, self.files.input)
        self.stage.measure()
        for event in dom.EVENTS:
            self.loop.on(root, event, self._control_used)
        Keyboard(self, self._bar.shortcuts)
        self.loop.on(js.document, "paste", self._pasted)
        self.loop.on(js.window, "hashchange", lambda _: self.loop.spawn(self.go_to_address()))

    def pause(self) -> None:
        if self.view:
            self.view.pause()

    @property
    def views(self) -> list[View]:
        return list(self._views.values())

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

    async def wait_for_jobs(self) -> None:
        while self.jobs.current:
            await asyncio.sleep(0.02)

    def with_world(self, action: Callable[[World], Awaitable[object]], *, pictured: bool = False) -> None:
        """Give an action the world on the screen, as it is once the jobs before it are done."""
        view = self.view

        def start() -> None:
            self.pause()
            if world := view and (view.pictured if pictured else view.lasting):
                self.loop.spawn(action(world))

        self.jobs.run_in_order(start)

    def share(self) -> None:
        self.with_world(self.files.share)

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
                autosaver = None
                try:
                    if tab.kind not in self.documents and (entry := await self.library.latest(tab.kind)):
                        autosaver = await self.library.load(entry.id, kind.restore)
                except UserError as error:
                    self.notices.alert(f"{error} It is left as it was, in My worlds.")
                view = self._views[tab.name] = kind(self, autosaver)
                view.scene.hidden = view.panels.hidden = True
                self.stage.element.append(view.scene)
                self._panels.append(view.panels)
        return self._views[tab.name]

    async def current_world(self, kind: str) -> World | None:
        return (await self.view_of(self.tab_for(kind))).world

    async def show(self, tab: Tab) -> View:
        if self.view and tab is not self.tab:
            self.notices.view_changed()
        view = await self.view_of(tab)
        if view is not self.view:
            self.pause()
            self.effects.particles.clear()
            if self.view:
                self.notices.hint, self.panels_hidden, self.effects.wind = "", False, 0
                self.notices.announce("")
            self.view, self.tab = view, tab
            view.enter()
            for each in self._views.values():
                each.scene.hidden = each.panels.hidden = each is not view
            self.stage.measure()  # on a phone, an editor's dock takes part of its room
        if tab is not _tab_in_address():
            js.location.hash = tab.name
        self.stage.focus()
        return view

    async def open(self, world: World, to: str = "") -> None:
        """Add a world to My worlds, and show it."""
        await self._open(self.library.add(world), _tab_named(to) if to else self.tab_for(world.kind))

    async def reopen(self, id: str) -> None:
        """Show a world that is in My worlds."""
        await self.wait_for_jobs()
        tab = self.tab_for((await self.library.entry(id)).kind)
        view = await self.view_of(tab)
        if view.autosaver and view.autosaver.id == id:
            await self.show(tab)
            view.come_back()
        else:
            await self._open(await self.library.load(id, view.restore), tab)

    async def visit(self, world: World, to: str = "") -> None:
        """Open a world that the user may not expect to take the last one's place, and offer the way back."""
        before = (await self.view_of(self.tab_for(world.kind))).autosaver
        if before and before.state == PLACEHOLDER:
            before.state = GENERATED
        await self.open(world, to=to)
        if before:
            self.offer_way_back(f"Opened {world.name}", before.world, lambda: self.reopen(before.id))

    def offer_way_back(self, title: str, before: World, go_back: Callable[[], Awaitable[object]]) -> None:
        def pressed() -> None:
            self.notices.drop_report()
            self.loop.spawn(go_back())

        back = button("Go back", pressed, "soft")
        self.notices.report(title, [f"{before.name} is kept in My worlds."], back, lasting=True)

    async def hand_over(self, world: World, to: str, *, at_once: bool = False) -> None:
        view = await self.show(_tab_named(to))
        view.take(world, at_once=at_once)

    async def _open(self, autosaver: Autosaver, tab: Tab) -> None:
        await self.wait_for_jobs()
        self.pause()
        (await self.show(tab)).open(autosaver)
        self.notices.dismiss()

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
            self.audio.play(*self.effects.sounds.pop())
        return lively or self.effects.active or self.jobs.current is not None

    def _control_used(self, event: Js) -> None:
        clicked = event.type == "click" and event.detail and event.target.closest("button, a")
        if clicked and not event.target.closest("dialog"):
            self.stage.focus()
        if event.type == "click":
            self.audio.wake()
        if event.type == "change":
            self.notices.user_went_on()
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


def _tab_named(name: str) -> Tab:
    return next((tab for tab in TABS if tab.name == name), TABS[0])


def _tab_in_address() -> Tab:
    return _tab_named(js.location.hash.removeprefix("#"))


async def start() -> App:
    app = App()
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
