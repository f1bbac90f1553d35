"""The worlds in this browser's IndexedDB."""

import time
from collections.abc import Coroutine
from typing import Any, NamedTuple

import js
from pyodide.ffi import to_js

from earthworks.core.world import World
from earthworks.editor.autosave import Batch
from earthworks.web.bridge import Js, js_bytes, options, outcome

_DATABASE = "earthworks"
_STORES = ["worlds", "chunks"]


class StoreError(Exception):
    """The browser refused to read or write."""


class Entry(NamedTuple):
    id: str
    kind: str
    name: str
    saved: float
    """In seconds since 1970."""
    record: str


class Store:
    def __init__(self) -> None:
        self._database: Js = None

    async def open(self) -> None:
        request = js.indexedDB.open(_DATABASE, 1)
        # The stores must be made inside this event, so it cannot be awaited.
        request.onupgradeneeded = lambda _: [request.result.createObjectStore(name) for name in _STORES]
        self._database = await _result(request)
        request.onupgradeneeded = None

    async def entries(self) -> list[Entry]:
        """The latest first."""
        found = await _result(self._begin("readonly").objectStore("worlds").getAll())
        return sorted((Entry(**entry.to_py()) for entry in found), key=lambda entry: -entry.saved)

    async def read(self, id: str) -> tuple[str, dict[str, bytes]]:
        """A world's record and its chunks, from one transaction, so that they belong together."""
        transaction = self._begin("readonly")
        entry, chunks = transaction.objectStore("worlds").get(id), transaction.objectStore("chunks")
        keys, values = chunks.getAllKeys(_under(id)), chunks.getAll(_under(id))
        await _completion(transaction)
        pairs = zip(keys.result, values.result, strict=True)
        return entry.result.record, {key.removeprefix(f"{id}/"): value.to_bytes() for key, value in pairs}

    def write(self, id: str, world: World, batch: Batch) -> Coroutine[Any, Any, None]:
        """The transaction is under way when this returns, so it survives the page closing."""
        transaction = self._begin("readwrite")
        chunks = transaction.objectStore("chunks")
        for name in batch.dropped:
            chunks.delete(_under(f"{id}/{name}"))
        for key, data in batch.chunks.items():
            chunks.put(js_bytes(data), f"{id}/{key}")
        entry = Entry(id, world.kind, world.name, time.time(), batch.record)
        transaction.objectStore("worlds").put(options(**entry._asdict()), id)
        transaction.commit()
        return _completion(transaction)

    def _begin(self, mode: str) -> Js:
        if self._database is None:
            raise StoreError("storage is blocked")
        return self._database.transaction(to_js(_STORES), mode)


def _under(prefix: str) -> Js:
    return js.IDBKeyRange.bound(f"{prefix}/", f"{prefix}/\uffff")


async def _result(request: Js) -> Js:
    if not await outcome(request, "success", "error"):
        raise StoreError(request.error.message)
    return request.result


async def _completion(transaction: Js) -> None:
    if not await outcome(transaction, "complete", "abort"):
        full = transaction.error and transaction.error.name == "QuotaExceededError"
        raise StoreError("storage is full" if full else "storage failed")
