"""The services that the app gives to a view, which never imports the app itself."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from earthworks.browser.dialog import Dialog
from earthworks.browser.files import Files
from earthworks.browser.loop import Loop
from earthworks.browser.notices import Notices
from earthworks.browser.stage import Stage
from earthworks.core.world import World
from earthworks.editor.effects import Effects
from earthworks.editor.jobs import Jobs
from earthworks.storage.library import Library
from earthworks.storage.open_document import OpenDocument


class AppServices(Protocol):
    """Everything that a view may use outside itself."""

    loop: Loop
    stage: Stage
    jobs: Jobs
    effects: Effects
    notices: Notices
    dialog: Dialog
    files: Files
    library: Library
    documents: dict[str, OpenDocument[Any]]
    """The open documents by kind of world, so that two views of one kind edit the same one."""

    def pause(self) -> None:
        """Complete whatever the user is doing in the view on the screen."""

    def share(self, world: World | None = None) -> None:
        """Show the Share dialog for a world, or else for the one on the screen."""

    async def current_world(self, kind: str) -> World | None:
        """Return the world of this kind that is open, or that would be if its view were shown."""

    async def visit(self, world: World, to: str = "") -> None:
        """Open a world in place of one that the user may want back, and offer to go back."""

    async def reopen(self, id: str) -> None:
        """Show a world that is in My worlds."""

    async def hand_over(self, world: World, to: str, *, at_once: bool = False) -> None:
        """Switch to the view named `to`, and pass a world to its `receive_world`."""

    async def resume_play(self, to: str) -> None:
        """Switch to the view named `to`, at the level that the player has reached."""

    def offer_way_back(self, title: str, before: World, go_back: Callable[[], Awaitable[object]]) -> None:
        """Say that the world `before` is kept, with a button that calls `go_back`."""
