"""The app: the services that views share, and the switching between views and between worlds."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import js

from earthworks.app.tabs import TABS, Tab, tab_named
from earthworks.browser import dom
from earthworks.browser.audio import Audio
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dialog import Dialog
from earthworks.browser.files import Files
from earthworks.browser.loop import Loop, run_in_slices
from earthworks.browser.notices import Notices
from earthworks.browser.stage import Stage
from earthworks.core.errors import UserError
from earthworks.core.work import T, Work
from earthworks.core.world import World
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.storage.autosaver import Autosaver
from earthworks.storage.library import Library
from earthworks.storage.open_document import OpenDocument
from earthworks.storage.store import GENERATED, PLACEHOLDER
from earthworks.views.shared.ui.view import View

WorldAction = Callable[["App", World], Awaitable[None]]
_JOB_SECONDS, _PICTURE_SECONDS = 0.025, 0.02


class App:
    """Holds the open views, and implements the `AppServices` that they use.

    Storage and the dialogs are built on top of it, so the three ways into them are passed in.
    """

    def __init__(
        self,
        make_library: Callable[["App"], Library],
        open_files: Callable[["App", list[Js]], Awaitable[None]],
        share: WorldAction,
    ) -> None:
        self._share = share
        self.view: View | None = None
        self.tab = TABS[0]
        self.panels_hidden = False
        self._views: dict[str, View] = {}
        self.documents: dict[str, OpenDocument[Any]] = {}
        self._switching = asyncio.Lock()
        self.jobs, self.effects, self.audio = Jobs(), Effects(), Audio()
        self.notices = Notices(self.jobs)
        self.loop = Loop(self._frame, self.notices.alert)
        self.stage = Stage(self.loop, lambda: self.view.gestures if self.view else None, self.audio.wake)
        self.library = make_library(self)
        self.files = Files(self.loop, lambda files: self.loop.spawn(open_files(self, files)))
        self.dialog = Dialog(self.loop, self.pause, self.stage.focus)
        self.panels = dom.el("div", "panels", hidden=lambda: self.panels_hidden)
        self.effects.reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)").matches

    def pause(self) -> None:
        if self.view:
            self.view.pause()

    @property
    def views(self) -> list[View]:
        return list(self._views.values())

    async def run_job(self, title: str, work: Work[T]) -> T:
        """Run work as a job with a progress bar, and return its result.

        If the user cancels the job, the task that waits for it is cancelled too.
        """
        if self.view is None:
            return await run_in_slices(work)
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

    def with_world(self, action: WorldAction, *, for_export: bool = False) -> None:
        """Run an action on the world on the screen, as it is once the jobs before it are done."""
        view = self.view

        def start() -> None:
            self.pause()
            if world := view and (view.exportable if for_export else view.snapshot):
                self.loop.spawn(action(self, world))

        if view and view.editor:
            view.editor.catch_up()
        self.jobs.run_in_order(start)

    def share(self, world: World | None = None) -> None:
        if world:
            self.loop.spawn(self._share(self, world))
        else:
            self.with_world(self._share)

    def tab_for(self, kind: str) -> Tab:
        """Return the tab that opens this kind of world, preferring the one on the screen."""
        return next(tab for tab in (self.tab, *TABS) if tab.kind == kind)

    async def view_of(self, tab: Tab) -> View:
        """Return a tab's view. The first call loads its code and the world that it last had open."""
        async with self._switching:
            if tab.name not in self._views:
                view_class = await tab.load()
                await view_class.read_stored(self)
                autosaver = None
                try:
                    if tab.kind not in self.documents and (entry := await self.library.latest(tab.kind)):
                        autosaver = await self.library.load(entry.id, view_class.restore)
                except UserError as error:
                    self.notices.alert(f"{error} It is left as it was, in My worlds.")
                view = self._views[tab.name] = view_class(self, autosaver)
                view.scene.hidden = view.panels.hidden = True
                self.stage.element.append(view.scene)
                self.panels.append(view.panels)
        return self._views[tab.name]

    async def current_world(self, kind: str) -> World | None:
        return (await self.view_of(self.tab_for(kind))).world

    async def show(self, tab: Tab) -> View:
        """Switch to a tab, and return its view."""
        if self.view and tab is not self.tab:
            self.notices.view_changed()
        view = await self.view_of(tab)
        if view is not self.view:
            self.pause()
            self.effects.particles.clear()
            if self.view:
                self.dialog.close()  # Back changes the view behind it
                self.notices.hint, self.panels_hidden, self.effects.wind = "", False, 0
                self.notices.announce("")
            self.view, self.tab = view, tab
            view.enter()
            for each in self._views.values():
                each.scene.hidden = each.panels.hidden = each is not view
            self.stage.measure()  # on a phone, an editor's dock takes part of its room
        if tab is not tab_in_address():
            js.location.hash = tab.name
        self.stage.focus()
        return view

    async def open(self, world: World, to: str = "") -> None:
        """Add a world to My worlds, and show it."""
        await self._open(self.library.add(world), tab_named(to) if to else self.tab_for(world.kind))

    async def reopen(self, id: str) -> None:
        """Show a world that is in My worlds."""
        await self.wait_for_jobs()
        tab = self.tab_for((await self.library.entry(id)).kind)
        view = await self.view_of(tab)
        if view.autosaver and view.autosaver.id == id:
            await self.show(tab)
            view.return_to_world()
        else:
            await self._open(await self.library.load(id, view.restore), tab)

    async def visit(self, world: World, to: str = "") -> None:
        """Open a world that the user may not expect to take the last one's place, and offer the way back.

        There is none to a placeholder in another view, which the user neither asked for nor is looking at.
        """
        view = await self.view_of(self.tab_for(world.kind))
        before = view.autosaver
        if before and before.state == PLACEHOLDER and view is self.view:
            before.state = GENERATED
        await self.open(world, to=to)
        if before and before.state != PLACEHOLDER:
            self.offer_way_back(f"Opened {world.name}", before.world, lambda: self.reopen(before.id))

    def offer_way_back(self, title: str, before: World, go_back: Callable[[], Awaitable[object]]) -> None:
        def pressed() -> None:
            self.notices.drop_report()
            self.loop.spawn(go_back())

        back = button("Go back", pressed, "soft")
        self.notices.report(title, [f"{before.name} is kept in My worlds."], back, sticky=True)

    async def hand_over(self, world: World, to: str, *, at_once: bool = False) -> None:
        view = await self.show(tab_named(to))
        view.receive_world(world, at_once=at_once)

    async def resume_play(self, to: str) -> None:
        (await self.show(tab_named(to))).resume_play()

    async def _open(self, autosaver: Autosaver, tab: Tab) -> None:
        await self.wait_for_jobs()
        self.pause()
        (await self.show(tab)).open(autosaver)
        self.notices.dismiss()

    def _frame(self, seconds: float) -> bool:
        """Advance the jobs, the effects and the view, and return whether another frame is wanted."""
        view = self.view
        if view is None:
            return False
        # A slider can ask for worlds faster than they are drawn, so each is shown before the next is made.
        if drawn := view.drawn:
            self.jobs.advance(_JOB_SECONDS)
        self.effects.tick(seconds)
        animating = view.frame(seconds)
        if drawn or not animating:
            dom.fill_waiting(_PICTURE_SECONDS)
        while self.effects.sounds:
            self.audio.play(*self.effects.sounds.pop())
        return animating or self.effects.active or self.jobs.current is not None


def tab_in_address() -> Tab:
    return tab_named(js.location.hash.removeprefix("#"))
