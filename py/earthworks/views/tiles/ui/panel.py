"""The panel that chooses the tile, and generates and restyles the Land."""

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, control, option
from earthworks.browser.dom import Child, el
from earthworks.land.kinds.natural import NATURAL
from earthworks.land.styling import COLOURS, DENSITY, SHADING
from earthworks.views.land.ui.panel import LandPanel, kind_icon
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.ui.dialogs import TileDialogs


class TilePanel(LandPanel):
    """Tiles' side panel: the kinds to paint with, above the Terrain and Colours tabs."""

    _editor: TileEditor

    def __init__(self, app: AppServices, editor: TileEditor, dialogs: TileDialogs) -> None:
        self._dialogs, self._editor = dialogs, editor
        self._ratio = app.stage.pixel_ratio
        super().__init__(app, editor, {"Terrain": self.terrain, "Colours": self._colours}, self._tiles())

    def _tiles(self) -> Js:
        editor = self._editor

        def tile(kind: int, name: str) -> Js:
            art = kind_icon(editor, kind, self._ratio)
            return option(
                (art, el("kbd", "", str(kind)), name.title()),
                str(kind),
                lambda: editor.tool_state.kind,
                lambda _: editor.choose_kind(kind),
                aria_label=name.title(),
            )

        tiles = el(
            "div", "cards five", [tile(*each) for each in NATURAL.items()], role="group", aria_label="Tile"
        )
        actions = (
            button("Fill all", editor.fill_all, "soft fill-all", title="Cover the whole map with this tile"),
            button("Resize", lambda: self._dialogs.show_resize(editor.land.size), "soft"),
            button("Code", self._dialogs.show_code, "soft", title="Copy this map as text, or paste one"),
        )
        return el("div", "stack kinds", tiles, el("div", "pair", actions))

    def _colours(self) -> Child:
        return (
            self.themes(),
            el("div", "cards five", [control(each, *self.style_of(each)) for each in COLOURS.values()]),
            control(DENSITY, *self.style_of(DENSITY)),
            button(
                "New decorations",
                self._editor.reroll_decorations,
                "soft",
                icon="sprout",
                title="Key: R",
                data_repeats=True,
            ),
            control(SHADING, *self.style_of(SHADING)),
        )
