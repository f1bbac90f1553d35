"""The controls and keys for the 3D view's settings."""

from functools import partial
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, control, option
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.browser.keys import Shortcut
from earthworks.core.params import IntParam, Param
from earthworks.land.render3d import view_settings
from earthworks.views.relief.camera_controls import CameraControls
from earthworks.views.relief.ui.button_icons import style_icon


def view_controls(controls: CameraControls) -> Child:
    """Build the controls for the style, the projection, the scales and the chosen style's own options."""

    def accessors(param: Param) -> tuple[Any, Any]:
        """Return the functions that read and write one of the view's settings."""
        return (
            lambda: getattr(controls.camera.settings, param.name),
            lambda value, _gesture=None: controls.change(**{param.name: value}),
        )

    def options() -> tuple[Param, ...]:
        return view_settings.options_of(controls.camera.settings)

    cards = [
        option((style_icon(name), label), name, *accessors(view_settings.STYLE))
        for name, label in view_settings.STYLE.options.items()
    ]
    return (
        el("div", "cards five", cards, role="group", aria_label=view_settings.STYLE.label),
        control(view_settings.PROJECTION, *accessors(view_settings.PROJECTION)),
        _stepper(controls, view_settings.HEIGHT),
        _stepper(controls, view_settings.SKEW),
        rebuilt(
            el("div", "two-columns switches"),
            options,
            lambda: [control(each, *accessors(each)) for each in options()],
        ),
    )


def view_shortcuts(controls: CameraControls) -> list[Shortcut]:
    return [
        Shortcut((".",), "", partial(controls.quarter_turn, 1)),
        Shortcut((",", "."), "Quarter turn", partial(controls.quarter_turn, -1)),
        Shortcut(
            ("x",),
            "See through",
            lambda: controls.change(see_through=not controls.camera.settings.see_through),
        ),
    ]


def _stepper(controls: CameraControls, scale: IntParam) -> Js:
    """Build a row that shows a scale between a minus and a plus button."""

    def shown() -> str:
        return f"{getattr(controls.camera.settings, scale.name) / 100:.1f}".replace("-", "−")

    name = scale.label.lower()
    parts = (
        button(None, partial(controls.step, scale, -1), "square", icon="minus", aria_label=f"Less {name}"),
        el("output", "", shown, aria_label=scale.label),
        button(None, partial(controls.step, scale, 1), "square", icon="plus", aria_label=f"More {name}"),
    )
    return el("div", "row", el("span", "", scale.label), el("div", "stepper", parts, data_repeats=True))
