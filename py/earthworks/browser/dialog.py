"""The page's one modal dialog."""

from collections.abc import Callable

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button
from earthworks.browser.dom import Child, el, fill
from earthworks.browser.loop import Loop


class Dialog:
    """A modal `<dialog>` that closes on Esc, on its Close button, or on a press outside it."""

    def __init__(self, loop: Loop, opening: Callable[[], object], closed: Callable[[], object]) -> None:
        self._opening, self._closed = opening, closed
        self._content_closed: Callable[[], object] | None = None
        self.element = el("dialog", aria_labelledby="dialog-title", on_pointerdown=self._pressed)
        loop.on(self.element, "close", self._on_close)

    def show(
        self, title: str, *content: Child, classes: str = "", closed: Callable[[], object] | None = None
    ) -> None:
        """Replace the dialog's content and open it. `closed` is called when it closes or is replaced."""
        self._opening()
        self._release_content()
        self._content_closed = closed
        close = button(None, self.close, "square", icon="x", aria_label="Close")
        heading = el("header", "", el("h2", "", title, id="dialog-title"), close)
        fill(
            self.element,
            el("div", f"dialog-content {classes}", heading, content, tabindex=-1, autofocus=True),
        )
        if not self.element.open:
            self.element.showModal()

    def close(self) -> None:
        self.element.close()

    def _on_close(self, _: Js) -> None:
        if not self.element.open:
            fill(self.element)
            self._closed()
            self._release_content()

    def _release_content(self) -> None:
        closed, self._content_closed = self._content_closed, None
        if closed:
            closed()

    def _pressed(self, event: Js) -> None:
        if event.target == self.element:  # only its backdrop is not covered by its content
            self.close()
