"""The player's best scores in any game, which only ever improve."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress

from earthworks.core.scores import improvements
from earthworks.storage.page import Page
from earthworks.storage.store import Store, StoreError


class Scores:
    """Keeps one tab's best scores in agreement with the store. `core.scores` says how they are named.

    The store holds a set of texts, each `NAME=VALUE`. A write adds some, and removes only those that it has
    beaten. So it needs no check, and no tab can undo another's.
    """

    def __init__(self, store: Store, page: Page) -> None:
        self._store, self._page = store, page
        self.best: dict[str, int] = {}
        self.watchers: list[Callable[[], object]] = []
        """Called when `best` has changed."""
        self.in_use = False
        """Whether this tab has asked for them, and so follows what other tabs store."""
        self.failed = False
        """Whether the browser has refused to store the latest ones."""
        self._stored: set[str] = set()

    def add(self, scores: Mapping[str, int]) -> None:
        """Keep those of some scores that are the best so far, and begin to store them at once."""
        self.in_use = True
        if self._merge(scores):
            self._page.spawn(self._write())

    async def refresh(self) -> None:
        """Take up what is stored, and store what is not. Only a failed write is reported."""
        with suppress(StoreError):
            await self.read()
            self.failed &= bool(self._texts - self._stored)
            if self._texts - self._stored:
                await self._write()

    async def read(self) -> None:
        """Take up what is stored, or raise `StoreError`."""
        self.in_use = True
        self._stored = set(await self._store.scores())
        self._merge(_best_of(self._stored))

    async def restore(self, scores: Mapping[str, int]) -> int:
        """Store those of some scores that beat the ones here, and count them. It may raise `StoreError`."""
        await self.read()
        better = improvements(_best_of(self._stored), scores)
        if better:
            await self._store.write_scores(_as_texts(better), ())
            self._page.store_changed()
            await self.read()
        return len(better)

    @property
    def _texts(self) -> set[str]:
        return _as_texts(self.best)

    def _merge(self, scores: Mapping[str, int]) -> bool:
        better = improvements(self.best, scores)
        self.best |= better
        for watcher in self.watchers if better else ():
            watcher()
        return bool(better)

    def _write(self) -> Awaitable[None]:
        """Begin to store the best scores, and return what waits for that and reports a failure."""
        texts = self._texts
        beaten = {text for text in self._stored - texts if _best_of([text])}
        return self._await_write(self._store.write_scores(texts - self._stored, beaten), texts, beaten)

    async def _await_write(self, write: Awaitable[None], texts: set[str], beaten: set[str]) -> None:
        try:
            await write
        except StoreError as error:
            if not self.failed:
                advice = "It lasts until this page closes. To keep it, press Back up all in My worlds."
                self._page.report(f"This browser cannot keep your progress ({error})", advice)
            self.failed = True
        else:
            self._stored, self.failed = (self._stored - beaten) | texts, False
            self._page.store_changed()


def _as_texts(scores: Mapping[str, int]) -> set[str]:
    return {f"{name}={value}" for name, value in scores.items()}


def _best_of(texts: Iterable[str]) -> dict[str, int]:
    """Read the best score of each name. A text that is no score is passed over, and stays stored."""
    best: dict[str, int] = {}
    for text in texts:
        name, _, value = text.rpartition("=")
        with suppress(ValueError):
            best |= improvements(best, {name: int(value)})
    return best
