"""Keyboard shortcuts. The help lists the same rows that the keyboard looks up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import js

from earthworks.browser.bridge import Js
from earthworks.editor.keystrokes import Keystroke

ARROWS = {"arrowleft": (-1, 0), "arrowright": (1, 0), "arrowup": (0, -1), "arrowdown": (0, 1)}
_TYPING = "input:not([type=range], [type=color]), textarea, select"


class Shortcut(NamedTuple):
    """The keys that run an action, and its label in the help."""

    keys: tuple[str, ...]
    """Such as "ctrl+shift+z". Ctrl is Cmd on a Mac. A code, such as "KeyW", names a key's position."""
    label: str
    action: Callable[[], object]
    repeats: bool = False
    """Whether it acts again and again while its key is held."""
    applies: Callable[[], object] = lambda: True
    release: Callable[[], object] | None = None
    """Called when its key comes up, or when the page can no longer tell."""
    once: bool = False
    """Whether a quick second press is ignored, as it must be for a key that passes a turn."""


def key_label(keys: str) -> str:
    """Write a key combination as the user knows it, such as "Cmd+Z" for "ctrl+z" on a Mac."""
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


def is_typing(event: Js) -> bool:
    """Return whether a key event goes to a field that takes text."""
    return bool(event.target.closest(_TYPING))


def find_shortcut(event: Js, shortcuts: Sequence[Shortcut]) -> Shortcut | None:
    """Return the first shortcut that matches a key event and applies now."""
    modifiers = event.ctrlKey, event.metaKey, event.shiftKey, event.altKey, event.getModifierState("AltGraph")
    names = Keystroke(event.key, event.code, *modifiers).names()
    names += [] if event.ctrlKey or event.metaKey or event.altKey else [event.code]
    return next((each for name in names for each in shortcuts if name in each.keys and each.applies()), None)
