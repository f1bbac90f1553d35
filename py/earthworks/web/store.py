"""The worlds in this browser's IndexedDB."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import js
from pyodide.ffi import JsBuffer, JsException, JsProxy, create_once_callable, to_js

from earthworks.core.errors import UserError
from earthworks.editor.autosave import Batch
from earthworks.web.bridge import Js, js_bytes, options, outcome

_DATABASE = "earthworks"
_STORES = ["worlds", "chunks"]
_PUTS_AT_ONCE = 12
ABSENT = -1.0
"""In place of the time that a world was saved, when there is none."""


class StoreError(UserError):
    """The browser refused to read or write."""


class OvertakenError(StoreError):
    """Another tab has changed or deleted the world."""


class Entry(NamedTuple):
    id: str
    kind: str = ""
    name: str = "Damaged world"
    saved: float = 0.0
    """In seconds since 1970. It also tells one revision from another."""
    record: str = ""


class Store:
    def __init__(self) -> None:
        self._database: Js = None

    async def open(self) -> None:
        with _refusals():
            request = js.indexedDB.open(_DATABASE)
        # The stores must be made inside this event, so it cannot be awaited.
        request.onupgradeneeded = lambda _: [request.result.createObjectStore(name) for name in _STORES]
        if not await outcome(request, "success", "error"):
            raise StoreError("storage is blocked")
        self._database, request.onupgradeneeded = request.result, None

    async def entries(self) -> list[Entry]:
        """The latest first."""
        with self._transaction("readonly") as (transaction, worlds, _):
            ids, values = worlds.getAllKeys(), worlds.getAll()
        await _completion(transaction)
        return sorted(map(_entry, ids.result, values.result), key=lambda entry: -entry.saved)

    async def read(self, id: str) -> tuple[Entry, dict[str, bytes]]:
        """A world's entry and its chunks, from one transaction, so that they belong together."""
        with self._transaction("readonly") as (transaction, worlds, chunks):
            entry, keys, values = worlds.get(id), chunks.getAllKeys(_under(id)), chunks.getAll(_under(id))
        await _completion(transaction)
        if entry.result is None:
            raise StoreError("this browser no longer has it.")
        pairs = zip(keys.result, values.result, strict=True)
        return _entry(id, entry.result), {key.removeprefix(f"{id}/"): _bytes(value) for key, value in pairs}

    def write(self, entry: Entry, batch: Batch, over: float | None) -> Coroutine[Any, Any, None]:
        """All or nothing, and only over that revision. With None it is unchecked, and outlives the page."""
        overtaken = []

        def check(event: Js) -> None:
            found = event.target.result
            if (ABSENT if found is None else _entry(entry.id, found).saved) != over:
                overtaken.append(True)
                transaction.abort()

        async def written(refusal: StoreError | None) -> None:
            if refusal:
                raise refusal
            try:
                await _completion(transaction)
            except StoreError as error:
                raise OvertakenError("another tab has changed it.") if overtaken else error from None
            finally:
                request.onsuccess = None

        try:
            with self._transaction("readwrite") as (transaction, worlds, chunks):
                request = worlds.get(entry.id)
                request.onsuccess = None if over is None else check
                for name in batch.dropped:
                    chunks.delete(_under(f"{entry.id}/{name}"))
                pieces = [(f"{entry.id}/{key}", data) for key, data in batch.chunks.items()]
                _put(chunks, pieces, len(pieces) if over is None else _PUTS_AT_ONCE)
                worlds.put(options(**entry._replace(record=batch.record)._asdict()), entry.id)
                if over is None:
                    transaction.commit()
        except StoreError as error:
            return written(error)
        return written(None)

    async def delete(self, id: str) -> None:
        with self._transaction("readwrite") as (transaction, worlds, chunks):
            worlds.delete(id)
            chunks.delete(_under(id))
            chunks.delete(f"thumbnail:{id}")
        await _completion(transaction)

    async def thumbnail(self, id: str) -> bytes:
        with self._transaction("readonly") as (transaction, _, chunks):
            request = chunks.get(f"thumbnail:{id}")
        await _completion(transaction)
        return _bytes(request.result)

    async def keep_thumbnail(self, id: str, data: bytes) -> None:
        with self._transaction("readwrite") as (transaction, _, chunks):
            chunks.put(js_bytes(data), f"thumbnail:{id}")
        await _completion(transaction)

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[tuple[Js, Js, Js]]:
        """With its two stores. If the block fails part way, nothing of it is written."""
        if self._database is None:
            raise StoreError("storage is blocked")
        with _refusals():
            transaction = self._database.transaction(to_js(_STORES), mode)
            try:
                yield transaction, transaction.objectStore("worlds"), transaction.objectStore("chunks")
            except BaseException:
                with suppress(JsException):
                    transaction.abort()
                raise


def _put(store: Js, pieces: list[tuple[str, bytes]], at_once: int) -> None:
    """Frames run between lots. Each lot asks for the next, which keeps their one transaction open."""
    put = store.put
    requests = [put(js_bytes(data), key) for key, data in pieces[:at_once]]
    if rest := pieces[at_once:]:
        requests[-1].onsuccess = create_once_callable(lambda _: _put(store, rest, at_once))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (JsException, AttributeError) as error:  # a browser may have no IndexedDB at all
        raise _refusal(error) from error


def _refusal(error: Js) -> StoreError:
    causes = {"QuotaExceededError": "storage is full", "SecurityError": "storage is blocked"}
    said = f"{getattr(error, 'name', '')} {error}"
    return StoreError(next((cause for name, cause in causes.items() if name in said), "storage failed"))


def _entry(id: str, stored: Js) -> Entry:
    """Whatever is damaged gets its default, so that the entry can still be listed."""
    fields: dict[str, Any] = {}
    for name, default in Entry._field_defaults.items():
        value = getattr(stored, name, None) if isinstance(stored, JsProxy) else None
        fields[name] = value if isinstance(value, str if name != "saved" else int | float) else default
    return Entry(str(id), **fields)


def _bytes(value: Js) -> bytes:
    return value.to_bytes() if isinstance(value, JsBuffer) else b""


def _under(prefix: str) -> Js:
    return js.IDBKeyRange.bound(f"{prefix}/", f"{prefix}/\uffff")


async def _completion(transaction: Js) -> None:
    if not await outcome(transaction, "complete", "abort"):
        raise _refusal(transaction.error)
