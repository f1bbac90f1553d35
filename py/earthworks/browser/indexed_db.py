"""The browser's implementation of `storage.store.Store`, on IndexedDB."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import js
from pyodide.ffi import JsBuffer, JsException, JsProxy, create_once_callable, to_js

from earthworks.browser.bridge import Js, listen, options, wait_for_event
from earthworks.storage.chunks import Batch
from earthworks.storage.store import ABSENT, ConflictError, Entry, StoreError

_DATABASE = "earthworks"
_STORES = ["worlds", "chunks"]
_PUTS_AT_ONCE = 12
_SCORES = "scores:"
"""Scores are keys among the chunks. A store of their own would lock earlier releases out of the database."""

Requests = Callable[[Js, Js], Any]
"""Makes the requests of one transaction, given the stores of worlds and of chunks."""


class _ClosedError(StoreError):
    """There is no connection to the database."""


class _Begun(NamedTuple):
    """A transaction whose requests have been made."""

    transaction: Js
    result: Any
    completed: Awaitable[bool]


class IndexedDb:
    """The store of worlds. It connects when first used, and again if the browser closes the connection."""

    def __init__(self, disconnected: Callable[[], object]) -> None:
        self._database: Js = None
        self._disconnected, self._connecting = disconnected, asyncio.Lock()

    async def entries(self) -> list[Entry]:
        ids, values = await self._run("readonly", lambda worlds, _: (worlds.getAllKeys(), worlds.getAll()))
        return sorted(map(_entry, ids.result, values.result), key=lambda entry: -entry.saved)

    async def entry(self, id: str) -> Entry | None:
        request = await self._run("readonly", lambda worlds, _: worlds.get(id))
        return None if request.result is None else _entry(id, request.result)

    async def read(self, id: str) -> tuple[Entry, dict[str, bytes]]:
        entry, keys, values = await self._run(
            "readonly",
            lambda worlds, chunks: (worlds.get(id), chunks.getAllKeys(_under(id)), chunks.getAll(_under(id))),
        )
        if entry.result is None:
            raise StoreError("this browser no longer has it.")
        pairs = zip(keys.result, values.result, strict=True)
        return _entry(id, entry.result), {key.removeprefix(f"{id}/"): _bytes(value) for key, value in pairs}

    def write(self, entry: Entry, batch: Batch, over: float | None) -> Awaitable[None]:
        def put(worlds: Js, chunks: Js) -> None:
            for name in batch.dropped:
                chunks.delete(_under(f"{entry.id}/{name}"))
            pieces = [(f"{entry.id}/{key}", data) for key, data in batch.chunks.items()]
            _put(chunks, pieces, len(pieces) if over is None else _PUTS_AT_ONCE)
            worlds.put(options(**entry._replace(record=batch.record)._asdict()), entry.id)
            if over is None:
                worlds.transaction.commit()

        return self._run("readwrite", put) if over is None else self._run_checked(entry.id, over, put)

    async def delete(self, id: str, over: float, *, by_user: bool) -> None:
        def delete(worlds: Js, chunks: Js) -> None:
            worlds.delete(id)
            chunks.delete(_under(id))
            chunks.delete(f"thumbnail:{id}")

        def delete_and_mark(worlds: Js, chunks: Js) -> None:
            delete(worlds, chunks)
            chunks.put(to_js(b"1"), f"deleted:{id}")

        try:
            await self._run_checked(id, over, delete_and_mark if by_user else delete)
        except StoreError:
            # Full storage refuses even the mark, and deleting is how the user makes room.
            await self._run_checked(id, over, delete)

    async def deleted_by_user(self, id: str) -> bool:
        return bool(await self._get(f"deleted:{id}"))

    async def thumbnail(self, id: str) -> bytes:
        return await self._get(f"thumbnail:{id}")

    async def write_thumbnail(self, id: str, data: bytes) -> None:
        await self._run("readwrite", lambda _, chunks: chunks.put(to_js(data), f"thumbnail:{id}"))

    async def scores(self) -> list[str]:
        request = await self._run("readonly", lambda _, chunks: chunks.getAllKeys(_under(_SCORES)))
        return [key.removeprefix(f"{_SCORES}/") for key in request.result]

    def write_scores(self, added: Collection[str], removed: Collection[str]) -> Awaitable[None]:
        def write(_: Js, chunks: Js) -> None:
            for text in added:
                chunks.put(True, f"{_SCORES}/{text}")
            for text in removed:
                chunks.delete(f"{_SCORES}/{text}")
            chunks.transaction.commit()

        return self._run("readwrite", write)

    async def _get(self, key: str) -> bytes:
        return _bytes((await self._run("readonly", lambda _, chunks: chunks.get(key))).result)

    def _run_checked(self, id: str, over: float, requests: Requests) -> Awaitable[None]:
        """Run a transaction that is aborted unless the world has the revision `over`."""
        checks, conflicts = [], []

        def check(event: Js) -> None:
            found = event.target.result
            if (ABSENT if found is None else _entry(id, found).saved) != over:
                conflicts.append(True)
                event.target.transaction.abort()

        def checked(worlds: Js, chunks: Js) -> None:
            checks.append(worlds.get(id))
            checks[-1].onsuccess = check
            requests(worlds, chunks)

        async def finish(running: Awaitable[None]) -> None:
            try:
                await running
            except StoreError as error:
                raise ConflictError("another tab has changed it.") if conflicts else error from None
            finally:
                for request in checks:
                    request.onsuccess = None

        return finish(self._run("readwrite", checked))

    def _run(self, mode: str, requests: Requests) -> Awaitable[Any]:
        """Begin a transaction, at once if there is a connection. Waiting for it gives what `requests` did."""

        async def finish(begun: _Begun | StoreError) -> Any:
            if isinstance(begun, _ClosedError):
                await self._connect()
                begun = self._begin(mode, requests)
            if isinstance(begun, StoreError):
                raise begun
            transaction, result, completed = begun
            if not await completed:
                # Safari reports a lost connection in this way alone.
                if getattr(transaction.error, "name", "") == "UnknownError":
                    self._close(transaction.db)
                raise _store_error(transaction.error)
            return result

        return finish(self._begin(mode, requests))

    def _begin(self, mode: str, requests: Requests) -> _Begun | StoreError:
        """Make a transaction's requests. If one of them fails, nothing is written."""
        try:
            transaction = self._database.transaction(to_js(_STORES), mode)
        except (JsException, AttributeError):
            self._close(self._database)
            return _ClosedError("storage is closed")
        try:
            with _store_errors():
                result = requests(*map(transaction.objectStore, _STORES))
        except BaseException as error:
            with suppress(JsException):
                transaction.abort()
            if isinstance(error, StoreError):
                return error
            raise
        return _Begun(transaction, result, wait_for_event(transaction, "complete", "abort"))

    async def _connect(self) -> None:
        async with self._connecting:
            if self._database is not None:
                return
            with _store_errors():
                request = js.indexedDB.open(_DATABASE)
            # The stores must be made inside this event, so it cannot be awaited.
            request.onupgradeneeded = lambda _: [request.result.createObjectStore(name) for name in _STORES]
            if not await wait_for_event(request, "success", "error"):
                raise StoreError("storage is blocked")
            self._database, request.onupgradeneeded = request.result, None
            for event in ("close", "versionchange"):
                listen(self._database, event, lambda event: self._close(event.target))

    def _close(self, database: Js) -> None:
        if database is not None and database == self._database:
            self._database = None
            database.close()
            self._disconnected()


def _put(store: Js, pieces: list[tuple[str, bytes]], at_once: int) -> None:
    """Write chunks in lots of `at_once`, so that frames can run between the lots.

    Each lot asks for the next, which keeps their one transaction open.
    """
    put = store.put
    requests = [put(to_js(data), key) for key, data in pieces[:at_once]]
    if rest := pieces[at_once:]:
        requests[-1].onsuccess = create_once_callable(lambda _: _put(store, rest, at_once))


@contextmanager
def _store_errors() -> Iterator[None]:
    """Turn the browser's exceptions into `StoreError`."""
    try:
        yield
    except (JsException, AttributeError) as error:  # a browser may have no IndexedDB at all
        raise _store_error(error) from error


def _store_error(error: Js) -> StoreError:
    causes = {"QuotaExceededError": "storage is full", "SecurityError": "storage is blocked"}
    said = f"{getattr(error, 'name', '')} {error}"
    return StoreError(next((cause for name, cause in causes.items() if name in said), "storage failed"))


def _entry(id: str, stored: Js) -> Entry:
    """Read a stored entry. A damaged field gets its default, so that the world can still be listed."""
    fields: dict[str, Any] = {}
    for name, default in Entry._field_defaults.items():
        value = getattr(stored, name, None) if isinstance(stored, JsProxy) else None
        fields[name] = (
            value if isinstance(value, str if isinstance(default, str) else int | float) else default
        )
    return Entry(str(id), **fields)


def _bytes(value: Js) -> bytes:
    return value.to_bytes() if isinstance(value, JsBuffer) else b""


def _under(prefix: str) -> Js:
    """Return the range of the keys that begin with this prefix and a slash."""
    return js.IDBKeyRange.bound(f"{prefix}/", f"{prefix}/\uffff")
