"""The state of Campaign's "View and options" panel."""

from collections.abc import Callable

from earthworks.browser.bridge import Js
from earthworks.browser.controls import switch
from earthworks.browser.preferences import recall, remember


class Options:
    """Whether the panel is open, and whether crews always aim, which is remembered between visits."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self.open, self.crew_aims = False, bool(recall("crew-aims"))
        self._on_change = on_change

    def toggle(self) -> None:
        self.open = not self.open

    def crew_switch(self, label: str) -> Js:
        return switch(
            label, lambda: self.crew_aims, self._set_crew_aims, aria_label="Always let the crew aim"
        )

    def _set_crew_aims(self, always: bool) -> None:
        self.crew_aims = always
        remember("crew-aims", always)
        self._on_change()
