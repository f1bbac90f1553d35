"""The controls and keys that set how a Land is looked at."""

from functools import partial
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, control, option
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.browser.keys import Shortcut
from earthworks.core.params import IntParam, Param
from earthworks.land.render3d import view_settings
from earthworks.views.relief.camera_controls import CameraControls
from earthworks.views.relief.ui.button_icons import style_emblem


def view_controls(steering: CameraControls) -> Child:
    def aspect(param: Param) -> tuple[Any, Any]:
        """How to read and write one field of the stance."""
        return (
            lambda: getattr(steering.camera.settings, param.name),
            lambda value, _gesture=None: steering.change(**{param.name: value}),
        )

    def options() -> tuple[Param, ...]:
        return view_settings.options_of(steering.camera.settings)

    cards = [
        option((style_emblem(name), label), name, *aspect(view_settings.STYLE))
        for name, label in view_settings.STYLE.options.items()
    ]
    return (
        el("div", "cards five", cards, role="group", aria_label=view_settings.STYLE.label),
        control(view_settings.PROJECTION, *aspect(view_settings.PROJECTION)),
        _stepper(steering, view_settings.HEIGHT),
        _stepper(steering, view_settings.SKEW),
        rebuilt(
            el("div", "twos switches"), options, lambda: [control(each, *aspect(each)) for each in options()]
        ),
    )


def view_shortcuts(steering: CameraControls) -> list[Shortcut]:
    return [
        Shortcut((".",), "", partial(steering.quarter_turn, 1)),
        Shortcut((",", "."), "Quarter turn", partial(steering.quarter_turn, -1)),
        Shortcut(
            ("x",),
            "See through",
            lambda: steering.change(see_through=not steering.camera.settings.see_through),
        ),
    ]


def _stepper(steering: CameraControls, scale: IntParam) -> Js:
    def shown() -> str:
        return f"{getattr(steering.camera.settings, scale.name) / 100:.1f}".replace("-", "−")

    name = scale.label.lower()
    parts = (
        button(None, partial(steering.step, scale, -1), "square", icon="minus", aria_label=f"Less {name}"),
        el("output", "", shown, aria_label=scale.label),
        button(None, partial(steering.step, scale, 1), "square", icon="plus", aria_label=f"More {name}"),
    )
    return el("div", "row", el("span", "", scale.label), el("div", "stepper", parts, data_repeats=True))
