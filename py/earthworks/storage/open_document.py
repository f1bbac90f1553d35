"""A document whose changes are stored. Several views may edit it."""

from collections.abc import Collection
from typing import Any, Generic

from earthworks.core.document import Document
from earthworks.core.edit import W
from earthworks.core.rect import Rect
from earthworks.core.world import named
from earthworks.storage.autosaver import Autosaver
from earthworks.storage.library import Library
from earthworks.storage.names import unique_name
from earthworks.storage.store import EDITED, GENERATED, PLACEHOLDER, UNKNOWN

_EDITED = {PLACEHOLDER: False, GENERATED: False, EDITED: True}
_STATES = {None: UNKNOWN, False: GENERATED, True: EDITED}


class OpenDocument(Generic[W]):
    """Connects a document to its autosaver, which is its `identity`, so that Undo can change that too."""

    def __init__(self, library: Library, autosaver: Autosaver) -> None:
        self._library, self.autosaver = library, autosaver
        world: Any = autosaver.world
        self.document: Document[W] = Document(world)
        self.document.watchers.append(self._changed)
        self.document.follow_up_watchers.append(lambda rect, layers: self.autosaver.flowed(rect, layers))
        self.document.step_watchers.append(self._step_ended)
        self.open(autosaver)

    def open(self, autosaver: Autosaver) -> None:
        self._switch_to(autosaver)
        world: Any = autosaver.world
        self.document.open(world, _EDITED.get(autosaver.state), autosaver)

    def branch(self, world: W, gesture: object = None, *, generated: bool = False) -> None:
        """Go on in a new stored world, as a step of the history, and leave the open one as it is."""
        taken = {self.document.world.name, *self._library.names.values()}
        world = named(world, unique_name(world.name, taken))
        self.document.replace(world, gesture, generated=generated, identity=self._library.add(world))

    def undo_to(self, autosaver: Autosaver) -> None:
        """Go back through the history to an earlier stored world, if only generating lies between."""
        document, later = self.document, self.document.world
        for count, step in enumerate(reversed(document.past), 1):
            if step.chunks or any(layer is later.layers[name] for name, layer in step.world.layers.items()):
                return
            if step.identity is autosaver:
                for _ in range(count * (not document.edited)):
                    document.undo()
                return
            later = step.world

    def rename_as_copy(self, name: str) -> None:
        self.document.rename_in_history(name)
        self.autosaver.changed(self.document.world, None)

    def _switch_to(self, autosaver: Autosaver, *, discard: bool = False) -> None:
        before, self.autosaver = self.autosaver, autosaver
        if before is not autosaver:
            before.close(discard=discard or (before.state == PLACEHOLDER and before.id != autosaver.id))
        autosaver.open()

    def _changed(self, rect: Rect | None, layers: Collection[str]) -> None:
        document, autosaver = self.document, self.document.identity
        assert isinstance(autosaver, Autosaver)
        if autosaver is not self.autosaver:
            undone = any(step.identity is self.autosaver for step in document.future)
            self._switch_to(autosaver, discard=undone)
            if autosaver.world.name != document.world.name:
                document.rename_in_history(autosaver.world.name)
            # It may have been changed, deleted or cleared since it was left.
            if autosaver.id not in self._library.names:
                autosaver.verify()
            self._library.refresh_soon()
        if rect or document.world is not autosaver.world:
            autosaver.state = _STATES[document.edited]
            autosaver.changed(document.world, rect, layers)

    def _step_ended(self) -> None:
        if self.autosaver.state != PLACEHOLDER:
            self.autosaver.state = _STATES[self.document.edited]
        self.autosaver.save_now()
