"""The base class of every view, which is what the app needs from one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from earthworks.browser.bridge import Js
from earthworks.browser.keys import Shortcut
from earthworks.core.arrays import Array
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.editor.editor import Editor
from earthworks.editor.gestures import Gestures
from earthworks.storage.autosaver import Autosaver
from earthworks.views.shared.ui.services import AppServices

if TYPE_CHECKING:
    from earthworks.formats import Format


class Topic(NamedTuple):
    """A line of the help."""

    title: str
    text: str
    icon: str
    key: str = ""


class View(ABC):
    """One tab of the page: a scene on the stage, its panels, and the world that it has open.

    The methods that storage calls are described in `storage.view.WorldView`.
    """

    scene: Js
    """The view's element on the stage."""
    panels: Js
    gestures: Gestures
    editor: Editor[Any] | None = None
    shortcuts: Sequence[Shortcut] = ()
    guide: Sequence[Topic] = ()
    moves: Sequence[tuple[str, str]] = ()
    """For the help: what the user can do here with no button or shortcut, and how."""

    @abstractmethod
    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        """Build the view, with the autosaver of the world that was open last time, if there is one."""

    @staticmethod
    @abstractmethod
    def restore(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> World: ...

    @property
    @abstractmethod
    def world(self) -> World | None: ...

    @property
    @abstractmethod
    def autosaver(self) -> Autosaver | None: ...

    @property
    @abstractmethod
    def drawn(self) -> bool:
        """Whether its world is on the screen yet, if only coarsely."""

    @abstractmethod
    def open(self, autosaver: Autosaver) -> None: ...

    @abstractmethod
    def follow(self, autosaver: Autosaver) -> None: ...

    @abstractmethod
    def new(self) -> None:
        """Start a new world or match, as the New button does."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    def rename(self, name: str, gesture: object = None) -> None: ...

    @abstractmethod
    def rename_as_copy(self, name: str) -> None: ...

    @abstractmethod
    def frame(self, seconds: float) -> bool:
        """Advance and draw one frame, and return whether another is wanted."""

    @property
    def snapshot(self) -> World | None:
        """The world in a form that stays as it is while a file is written."""
        return self.world

    @property
    def exportable(self) -> World | None:
        """The world that Export writes. For a game, that is its terrain."""
        return self.world

    @property
    def busy(self) -> bool:
        return bool(self.editor and self.editor.jobs.changes(self.editor.document))

    @property
    def can_undo(self) -> bool:
        return bool(self.editor and self.editor.can_undo)

    def undo(self) -> None:
        if self.editor:
            self.editor.undo()

    @staticmethod
    def preload_art() -> Work[None]:
        """Fill the caches of art that the view's first picture needs, before it is first shown."""
        yield 1

    @staticmethod
    async def read_stored(app: AppServices) -> None:
        """Read whatever the view needs from storage besides its world, before it is built."""
        return

    def own_formats(self) -> Sequence["Format"]:
        """Return the formats that only this view can write, which Export offers first."""
        return ()

    def receive_world(self, world: World, *, at_once: bool) -> None:
        """Start from a world that another view sends. With `at_once`, ask the user nothing first."""
        raise NotImplementedError

    def enter(self) -> None:  # noqa: B027
        """Respond to becoming the view on the screen."""

    def resume_play(self) -> None:  # noqa: B027
        """Show the level that the player has reached, in a game that has levels."""

    def return_to_world(self) -> None:  # noqa: B027
        """Show the open world again, in place of whatever else is showing, such as a replay."""

    def paste(self, text: str) -> None:  # noqa: B027
        """Handle text that the user has pasted outside any field."""

    def cancel(self) -> None:
        self.gestures.cancel()

    def pause(self) -> None:
        """Complete whatever is under way, because something else is about to use the world or the screen."""
        self.gestures.release_all()
        if self.editor:
            self.editor.finish()
