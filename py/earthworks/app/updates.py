"""Has the service worker keep the site for use offline, and tells the user of a new release."""

import time
from contextlib import suppress

import js
from pyodide.ffi import JsException

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.loop import Loop
from earthworks.browser.notices import Notices

_SECONDS_BETWEEN_LOOKS = 600


class Updates:
    """The worker (static/sw.js) installs a release by itself. This tab keeps its own until it reloads."""

    def __init__(self, loop: Loop, notices: Notices, workers: Js) -> None:
        self._loop, self._notices, self._workers = loop, notices, workers
        self._looked = 0.0
        loop.on(workers, "controllerchange", lambda _: self._ask_what_is_kept())
        loop.on(workers, "message", lambda event: self._told(event.data))
        loop.on(js.window, "online", lambda _: loop.spawn(self.look()))
        loop.on(js.document, "visibilitychange", lambda _: self._look_if_due())

    async def look(self) -> None:
        self._looked = time.time()
        self._ask_what_is_kept()
        if js.navigator.onLine:
            with suppress(JsException):  # The browser forbids workers, or the host is out of reach.
                registration = await self._workers.register("sw.js")
                if registration and not registration.installing:
                    await registration.update()

    def _look_if_due(self) -> None:
        if not js.document.hidden and time.time() - self._looked > _SECONDS_BETWEEN_LOOKS:
            self._loop.spawn(self.look())

    def _ask_what_is_kept(self) -> None:
        worker = self._workers.controller
        # Until ours is installed, the page may be under the worker of a site in a folder above.
        if worker and worker.scriptURL == js.URL.new("sw.js", js.location.href).href:
            worker.postMessage("Which release?")

    def _told(self, release: str) -> None:
        page = js.document.documentElement.dataset
        page.offline = "ready"
        if release != page.release:
            reload = button("Reload", lambda: js.location.reload(), "soft")
            self._notices.report("A new version is ready", ["Reload now, or get it next time."], reload)


def keep_offline(loop: Loop, notices: Notices) -> None:
    """For when the page is ready, so that caching never slows a start."""
    with suppress(JsException):  # In a sandbox, even looking for workers is an error.
        workers = getattr(js.navigator, "serviceWorker", None)
        if workers and js.document.documentElement.dataset.release:
            loop.spawn(Updates(loop, notices, workers).look())
