"""Tiles' side panel: the palette of the active layer, above the tabs for layers, terrain and colours."""

from collections.abc import Callable
from functools import partial

from earthworks.browser.controls import button, control, switch
from earthworks.browser.dom import Child, el, rebuilt, watch
from earthworks.land.edit.kind_edits import with_cliffs
from earthworks.land.styling import COLOURS, DENSITY, SHADING
from earthworks.views.land.ui.panel import LandPanel
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.shared.ui.side_panel import is_cramped
from earthworks.views.tiles.active_layer import Mode
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.ui.dialogs import TileDialogs
from earthworks.views.tiles.ui.drags import Drags
from earthworks.views.tiles.ui.kinds_palette import kinds_palette
from earthworks.views.tiles.ui.layer_list import LayerList
from earthworks.views.tiles.ui.object_palette import ObjectPalette
from earthworks.views.tiles.ui.tiles_palette import TilesPalette

_ROOM_FOR_LAYERS = 640  # pixels of the stage's height


class TilePanel(LandPanel):
    """Tiles' side panel, which starts with only the kinds showing and its tabs folded."""

    _editor: TileEditor

    def __init__(self, app: AppServices, editor: TileEditor, dialogs: TileDialogs) -> None:
        self._app, self._dialogs, self._editor = app, dialogs, editor
        drags = Drags(app.loop)
        layers = LayerList(editor, drags)
        tiles = TilesPalette(app, editor, drags)
        palettes: dict[Mode, Callable[[], Child]] = {
            "ground": self._ground,
            "tiles": tiles.build,
            "objects": ObjectPalette(editor, partial(tiles.build, paints=False), app.stage.pixel_ratio).build,
        }
        modes = [
            button(
                mode.capitalize(),
                partial(self._show_palette, mode),
                aria_pressed=partial(self._is_in, mode),
            )
            for mode in palettes
        ]
        palette = el("div", "stack layer-palette", data_mode=lambda: editor.mode)
        heading = (
            el("div", "segments modes", modes, role="group", aria_label="Edit"),
            rebuilt(palette, lambda: editor.mode, lambda: palettes[editor.mode]()),
        )
        super().__init__(
            app, editor, {"Layers": layers.build, "Terrain": self.terrain, "Colours": self._colours}, heading
        )
        watch(
            self.element,
            lambda: "" if self.folded else self._page,
            partial(self.element.setAttribute, "data-page"),
        )
        drags.listen(self.element)
        app.loop.on(self.element, "focusout", layers.stop_renaming)

    def _is_in(self, mode: Mode) -> bool:
        return self._editor.mode == mode

    def _show_palette(self, mode: Mode) -> None:
        """Show a mode's palette in place of Terrain or Colours, and with it the layers if there is room."""
        self._editor.choose_mode(mode)
        width, height = self._app.stage.size
        was_open = self._page == "Layers" and not self.folded
        has_layers = mode == "tiles" and bool(self._editor.stamp) and height >= _ROOM_FOR_LAYERS
        self._page, self.folded = "Layers", is_cramped(width, height) or not (was_open or has_layers)

    def _ground(self) -> Child:
        editor = self._editor
        actions = (
            button("Fill all", editor.fill_all, "soft fill-all", title="Cover the whole map with this kind"),
            button("Resize", lambda: self._dialogs.show_resize(editor.land.size), "soft"),
            button("Code", self._dialogs.show_code, "soft", title="Copy this map as text, or paste one"),
        )
        return kinds_palette(self._app, editor), el("div", "pair", actions)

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
            switch(
                "Cliffs where it is steep",
                lambda: bool(self._editor.land.content.kinds.steep),
                lambda on: self._editor.change_land(partial(with_cliffs, shown=on)),
            ),
        )
