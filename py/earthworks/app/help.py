"""The Help dialog."""

from collections.abc import Sequence

from earthworks.app.shell import App
from earthworks.browser.dom import el, icon
from earthworks.browser.keys import Shortcut, key_label
from earthworks.browser.touch import for_this_device, is_touch_device
from earthworks.core.camera import TurningCamera

_CAMERA = (("Pan", "Middle drag, or two fingers"), ("Zoom", "Wheel or pinch"))
_FINGERS = (("Pan", "Two fingers"), ("Zoom", "Pinch"))
_TWIST = ("Turn", "Twist")
_EDITORS_SPACE = (("Pan with the left button", "Hold Space"), ("Hide the panels", "Tap Space"))


def show_help(app: App, shared: Sequence[Shortcut]) -> None:
    """Show the open view's guide, shortcuts and gestures, along with the `shared` shortcuts."""
    if app.view is None:
        return
    guide = [
        el(
            "li",
            "",
            icon(name),
            el("p", "", el("b", "", title), " ", for_this_device(text)),
            el("kbd", "", key) if key and not is_touch_device() else None,
        )
        for title, text, name, key in app.view.guide
    ]
    keys = [
        el("li", "", el("p", "", each.label), [el("kbd", "", key_label(keys)) for keys in each.keys[:2]])
        for each in (*app.view.shortcuts, *shared)
        if each.label and (app.view.editor or each.label not in ("Undo", "Redo"))
    ]
    gestures = (*app.view.moves, *_CAMERA, *(_EDITORS_SPACE if app.view.editor else ()))
    if is_touch_device():
        turns = isinstance(app.view.gestures.camera, TurningCamera)
        keys, gestures = [], (*_FINGERS, *[_TWIST] * turns)
    moves = [el("li", "", el("p", "", what), el("span", "", how)) for what, how in gestures]
    licences = el("a", "", "Licences", href="licences.txt", target="_blank")
    app.dialog.show(
        f"How to play {app.tab.label}",
        el(
            "div",
            "columns",
            el("div", "stack", el("ul", "guide", guide), el("ul", "keys", moves)),
            keys and el("ul", "keys", keys),
        ),
        el("p", "note", "Your work is kept in this browser as you go. What you export is yours. ", licences),
        classes="wide",
    )
