"""The counts of the gems and fossils that have been dug up, and the flight of each to its count."""

import time
from collections.abc import Callable, Mapping

from earthworks.browser.bridge import Js
from earthworks.browser.dom import canvas, el, fill, icon
from earthworks.core.arrays import Pixels
from earthworks.core.camera import Camera
from earthworks.core.rect import Rect

FINDS_TIP = "Gems and fossils that you have dug up. Some lie hidden until you dig."
_FLIGHT_SECONDS = 1.6
_RAISED_SIDE = 56
"""A small find grows to this many pixels as it rises."""


class FindCounts:
    """A panel that appears with the first find."""

    def __init__(self, finds: Callable[[], Mapping[str, int]], camera: Camera, stage: Js) -> None:
        def count(kind: str, picture: Js) -> Js:
            number = el("b", "", lambda: str(finds()[kind]))
            return el(
                "span",
                kind,
                picture,
                number,
                role="img",
                aria_label=lambda: f"{kind.title()}: {finds()[kind]}",
            )

        self._camera, self._stage = camera, stage
        self._flights, self._flown_by = el("div", "flights", aria_hidden=True), 0.0
        stage.append(self._flights)
        self._counts = {"gems": count("gems", icon("gem")), "fossils": count("fossils", icon("bone"))}
        self.element = el(
            "div",
            "panel finds",
            list(self._counts.values()),
            data_tip=FINDS_TIP,
            hidden=lambda: not any(finds().values()),
        )

    def fly_in(self, kind: str, area: Rect, pixels: Pixels) -> None:
        """Show a find rising from where it lay, and flying to its count."""
        self.element.hidden = False
        (x, y), zoom = self._camera.to_screen(area.left, area.top), self._camera.zoom
        width, height = area.width * zoom, area.height * zoom
        stage, count = self._stage.getBoundingClientRect(), self._counts[kind].getBoundingClientRect()
        lengths = {
            "left": x,
            "top": y,
            "width": width,
            "height": height,
            "--across": count.left + 12 - stage.left - x - width / 2,
            "--down": count.top + count.height / 2 - stage.top - y - height / 2,
        }
        style = {name: f"{length:.0f}px" for name, length in lengths.items()}
        style["--raised-scale"] = f"{max(1.2, _RAISED_SIDE / max(width, height)):.2f}"
        if time.monotonic() > self._flown_by:
            fill(self._flights)
        self._flown_by = time.monotonic() + _FLIGHT_SECONDS
        self._flights.append(canvas(pixels, style=style))
