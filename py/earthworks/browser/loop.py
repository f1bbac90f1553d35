"""The frame loop, which also runs every event handler and task, so that the user hears of any error."""

import asyncio
import gc
import time
import traceback
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import js
from pyodide.ffi import create_proxy

from earthworks.browser import dom
from earthworks.browser.bridge import Js, listen
from earthworks.core.errors import UserError
from earthworks.core.work import Job, T, Work

_LONGEST_STEP = 0.1
_REFRESH_GAP = 120  # milliseconds between looks at the panels while something moves
_GC_GAP = 5_000  # milliseconds between collections of garbage, when movement ends
_LONGEST_GC_GAP = 60_000  # and when it never does, as in a match of bots


async def run_in_slices(work: Work[T], seconds: float = 0.04, pause: float = 0) -> T:
    """Run work without a progress bar, giving the browser its turn between slices."""
    results: list[T] = []
    job = Job("", work, results.append)
    while not job.over:
        await asyncio.sleep(pause)
        job.advance(seconds)
    return results[0]


class Loop:
    """Runs frames, event handlers and tasks, and shows the user their errors.

    Frames run only while something asks for one, so an idle page draws nothing.
    """

    def __init__(self, frame: Callable[[float], bool], show_error: Callable[[str], object]) -> None:
        self._frame, self._show_error = frame, show_error
        self._proxy = create_proxy(self._run)
        self._now = js.performance.now
        self._requested = False
        self.frame_start = 0.0
        """When the latest frame was due, by `time.perf_counter`. After a long frame the next begins late."""
        self._last_frame: float | None = None
        self._next_refresh = self._woken = 0.0
        self._last_gc: float = self._now()
        self._tasks: set[asyncio.Future[None]] = set()

    @property
    def idle_for(self) -> float:
        """Seconds since the last event or frame."""
        return time.perf_counter() - self._woken

    def refresh_soon(self) -> None:
        """Have the next frame update the panels."""
        self._next_refresh = 0

    def wake(self, *, panels: bool = True) -> None:
        """Ask for a frame, which by default updates the panels too."""
        self._woken = time.perf_counter()
        if panels:
            self.refresh_soon()
        if not self._requested:
            self._requested = True
            js.requestAnimationFrame(self._proxy)

    def on(self, target: Js, event: str, handler: Callable[[Js], object], **how: bool) -> None:
        """Listen to an event for the life of the page. The handler is guarded, and a frame follows it."""

        def handle(fired: Js) -> None:
            with self.guard():
                handler(fired)
            self.wake(panels=event not in ("pointermove", "wheel"))

        listen(target, event, handle, **how)

    def spawn(self, work: Awaitable[object], *, wake: bool = True) -> None:
        """Start a guarded task, and by default ask for a frame when it ends."""

        async def run() -> None:
            with self.guard():
                await work
            if wake:
                self.wake()

        task = asyncio.ensure_future(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Catch any exception, and show it to the user as an alert."""
        try:
            yield
        except UserError as error:
            self._show_error(str(error))
        except MemoryError:
            self._show_error("The browser has too little memory for that. Your world is as it was.")
        except Exception as error:
            js.console.error(traceback.format_exc())
            cause = f"{type(error).__name__}: {error}"[:160]
            self._show_error(
                f"Something went wrong ({cause}). Your world is still here, and Save downloads it."
            )

    def _run(self, now: float) -> None:
        self._requested = False
        self.frame_start = time.perf_counter() - (self._now() - now) / 1000
        seconds = 1 / 60 if self._last_frame is None else min((now - self._last_frame) / 1000, _LONGEST_STEP)
        animating = False
        with self.guard():
            animating = self._frame(seconds)
        was_animating, self._last_frame = self._last_frame is not None, now if animating else None
        if now >= self._next_refresh or (was_animating and not animating):
            self._next_refresh = now + _REFRESH_GAP
            with self.guard():
                dom.refresh()
        if animating or dom.has_waiting():
            self.wake(panels=False)
        if was_animating and now - self._last_gc > (_LONGEST_GC_GAP if animating else _GC_GAP):
            self._collect_garbage(now)

    def _collect_garbage(self, now: float) -> None:
        """Collect garbage after this frame.

        Python counts objects, not bytes, so left to itself it lets dead matches keep their battlefields.
        """
        self._last_gc = now
        asyncio.get_running_loop().call_soon(gc.collect)
