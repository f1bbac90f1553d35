"""Stops the second press of a double click, double tap or held key before any control hears of it.

Every button is guarded. One that is meant for quick repeats, or a group of them, has `data_repeats=True`.
"""

import js

from earthworks.browser.bridge import Js
from earthworks.browser.loop import Loop
from earthworks.editor.presses import KeyPresses, PointerPresses, Press, Target

# A second press of a toggle only turns it back.
_REPEATING = "[data-repeats], [aria-pressed], [aria-checked], [aria-expanded]"
_SLIDER = "input[type=range]"


class PressGuard:
    """Sees every press in the capture phase, and stops those that are accidental repeats."""

    def __init__(self, loop: Loop) -> None:
        self._pointer, self._keys = PointerPresses(), KeyPresses()
        self._slider_value: str | None = None
        """The value of the slider on which an ignored press landed."""
        loop.on(js.window, "pointerdown", self._pointer_down, capture=True)
        # It is `mousedown` that moves the focus and a slider's handle.
        for event in ("mousedown", "click"):
            loop.on(js.window, event, self._clicked, capture=True)
        # A finger moves the handle with no `mousedown`.
        for event in ("input", "change"):
            loop.on(js.window, event, self._slid, capture=True)
        loop.on(js.window, "keydown", self._key_down, capture=True)

    @property
    def key_repeated(self) -> bool:
        """Whether the key that is being handled is held down, or was also pressed just before."""
        return self._keys.repeated

    def _pointer_down(self, event: Js) -> None:
        self._keys.reset()
        self._slider_value = None
        mouse = event.pointerType == "mouse"
        press = Press(_target_of(event), event.timeStamp / 1000, event.clientX, event.clientY, mouse)
        if self._pointer.ignores_down(press):
            event.stopPropagation()
            if event.target.matches(_SLIDER):
                self._slider_value = event.target.value

    def _slid(self, event: Js) -> None:
        if self._slider_value is not None and event.target.matches(_SLIDER):
            event.target.value = self._slider_value
            event.stopPropagation()

    def _clicked(self, event: Js) -> None:
        if self._pointer.ignores_click(event.detail):
            _stop(event)

    def _key_down(self, event: Js) -> None:
        self._slider_value = None
        if hasattr(event, "key"):  # autofill sends a `keydown` with none
            self._keys.record(event.key, event.timeStamp / 1000, held=event.repeat)
            if self._keys.repeated and event.key in (" ", "Enter") and _target_of(event) == "button":
                _stop(event)


def _target_of(event: Js) -> Target:
    if event.target.closest("button"):
        return "repeating" if event.target.closest(_REPEATING) else "button"
    return "backdrop" if event.target.matches("dialog") else "other"


def _stop(event: Js) -> None:
    event.preventDefault()
    event.stopPropagation()
