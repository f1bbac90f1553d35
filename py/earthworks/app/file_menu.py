"""The commands Open, Save, Export and Share, each of which loads its code when it is first used."""

from earthworks.app.shell import App
from earthworks.browser import archives
from earthworks.browser.bridge import Js
from earthworks.core.world import World


async def save(app: App, world: World) -> None:
    await archives.load("earthworks.app.import_export.exporting")
    from earthworks.app.import_export import exporting  # lazy

    exporting.export(app, world)


async def show_export(app: App, world: World) -> None:
    await archives.load("earthworks.app.import_export.exporting")
    from earthworks.app.import_export import exporting  # lazy

    exporting.ExportDialog(app, world).show()


async def open_files(app: App, files: list[Js]) -> None:
    app.dialog.close()
    await archives.load("earthworks.app.import_export.importing")
    from earthworks.app.import_export import importing  # lazy

    await importing.open_files(app, files)


async def show_my_worlds(app: App) -> None:
    await archives.load("earthworks.app.my_worlds.gallery")
    from earthworks.app.my_worlds import gallery  # lazy

    await gallery.Gallery(app).show()


async def share(app: App, world: World) -> None:
    await archives.load("earthworks.app.share_dialog")
    from earthworks.app import share_dialog  # lazy

    await share_dialog.share(app, world)


async def open_link(app: App, link: str) -> None:
    await archives.load("earthworks.app.open_link")
    from earthworks.app import open_link  # lazy

    await open_link.open_link(app, link)
