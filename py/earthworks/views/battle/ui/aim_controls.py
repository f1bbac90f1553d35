"""The angle and power sliders and the wind gauge, which Battle and Campaign's duels share."""

from collections.abc import Callable
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, slider
from earthworks.browser.dom import Child, el, icon
from earthworks.core.params import IntParam
from earthworks.views.battle.aim_input import format_angle
from earthworks.views.battle.aim_state import AimState
from earthworks.views.battle.rules.commands import ANGLE, POWER

SHIFT_STEP = 5
"""How far an arrow key moves the angle or the power while Shift is down."""
_GUSTS = 5


def aim_sliders(aim_state: AimState) -> Child:
    """Build the sliders for angle and power, each between two buttons that move it by one."""

    def aim_slider(param: IntParam, less: Js, more: Js, show: Callable[[int], str] | None = None) -> Js:
        def write(value: int, _: object) -> None:
            aim_state.adjust(**{param.name: value})  # type: ignore[arg-type]

        control = slider(param, lambda: getattr(aim_state.aim, param.name), write, show=show)
        return el("div", f"aim-slider {param.name}", less, control, more)

    def nudge(label: str, angle: int, power: int, icon: str) -> Js:
        return button(
            None,
            partial(aim_state.nudge, angle, power),
            "step-button",
            icon,
            aria_label=label,
            data_repeats=True,
        )

    return (
        aim_slider(
            ANGLE,
            nudge("Aim left", 1, 0, icon="rotate-ccw"),
            nudge("Aim right", -1, 0, icon="rotate-cw"),
            format_angle,
        ),
        aim_slider(POWER, nudge("Less power", 0, -1, icon="minus"), nudge("More power", 0, 1, icon="plus")),
    )


def wind_gauge(wind: int, strongest: int, at_rest: Callable[[], bool]) -> object:
    """Build the wind's gauge, and the streaks that blow across the sky.

    The streaks stop for a shot: without a GPU, the browser would redraw everything between them and the
    shell.
    """
    share = 50 * wind / max(strongest, 1)
    needle = el("i", style={"left": f"{50 + min(share, 0)}%", "width": f"{abs(share)}%"})
    arrow = icon("arrow-right") if wind > 0 else icon("arrow-left")
    words = f"Wind {abs(wind)}" if wind else "No wind"
    gauge = el("div", "panel chip wind", icon("wind"), words, wind and arrow, el("span", "gauge", needle))
    animation = {"--crossing": f"{70 / (abs(wind) + 3):.1f}s", "--way": "normal" if wind > 0 else "reverse"}
    gusts = wind and el(
        "div", "wind-streaks", [el("i") for _ in range(_GUSTS)], style=animation, hidden=lambda: not at_rest()
    )
    return gusts, gauge
