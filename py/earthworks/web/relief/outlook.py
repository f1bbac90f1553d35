"""The controls and keys that set how a Land is looked at."""

from functools import partial
from typing import Any

from earthworks.core.params import Number, Param
from earthworks.editor.relief.steering import Steering
from earthworks.land.relief import stance
from earthworks.web.bridge import Js
from earthworks.web.controls import button, control, option
from earthworks.web.dom import Child, el, rebuilt
from earthworks.web.keys import Shortcut
from earthworks.web.relief.emblems import style_emblem


def stance_controls(steering: Steering) -> Child:
    def aspect(param: Param) -> tuple[Any, Any]:
        """How to read and write one field of the stance."""
        return (
            lambda: getattr(steering.camera.stance, param.name),
            lambda value, _gesture=None: steering.change(**{param.name: value}),
        )

    def options() -> tuple[Param, ...]:
        return stance.options_of(steering.camera.stance)

    cards = [
        option((style_emblem(name), label), name, *aspect(stance.STYLE))
        for name, label in stance.STYLE.options.items()
    ]
    return (
        el("div", "cards five", cards, role="group", aria_label=stance.STYLE.label),
        control(stance.PROJECTION, *aspect(stance.PROJECTION)),
        _stepper(steering, stance.HEIGHT),
        _stepper(steering, stance.SKEW),
        rebuilt(
            el("div", "twos switches"), options, lambda: [control(each, *aspect(each)) for each in options()]
        ),
    )


def stance_shortcuts(steering: Steering) -> list[Shortcut]:
    return [
        Shortcut((".",), "", partial(steering.quarter_turn, 1)),
        Shortcut((",", "."), "Quarter turn", partial(steering.quarter_turn, -1)),
        Shortcut(
            ("x",), "See through", lambda: steering.change(see_through=not steering.camera.stance.see_through)
        ),
    ]


def _stepper(steering: Steering, scale: Number) -> Js:
    def shown() -> str:
        return f"{getattr(steering.camera.stance, scale.name) / 100:.1f}".replace("-", "−")

    name = scale.label.lower()
    parts = (
        button(None, partial(steering.step, scale, -1), "square", icon="minus", aria_label=f"Less {name}"),
        el("output", "", shown, aria_label=scale.label),
        button(None, partial(steering.step, scale, 1), "square", icon="plus", aria_label=f"More {name}"),
    )
    return el("div", "row", el("span", "", scale.label), el("div", "stepper", parts, data_repeats=True))
