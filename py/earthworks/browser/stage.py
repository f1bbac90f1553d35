"""The element that shows the world, and the pointer's events on it."""

from collections.abc import Callable

import js

from earthworks.browser.bridge import Js, listen
from earthworks.browser.dom import dispatch, el
from earthworks.browser.loop import Loop
from earthworks.editor.gestures import Gestures, Pointer
from earthworks.editor.wheel import NOTCH, Scroll, Wheel

_LINE_PIXELS = 33


class Stage:
    """The `#stage` element. It passes pointer, wheel and pinch events to the open view's gestures."""

    def __init__(
        self, loop: Loop, gestures: Callable[[], Gestures | None], pressed: Callable[[], object]
    ) -> None:
        self.element = el("div", id="stage", tabindex=0, role="application", aria_label="The world")
        self.size = 1.0, 1.0
        self.pixel_ratio = 1.0
        self._corner = 0.0, 0.0
        self._pressed, self._wheel, self._pinch = pressed, Wheel(), 1.0

        def route(target: Js, event: str, handler: Callable[[Gestures, Js], object], **how: bool) -> None:
            loop.on(target, event, lambda fired: (now := gestures()) and handler(now, fired), **how)

        route(self.element, "pointerdown", self._down)
        route(self.element, "pointermove", lambda to, event: to.move(self._pointer(event)))
        route(self.element, "pointerup", lambda to, event: to.up(self._pointer(event)))
        route(self.element, "lostpointercapture", lambda to, event: to.up(self._pointer(event)))
        route(self.element, "pointercancel", lambda to, _: to.release_all())
        route(self.element, "pointerleave", lambda to, _: to.leave())
        route(self.element, "wheel", self._scrolled, passive=False)
        for pinch in ("gesturestart", "gesturechange"):
            route(js.document, pinch, self._pinched)
        # A pinch over a panel would zoom the whole page.
        loop.on(js.document, "wheel", lambda event: event.ctrlKey and event.preventDefault(), passive=False)
        # Or Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
        listen(self.element, "touchmove", lambda event: event.preventDefault(), passive=False)
        route(js.window, "blur", lambda to, _: to.release_all())
        for change in ("keydown", "keyup"):
            route(js.window, change, lambda to, event: to.hold_shift(event.shiftKey))
        loop.on(self.element, "contextmenu", lambda event: event.preventDefault())
        # Or on Linux, the end of a pan with the middle button would paste.
        for release in ("pointerup", "auxclick"):
            listen(self.element, release, lambda event: event.button == 1 and event.preventDefault())
        # Its ring shows only to those who came by Tab, because every use of a tool gives it the focus too.
        loop.on(
            self.element,
            "keyup",
            lambda event: self.element.toggleAttribute("data-tabbed", event.key == "Tab"),
        )
        loop.on(self.element, "blur", lambda _: self.element.removeAttribute("data-tabbed"))
        # A finger may start sound only as it lifts.
        loop.on(self.element, "pointerup", lambda _: pressed())
        # It does not bubble, so `on_contextrestored` handlers are reached on its way down.
        loop.on(js.document, "contextrestored", dispatch, capture=True)
        loop.on(js.window, "resize", lambda _: self.measure())

    def measure(self) -> None:
        """Read the stage's position, size and pixel ratio from the page."""
        box = self.element.getBoundingClientRect()
        self._corner, self.size = (box.left, box.top), (max(box.width, 1), max(box.height, 1))
        self.pixel_ratio = js.window.devicePixelRatio

    def focus(self) -> None:
        self.element.focus()

    def _pointer(self, event: Js) -> Pointer:
        x, y = event.clientX - self._corner[0], event.clientY - self._corner[1]
        device = event.pointerType
        pressure = event.pressure if device == "pen" else 1
        return Pointer(x, y, event.buttons, event.pointerId, device == "touch", event.shiftKey, pressure)

    def _down(self, gestures: Gestures, event: Js) -> None:
        event.preventDefault()  # or the middle button would scroll
        self.focus()
        self.element.removeAttribute("data-tabbed")
        self.element.setPointerCapture(event.pointerId)
        self._pressed()
        gestures.down(self._pointer(event))

    def _scrolled(self, gestures: Gestures, event: Js) -> None:
        event.preventDefault()
        unit = _LINE_PIXELS if event.deltaMode else 1
        notches = NOTCH if event.deltaMode else event.wheelDeltaY * max(self.pixel_ratio, 1)
        scroll = Scroll(
            event.deltaX * unit, event.deltaY * unit, notches, event.ctrlKey, event.timeStamp / 1000
        )
        if factor := self._wheel.zoom_factor(scroll):
            self._zoom(gestures, event, factor)
        else:
            gestures.pan(-scroll.across, -scroll.down)

    def _pinched(self, gestures: Gestures, event: Js) -> None:
        """Zoom on Safari's own gesture events, except on a touch screen, which also sends pointers."""
        event.preventDefault()
        if event.type == "gesturechange" and not js.navigator.maxTouchPoints:
            self._zoom(gestures, event, event.scale / self._pinch)
        self._pinch = event.scale

    def _zoom(self, gestures: Gestures, event: Js, factor: float) -> None:
        gestures.zoom(event.clientX - self._corner[0], event.clientY - self._corner[1], factor)
