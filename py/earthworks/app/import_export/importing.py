"""Opens a file that the user has chosen or dropped."""

from functools import partial

from earthworks import formats
from earthworks.app.import_export import decoding
from earthworks.app.import_export.import_dialog import ImportDialog
from earthworks.app.my_worlds.gallery import Gallery
from earthworks.app.my_worlds.game_rules import load_rules
from earthworks.app.shell import App
from earthworks.browser import archives
from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.core.world import World, only_watched
from earthworks.formats import FORMATS, Source
from earthworks.formats.source import AmbiguousFileError, Guess, RetryOption
from earthworks.formats.world import backup, world_file
from earthworks.formats.world.kinds import KINDS
from earthworks.storage.actions import WorldActions
from earthworks.storage.backups import Backups


async def open_file(app: App, file: Js) -> None:
    """Restore a backup, or else identify the file's format and open it as a world."""
    formats.check_length(file.name, int(file.size))
    source = Source(file.name, (await file.arrayBuffer()).to_bytes())
    if backup.is_backup(source.data):
        await load_rules(KINDS)
        await Gallery(app).show(await Backups(WorldActions(app.library)).restore(source.file, source.data))
        return
    await load_rules([world_file.kind_in(source.data)])
    if source.data.startswith(decoding.SIGNATURES):
        source.decode, source.decodes_exactly = await decoding.decoder(file), decoding.reads_exactly()
    guesses = await app.run_job(f"Opening {source.file}", formats.identify(source))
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
        reading = formats.read_as(self._source, self._dialog.guess)
        try:
            world = await self._app.run_job(f"Opening {self._source.file}", reading)
        except AmbiguousFileError:
            self._is_ambiguous = True
            self._dialog.show(settings_open=False)
        else:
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
