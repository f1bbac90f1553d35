"""What a gunner aims by: the dials and the wind."""

from collections.abc import Callable
from functools import partial

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, slider
from earthworks.browser.dom import Child, el, icon
from earthworks.core.params import IntParam
from earthworks.views.battle.aim_input import spoken
from earthworks.views.battle.aim_state import AimState
from earthworks.views.battle.rules.commands import ANGLE, POWER

STRIDE = 5
"""Of a dial's key with Shift."""
_GUSTS = 5


def dials(gunner: AimState) -> Child:
    def dial(param: IntParam, less: Js, more: Js, show: Callable[[int], str] | None = None) -> Js:
        def write(value: int, _: object) -> None:
            gunner.adjust(**{param.name: value})  # type: ignore[arg-type]

        control = slider(param, lambda: getattr(gunner.aim, param.name), write, show=show)
        return el("div", f"dial {param.name}", less, control, more)

    def nudge(label: str, angle: int, power: int, icon: str) -> Js:
        return button(
            None, partial(gunner.nudge, angle, power), "nudge", icon, aria_label=label, data_repeats=True
        )

    return (
        dial(
            ANGLE,
            nudge("Aim left", 1, 0, icon="rotate-ccw"),
            nudge("Aim right", -1, 0, icon="rotate-cw"),
            spoken,
        ),
        dial(POWER, nudge("Less power", 0, -1, icon="minus"), nudge("More power", 0, 1, icon="plus")),
    )


def wind_gauge(wind: int, strongest: int, at_rest: Callable[[], bool]) -> object:
    """Its gusts stop for a shot. Without a GPU they would have all between them and it redrawn."""
    share = 50 * wind / max(strongest, 1)
    needle = el("i", style={"left": f"{50 + min(share, 0)}%", "width": f"{abs(share)}%"})
    arrow = icon("arrow-right") if wind > 0 else icon("arrow-left")
    words = f"Wind {abs(wind)}" if wind else "No wind"
    gauge = el("div", "panel chip wind", icon("wind"), words, wind and arrow, el("span", "gauge", needle))
    pace = {"--crossing": f"{70 / (abs(wind) + 3):.1f}s", "--way": "normal" if wind > 0 else "reverse"}
    gusts = el("div", "gusts", [el("i") for _ in range(_GUSTS)], style=pace, hidden=lambda: not at_rest())
    return wind and gusts, gauge
