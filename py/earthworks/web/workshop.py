"""The view of an editor whose world is kept, generated and renamed."""

from abc import abstractmethod
from collections.abc import Collection
from typing import TYPE_CHECKING, Generic, Protocol

from earthworks.core.camera import Camera
from earthworks.core.document import Document
from earthworks.core.edit import W
from earthworks.core.rect import Rect
from earthworks.core.work import Work, finish
from earthworks.editor.gestures import Gestures
from earthworks.editor.workshop import Workshop
from earthworks.web.bridge import Js, fresh_seed
from earthworks.web.dom import watch
from earthworks.web.first_world import first_world
from earthworks.web.keeper import Keeper
from earthworks.web.open_world import OpenWorld
from earthworks.web.preferences import recall, remember
from earthworks.web.view import View

if TYPE_CHECKING:
    from earthworks.web.app import App


class Sight(Protocol):
    """What shows the world."""

    element: Js

    @property
    def camera(self) -> Camera: ...

    @property
    def drawn(self) -> bool: ...


class WorkshopView(View, Generic[W]):
    name: str
    """Of its package."""
    hint: str
    """Shown until the user's first edit."""
    learnt: str
    """The preference that remembers that edit."""

    def hold(self, app: "App", kind: str, world: W | None, id: str | None) -> Document[W]:
        """The document that another view has open, or else one for this world or the first."""
        if kind not in app.open_worlds:
            app.open_worlds[kind] = OpenWorld(app.library, world or first_world(self.name, self.restore), id)
        self._open: OpenWorld[W] = app.open_worlds[kind]
        return self._open.document

    def set_up(self, app: "App", workshop: Workshop[W], viewport: Sight) -> None:
        self._app, self._workshop, self._viewport = app, workshop, viewport
        self.editor, self.scene = workshop, viewport.element
        self.gestures = Gestures(viewport.camera, workshop)
        workshop.tell = app.notices.tell
        workshop.document.watchers.append(self._changed)
        watch(self.scene, lambda: workshop.tool, lambda _: self._drop_hint())

    @abstractmethod
    def made(self, seed: int) -> Work[W]:
        """What New gives."""

    @abstractmethod
    def redraw(self, rect: Rect | None) -> None:
        """Part of the world is about to change, or the world was exchanged for another."""

    @property
    def keeper(self) -> Keeper:
        return self._open.keeper

    @property
    def world(self) -> W:
        return self._workshop.document.world

    @property
    def drawn(self) -> bool:
        return self._viewport.drawn

    def enter(self) -> None:
        if not recall(self.learnt) and self._workshop.tool is self._workshop.tools[0]:
            self._app.notices.hint = self.hint

    def open(self, world: W, id: str | None = None) -> None:
        self.pause()
        self._open.open(world, id)
        self._viewport.camera.fit()

    def new(self) -> None:
        self.pause()
        self._app.jobs.start("Generating", self.made(fresh_seed()), self.open)

    def forget(self) -> None:
        self.open(finish(self.made(fresh_seed())))

    def rename(self, name: str) -> None:
        self._workshop.rename(name)

    def _changed(self, rect: Rect | None, _layers: Collection[str]) -> None:
        self.redraw(rect)
        if rect and self._drop_hint():
            remember(self.learnt, True)

    def _drop_hint(self) -> bool:
        notices = self._app.notices
        showing = notices.hint == self.hint
        if showing:
            notices.hint = ""
            self._app.loop.wake()
        return showing
