"""Routes the window's key events to the open view's shortcuts and to the global ones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import js

from earthworks.web.bridge import Js
from earthworks.web.keys import Shortcut, end_shortcut, run_shortcut, typing

if TYPE_CHECKING:
    from earthworks.web.app import App


class Keyboard:
    def __init__(self, app: "App", global_shortcuts: Sequence[Shortcut]) -> None:
        self._app, self._global_shortcuts = app, global_shortcuts
        app.loop.on(js.window, "keydown", self._key_down)
        app.loop.on(js.window, "keyup", self._key_up)

    def _key_down(self, event: Js) -> None:
        app = self._app
        if app.view is None or app.dialog.element.open or typing(event) or event.defaultPrevented:
            return
        if event.key in (" ", "Enter") and event.target.closest("button, a"):
            return
        if event.key.startswith("Arrow") and event.target.closest("input"):
            return
        run_shortcut(event, [*app.view.shortcuts, *self._global_shortcuts])
        if event.key.startswith("Arrow") and event.defaultPrevented:
            app.stage.focus()  # or the Enter that follows would press a button again
        if event.key == " " and not event.defaultPrevented:
            event.preventDefault()
            app.view.gestures.space_down(event.timeStamp / 1000)

    def _key_up(self, event: Js) -> None:
        app = self._app
        end_shortcut(event, app.view.shortcuts if app.view and event.key else ())
        if app.view and event.key == " " and app.view.gestures.space_up(event.timeStamp / 1000):
            app.panels_hidden = not app.panels_hidden
            app.notices.hint = "Tap Space to bring the panels back." * app.panels_hidden
