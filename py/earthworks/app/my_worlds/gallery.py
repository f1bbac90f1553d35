"""My worlds: the worlds and matches in this browser."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress

import js
from pyodide.ffi import JsException

from earthworks.app.my_worlds.game_rules import load_rules
from earthworks.app.shell import App
from earthworks.app.tabs import TABS
from earthworks.browser.bridge import Js, options
from earthworks.browser.controls import button, icon_button, text_field
from earthworks.browser.dom import canvas, el, fill, icon, rebuilt
from earthworks.browser.touch import for_this_device
from earthworks.core.arrays import Pixels
from earthworks.core.errors import NewerError, OlderError, UserError
from earthworks.core.world import LONGEST_NAME
from earthworks.formats.world.kinds import KINDS
from earthworks.storage.actions import Deletion, WorldActions
from earthworks.storage.backups import Backups
from earthworks.storage.chunks import header_in
from earthworks.storage.store import ABSENT, Entry, StoreError

_PAGE_SIZE = 24
_OPENS = "A world, a picture, heights or a Tiled map. Or drop it on the page."
_PROBLEMS = {NewerError: "From a newer Earthworks", OlderError: "From too old an Earthworks"}


class Gallery:
    """The My worlds dialog, which has a card for each stored world, and Back up and Restore."""

    def __init__(self, app: App) -> None:
        self._app, self._actions = app, WorldActions(app.library)
        self._backups = Backups(self._actions)
        self._entries: list[Entry] = []
        self._pictures: dict[tuple[str, float], Pixels | UserError] = {}
        self._deleted: list[Deletion] = []
        self._busy = asyncio.Lock()
        self._limit, self._storage_note, self._showing = _PAGE_SIZE, "", True
        self._cards, self._message = el("ul", "gallery"), el("div", "message")

    async def show(self, news: str = "") -> None:
        app = self._app
        app.pause()

        def choose() -> None:
            app.dialog.close()
            app.files.choose()

        actions = (
            button("Choose a file…", choose, "primary", icon="folder-open"),
            el("p", "note", for_this_device(_OPENS)),
            button("Back up all", lambda: self._run(self._back_up, after_jobs=True), "soft", icon="archive"),
            button("Restore", choose, "soft", icon="archive-restore", title="Add the worlds in a backup"),
        )
        progress = el("progress", aria_label="Working", value=lambda: f"{app.jobs.progress:.2f}")
        app.dialog.show(
            "My worlds",
            el("div", "action-bar", actions),
            self._message,
            self._cards,
            el(
                "footer",
                "action-bar",
                el("p", "note", lambda: self._storage_note),
                el(
                    "div",
                    "row",
                    progress,
                    button("Cancel", app.jobs.cancel, "soft"),
                    hidden=lambda: not app.jobs.noticeable,
                ),
            ),
            classes="wide",
            closed=self._closed,
        )
        self._show_message(news)
        app.library.on_refresh = self._store_changed
        await self._refresh()

    def _closed(self) -> None:
        self._showing = False

    def _store_changed(self) -> None:
        # New cards would take the field from under someone who is typing.
        if self._showing and not self._cards.querySelector("input:focus"):
            self._app.loop.spawn(self._refresh())

    async def _back_up(self) -> None:
        await load_rules(KINDS)
        file, lacks = await self._backups.write()
        self._app.files.download(*file)
        if lacks:
            self._show_error(lacks)

    async def _download(self, entry: Entry) -> None:
        self._app.files.download(*await self._backups.world_file(entry))

    def _show_error(self, text: str) -> None:
        # The page's own alerts are behind the dialog.
        fill(self._message, el("p", "note", text, role="alert", data_problem=True))

    def _run(self, action: Callable[[], Awaitable[object]], *, after_jobs: bool = False) -> None:
        """Run an action once this tab and the store agree. One that reads open worlds waits for jobs too."""
        # From the press itself, because a busy page may be closed before the task begins.
        changing = ExitStack()
        changing.enter_context(self._app.library.changing())

        async def run() -> None:
            with changing:
                if after_jobs:
                    await self._app.wait_for_jobs()
                async with self._busy:
                    try:
                        self._show_message("")
                        await self._app.library.sync()
                        await action()
                    except UserError as error:
                        refused = isinstance(error, StoreError)
                        self._show_error(f"The browser refused: {error}" if refused else str(error))
            await self._refresh()

        self._app.loop.spawn(run())

    def _show_message(self, news: str) -> None:
        undo = None
        if self._deleted and self._showing and not news:
            news, undo = (
                f"Deleted {self._deleted[-1].snapshot.entry.name}.",
                button("Undo", lambda: self._run(self._undelete), "soft", icon="undo-2"),
            )
        fill(self._message, news and el("p", "", news, role="status"), undo)

    async def _delete(self, id: str) -> None:
        if self._showing:  # Undo goes with the dialog
            self._deleted.append(await self._actions.delete(await self._app.library.entry(id)))
        self._show_message("")

    async def _undelete(self) -> None:
        if self._deleted:
            await self._actions.undelete(self._deleted[-1])
            self._deleted.pop()
            self._show_message("")

    async def _refresh(self) -> None:
        """List the stored worlds again, and then draw the thumbnails that are missing."""
        entries, problem = await self._actions.entries()
        await load_rules({entry.kind for entry in entries})
        if not self._showing:
            return
        if problem and not self._message.textContent:
            self._show_error(f"The browser will not list its stored worlds ({problem}).")
        if [each[:4] for each in entries[: self._limit]] != [each[:4] for each in self._entries]:
            more = len(entries) > self._limit and el("li", "", button("Show more", self._show_more, "soft"))
            self._entries = entries[: self._limit]
            fill(self._cards, [self._card(entry) for entry in self._entries], more)
        self._storage_note = await _storage_note()
        for entry in self._entries:
            if self._showing and (entry.id, entry.saved) not in self._pictures:
                self._app.loop.wake()
                try:
                    self._pictures[entry.id, entry.saved] = await self._actions.thumbnail(entry)
                except UserError as error:
                    self._pictures[entry.id, entry.saved] = error

    def _show_more(self) -> None:
        self._limit += _PAGE_SIZE
        self._app.loop.spawn(self._refresh())

    def _card(self, entry: Entry) -> Js:
        app, actions, key = self._app, self._actions, (entry.id, entry.saved)

        def act(action: Callable[[Entry], Awaitable[object]]) -> Callable[[], None]:
            async def on_latest() -> None:
                await action(await app.library.entry(entry.id))

            return lambda: self._run(on_latest, after_jobs=bool(app.library.view_of(entry.id)))

        def broken() -> bool:
            return isinstance(self._pictures.get(key), UserError)

        def picture() -> Js:
            found = self._pictures.get(key)
            if isinstance(found, UserError):
                words = _PROBLEMS.get(type(found), "Damaged")
                return el("span", "unreadable", icon("triangle-alert"), words)
            return icon("hourglass") if found is None else canvas(found)

        async def reopen(entry: Entry) -> None:
            if isinstance(found := self._pictures.get(key), UserError):
                raise found
            await app.reopen(entry.id)
            app.dialog.close()

        def rename(name: str) -> None:
            act(lambda entry: actions.rename(entry, name))()

        face = button(None, act(reopen), "open-world", aria_label=f"Open {entry.name}")
        name = text_field(
            f"Name of {entry.name}",
            lambda: entry.name,
            rename,
            maxlength=LONGEST_NAME,
            title="Rename",
            data_stored=entry.name,
            disabled=broken,
        )
        tools = (
            icon_button("Duplicate", act(actions.duplicate), icon="copy", disabled=broken),
            icon_button("Download", act(self._download), icon="download"),
            icon_button("Delete", lambda: self._run(lambda: self._delete(entry.id)), icon="trash"),
        )
        tab = next((tab for tab in TABS if tab.kind == entry.kind), None)
        return el(
            "li",
            "",
            rebuilt(face, lambda: key in self._pictures, picture),
            tab and el("span", "world-kind", icon(tab.icon), _about(entry)),
            name,
            el(
                "div",
                "row",
                el("small", "", lambda: self._when(entry), data_problem=entry.saved == ABSENT),
                el("div", "", tools),
            ),
            aria_label=entry.name,
        )

    def _when(self, entry: Entry) -> str:
        """Say when a world was saved, unless it is open or could not be saved."""
        view = self._app.view
        if entry.saved == ABSENT:
            return "Not saved"
        if view and view.autosaver and view.autosaver.id == entry.id:
            return "Open now"
        style = options(day="numeric", month="short", hour="2-digit", minute="2-digit")
        return str(js.Date.new(entry.saved * 1000).toLocaleString("en-GB", style))


def _about(entry: Entry) -> str:
    header = header_in(entry.record)
    shared = " by link" * bool(header.get("post")) + ", received" * bool(header.get("received"))
    return entry.kind.title() + shared


async def _storage_note() -> str:
    """Say whether the browser has promised to keep what is stored."""
    with suppress(JsException, AttributeError):  # a page that is not secure is not told
        if await js.navigator.storage.persisted():
            return "This browser has promised to keep these until you clear its data."
    return "These are kept only in this browser, which may clear them when it is short of room. Back them up."
