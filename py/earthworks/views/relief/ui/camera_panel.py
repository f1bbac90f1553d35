"""The compass, with the buttons that pan, zoom and turn, and the read-out of place and height."""

import math
from functools import partial

from earthworks.browser.controls import button, icon_button
from earthworks.browser.dom import Watch, el
from earthworks.views.relief.camera_controls import CameraControls


class CameraPanel:
    """The panel with the compass and the camera's buttons."""

    def __init__(self, controls: CameraControls) -> None:
        self._camera = controls.camera
        needle = el(
            "g",
            "",
            el("path", d="M0-14L5.5 0H-5.5z", fill="#ff7061"),
            el("path", d="M0 14L5.5 0H-5.5z", fill="#d9d0c8"),
        )
        letter = el(
            "path",
            d="M-2.5 3V-3L2.5 3V-3",
            fill="none",
            stroke="#f7f1e8",
            stroke_width=1.6,
            stroke_linejoin="round",
        )
        compass = button(
            el("svg", "", needle, letter, viewBox="-28 -28 56 56", aria_hidden=True),
            controls.reset_turn,
            "compass",
            aria_label="Compass",
            data_tip="Undo the turning",
        )
        pans = (
            icon_button(
                "Pan up", partial(controls.pan, 0, -1), icon="chevron-up", style={"grid-area": "north"}
            ),
            icon_button(
                "Pan left", partial(controls.pan, -1, 0), icon="chevron-left", style={"grid-area": "west"}
            ),
            icon_button(
                "Pan right", partial(controls.pan, 1, 0), icon="chevron-right", style={"grid-area": "east"}
            ),
            icon_button(
                "Pan down", partial(controls.pan, 0, 1), icon="chevron-down", style={"grid-area": "south"}
            ),
        )
        dials = (
            icon_button(
                "Turn anticlockwise", partial(controls.quarter_turn, -1), icon="rotate-ccw", keys=","
            ),
            icon_button("Turn clockwise", partial(controls.quarter_turn, 1), icon="rotate-cw", keys="."),
            icon_button("Zoom out", partial(controls.zoom, -1), icon="zoom-out"),
            icon_button("Zoom in", partial(controls.zoom, 1), icon="zoom-in"),
        )
        self._readout = el("output", "readout", aria_label="Place and height", aria_live="off")
        self.element = el(
            "div",
            "panel camera-panel",
            el("div", "direction-pad", compass, pans),
            el("div", "camera-buttons", dials),
            self._readout,
            data_repeats=True,
        )

        def point(degrees: float) -> None:
            needle.setAttribute("transform", f"rotate({degrees:.1f})")
            x, y = math.sin(math.radians(degrees)) * 21, math.cos(math.radians(degrees)) * -21
            letter.setAttribute("transform", f"translate({x:.1f} {y:.1f})")

        self._needle, self._text = Watch(self._north, point), ""

    def update(self, text: str) -> None:
        """Turn the needle to north, and show `text` in the read-out."""
        self._needle.update()
        if text != self._text:
            self._text = self._readout.textContent = text

    def _north(self) -> float:
        """Compute where north lies in the window, in degrees clockwise from up."""
        projection = self._camera.model.projection
        return math.degrees(math.atan2(-projection.across[1], projection.down[1] * projection.skew))
