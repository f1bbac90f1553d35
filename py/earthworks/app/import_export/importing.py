"""Opens a file that the user has chosen or dropped."""

from functools import partial

from earthworks import formats
from earthworks.app.import_export import opening_art, side_files
from earthworks.app.import_export.import_dialog import ImportDialog
from earthworks.app.my_worlds.gallery import Gallery
from earthworks.app.my_worlds.game_rules import load_rules
from earthworks.app.shell import App
from earthworks.browser import archives
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.core.world import World, only_watched
from earthworks.formats import FORMATS, Source
from earthworks.formats.elevation.sidecars import is_sidecar
from earthworks.formats.side_files import SuppliedFiles
from earthworks.formats.source import AmbiguousFileError, Guess, RetryOption
from earthworks.formats.tilemaps.tiled.recognising import likely_type, main_files
from earthworks.formats.world import backup, world_file
from earthworks.formats.world.kinds import KINDS
from earthworks.storage.actions import WorldActions
from earthworks.storage.backups import Backups


async def open_files(app: App, files: list[Js]) -> None:
    """Open the Tiled map or tileset among some files, or else the first that is no sidecar."""
    sources = await side_files.sources_of(files)
    source = min(main_files(sources) or sources, key=lambda each: is_sidecar(each.file))
    source.beside = SuppliedFiles(sources)
    await _open_source(app, source)


async def _open_source(app: App, source: Source) -> None:
    """Restore a backup, or else identify the file's format and open it as art or as a world."""
    if backup.is_backup(source.data):
        await load_rules(KINDS)
        await Gallery(app).show(await Backups(WorldActions(app.library)).restore(source.file, source.data))
        return
    await load_rules([world_file.kind_in(source.data)])
    if likely_type(source) == "tileset":
        await opening_art.offer_tileset(app, source)
        return
    opening_art.check_header(app, source)
    await side_files.give_decoder(source, partial(opening_art.check_size, app, source.file))
    guesses = await app.run_job(f"Opening {source.file}", formats.identify(source))
    open_as = partial(_open_as, app, source)
    if not await opening_art.offer_picture(app, source, guesses, lambda ways: app.loop.spawn(open_as(ways))):
        await open_as(guesses)


async def _open_as(app: App, source: Source, guesses: list[Guess]) -> None:
    await archives.load(*(FORMATS[guess.format].lazy_module for guess in guesses))
    await FileImport(app, source, guesses).start()


class FileImport:
    """Opens one file, asking how to read it if that is in doubt, and offers other readings afterwards."""

    def __init__(self, app: App, source: Source, guesses: list[Guess]) -> None:
        self._app, self._source, self._is_ambiguous = app, source, len(guesses) > 1
        self._dialog = ImportDialog(app, source, guesses, lambda world: app.loop.spawn(self._open(world)))
        self._opened: tuple[World, int] | None = None
        """The last reading that was opened, and the length of the history after that."""

    async def start(self) -> None:
        if self._is_ambiguous:
            self._show_settings()
        else:
            await self._read()

    def _apply(self, retry_option: RetryOption) -> None:
        self._source.given = {**self._source.given, **retry_option.settings}
        if retry_option.is_example:
            self._show_settings()
        else:
            self._app.loop.spawn(self._read())

    def _show_settings(self) -> None:
        self._dialog.show(settings_open=True)

    async def _read(self) -> None:
        read = partial(formats.read_as, self._source, self._dialog.guess)
        try:
            world = await side_files.read_asking(self._app, self._source, read)
        except AmbiguousFileError:
            self._is_ambiguous = True
            self._dialog.show(settings_open=False)
        else:
            if world is not None:
                await self._open(world)

    async def _open(self, world: World) -> None:
        """Show the world that was read, and report the reader's notes."""
        app, source = self._app, self._source
        await app.wait_for_jobs()
        app.pause()
        if only_watched(world):
            await app.hand_over(world, app.tab_for(world.kind).name, at_once=True)
            return
        current = app.documents.get(world.kind)
        if current and self._opened == (current.document.world, len(current.document.past)):
            current.document.replace(world)  # the same file again is one undo step, and no second world
        else:
            await app.open(world, to=source.view)
        if current := app.documents.get(world.kind):
            self._opened = current.document.world, len(current.document.past)
        actions = [
            button(retry_option.label, partial(self._apply, retry_option), "soft")
            for _, retry_option in source.notes
            if retry_option
        ]
        if (source.params or self._is_ambiguous) and not any(r and r.is_example for _, r in source.notes):
            actions.append(button("Settings…", self._show_settings, "soft"))
        if actions or source.notes:
            app.notices.report(f"Opened {source.file}", [note.text for note in source.notes], actions)
