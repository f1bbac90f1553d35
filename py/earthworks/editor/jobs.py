"""The queue of long work that the user is waiting for, and of the actions that wait behind it."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from earthworks.core.work import Job, Work

T = TypeVar("T")
_PROGRESS_BAR_DELAY = 0.35


class _Queued(NamedTuple):
    job: Job
    document: object
    key: object


class Jobs:
    """A queue of jobs that run one at a time, in the order in which they were asked for."""

    def __init__(self) -> None:
        self._queue: list[_Queued] = []
        self._advancing = False

    def __contains__(self, job: object) -> bool:
        return any(each.job is job for each in self._queue)

    @property
    def current(self) -> Job | None:
        return self._queue[0].job if self._queue else None

    @property
    def noticeable(self) -> Job | None:
        """The current job, once it has run for long enough to deserve a progress bar."""
        job = self.current
        return job if job and time.perf_counter() - job.started > _PROGRESS_BAR_DELAY else None

    @property
    def progress(self) -> float:
        return self.current.progress if self.current else 1

    @property
    def waiting(self) -> int:
        """How many jobs and actions come after the current one."""
        return max(len(self._queue) - 1, 0)

    @property
    def changing(self) -> bool:
        """Whether any queued job will change a document."""
        return any(each.document for each in self._queue)

    def changes(self, document: object) -> bool:
        """Return whether a queued job will change this document."""
        return any(each.document is document for each in self._queue)

    def blocks(self, document: object) -> bool:
        """Return whether a queued job may be using this document. One that names no document may read any."""
        return not self._advancing and any(each.document in (document, None) for each in self._queue)

    def start(
        self,
        title: str,
        work: Work[T],
        done: Callable[[T], object],
        *,
        document: object = None,
        key: object = None,
    ) -> Job:
        """Queue a job that will change `document`. It replaces the last one if that has the same `key`."""
        if key is not None and self._queue and self._queue[-1].key == key:
            self._queue.pop()
        self._queue.append(_Queued(Job(title, work, done), document, key))
        return self._queue[-1].job

    def run_in_order(
        self, action: Callable[[], object], document: object = None, *, key: object = None
    ) -> Job | None:
        """Run an action now or, if jobs come before it, after them. With no document, it waits for all."""
        if self.blocks(document) if document else self._queue and not self._advancing:
            return self.start("", _nothing(), lambda _: action(), document=document, key=key)
        action()
        return None

    def cancel(self) -> None:
        """Cancel the current job. Those behind it go on."""
        del self._queue[:1]

    def cancel_all(self, *, document: object = None, key: object = None) -> None:
        """Cancel the jobs of one document, or of one key."""
        self._queue = [
            each for each in self._queue if not (each.document is document if document else each.key == key)
        ]

    def cancel_last(self, document: object) -> bool:
        """Cancel the last job that would change a document, and say whether there was one."""
        last = next((each for each in reversed(self._queue) if each.document is document), None)
        if last:
            self._queue.remove(last)
        return last is not None

    def advance(self, seconds: float) -> None:
        """Work on the current job for about this long. If it ends, run the actions that waited for it."""
        while job := self.current:
            self._advancing = True
            try:
                job.advance(seconds)
            finally:
                self._advancing = False
                self._queue = [each for each in self._queue if not each.job.over]
            if not job.over or (self.current and self.current.title):
                return


def _nothing() -> Work[None]:
    yield from ()
