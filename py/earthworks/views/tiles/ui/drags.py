"""Follows a drag that began on a control of a panel."""

from collections.abc import Callable

from earthworks.browser.bridge import Js
from earthworks.browser.loop import Loop

Handler = Callable[[Js], object]


class Drags:
    """Listens on an element that lasts, on behalf of the controls in it, which come and go."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._handlers: tuple[Handler, Callable[[Js | None], object]] | None = None

    def listen(self, element: Js) -> None:
        self._loop.on(element, "pointermove", self._move)
        self._loop.on(element, "pointerup", self._end)
        self._loop.on(element, "pointercancel", lambda _: self._end(None))

    def begin(self, event: Js, move: Handler, end: Callable[[Js | None], object]) -> None:
        """Follow the pointer of a press. `end` gets None if the browser takes the drag, to scroll."""
        if event.button == 0:
            event.target.setPointerCapture(event.pointerId)
            self._handlers = move, end

    def _move(self, event: Js) -> None:
        if self._handlers and not event.buttons:
            self._end(None)
        elif self._handlers:
            self._handlers[0](event)
            self._loop.wake()

    def _end(self, event: Js | None) -> None:
        handlers, self._handlers = self._handlers, None
        if handlers:
            handlers[1](event)
