"""One tab's access to the stored worlds, which keeps what the tab shows in agreement with the store."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from earthworks.core.errors import UserError
from earthworks.core.serialization import damage_explained
from earthworks.core.world import World, commands_in, header
from earthworks.storage.autosaver import POLL_SECONDS, Autosaver, edit_stamp
from earthworks.storage.chunks import header_in, unpack
from earthworks.storage.scores import Scores
from earthworks.storage.store import ABSENT, PLACEHOLDER, UNKNOWN, Entry, Store, StoreError, fresh_id
from earthworks.storage.view import PageWithViews, Restore, WorldView

_REFRESH_DELAY = 0.15
_REPORT_DELAY = 3
"""After clearing, other tabs need a moment to store their worlds again."""


class Library:
    """Lists and loads stored worlds, holds the autosavers, and makes open worlds follow other tabs."""

    def __init__(self, store: Store, page: PageWithViews) -> None:
        self.store, self.page = store, page
        self.scores = Scores(store, page)
        self.names: dict[str, str] = {}
        """The stored worlds' names by id, as they were when this tab last looked."""
        self.lost: list[str] = []
        """The names of the worlds that the browser has cleared while this page was open."""
        self.on_refresh: Callable[[], object] = lambda: None
        self._autosavers: list[Autosaver] = []
        """The autosavers of the worlds that are open or being saved."""
        self._before_disconnect: dict[str, str] = {}
        self._refreshing = self._refresh_due = False
        self._actions_under_way = 0

    @property
    def unsaved(self) -> list[Autosaver]:
        return [each for each in self._autosavers if each.unsaved]

    @property
    def work_at_risk(self) -> bool:
        """Whether closing the page now could lose something."""
        unsaved = any(each.state != PLACEHOLDER for each in self.unsaved)
        return bool(self._actions_under_way) or unsaved or self.scores.failed

    @property
    def failing(self) -> bool:
        return any(each.failed for each in self._autosavers)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Count work as at risk while an action of My worlds is on its way to the store."""
        self._actions_under_way += 1
        try:
            yield
        finally:
            self._actions_under_way -= 1

    def add(self, world: World, state: str = UNKNOWN) -> Autosaver:
        """Make the autosaver of a new world. It stores the world once it is opened."""
        return Autosaver(self, world, state)

    async def load(self, id: str, restore: Restore) -> Autosaver:
        """Read a world from the store, unless this tab has changes to it that are not there."""
        if unsaved := self._unsaved_with(id):
            return unsaved
        stamp = self.stamp(id)
        try:
            entry, chunks = await self.store.read(id)
            with damage_explained("stored copy"):
                world = restore(*await self.page.run(unpack(entry.record, chunks)))
        except UserError as error:
            raise type(error)(f"Cannot open {self.names.get(id, 'that world')}: {error}") from error
        return Autosaver(self, world, entry.state, entry, stamp)

    async def entries(self) -> tuple[list[Entry], StoreError | None]:
        """List the worlds, the latest first, with the error if the store could not be read.

        A world that could not be stored is listed with the revision `ABSENT`.
        """
        try:
            stored, problem = await self._stored_entries(), None
        except StoreError as error:
            stored, problem = [], error
        ids = {entry.id for entry in stored}
        in_memory = {
            each.id: Entry(each.id, each.world.kind, each.world.name, ABSENT, state=each.state)
            for each in reversed(self._autosavers)
            if each.failed or each.id not in ids
        }
        return [*in_memory.values(), *(entry for entry in stored if entry.id not in in_memory)], problem

    async def entry(self, id: str) -> Entry:
        entries, problem = await self.entries()
        for entry in entries:
            if entry.id == id:
                return entry
        raise problem or UserError("This browser no longer has that world.")

    async def latest(self, kind: str) -> Entry | None:
        """Find the world that this tab had open, or else the one that any tab had."""
        wanted = [self.page.recall(f"latest:{kind}", this_tab=this_tab) for this_tab in (True, False)]
        entries = {entry.id: entry for entry in (await self.entries())[0] if entry.kind == kind}
        return next((entries[id] for id in (*wanted, *entries) if id in entries), None)

    def autosaver_of(self, id: str) -> Autosaver | None:
        """Find the autosaver of a world that is open or unsaved."""
        return next((each for each in self._autosavers if each.id == id), None)

    def view_of(self, id: str) -> WorldView | None:
        return next((view for view in self.page.views if view.autosaver and view.autosaver.id == id), None)

    async def delete(self, id: str, revision: float, *, by_user: bool) -> None:
        self.restamp(id)
        await self.store.delete(id, revision, by_user=by_user)
        self.names.pop(id, None)
        self.page.store_changed()

    async def open_another(self, view: WorldView) -> None:
        """Move a view from a world that was deleted to the latest other one of its kind."""
        deleted = view.autosaver
        assert deleted
        for entry in (await self.entries())[0]:
            if entry.kind == deleted.world.kind and entry.id != deleted.id:
                with suppress(UserError):
                    other = await self.load(entry.id, view.restore)
                    if view.autosaver is deleted:
                        view.open(other)
                    return
        if view.autosaver is deleted:
            await view.close()

    def flush(self) -> None:
        """Write everything that is unsaved, because the page may be about to close."""
        for each in list(self._autosavers):
            each.flush()

    async def sync(self) -> None:
        """Store what is unsaved, and take up what other tabs have stored."""
        await self._finish_saving()
        await self.refresh()
        await self._finish_saving()

    def disconnected(self) -> None:
        """Look at the store again after the browser has closed it, and perhaps cleared it."""
        self._before_disconnect |= self.names
        for each in self._autosavers:
            each.distrust_stamp()
            self._before_disconnect.pop(each.id, None)
        self.refresh_soon()

    def refresh_soon(self) -> None:
        async def refresh() -> None:
            self._refresh_due = False
            await self.refresh()
            self.on_refresh()

        if not self._refresh_due:
            self._refresh_due = True
            self.page.spawn(refresh(), _REFRESH_DELAY)

    async def refresh(self) -> None:
        """Make each open world that has no unsaved changes follow the store."""
        while self._refreshing:
            await self.page.sleep(POLL_SECONDS)
        self._refreshing = True
        try:
            with suppress(StoreError):
                await self._stored_entries()
                await self._note_cleared()
            for view in self.page.views:
                await self._follow(view)
            if self.scores.in_use:
                await self.scores.refresh()
        finally:
            self._refreshing = False

    def stamp(self, id: str) -> object:
        return self.page.recall(f"stamp:{id}")

    def restamp(self, id: str, *, edited: bool = True) -> object:
        """Change a world's stamp before a write, or only its second part if nothing was edited."""
        self.page.remember(
            f"stamp:{id}", f"{fresh_id() if edited else edit_stamp(self.stamp(id))}.{fresh_id()}"
        )
        return self.stamp(id)

    def mark_as_latest(self, kind: str, id: str) -> None:
        """Make a world the one that a reload brings back."""
        for this_tab in (True, False):
            self.page.remember(f"latest:{kind}", id, this_tab=this_tab)

    def written(self, entry: Entry) -> None:
        self.names[entry.id] = entry.name
        self.page.store_changed()

    def copied(self, autosaver: Autosaver, original: str) -> None:
        """Tell the view and the user that a world has become a copy of the one called `original`."""
        name = autosaver.world.name
        if view := self.view_of(autosaver.id):
            view.rename_as_copy(name)
        self.page.report(
            f"Another tab changed {original}", f"Your changes are in {name}. Both are in My worlds."
        )

    def update(self, autosaver: Autosaver) -> None:
        """Hold on to an autosaver for as long as it is open or being saved."""
        candidates = dict.fromkeys([*self._autosavers, autosaver])
        self._autosavers = [each for each in candidates if each.is_open or each.busy]
        if not self.failing:
            self.page.hide_failure()

    def _unsaved_with(self, id: str) -> Autosaver | None:
        return next((each for each in self.unsaved if each.id == id), None)

    async def _stored_entries(self) -> list[Entry]:
        entries = await self.store.entries()
        self.names = {entry.id: entry.name for entry in entries}
        return entries

    async def _finish_saving(self) -> None:
        for each in list(self._autosavers):
            await each.finish()

    async def _note_cleared(self) -> None:
        before, self._before_disconnect = self._before_disconnect, {}
        gone = {id: name for id, name in before.items() if id not in self.names}
        if lost := [name for id, name in gone.items() if not await self.store.deleted_by_user(id)]:
            self.lost += lost
            self.page.spawn(self._report_cleared(), _REPORT_DELAY)

    async def _report_cleared(self) -> None:
        here = {entry.name for entry in (await self.entries())[0]}
        self.lost = [name for name in self.lost if name not in here]
        if self.lost:
            self.page.report(
                "The browser has cleared its storage",
                f"What was open is stored again. Restore a backup to get back {listed(self.lost)}.",
            )

    async def _follow(self, view: WorldView) -> None:
        autosaver = view.autosaver
        if autosaver is None or autosaver.unsaved or not autosaver.is_open:
            return
        id, revision = autosaver.id, autosaver.revision

        def unchanged() -> bool:
            if view.busy:
                self.refresh_soon()
                return False
            view.pause()
            is_same = view.autosaver is autosaver and (autosaver.id, autosaver.revision) == (id, revision)
            return is_same and not autosaver.unsaved

        try:
            stamp = self.stamp(id)
            entry = await self.store.entry(id)
            deleted = entry is None and await self.store.deleted_by_user(id)
        except StoreError:
            # It may be gone. A write finds out, and tells the user if it fails.
            if unchanged():
                autosaver.verify()
            return
        if entry and entry.saved == revision:
            return
        if entry and (entry.last_edit == autosaver.last_edit or _same_moves(autosaver.world, entry)):
            if not autosaver.busy and (autosaver.id, autosaver.revision) == (id, revision):
                autosaver.adopt(entry, stamp)
        elif entry:
            with suppress(UserError):  # a newer release may have written it
                later = await self.load(id, view.restore)
                if unchanged():
                    view.follow(later)
        elif unchanged() and not deleted:
            autosaver.store_again()
        elif unchanged():
            await self.open_another(view)
            undo = partial(view.open, self.add(autosaver.world, autosaver.state))
            text = "It is gone from My worlds, so it is closed here too."
            self.page.report(f"{autosaver.world.name} was deleted", text, undo)


def listed(names: list[str], most: int = 5) -> str:
    """Join some names for a message."""
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def _same_moves(world: World, entry: Entry) -> bool:
    """Whether another tab has only played out moves that this one has too."""

    def summary(metadata: dict[str, Any]) -> object:
        post = metadata.get("post")
        return (
            commands_in(metadata),
            metadata.get("name"),
            isinstance(post, dict) and list(post.get("mine", ())),
        )

    ours = header(world)
    return commands_in(ours) is not None and summary(ours) == summary(header_in(entry.record))
