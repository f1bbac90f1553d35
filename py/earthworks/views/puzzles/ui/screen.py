"""What the Puzzles view needs from whatever it shows."""

from collections.abc import Sequence
from typing import Protocol

from earthworks.browser.bridge import Js
from earthworks.browser.keys import Shortcut
from earthworks.editor.gestures import Gestures


class Screen(Protocol):
    """A scene for the stage, with its panels, gestures and keys. The view shows one at a time."""

    scene: Js
    panels: Js
    gestures: Gestures
    shortcuts: Sequence[Shortcut]

    @property
    def drawn(self) -> bool: ...

    @property
    def can_undo(self) -> bool: ...

    def undo(self) -> None: ...

    def frame(self, seconds: float) -> bool:
        """Advance and draw one frame, and return whether another is wanted."""
