"""The switch for live rivers, with their amount."""

from earthworks.browser.controls import slider, switch
from earthworks.browser.dom import Child, el
from earthworks.land.hydrology.surface_water import AMOUNT
from earthworks.views.land.editor import LandEditor


def rivers_switch(editor: LandEditor) -> Child:
    """Build the switch, and a slider that shows while it is on."""
    return (
        el("h3", "", "As you sculpt"),
        switch(
            "Live rivers",
            lambda: editor.land.live_rivers is not None,
            editor.switch_live_rivers,
            title="Rivers and lakes follow the ground as you sculpt it",
        ),
        el(
            "div",
            "",
            slider(AMOUNT, lambda: editor.land.live_rivers or 0, editor.set_live_rivers),
            hidden=lambda: editor.land.live_rivers is None,
        ),
    )
