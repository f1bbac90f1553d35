"""Has the service worker keep the site for use offline, and tells the user of a new release."""

import time
from contextlib import suppress

import js
from pyodide.ffi import JsException

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.loop import Loop
from earthworks.browser.notices import Notices

_SECONDS_BETWEEN_CHECKS = 600


class Updates:
    """Checks for new releases, and offers to reload when there is one.

    The worker (static/sw.js) installs a release by itself. This tab keeps its own until it reloads.
    """

    def __init__(self, loop: Loop, notices: Notices, workers: Js) -> None:
        self._loop, self._notices, self._workers = loop, notices, workers
        self._checked_at = 0.0
        loop.on(workers, "controllerchange", lambda _: self._ask_for_release())
        loop.on(workers, "message", lambda event: self._on_release(event.data))
        loop.on(js.window, "online", lambda _: loop.spawn(self.check()))
        loop.on(js.document, "visibilitychange", lambda _: self._check_if_due())

    async def check(self) -> None:
        """Register the service worker, and have it look for a new release."""
        self._checked_at = time.time()
        self._ask_for_release()
        if js.navigator.onLine:
            with suppress(JsException):  # The browser forbids workers, or the host is out of reach.
                registration = await self._workers.register("sw.js")
                if registration and not registration.installing:
                    await registration.update()

    def _check_if_due(self) -> None:
        if not js.document.hidden and time.time() - self._checked_at > _SECONDS_BETWEEN_CHECKS:
            self._loop.spawn(self.check())

    def _ask_for_release(self) -> None:
        worker = self._workers.controller
        # Until ours is installed, the page may be under the worker of a site in a folder above.
        if worker and worker.scriptURL == js.URL.new("sw.js", js.location.href).href:
            worker.postMessage("Which release?")

    def _on_release(self, release: str) -> None:
        page = js.document.documentElement.dataset
        page.offline = "ready"
        if release != page.release:
            reload = button("Reload", lambda: js.location.reload(), "soft")
            self._notices.report("A new version is ready", ["Reload now, or get it next time."], reload)


def keep_offline(loop: Loop, notices: Notices) -> None:
    """Start the service worker. Call it once the page is ready, so that caching never slows a start."""
    with suppress(JsException):  # In a sandbox, even looking for workers is an error.
        workers = getattr(js.navigator, "serviceWorker", None)
        if workers and js.document.documentElement.dataset.release:
            loop.spawn(Updates(loop, notices, workers).check())
