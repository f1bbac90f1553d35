"""The buttons and keys that pause the flow, step it and set its speed."""

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, icon_button
from earthworks.browser.dom import el, icon
from earthworks.browser.keys import Shortcut
from earthworks.views.dig.playback import SPEEDS, Playback


def playback_controls(playback: Playback) -> Js:
    def speed() -> str:
        return SPEEDS[playback.speed]

    pause = button(
        (icon("pause"), icon("play")),
        playback.toggle,
        "square pause",
        aria_label="Pause",
        aria_pressed=lambda: playback.paused,
        data_tip=lambda: "Go on (P)" if playback.paused else "Pause (P)",
        data_repeats=True,
    )
    step = icon_button("Step", playback.step, icon="step-forward", keys="N", data_repeats=True)
    faster = button(
        speed,
        playback.next_speed,
        "square speed",
        aria_label=lambda: f"Speed {speed()}",
        data_tip="Speed (F)",
        data_repeats=True,
    )
    return el("div", "panel playback", pause, step, faster, role="group", aria_label="Flow")


def playback_shortcuts(playback: Playback) -> list[Shortcut]:
    return [
        Shortcut(("p",), "Pause the flow, or go on", playback.toggle),
        Shortcut(("n",), "Step the flow", playback.step, repeats=True),
        Shortcut(("f",), "Change the flow's speed", playback.next_speed),
    ]
