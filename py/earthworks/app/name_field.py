"""The top bar's field for the world's name."""

from collections.abc import Callable

from earthworks.app.shell import App
from earthworks.browser.bridge import Js
from earthworks.browser.controls import text_field
from earthworks.browser.dom import el
from earthworks.core.world import LONGEST_NAME
from earthworks.storage.autosaver import Autosaver


class NameField:
    """A text field that renames the world at each key, so that a name typed without Enter is stored too."""

    def __init__(self, app: App, hidden: Callable[[], bool]) -> None:
        self._app = app
        self._typed: str | None = None
        self._before, self._gesture = "", object()
        self._owner: Autosaver | None = None
        """The autosaver of the world whose name is being typed."""
        field = text_field(
            "World's name",
            self._text,
            self._commit,
            maxlength=LONGEST_NAME,
            title="Rename",
            on_input=self._input,
        )
        self.element = el("span", "name", field, data_text=self._text, hidden=hidden)
        app.loop.on(field, "keydown", self._key_pressed)
        app.loop.on(field, "blur", self._left)

    def _key_pressed(self, event: Js) -> None:
        if event.key == "Escape" and self._typed is not None:
            self._commit(self._before)

    def _left(self, _: Js) -> None:
        if self._typed is not None:
            self._commit(self._typed)

    def _text(self) -> str:
        view = self._app.view
        if view and self._typed is not None and view.autosaver is self._owner:
            return self._typed
        return view.world.name if view and view.world else ""

    def _input(self, event: Js) -> None:
        owner = self._app.view.autosaver if self._app.view else None
        if self._typed is None or owner is not self._owner:
            self._before, self._gesture, self._owner = self._text(), object(), owner
        self._typed = event.target.value
        self._rename(event.target.value.strip() or self._before)

    def _commit(self, text: str) -> None:
        self._typed = None
        self._rename(text)

    def _rename(self, name: str) -> None:
        if (view := self._app.view) and view.autosaver is self._owner:
            view.rename(name, self._gesture)
