"""Keeps the stored copy of one world up to date."""

import time
import zlib
from collections.abc import Awaitable, Collection
from contextlib import suppress
from functools import reduce
from typing import Protocol

from earthworks.core.edit import TABLES
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import World, commands_in, header, named
from earthworks.storage.chunks import Batch, DirtyChunks, header_in
from earthworks.storage.names import copy_name
from earthworks.storage.page import Page
from earthworks.storage.store import ABSENT, ConflictError, Entry, Store, StoreError, fresh_id

POLL_SECONDS = 0.02
_POLLS_BETWEEN_SAVES = 17
"""The pause between saves while an action goes on. One that has ended is saved at once."""
_FIRST_RETRY, _LONGEST_RETRY = 2, 60


class Owner(Protocol):
    """What an autosaver needs from the `Library` that made it."""

    store: Store
    names: dict[str, str]

    @property
    def page(self) -> Page: ...
    def stamp(self, id: str) -> object: ...
    def restamp(self, id: str, *, edited: bool = True) -> object: ...
    def mark_as_latest(self, kind: str, id: str) -> None: ...
    def written(self, entry: Entry) -> None: ...
    def update(self, autosaver: "Autosaver") -> None: ...
    def copied(self, autosaver: "Autosaver", original: str) -> None: ...
    def refresh_soon(self) -> None: ...
    async def delete(self, id: str, revision: float, *, by_user: bool) -> None: ...


class Autosaver:
    """Stores a world's changes, and goes on until they are stored even after the world is closed.

    A write names the revision that it changes, so that two tabs never mix their chunks. A page that is
    closing cannot wait for that check. It relies on the stamp instead: a random value that every writer
    changes first, and that can be read without waiting.

    What the world's flow does is not work. It goes along with any save, and is saved by itself only when it
    comes to rest or the world is left. Such a write is unseen, and gives way to any other tab's. It keeps
    the entry's `last_edit` and the first part of the stamp, so other tabs know that they may write over it.
    """

    def __init__(
        self, owner: Owner, world: World, state: str, entry: Entry | None = None, stamp: object = None
    ) -> None:
        """Take a new world, or one that was read from the store as `entry`, after its `stamp` was."""
        self._owner, self._page, self._store = owner, owner.page, owner.store
        self.world, self.state = world, state
        self.id, self.revision = (entry.id, entry.saved) if entry else (fresh_id(), ABSENT)
        self.last_edit = entry.last_edit if entry else ABSENT
        self.is_open = self.failed = False
        self._chunks = DirtyChunks(world, entry.record, due=False) if entry else DirtyChunks(world)
        self._stored_state = state
        self._stamp, self._stamp_valid = stamp, True
        self._writes: list[tuple[Entry, Batch]] = []
        """The writes that are under way."""
        self._own_changes = entry is None
        """Whether it has anything that no other tab has seen."""
        self._saving = self._urgent = self._discarded = self._retry_due = False
        self._retry_seconds = _FIRST_RETRY
        self._flow_due = False
        self._stored_commands = commands_in(header_in(entry.record)) if entry else None

    @property
    def unsaved(self) -> bool:
        return not self._discarded and (self._behind or self._writing_edits)

    @property
    def busy(self) -> bool:
        """Whether anything is on its way to the store, if only the flow's changes."""
        return self.unsaved or (not self._discarded and (self._saving or bool(self._writes)))

    @property
    def status(self) -> str:
        return "not saved" if self.failed else "saving…" if self.unsaved else "saved"

    def open(self) -> None:
        self.is_open, self._discarded = True, False
        self._mark_as_latest()
        self.save_now()

    def close(self, *, discard: bool = False) -> None:
        """Let the world go. To discard it is to remove it from the store, until it is opened again."""
        self.is_open, self._flow_due = False, True
        if discard:
            self._discarded, self.failed = True, False
        self.save_now()

    def changed(self, world: World, rect: Rect | None, layers: Collection[str] = ()) -> None:
        """Note a change inside `rect`, or with None that the world was exchanged for another."""
        self.world = world
        if rect is None:
            self._chunks.exchange(world)
        elif TABLES in layers:
            self._chunks.exchange_later(world)
        else:
            self._chunks.touch(rect, layers)
        self._own_changes |= self._chunks.behind
        self._start()

    def flowed(self, rect: Rect | None, layers: Collection[str]) -> None:
        """Note where the world is about to change by itself, or with None that it has come to rest."""
        self._chunks.note_flow(rect, layers)
        if rect is None:
            self._flow_due = True
            self._start()

    def save_now(self) -> None:
        self._urgent = True
        self._start()

    async def finish(self) -> None:
        """Wait until the stored copy is up to date, or a write has failed."""
        self._flow_due = True
        self.save_now()
        while self._saving or self._writes:
            self._urgent = True
            await self._page.sleep(POLL_SECONDS)

    def flush(self) -> None:
        """Write all that is unsaved, unchecked, because the page may be about to close."""
        if self.failed or self._discarded:
            return
        if self.unsaved:
            self._accept_others_flow()
            if not self._has_latest_stamp:
                commands = commands_in(header(self.world))
                if commands is not None and commands == self._stored_commands:
                    return  # only the outcome of stored moves is new, and any tab can play that out
                self._become_copy()
        elif not ((self._chunks.flowed or self._writes) and self._has_latest_stamp):
            return
        # A checked write that is under way ends with the page.
        batches = [*(batch for _, batch in self._writes), finish(self._chunks.pack())]
        self._page.spawn(self._write(reduce(Batch.then, batches), checked=False))

    def adopt(self, entry: Entry, stamp: object) -> None:
        """Go on from another tab's revision that has the same edits or moves, and write over it whole."""
        self.revision, self.last_edit, self._stamp, self._stamp_valid = (
            entry.saved,
            entry.last_edit,
            stamp,
            True,
        )
        self._write_whole_next()

    def distrust_stamp(self) -> None:
        """Write nothing unchecked until a checked write succeeds, because the store may have been cleared."""
        self._stamp_valid = False

    def verify(self) -> None:
        """Write the whole world, because the store could not say whether it has it."""
        self._chunks = DirtyChunks(self.world)
        self.distrust_stamp()
        self.save_now()

    def store_again(self) -> None:
        """Store a world that has gone from the store.

        It takes a new id, so that a tab with another revision stores that too. Tabs with the same
        revision and no changes arrive at the same id.
        """
        shared = f"{self.id[:8]}{zlib.crc32(f'{self.id} {self.revision}'.encode()):08x}"
        self._move_to(fresh_id() if self._own_changes else shared)

    @property
    def _behind(self) -> bool:
        return self._chunks.behind or self.state != self._stored_state

    @property
    def _writing_edits(self) -> bool:
        return any(batch.edited for _, batch in self._writes)

    @property
    def _has_latest_stamp(self) -> bool:
        return self._stamp_valid and self._owner.stamp(self.id) == self._stamp

    @property
    def _work_left(self) -> bool:
        if self._discarded:
            return self.revision != ABSENT or bool(self._writes)
        return self._behind or self._flow_due

    def _write_whole_next(self) -> None:
        self._chunks = DirtyChunks(self.world, due=self._chunks.behind)

    def _accept_others_flow(self) -> None:
        """Take over a stamp that other tabs have changed only to store their flow."""
        stamp = self._owner.stamp(self.id)
        if self._stamp_valid and stamp != self._stamp and edit_stamp(stamp) == edit_stamp(self._stamp):
            self._stamp = stamp
            self._write_whole_next()

    def _mark_as_latest(self) -> None:
        if self.is_open:
            self._owner.mark_as_latest(self.world.kind, self.id)

    def _start(self) -> None:
        self._flow_due = self._flow_due and self._chunks.flowed and self._has_latest_stamp
        if self._work_left and not self._saving:
            self._saving = True
            self._page.spawn(self._save())
        self._urgent &= self._saving
        self._owner.update(self)

    async def _save(self) -> None:
        try:
            while self._work_left:
                for _ in range(_POLLS_BETWEEN_SAVES):
                    if not self._urgent:
                        await self._page.sleep(POLL_SECONDS)
                if self._discarded:
                    await self._remove()
                    continue
                self._urgent, self._flow_due, chunks = False, False, self._chunks
                batch = await self._page.run(chunks.pack(), background=True)
                if self._discarded:
                    self._chunks = DirtyChunks(self.world)
                elif chunks is not self._chunks:
                    continue
                elif self._holds_edits(batch) or self._has_latest_stamp:
                    await self._write(batch, checked=True)
                    if self.failed:
                        return
                else:
                    self._write_whole_next()
        finally:
            self._saving = self._urgent = False
            self._owner.update(self)

    async def _remove(self) -> None:
        while self._writes:
            await self._page.sleep(POLL_SECONDS)
        if self._discarded and self.revision != ABSENT:
            id, revision = self.id, self.revision
            self._move_to(fresh_id())
            with suppress(StoreError):  # it stays if another tab has changed it
                await self._owner.delete(id, revision, by_user=False)

    def _holds_edits(self, batch: Batch) -> bool:
        return batch.edited or self.state != self._stored_state

    def _write(self, batch: Batch, *, checked: bool) -> Awaitable[None]:
        """Begin a write at once, and return what waits for its outcome."""
        last = self._writes[-1][0] if self._writes else None
        over, last_edit = (last.saved, last.last_edit) if last else (self.revision, self.last_edit)
        revision, edited = max(time.time(), over + 0.001), self._holds_edits(batch)
        kind, name = self.world.kind, self.world.name
        entry = Entry(self.id, kind, name, revision, batch.record, self.state, 0.0 if edited else last_edit)
        if edited:
            self._accept_others_flow()
            self._mark_as_latest()
        if self._has_latest_stamp:
            self._stamp = self._owner.restamp(self.id, edited=edited)
        else:
            self._stamp_valid = False
            self._owner.restamp(self.id, edited=False)  # keeps other tabs from writing their flow over this
        self._writes.append((entry, batch._replace(edited=edited)))
        self._stored_state = self.state
        return self._await_write(entry, self._store.write(entry, batch, over if checked else None))

    async def _await_write(self, entry: Entry, write: Awaitable[None]) -> None:
        try:
            try:
                await write
            except ConflictError:
                found = await self._store.entry(entry.id)
                if entry.id == self.id and entry.flowed_from:
                    self._give_up_flow()
                elif entry.id == self.id:
                    self._resolve_conflict(found)
            else:
                self._owner.written(entry)
                if entry.id == self.id:
                    self._succeeded(entry)
        except StoreError as error:
            if entry.id == self.id and entry.flowed_from:
                self._give_up_flow()
            elif entry.id == self.id:
                self._fail(error)
        finally:
            self._writes = [each for each in self._writes if each[0] is not entry]
            if not self.failed:
                self._start()

    def _succeeded(self, entry: Entry) -> None:
        self._stored_commands = commands_in(header_in(entry.record))
        self.revision, self.failed, self._retry_seconds = entry.saved, False, _FIRST_RETRY
        self.last_edit = entry.last_edit
        self._own_changes &= self._behind or any(
            batch.edited for each, batch in self._writes if each is not entry
        )
        if not self._stamp_valid and not entry.flowed_from:
            self._stamp, self._stamp_valid = self._owner.restamp(self.id), True

    def _give_up_flow(self) -> None:
        """Go on quietly after a write of the flow alone has failed. No work was in it."""
        self._write_whole_next()
        self._owner.refresh_soon()

    def _fail(self, error: StoreError) -> None:
        self._chunks = DirtyChunks(self.world)
        self.distrust_stamp()
        if not (self.failed or self._discarded):
            self.failed = True
            self._page.show_failure(self.world, error)
        self._owner.update(self)
        if not self._retry_due:
            self._retry_due = True
            self._page.spawn(self._retry(), self._retry_seconds)
            self._retry_seconds = min(self._retry_seconds * 2, _LONGEST_RETRY)

    async def _retry(self) -> None:
        self._retry_due = False
        self.save_now()

    def _resolve_conflict(self, found: Entry | None) -> None:
        self.failed = False
        if found and found.flowed_from == self.last_edit:
            self.revision, self._chunks, self._urgent = found.saved, DirtyChunks(self.world), True
            return
        self.distrust_stamp()
        if found is None:
            self.store_again()
            return
        ours, theirs = commands_in(header(self.world)), commands_in(header_in(found.record))
        if found.saved == self.revision or _starts_with(ours, theirs):
            # One of our own writes failed, or the other tab is at an earlier move of this game.
            self.revision, self._chunks, self._urgent = found.saved, DirtyChunks(self.world), True
        elif not self._own_changes or _starts_with(theirs, ours):
            self._chunks = DirtyChunks(self.world, due=False)
            self._owner.refresh_soon()
        elif not self._discarded:
            self._become_copy()

    def _become_copy(self) -> None:
        original = self.world.name
        self.world = named(self.world, copy_name(original, self._owner.names.values()))
        self._move_to(fresh_id())
        self._owner.copied(self, original)

    def _move_to(self, id: str) -> None:
        self.id, self.revision, self._writes, self._chunks = id, ABSENT, [], DirtyChunks(self.world)
        self.last_edit = ABSENT
        self._stamp, self._stamp_valid, self.failed = None, True, False
        self.save_now()


def edit_stamp(stamp: object) -> str:
    """Return the part of a stamp that only an edit changes."""
    return str(stamp).partition(".")[0]


def _starts_with(commands: list[str] | None, start: list[str] | None) -> bool:
    return commands is not None and start is not None and commands[: len(start)] == start
