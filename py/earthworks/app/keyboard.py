"""Routes the window's key events to the open view's shortcuts and to the global ones."""

import math
from collections.abc import Sequence
from functools import partial

import js

from earthworks.app.shell import App
from earthworks.browser.bridge import Js
from earthworks.browser.keys import Shortcut, find_shortcut, is_typing
from earthworks.browser.press_guard import PressGuard
from earthworks.editor.keystrokes import HeldKeys


class Keyboard:
    """Runs shortcuts, and handles Space, which pans while it is held and hides the panels when tapped."""

    def __init__(self, app: App, global_shortcuts: Sequence[Shortcut]) -> None:
        self._app, self._global_shortcuts = app, global_shortcuts
        self._guard, self._held = PressGuard(app.loop), HeldKeys()
        app.loop.on(js.window, "keydown", self._key_down)
        app.loop.on(js.window, "keyup", self._key_up)
        # After these, the page does not hear of keys coming up.
        app.loop.on(js.window, "blur", lambda _: self._held.release_all())
        app.loop.on(js.window, "contextmenu", self._release_on_menu)

    def _key_down(self, event: Js) -> None:
        app = self._app
        if not hasattr(event, "key"):  # autofill
            return
        app.audio.wake()
        self._release_on_cmd(event)
        if app.view is None or app.dialog.element.open or is_typing(event) or event.defaultPrevented:
            return
        if event.key in (" ", "Enter") and event.target.closest("button, a"):
            return
        if event.key.startswith("Arrow") and event.target.closest("input"):
            return
        if shortcut := find_shortcut(event, [*app.view.shortcuts, *self._global_shortcuts]):
            event.preventDefault()
            self._run(shortcut, event)
            if event.key.startswith("Arrow"):
                app.stage.focus()  # or the Enter that follows would press a button again
        elif event.key == " ":
            event.preventDefault()
            if not event.repeat:
                app.view.gestures.space_down(event.timeStamp / 1000)
                self._held.hold(event.code, partial(app.view.gestures.space_up, math.inf))

    def _run(self, shortcut: Shortcut, event: Js) -> None:
        if (event.repeat and not shortcut.repeats) or (shortcut.once and self._guard.key_repeated):
            return
        if shortcut.release:
            self._held.hold(event.code, shortcut.release)
        shortcut.action()

    def _key_up(self, event: Js) -> None:
        app = self._app
        if not hasattr(event, "key"):
            return
        if app.view and event.key == " " and app.view.gestures.space_up(event.timeStamp / 1000):
            app.panels_hidden = not app.panels_hidden
            app.notices.hint = "Tap Space to bring the panels back." * app.panels_hidden
        self._held.release(event.code)
        self._release_on_cmd(event)

    def _release_on_menu(self, event: Js) -> None:
        if not event.defaultPrevented:
            self._held.release_all()

    def _release_on_cmd(self, event: Js) -> None:
        """Release every held key, because macOS reports no key coming up while Cmd is down."""
        if event.key == "Meta":
            self._held.release_all()
