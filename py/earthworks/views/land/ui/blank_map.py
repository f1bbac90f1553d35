"""The notice after New that offers a blank map in the new island's place."""

from functools import partial

from earthworks.browser.bridge import fresh_seed
from earthworks.browser.controls import button
from earthworks.core.rect import Size
from earthworks.editor.world_editor import Recipe
from earthworks.land.generators import GENERATORS
from earthworks.views.land.editor import LandEditor
from earthworks.views.shared.ui.services import AppServices

_BLANK = GENERATORS["blank"]


def offer_blank_map(app: AppServices, editor: LandEditor, advice: str, size: Size = _BLANK.size) -> None:
    """Show the notice, with a button for blank grass and one for blank sea."""

    def generate(fill: str) -> None:
        app.notices.drop_report()
        editor.generate(Recipe(_BLANK, fresh_seed(), {"fill": fill}, size))

    offers = [button(f"Blank {fill}", partial(generate, fill), "soft") for fill in ("grass", "sea")]
    app.notices.report("A new map", [advice], offers)
