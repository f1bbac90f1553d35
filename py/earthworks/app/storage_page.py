"""Connects storage to the browser: other tabs, the page's closing, and the notices."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import js
from pyodide.ffi import JsException

from earthworks.app import file_menu
from earthworks.app.shell import App
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.indexed_db import IndexedDb
from earthworks.browser.loop import run_in_slices
from earthworks.browser.preferences import recall, remember
from earthworks.core.work import T, Work
from earthworks.core.world import World
from earthworks.storage.library import Library
from earthworks.storage.store import EDITED, StoreError
from earthworks.views.shared.ui.view import View

_BACKGROUND_SLICE, _BACKGROUND_PAUSE = 0.003, 0.004


class StoragePage:
    """The browser's implementation of `storage.page.Page`."""

    recall, remember, sleep = staticmethod(recall), staticmethod(remember), staticmethod(asyncio.sleep)

    def __init__(self, app: App) -> None:
        self._app, self._failure, self._has_asked = app, "", False
        self.library = Library(IndexedDb(self._disconnected), self)
        self._channel = js.BroadcastChannel.new("earthworks")
        on = app.loop.on
        on(self._channel, "message", self._refresh)
        for event in ("focus", "pageshow"):
            on(js.window, event, self._refresh)
        on(
            js.document,
            "visibilitychange",
            lambda event: (self._flush if js.document.hidden else self._refresh)(event),
        )
        on(js.window, "pagehide", self._flush)
        on(js.window, "beforeunload", self._leaving)

    @property
    def views(self) -> Sequence[View]:
        return sorted(self._app.views, key=lambda view: view is not self._app.view)

    def spawn(self, task: Awaitable[object], delay: float = 0) -> None:
        if delay:
            asyncio.get_running_loop().call_later(delay, self._app.loop.spawn, task)
        else:
            self._app.loop.spawn(task)

    async def run(self, work: Work[T], *, background: bool = False) -> T:
        return await (
            run_in_slices(work, _BACKGROUND_SLICE, _BACKGROUND_PAUSE) if background else run_in_slices(work)
        )

    async def run_as_job(self, title: str, work: Work[T]) -> T:
        return await self._app.run_job(title, work)

    def store_changed(self) -> None:
        self._channel.postMessage("changed")
        # Firefox asks the user, so not before there is something to lose.
        if not self._has_asked and any(
            view.autosaver and view.autosaver.state == EDITED for view in self.views
        ):
            self._has_asked = True
            self.spawn(_ask_to_persist())

    def report(self, title: str, text: str, undo: Callable[[], object] | None = None) -> None:
        notices = self._app.notices

        def bring_back() -> None:
            assert undo
            notices.drop_report()
            undo()

        notices.report(title, [text], undo and button("Bring it back", bring_back, "soft"), sticky=True)

    def show_failure(self, world: World, error: StoreError) -> None:
        app = self._app

        def download() -> None:
            # The user may have gone on editing since.
            latest = next(
                (view.snapshot for view in self.views if view.world and view.world.name == world.name), None
            )
            self.spawn(file_menu.save(app, latest or world))

        self._failure = f"This browser cannot keep your work ({error}). Use Save to download it."
        app.notices.alert(self._failure, button("Download", download, "soft"))

    def hide_failure(self) -> None:
        if self._failure:
            self._app.notices.withdraw(self._failure)
            self._failure = ""

    def _disconnected(self) -> None:
        self.library.disconnected()

    def _refresh(self, _: Js) -> None:
        if not js.document.hidden:
            self.library.refresh_soon()

    def _flush(self, _: Js) -> None:
        self._app.pause()
        self.library.flush()

    def _leaving(self, event: Js) -> None:
        """Save what can be saved, and ask the browser to warn the user if work would still be lost."""
        typed_name = self._app.dialog.element.querySelector(".gallery input:focus")
        renaming = typed_name and typed_name.value != typed_name.dataset.stored
        if renaming:
            typed_name.blur()
        self._flush(event)
        if renaming or self.library.work_at_risk or self._app.jobs.changing:
            event.preventDefault()


async def _ask_to_persist() -> None:
    with suppress(JsException, AttributeError):  # a page that is not secure cannot ask
        await js.navigator.storage.persist()
