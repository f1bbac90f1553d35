"""A browser for storage tests: tabs that share a store in memory, and a clock that tests turn."""

import heapq
import itertools
import types

from earthworks.core.errors import UserError
from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.ground import serialization
from earthworks.storage.actions import WorldActions
from earthworks.storage.backups import Backups
from earthworks.storage.chunks import unpack
from earthworks.storage.library import Library
from earthworks.storage.open_document import OpenDocument
from earthworks.storage.store import ABSENT, PLACEHOLDER, ConflictError, StoreError
from earthworks.views.dig.editor import DigEditor
from tests.helpers.dig_harness import make

SIZE = 300, 24
"""Two chunks wide, so that a write can hold part of a world."""


@types.coroutine
def sleep(seconds):
    yield seconds


class Browser:
    """Use it in a `with`, which ends the tasks that are left."""

    def __init__(self):
        self.worlds, self.chunks, self.deleted, self.local = {}, {}, set(), {}
        self.scores = set()
        self.tabs, self.full, self.blocked = [], False, False
        self._now, self._order, self._tasks, self._transactions = 0, itertools.count(), [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self._tasks:
            self._tasks.pop()[-1].close()

    def spawn(self, tab, task, delay=0):
        heapq.heappush(self._tasks, (self._now + delay, next(self._order), tab, task))

    def wait(self, seconds=1):
        end = self._now + seconds
        while self._tasks and self._tasks[0][0] <= end:
            self._now, _, tab, task = heapq.heappop(self._tasks)
            if tab in self.tabs:
                try:
                    delay = task.send(None)
                except StopIteration:
                    continue
                self.spawn(tab, task, delay)
            else:
                task.close()
        self._now = end

    def run(self, tab, task):
        """Wait for a task, and return its result."""
        results = []

        async def keep():
            results.append(await task)

        self.spawn(tab, keep())
        for _ in range(2000):
            self.wait(0.01)
            if results:
                return results[0]
        raise AssertionError("the task never ended")

    def transaction(self, tab, body, *, outlives_page=False):
        """Queue a transaction. They run in order, a moment after they were begun."""
        outcome = []
        self._transactions.append(queued := (tab, body, outlives_page, outcome))

        async def result():
            await sleep(0.03)
            while queued in self._transactions:
                self._run_transaction()
            if isinstance(outcome[0], StoreError):
                raise outcome[0]
            return outcome[0]

        return Lazy(result)

    def end_transactions_of(self, tab):
        self._transactions = [each for each in self._transactions if each[0] is not tab or each[2]]
        while any(each[0] is tab for each in self._transactions):
            self._run_transaction()

    def clear(self):
        """Do what a browser that is short of room does."""
        for kept in self.worlds, self.chunks, self.deleted, self.local, self.scores:
            kept.clear()
        for *_, outcome in self._transactions:
            outcome.append(StoreError("storage failed"))
        self._transactions = []
        for tab in self.tabs:
            tab.library.disconnected()

    def stored_worlds(self):
        """Open every stored world, as a new tab would."""
        return [
            serialization.restore(*finish(unpack(entry.record, self.chunks[id])))
            for id, entry in self.worlds.items()
        ]

    def names(self):
        return sorted(entry.name for entry in self.worlds.values())

    def _run_transaction(self):
        _, body, _, outcome = self._transactions.pop(0)
        try:
            outcome.append(StoreError("storage is blocked") if self.blocked else body())
        except StoreError as error:
            outcome.append(error)


class Lazy:
    """An awaitable that a closed tab may leave unawaited without a warning."""

    def __init__(self, make_coroutine):
        self._make = make_coroutine

    def __await__(self):
        return self._make().__await__()


class MemoryStore:
    def __init__(self, browser, tab):
        self._browser, self._run = browser, lambda body, **how: browser.transaction(tab, body, **how)

    async def entries(self):
        return await self._run(lambda: sorted(self._browser.worlds.values(), key=lambda entry: -entry.saved))

    async def entry(self, id):
        return await self._run(lambda: self._browser.worlds.get(id))

    async def read(self, id):
        def read():
            if id not in self._browser.worlds:
                raise StoreError("this browser no longer has it.")
            return self._browser.worlds[id], dict(self._browser.chunks[id])

        return await self._run(read)

    def write(self, entry, batch, over):
        def write():
            browser = self._browser
            self._check(entry.id, over)
            if browser.full:
                raise StoreError("storage is full")
            before = browser.chunks.get(entry.id, {})
            kept = {key: data for key, data in before.items() if key.split("/")[0] not in batch.dropped}
            browser.chunks[entry.id] = kept | batch.chunks
            browser.worlds[entry.id] = entry._replace(record=batch.record)

        return self._run(write, outlives_page=over is None)

    async def delete(self, id, over, *, by_user):
        def delete():
            self._check(id, over)
            del self._browser.worlds[id], self._browser.chunks[id]
            self._browser.deleted |= {id} if by_user else set()

        await self._run(delete)

    async def deleted_by_user(self, id):
        return await self._run(lambda: id in self._browser.deleted)

    async def scores(self):
        return await self._run(lambda: sorted(self._browser.scores))

    def write_scores(self, added, removed):
        def write():
            if self._browser.full:
                raise StoreError("storage is full")
            self._browser.scores = (self._browser.scores | set(added)) - set(removed)

        return self._run(write, outlives_page=True)

    def _check(self, id, over):
        found = self._browser.worlds.get(id)
        if over is not None and over != (found.saved if found else ABSENT):
            raise ConflictError("another tab has changed it.")


class DigView:
    """The real editor and document, without their panels."""

    restore, busy = staticmethod(serialization.restore), False

    def __init__(self, library, autosaver):
        self._library = library
        self.open_document = OpenDocument(library, autosaver or self._placeholder())
        self.editor = DigEditor(self.open_document.document, Jobs(), Effects())
        self.editor.branch = self.open_document.branch
        self.open = self.follow = self.open_document.open
        self.pause, self.rename = self.editor.finish, self.editor.rename
        self.rename_as_copy = self.open_document.rename_as_copy

    @property
    def autosaver(self):
        return self.open_document.autosaver

    async def close(self):
        self.open(self._placeholder())

    def _placeholder(self):
        return self._library.add(make(size=SIZE), PLACEHOLDER)


class Tab:
    """Stands in for `storage.page.Page`."""

    sleep = staticmethod(sleep)

    def __init__(self, browser, session=None, view=DigView, kind="ground"):
        self.browser, self.session, self.views = browser, session or {}, []
        self.hidden, self.reports, self.failure = False, [], None
        self.library = Library(MemoryStore(browser, self), self)
        self.actions = WorldActions(self.library)
        self.backups = Backups(self.actions)
        browser.tabs.append(self)
        self.view = view(self.library, self.do(self._latest(kind, view.restore)))
        self.views.append(self.view)

    @property
    def world(self):
        return self.view.autosaver.world

    @property
    def status(self):
        return self.view.autosaver.status

    def do(self, task):
        return self.browser.run(self, task)

    def entries(self):
        return self.do(self.actions.entries())[0]

    def close(self):
        self.library.flush()
        self.browser.tabs.remove(self)
        self.browser.end_transactions_of(self)

    def reloaded(self):
        self.close()
        return Tab(self.browser, self.session)

    def hide(self):
        self.hidden = True
        self.library.flush()

    def show(self):
        self.hidden = False
        self.library.refresh_soon()

    def spawn(self, task, delay=0):
        self.browser.spawn(self, task, delay)

    async def run(self, work, *, background=False):
        while True:
            await sleep(0.002)
            try:
                next(work)
            except StopIteration as end:
                return end.value

    async def run_as_job(self, title, work):
        return finish(work)

    def recall(self, name, *, this_tab=False):
        return (self.session if this_tab else self.browser.local).get(name)

    def remember(self, name, value, *, this_tab=False):
        (self.session if this_tab else self.browser.local)[name] = value

    def store_changed(self):
        for tab in self.browser.tabs:
            if tab is not self and not tab.hidden:
                tab.library.refresh_soon()

    def report(self, title, text, undo=None):
        self.reports.append((title, text, undo))

    def show_failure(self, world, error):
        self.failure = str(error)

    def hide_failure(self):
        self.failure = None

    async def _latest(self, kind, restore):
        try:
            entry = await self.library.latest(kind)
            return entry and await self.library.load(entry.id, restore)
        except UserError:
            return None
