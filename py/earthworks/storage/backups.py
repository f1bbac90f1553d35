"""Writes the stored worlds and scores to a backup, and adds those of a backup to the store."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from earthworks import formats
from earthworks.core.errors import UserError
from earthworks.core.world import named, tidy_name
from earthworks.formats.format import safe_stem
from earthworks.formats.world import backup, world_file
from earthworks.formats.world.backup import Backup, BackupItem, RawWorld
from earthworks.storage.actions import Snapshot, WorldActions
from earthworks.storage.library import listed
from earthworks.storage.names import copy_name, is_copy_name
from earthworks.storage.store import ABSENT, Entry, StoreError

_ZIP = "application/zip"


class File(NamedTuple):
    """A file to download."""

    name: str
    data: bytes
    media_type: str


class Backups:
    """Makes files of stored worlds, and restores a backup."""

    def __init__(self, actions: WorldActions) -> None:
        self._actions, self._library = actions, actions.library
        self._run = actions.library.page.run_as_job

    async def world_file(self, entry: Entry) -> File:
        """Write one world as a file. One that cannot be opened comes as a backup of its stored bytes."""
        item, stem = await self._item(entry), safe_stem(entry.name)
        if isinstance(item.content, bytes):
            return File(stem + world_file.FORMAT.extension, item.content, world_file.FORMAT.media_type)
        data = await self._run("Backing up", backup.write(Backup([item])))
        return File(f"{stem} (stored bytes).zip", data, _ZIP)

    async def write(self) -> tuple[File, str]:
        """Back up every world and score. The text says what the backup lacks, if anything."""
        (entries, problem), items, lacks = await self._actions.entries(), [], []
        for entry in entries:
            try:
                items.append(await self._item(entry))
            except StoreError as error:
                lacks.append(f"{entry.name} ({error})")
        if problem:
            lacks.append(f"the worlds that are not open ({problem})")
        scores = self._library.scores
        try:
            await scores.read()
        except StoreError as error:
            lacks += [f"your progress in the games ({error})"] * (not problem)
        here = {entry.name for entry in entries}
        lacks += [f"{name} (the browser cleared it)" for name in self._library.lost if name not in here]
        if not (items or scores.best):
            raise UserError(f"Cannot back up {listed(lacks)}." if lacks else "There is nothing to back up.")
        name = f"Earthworks backup {time.strftime('%Y-%m-%d')}{' (incomplete)' * bool(lacks)}.zip"
        data = await self._run("Backing up", backup.write(Backup(items, {**scores.best})))
        return File(name, data, _ZIP), f"The backup lacks {listed(lacks)}." * bool(lacks)

    async def restore(self, file: str, data: bytes) -> str:
        """Add the worlds and scores of a backup that are not here already, and say what happened."""
        with self._library.changing():
            return await self._restore(file, data)

    async def _restore(self, file: str, data: bytes) -> str:
        try:
            items, scores = await self._run(f"Opening {file}", backup.read(data))
        except UserError as error:
            raise UserError(f"Cannot open {file}: {error}") from error
        worlds = await self._restore_worlds(items) if items or not scores else ""
        return f"{worlds} {await self._restore_scores(scores) if scores else ''}".strip()

    async def _restore_scores(self, scores: Mapping[str, int]) -> str:
        try:
            improved = await self._library.scores.restore(scores)
        except StoreError as error:
            return f"Your progress was not restored: {error}."
        return "Your progress is restored." if improved else "Your progress was here already."

    async def _restore_worlds(self, items: Sequence[BackupItem]) -> str:
        (here, _), added, copies, faults = await self._actions.entries(), 0, [], []
        for item in items:
            name = tidy_name(item.name)
            try:
                if snapshot := await self._new_snapshot(item, name, here):
                    await self._actions.add(snapshot)
                    added += 1
                    copies += [snapshot.entry.name] * (snapshot.entry.name != name)
            except UserError as error:
                faults.append(f" {name} was not restored: {error}")
        already = len(items) - added - len(faults)
        return (
            f"Restored {added} of {len(items)}."
            + f" {already} {'was' if already == 1 else 'were'} here already." * bool(already)
            + f" Where the two differ, both are kept: see {listed(copies)}." * bool(copies)
            + "".join(faults[:3])
        )

    async def _new_snapshot(self, item: BackupItem, name: str, here: list[Entry]) -> Snapshot | None:
        """Make a backup's world ready to store, unless it is here already."""
        entry = Entry(item.id, item.kind, name, item.saved)
        relatives = [
            each for each in here if each.id == item.id or each.name == name or is_copy_name(each.name, name)
        ]
        if isinstance(item.content, RawWorld):
            for each in relatives:
                with suppress(UserError):
                    found, chunks = await self._actions.snapshot(each)
                    if (found.record, chunks) == item.content:
                        return None
            return Snapshot(entry._replace(record=item.content.record), item.content.chunks)
        world = await self._run(f"Restoring {name}", formats.read(name, item.content, world_file.FORMAT))
        if await self._actions.find(world, relatives):
            return None
        if any(each.name == name for each in here):
            name = copy_name(name, self._library.names.values())
        return await self._actions.packed(named(world, name), entry)

    async def _item(self, entry: Entry) -> BackupItem:
        content: bytes | RawWorld
        try:
            world = await self._actions.world(entry)
        except StoreError:
            raise
        except UserError:
            entry, chunks = await self._actions.snapshot(entry)
            content = RawWorld(entry.record, chunks)
        else:
            content = await self._run(f"Writing {entry.name}", formats.write(world, world_file.FORMAT))
        saved = time.time() if entry.saved == ABSENT else entry.saved
        return BackupItem(entry.id, entry.kind, entry.name, saved, content)
