"""Files and links, going out and coming in. The formats' code loads only when one is used."""

from typing import TYPE_CHECKING

import js
from pyodide.ffi import to_js

from earthworks.browser import archives
from earthworks.browser.bridge import Js, js_bytes, options
from earthworks.browser.dom import el
from earthworks.core.world import World

if TYPE_CHECKING:
    from earthworks.app.shell import App


class Files:
    def __init__(self, app: "App") -> None:
        self._app, self._link = app, ""
        self.input = el("input", type="file", hidden=True, on_change=self._chosen)
        app.loop.on(js.window, "dragover", lambda event: event.preventDefault())
        app.loop.on(js.window, "drop", self._dropped)

    def choose(self) -> None:
        self.input.click()

    async def save(self, world: World) -> None:
        await archives.load("formats")
        from earthworks.app.import_export.exporting import export

        export(self._app, world)

    async def offer_exports(self, world: World) -> None:
        await archives.load("formats")
        from earthworks.app.import_export.exporting import ExportDialog

        ExportDialog(self._app, world).show()

    async def show_gallery(self) -> None:
        await archives.load("formats")
        await archives.load_games()
        from earthworks.app.my_worlds.gallery import Gallery

        await Gallery(self._app).show()

    async def share(self, world: World) -> None:
        await archives.load("formats")
        from earthworks.app.my_worlds.sharing import share

        await share(self._app, world)

    async def follow(self, link: str) -> None:
        await archives.load("formats")
        await archives.load_games()
        from earthworks.app.my_worlds.open_link import follow

        await follow(self._app, link)

    def download(self, name: str, data: bytes, media_type: str) -> None:
        js.URL.revokeObjectURL(self._link)
        self._link = js.URL.createObjectURL(js.Blob.new(to_js([js_bytes(data)]), options(type=media_type)))
        el("a", href=self._link, download=name).click()

    def _chosen(self, event: Js) -> None:
        if event.target.files.length:
            self._app.loop.spawn(self._open(event.target.files.item(0)))
        event.target.value = ""  # so that the same file can be chosen again

    def _dropped(self, event: Js) -> None:
        event.preventDefault()
        if event.dataTransfer.files.length:
            self._app.loop.spawn(self._open(event.dataTransfer.files.item(0)))

    async def _open(self, file: Js) -> None:
        self._app.dialog.close()
        await archives.load("formats")
        from earthworks.app.import_export.importing import open_file

        await open_file(self._app, file)
