"""The base class of Dig, Tiles and Relief."""

from abc import abstractmethod
from collections.abc import Collection
from typing import Any, Generic, Protocol

from earthworks.browser.bridge import Js, fresh_seed
from earthworks.browser.dom import watch
from earthworks.browser.preferences import recall, remember
from earthworks.core.camera import Camera
from earthworks.core.document import Document
from earthworks.core.edit import W
from earthworks.core.rect import Rect
from earthworks.core.work import Work
from earthworks.editor.gestures import Gestures
from earthworks.editor.world_editor import WorldEditor
from earthworks.storage.autosaver import Autosaver
from earthworks.storage.open_document import OpenDocument
from earthworks.storage.store import GENERATED, PLACEHOLDER
from earthworks.views.shared.ui.default_world import default_world
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.view import View

_BRANCHED = "This is a new world"


class WorldRenderer(Protocol):
    """The scene that draws an editor's world."""

    element: Js

    @property
    def camera(self) -> Camera: ...

    @property
    def drawn(self) -> bool: ...

    def show(self, world: Any, /) -> None: ...

    def changed(self, rect: Rect, /) -> None: ...


class EditorView(View, Generic[W]):
    """A view that edits an autosaved world, and that generates, renames and branches it."""

    name: str
    """The name of its folder, where its default world is."""
    hint: str
    """The hint that is shown until the user's first edit."""
    hint_preference: str
    """The preference that remembers that edit."""

    def open_document(self, app: AppServices, kind: str, autosaver: Autosaver | None) -> Document[W]:
        """Get the document that another view has open, or else make one."""
        self._app = app
        if kind not in app.documents:
            app.documents[kind] = OpenDocument(app.library, autosaver or self._placeholder())
        self._open: OpenDocument[W] = app.documents[kind]
        return self._open.document

    def set_up(self, app: AppServices, editor: WorldEditor[W], viewport: WorldRenderer) -> None:
        """Connect the view to its editor and its renderer. Call it after `open_document`."""
        self._world_editor, self._viewport = editor, viewport
        self._branched_to: Autosaver | None = None
        self._shown_hint: str | None = None
        self._has_edited = bool(recall(self.hint_preference))
        self.editor, self.scene = editor, viewport.element
        self.gestures = Gestures(viewport.camera, editor)
        editor.tell, editor.branch = app.notices.tell, self._branch
        editor.document.watchers.append(self._changed)
        editor.document.follow_up_watchers.append(lambda rect, _: None if rect else self._renew_hint())
        watch(self.scene, lambda: editor.tool, lambda _: self._drop_hint())

    @abstractmethod
    def generate_world(self, seed: int) -> Work[W]:
        """Generate the world that the New button gives."""

    def show_new_world(self) -> None:
        """Point the camera at the world that the New button gave."""
        self._viewport.camera.fit()

    def hint_for_world(self) -> str:
        """Return the hint that suits the open world."""
        return self.hint

    def affected(self, rect: Rect, layers: Collection[str]) -> Rect:
        """Return the part to redraw for a change to some layers in a rectangle."""
        return rect

    def redraw(self, rect: Rect | None) -> None:
        """Redraw a part of the world that is about to change, or all of a world that is new."""
        if rect:
            self._viewport.changed(rect)
        else:
            self._viewport.show(self.world)

    def redraw_follow_up(self, rect: Rect | None, layers: Collection[str]) -> None:
        """Redraw a part of the world that is about to change by itself."""
        if rect:
            self.redraw(self.affected(rect, layers) or rect)

    @property
    def autosaver(self) -> Autosaver:
        return self._open.autosaver

    @property
    def world(self) -> W:
        return self._world_editor.document.world

    @property
    def drawn(self) -> bool:
        return self._viewport.drawn

    def enter(self) -> None:
        if not self._has_edited and self._world_editor.tool is self._world_editor.tools[0]:
            self._show_hint(self.hint_for_world())

    def open(self, autosaver: Autosaver) -> None:
        self.follow(autosaver)
        self._viewport.camera.fit()

    def follow(self, autosaver: Autosaver) -> None:
        self.pause()
        self._app.jobs.cancel_all(document=self._open.document)
        self._open.open(autosaver)

    def new(self) -> None:
        def done(world: W) -> None:
            self.pause()
            self._open.open(self._app.library.add(world, GENERATED))
            self.show_new_world()

        self.pause()
        document = self._open.document
        self._app.jobs.start(
            "Generating", self.generate_world(fresh_seed()), done, document=document, key=(document, "new")
        )

    async def close(self) -> None:
        # The default world would look like the deleted one with its edits wiped.
        deleted, world = self.autosaver, await self._app.library.page.run(self.generate_world(fresh_seed()))
        if self.autosaver is deleted:
            self.open(self._app.library.add(world, PLACEHOLDER))

    def rename(self, name: str, gesture: object = None) -> None:
        self._world_editor.rename(name, gesture)

    def rename_as_copy(self, name: str) -> None:
        self._open.rename_as_copy(name)

    def _placeholder(self) -> Autosaver:
        return self._app.library.add(default_world(self.name, self.restore), PLACEHOLDER)

    def _branch(self, world: W, gesture: object = None, *, generated: bool = False) -> None:
        """Go on in a new world, and leave the edited one in My worlds with an offer to go back."""
        before = self.autosaver
        self._open.branch(world, gesture, generated=generated)
        self._branched_to = self.autosaver
        self._app.offer_way_back(_BRANCHED, before.world, lambda: self._go_back(before))

    async def _go_back(self, before: Autosaver) -> None:
        self._app.jobs.cancel_all(document=self._open.document)
        self.pause()
        self._open.undo_to(before)
        await self._app.reopen(before.id)

    def _changed(self, rect: Rect | None, layers: Collection[str]) -> None:
        self.redraw((self.affected(rect, layers) or rect) if rect else rect)
        if self._branched_to not in (None, self.autosaver):
            self._branched_to = None
            self._app.notices.withdraw(_BRANCHED)
        if not rect:
            self._renew_hint()
        # Two views can share a document, and each has a hint of its own.
        elif not self._has_edited and not self.panels.hidden:
            self._has_edited = True
            remember(self.hint_preference, True)
            self._drop_hint()

    def _show_hint(self, hint: str) -> None:
        self._app.notices.hint, self._shown_hint = hint, hint or None
        self._app.loop.wake()

    def _renew_hint(self) -> None:
        if self._app.notices.hint == self._shown_hint:
            self._show_hint(self.hint_for_world())

    def _drop_hint(self) -> None:
        if self._app.notices.hint == self._shown_hint:
            self._show_hint("")
