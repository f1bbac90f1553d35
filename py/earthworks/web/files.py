"""Files going to and from the user's computer. The formats' code loads only when one is used."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import js
from pyodide.ffi import to_js

from earthworks.core.world import World
from earthworks.editor.jobs import Jobs
from earthworks.web import archives
from earthworks.web.bridge import Js, js_bytes, options
from earthworks.web.dom import el
from earthworks.web.loop import Loop

if TYPE_CHECKING:
    from earthworks.formats import Format


class Files:
    def __init__(self, loop: Loop, jobs: Jobs, opened: Callable[[World], object]) -> None:
        self._loop, self._jobs, self._opened = loop, jobs, opened
        self._link = ""
        self.input = el("input", type="file", hidden=True, on_change=self._chosen)
        loop.on(js.window, "dragover", lambda event: event.preventDefault())
        loop.on(js.window, "drop", self._dropped)

    def choose(self) -> None:
        self.input.click()

    async def save(self, world: World) -> None:
        await archives.load("formats")
        from earthworks.formats import FORMATS

        self.export(world, FORMATS["earthworks"], {})

    def export(self, world: World, format: "Format", settings: Mapping[str, object]) -> None:
        from earthworks import formats

        name, work = formats.file_name(world, format), formats.write(world, format, settings)
        self._jobs.start(f"Writing {name}", work, lambda data: self._download(name, format.media_type, data))

    def _download(self, name: str, media_type: str, data: bytes) -> None:
        js.URL.revokeObjectURL(self._link)
        self._link = js.URL.createObjectURL(js.Blob.new(to_js([js_bytes(data)]), options(type=media_type)))
        el("a", href=self._link, download=name).click()

    def _chosen(self, event: Js) -> None:
        if event.target.files.length:
            self._loop.spawn(self._open(event.target.files.item(0)))
        event.target.value = ""  # so that the same file can be chosen again

    def _dropped(self, event: Js) -> None:
        event.preventDefault()
        if event.dataTransfer.files.length:
            self._loop.spawn(self._open(event.dataTransfer.files.item(0)))

    async def _open(self, file: Js) -> None:
        await archives.load("formats")
        from earthworks import formats

        formats.check_length(file.name, int(file.size))
        data = (await file.arrayBuffer()).to_bytes()
        self._jobs.start(f"Opening {file.name}", formats.read(file.name, data), self._opened)
