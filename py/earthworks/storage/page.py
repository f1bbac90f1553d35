"""What storage needs from the page and its views."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from earthworks.core.arrays import Array
from earthworks.core.work import T, Work
from earthworks.core.world import World
from earthworks.storage.store import StoreError

if TYPE_CHECKING:
    from earthworks.storage.autosaver import Autosaver

Restore = Callable[[Mapping[str, Any], Mapping[str, Array]], World]


class WorldView(Protocol):
    """A view, which has at most one stored world open."""

    @property
    def autosaver(self) -> "Autosaver | None": ...

    @property
    def busy(self) -> bool:
        """Whether a job is about to change its world."""

    def restore(self, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> World: ...

    def pause(self) -> None:
        """Complete the action that is under way."""

    def open(self, autosaver: "Autosaver") -> None: ...

    def follow(self, autosaver: "Autosaver") -> None:
        """Show a later revision of the open world."""

    def close(self) -> None:
        """Give up a world that was deleted, when there is no other of its kind."""

    def rename(self, name: str) -> None: ...

    def rename_as_copy(self, name: str) -> None:
        """Rename the world at once, and not as a step that Undo takes back."""


class Page(Protocol):
    @property
    def views(self) -> Sequence[WorldView]:
        """The one on the screen comes first."""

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
