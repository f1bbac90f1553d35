"""What storage needs from the page: tasks, small stored values, and ways to tell the user."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from earthworks.core.work import T, Work
from earthworks.core.world import World
from earthworks.storage.store import StoreError


class Page(Protocol):
    """A browser tab, as storage sees it."""

    def spawn(self, task: Awaitable[object], delay: float = 0) -> None: ...

    async def sleep(self, seconds: float) -> None: ...

    async def run(self, work: Work[T], *, background: bool = False) -> T:
        """Do long work in slices. Those of `background` work are short enough to fit between frames."""

    async def run_as_job(self, title: str, work: Work[T]) -> T:
        """Do long work with a progress bar."""

    def recall(self, name: str, *, this_tab: bool = False) -> Any:
        """Read a small value without waiting. Unless it is for `this_tab`, all tabs share it."""

    def remember(self, name: str, value: object, *, this_tab: bool = False) -> None: ...

    def store_changed(self) -> None:
        """Tell the other tabs that this one has written."""

    def report(self, title: str, text: str, undo: Callable[[], object] | None = None) -> None: ...

    def show_failure(self, world: World, error: StoreError) -> None:
        """Say that a world could not be stored."""

    def hide_failure(self) -> None: ...
