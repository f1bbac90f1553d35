"""Names a key press as shortcuts do, on any keyboard layout, and tracks the keys that are held."""

from collections.abc import Callable
from typing import NamedTuple

_FIRST_NON_LATIN = "\u0370"
_US_SYMBOLS = {"BracketLeft": "[", "BracketRight": "]", "Comma": ",", "Period": "."}
# Greek and Hebrew have punctuation on these letters' keys.
_PUNCTUATION_ON_LETTERS = {(";", "KeyQ"), ("/", "KeyQ"), ("'", "KeyW")}
_SYMBOLS_LIKE = {"№": "#", "؟": "?"}


class Keystroke(NamedTuple):
    """A key press with its modifiers, as the browser reports it."""

    key: str
    """What the key types, as in `KeyboardEvent.key`."""
    code: str
    """The key's position on the keyboard, as in `KeyboardEvent.code`."""
    ctrl: bool = False
    meta: bool = False
    shift: bool = False
    alt: bool = False
    alt_graph: bool = False

    def names(self) -> list[str]:
        """List the shortcuts that it may stand for, such as "ctrl+shift+z", best first."""
        typed = "space" if self.key == " " else _SYMBOLS_LIKE.get(self.key, self.key.lower())
        if self.alt or self.alt_graph:
            # AltGr and Option type symbols. Windows reports AltGr as Ctrl+Alt.
            return [typed] if len(typed) == 1 and not (typed.isalnum() or self.meta) else []
        return [self._with_modifiers(key) for key in dict.fromkeys((self._by_position(), typed)) if key]

    def _by_position(self) -> str:
        """Give the US layout's character, where this layout cannot type it with one key."""
        if self.code.startswith("Digit"):
            return "" if self.shift else self.code.removeprefix("Digit")
        if self.key >= _FIRST_NON_LATIN or (self.key, self.code) in _PUNCTUATION_ON_LETTERS:
            if self.code.startswith("Key"):
                return self.code.removeprefix("Key").lower()
            return "" if self.shift else _US_SYMBOLS.get(self.code, "")
        return ""

    def _with_modifiers(self, key: str) -> str:
        # Digits and symbols need Shift on some layouts, so it does not count for them.
        shift = self.shift and (len(key) > 1 or key.isalpha())
        return "ctrl+" * (self.ctrl or self.meta) + "shift+" * shift + key


class HeldKeys:
    """Remembers what to do when each held key comes up.

    Keys go by position, as a modifier changes what a key types.
    """

    def __init__(self) -> None:
        self._releases: dict[str, Callable[[], object]] = {}

    def hold(self, code: str, release: Callable[[], object]) -> None:
        self._releases[code] = release

    def release(self, code: str) -> None:
        if release := self._releases.pop(code, None):
            release()

    def release_all(self) -> None:
        for code in list(self._releases):
            self.release(code)
