"""What storage needs from the views, which hold the open worlds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from earthworks.core.arrays import Array
from earthworks.core.world import World
from earthworks.storage.autosaver import Autosaver
from earthworks.storage.page import Page

Restore = Callable[[Mapping[str, Any], Mapping[str, Array]], World]


class WorldView(Protocol):
    """A view, which has at most one stored world open."""

    @property
    def autosaver(self) -> Autosaver | None: ...

    @property
    def busy(self) -> bool:
        """Whether a job is about to change its world."""

    def restore(self, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> World: ...

    def pause(self) -> None:
        """Complete the action that is under way."""

    def open(self, autosaver: Autosaver) -> None: ...

    def follow(self, autosaver: Autosaver) -> None:
        """Show a later revision of the open world."""

    async def close(self) -> None:
        """Give up a world that was deleted, when there is no other of its kind."""

    def rename(self, name: str) -> None: ...

    def rename_as_copy(self, name: str) -> None:
        """Rename the world at once, and not as a step that Undo takes back."""


class PageWithViews(Page, Protocol):
    """A page that also lists its views."""

    @property
    def views(self) -> Sequence[WorldView]:
        """The views that have been shown, with the one on the screen first."""
