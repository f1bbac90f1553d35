"""Shortcuts. The help lists the same rows that the keyboard looks up."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import js

from earthworks.web.bridge import Js

ARROWS = {"arrowleft": (-1, 0), "arrowright": (1, 0), "arrowup": (0, -1), "arrowdown": (0, 1)}
_TYPING = "input:not([type=range], [type=color]), textarea, select"


class Shortcut(NamedTuple):
    keys: tuple[str, ...]
    """Such as "ctrl+shift+z". Ctrl is Cmd on a Mac."""
    label: str
    action: Callable[[], object]
    repeats: bool = False
    applies: Callable[[], object] = lambda: True
    release: Callable[[], object] | None = None


def spelled(keys: str) -> str:
    control = "Cmd" if "Mac" in js.navigator.platform else "Ctrl"
    names = {
        "ctrl": control,
        "escape": "Esc",
        "pageup": "PgUp",
        "pagedown": "PgDn",
        "arrowleft": "←",
        "arrowright": "→",
        "arrowup": "↑",
        "arrowdown": "↓",
    }
    return "+".join(names.get(key, key.title()) for key in keys.split("+")) if len(keys) > 1 else keys.upper()


def typing(event: Js) -> bool:
    return bool(event.target.closest(_TYPING))


def end_shortcut(event: Js, shortcuts: Iterable[Shortcut]) -> None:
    for shortcut in shortcuts:
        if shortcut.release and event.key.lower() in shortcut.keys:
            shortcut.release()


def run_shortcut(event: Js, shortcuts: Iterable[Shortcut]) -> None:
    key = event.key.lower().replace(" ", "space")
    # Symbols need Shift or AltGr on some keyboards, so the symbol alone counts.
    symbol = len(key) == 1 and not key.isalpha()
    if event.altKey and not symbol:
        return
    control = (event.ctrlKey or event.metaKey) and not event.altKey
    pressed = "ctrl+" * control + "shift+" * (event.shiftKey and not symbol) + key
    for shortcut in shortcuts:
        if pressed in shortcut.keys and shortcut.applies():
            event.preventDefault()
            if shortcut.repeats or not event.repeat:
                shortcut.action()
            return
