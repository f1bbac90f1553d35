"""What My worlds can do with a world, whether or not it is open."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from earthworks.core.arrays import Array, Pixels
from earthworks.core.errors import UserError
from earthworks.core.world import World, named, same, tidy_name
from earthworks.formats.world import thumbnails
from earthworks.formats.world.kinds import stored_form
from earthworks.storage.chunks import Batch, DirtyChunks, header_in, renamed
from earthworks.storage.library import Library
from earthworks.storage.names import copy_name
from earthworks.storage.store import ABSENT, GENERATED, PLACEHOLDER, Entry, StoreError, fresh_id
from earthworks.storage.view import WorldView


class Snapshot(NamedTuple):
    """A stored world, byte for byte."""

    entry: Entry
    chunks: dict[str, bytes]


class Deletion(NamedTuple):
    """A deleted world, and the view that had it open."""

    snapshot: Snapshot
    view: WorldView | None


def restore(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> World:
    world: World = stored_form(header.get("kind")).restore(header, arrays)
    return world


class WorldActions:
    """Renames, duplicates, deletes and draws stored worlds."""

    def __init__(self, library: Library) -> None:
        self.library, self._store, self._page = library, library.store, library.page

    async def entries(self) -> tuple[list[Entry], StoreError | None]:
        """List the worlds, once this tab and the store agree."""
        await self.library.sync()
        return await self.library.entries()

    async def world(self, entry: Entry) -> World:
        """Get a world from the store, or from memory if it could not be stored."""
        if entry.saved == ABSENT and (autosaver := self.library.autosaver_of(entry.id)):
            return autosaver.world
        return (await self.library.load(entry.id, restore)).world

    async def find(self, world: World, among: Iterable[Entry]) -> Entry | None:
        """Find an entry whose world is the same as this one in all but its name."""
        for entry in among:
            if entry.kind == world.kind and (entry.saved == ABSENT or _same_seed(world, entry)):
                with suppress(UserError):
                    if same(named(await self.world(entry), world.name), world):
                        return entry
        return None

    async def thumbnail(self, entry: Entry) -> Pixels:
        """Get a world's small picture. It is drawn when first wanted, so that autosave never pays for it."""
        with suppress(StoreError):
            kept = thumbnails.decode(await self._store.thumbnail(entry.id), entry.saved)
            if kept is not None and entry.record:
                return kept
        pixels = thumbnails.thumbnail(await self.world(entry))
        if entry.saved != ABSENT:
            with suppress(StoreError):
                await self._store.write_thumbnail(entry.id, thumbnails.encode(pixels, entry.saved))
        return pixels

    async def rename(self, entry: Entry, name: str) -> None:
        name = tidy_name(name)
        if view := self.library.view_of(entry.id):
            view.rename(name)
        elif entry.saved == ABSENT:
            raise UserError("Open that world to rename it.")
        else:
            # A moment later than before: another revision, in the same place in the list.
            later = _as_user_work(entry)._replace(name=name, saved=entry.saved + 0.001)
            await self._write(later, Batch(renamed(entry.record, name), [], {}), entry.saved)

    async def duplicate(self, entry: Entry) -> None:
        entry, chunks = await self.snapshot(entry)
        name = copy_name(entry.name, self.library.names.values())
        await self.add(
            Snapshot(entry._replace(name=name, saved=time.time(), record=renamed(entry.record, name)), chunks)
        )

    async def delete(self, entry: Entry) -> Deletion:
        """Delete a world, and return what `undelete` needs to bring it back."""
        snapshot, library = await self.snapshot(entry), self.library
        autosaver, view = library.autosaver_of(entry.id), library.view_of(entry.id)
        revision = autosaver.revision if autosaver and entry.saved == ABSENT else snapshot.entry.saved
        if revision != ABSENT:
            await library.delete(entry.id, revision, by_user=True)
        if autosaver:
            autosaver.close(discard=True)
        if view:
            await library.open_another(view)
        return Deletion(snapshot, view)

    async def undelete(self, deletion: Deletion) -> None:
        """Store a deleted world again, and open it if it was open."""
        id = await self.add(deletion.snapshot)
        if view := deletion.view:
            with suppress(UserError):  # it is back in My worlds, whether or not it can be read now
                view.open(await self.library.load(id, view.restore))

    async def add(self, snapshot: Snapshot) -> str:
        """Store a world under a new id, and return that. So no tab takes it for a revision of another."""
        (entry, chunks), id = snapshot, fresh_id()
        await self._write(_as_user_work(entry)._replace(id=id), Batch(entry.record, [], chunks), ABSENT)
        return id

    async def snapshot(self, entry: Entry) -> Snapshot:
        if entry.saved != ABSENT:
            return Snapshot(*await self._store.read(entry.id))
        return await self.packed(await self.world(entry), entry._replace(saved=time.time()))

    async def packed(self, world: World, entry: Entry) -> Snapshot:
        batch = await self._page.run_as_job(f"Storing {world.name}", DirtyChunks(world).pack())
        return Snapshot(entry._replace(name=world.name, record=batch.record), batch.chunks)

    async def _write(self, entry: Entry, batch: Batch, over: float) -> None:
        self.library.restamp(entry.id)
        await self._store.write(entry, batch, over)
        self.library.written(entry)


def _as_user_work(entry: Entry) -> Entry:
    """Return an entry as a user's action writes it: no placeholder, and no save of the flow alone."""
    return entry._replace(state=GENERATED if entry.state == PLACEHOLDER else entry.state, flowed_from=0.0)


def _same_seed(world: World, entry: Entry) -> bool:
    """Compare seeds or seedlings, which rules most worlds out without loading them."""
    metadata, stored = world.metadata, header_in(entry.record)
    ours, theirs = metadata.get("origin") or metadata, stored.get("origin") or stored
    return isinstance(theirs, dict) and all(ours.get(key) == theirs.get(key) for key in ("seed", "seedlings"))
