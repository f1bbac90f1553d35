"""The notes above the dock: a field's trick and a paused flow."""

from earthworks.browser.bridge import Js
from earthworks.browser.dom import el, icon
from earthworks.views.battle.controller import BattleController


def field_notes(controller: BattleController) -> Js:
    match = controller.match

    def trick() -> str:
        # A battle of the ladder teaches a trick of its own.
        field = None if match.lap or match.settings.ticket else match.hazard_field
        return field.hint if field else ""

    def pause() -> str:
        return "The flow is paused. It goes on with the next shot" * controller.flow_paused

    notes = (icon("lightbulb"), trick), (icon("pause"), pause)
    return el(
        "div",
        "field-notes",
        [el("p", "", glyph, text, hidden=lambda text=text: not text()) for glyph, text in notes],
    )
