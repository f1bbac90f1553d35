"""What the shell needs from a view."""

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
    """The methods that storage calls are described in `storage.view.WorldView`."""

    scene: Js
    """Its element on the stage."""
    panels: Js
    gestures: Gestures
    editor: Editor[Any] | None = None
    shortcuts: Sequence[Shortcut] = ()
    guide: Sequence[Topic] = ()
    moves: Sequence[tuple[str, str]] = ()
    """For the help: what the user can do here with no button or shortcut, and how."""

    @abstractmethod
    def __init__(self, app: AppServices, autosaver: Autosaver | None) -> None:
        """The autosaver is that of the world that was open last time, if there is one."""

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
    def drawn(self) -> bool: ...

    @abstractmethod
    def open(self, autosaver: Autosaver) -> None: ...

    @abstractmethod
    def follow(self, autosaver: Autosaver) -> None: ...

    @abstractmethod
    def new(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def rename(self, name: str, gesture: object = None) -> None: ...

    @abstractmethod
    def rename_as_copy(self, name: str) -> None: ...

    @abstractmethod
    def frame(self, seconds: float) -> bool:
        """Says whether another frame is wanted."""

    @property
    def snapshot(self) -> World | None:
        """The world in a form that stays as it is while a file is written."""
        return self.world

    @property
    def exportable(self) -> World | None:
        """What Export offers."""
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
        """Before it is first shown, draw the art that its first picture will find in a cache."""
        yield 1

    def own_formats(self) -> Sequence["Format"]:
        """Those that only this view can write. Export offers them first."""
        return ()

    def receive_world(self, world: World, *, at_once: bool) -> None:
        """From another view. With `at_once`, it asks the user nothing first."""
        raise NotImplementedError

    def enter(self) -> None:  # noqa: B027
        """It has come on the page."""

    def return_to_world(self) -> None:  # noqa: B027
        """To its world, from whatever else it shows."""

    def paste(self, text: str) -> None:  # noqa: B027
        """The user has pasted text, and not into a field."""

    def cancel(self) -> None:
        self.gestures.cancel()

    def pause(self) -> None:
        """Complete whatever is under way, because something else is about to use the world or the screen."""
        self.gestures.release_all()
        if self.editor:
            self.editor.finish()
