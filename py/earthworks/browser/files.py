"""The ways by which files enter and leave the page: the file chooser, dropping, and downloads."""

from collections.abc import Callable

import js

from earthworks.browser.bridge import Js, blob
from earthworks.browser.dom import el
from earthworks.browser.loop import Loop


class Files:
    """Passes the files that the user chooses or drops to `on_open`, and downloads files."""

    def __init__(self, loop: Loop, on_open: Callable[[list[Js]], object]) -> None:
        self._on_open, self._url = on_open, ""
        self.interceptor: Callable[[list[Js]], object] | None = None
        """Gets the files in place of `on_open`, while a dialog asks for files."""
        self.input = el("input", type="file", multiple=True, hidden=True, on_change=self._chosen)
        loop.on(js.window, "dragover", lambda event: event.preventDefault())
        loop.on(js.window, "drop", self._dropped)

    def choose(self) -> None:
        self.input.click()

    def download(self, name: str, data: bytes, media_type: str) -> None:
        js.URL.revokeObjectURL(self._url)
        self._url = js.URL.createObjectURL(blob(data, media_type))
        el("a", href=self._url, download=name).click()

    def _chosen(self, event: Js) -> None:
        self._pass_on(event.target.files)
        event.target.value = ""  # so that the same file can be chosen again

    def _dropped(self, event: Js) -> None:
        event.preventDefault()
        self._pass_on(event.dataTransfer.files)

    def _pass_on(self, files: Js) -> None:
        if files.length:
            (self.interceptor or self._on_open)(list(files))
