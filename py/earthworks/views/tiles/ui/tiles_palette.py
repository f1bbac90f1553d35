"""The palette of a tile layer: its tilesets, and what can be done with the chosen tiles."""

from functools import partial

import js
import numpy as np

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, icon_button, number_field, select
from earthworks.browser.dom import Child, canvas, el, icon, rebuilt
from earthworks.core.arrays import Array
from earthworks.core.params import ChoiceParam, FloatParam
from earthworks.land.edit.tileset_changes import uses_of
from earthworks.land.tilesets import tile_of
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.layer_commands import LayerCommands
from earthworks.views.tiles.tile_pictures import block_picture
from earthworks.views.tiles.ui.dialogs import counted
from earthworks.views.tiles.ui.drags import Drags
from earthworks.views.tiles.ui.tile_sheet import TileSheet

_MOST_WEIGHTS = 32
_LARGEST_PREVIEW = 1024  # tiles


class TilesPalette:
    """Builds the palette or, for a Land with no tileset, the invitation to add one."""

    def __init__(self, app: AppServices, editor: TileEditor, drags: Drags) -> None:
        self._app, self._editor, self._stamp = app, editor, editor.stamp
        self._commands = LayerCommands(editor)
        self._sheet = TileSheet(editor, drags, touch=js.matchMedia("(pointer: coarse)").matches)

    def build(self, *, paints: bool = True) -> Js:
        """Build the palette. Unless it `paints`, it only chooses a block of tiles."""

        def key() -> object:
            shown = self._stamp.tileset
            names = [(each.first, each.name) for each in self._stamp.tilesets]
            return shown and (shown.first, id(shown.sheet), shown.tile_size, names)

        return rebuilt(el("div", "stack tiles-palette"), key, partial(self._contents, paints))

    def _contents(self, paints: bool) -> Child:
        if not (tileset := self._stamp.tileset):
            return el(
                "div",
                "stack sheet-invitation",
                icon("image-plus"),
                el("b", "", "Add a tile sheet"),
                el("p", "note", "Choose or drop a picture of tiles, or a tileset from Tiled."),
                button("Choose a file", self._app.files.choose, "soft"),
            )
        if not paints:
            return self._tileset_row(), self._sheet.build(tileset)
        weights = rebuilt(
            el("div", "weights"), lambda: self._stamp.random and self._stamp.tiles, self._weights
        )
        return self._tileset_row(), self._sheet.build(tileset), self._stamp_row(), weights

    def _tileset_row(self) -> Js:
        stamp, sheet = self._stamp, self._sheet
        tilesets = {str(each.first): each.name for each in stamp.tilesets}

        def show(first: str) -> None:
            stamp.show(next(each for each in stamp.tilesets if str(each.first) == first))

        def zoom(label: str, steps: int, icon: str) -> Js:
            action = partial(sheet.zoom_by, steps)
            return icon_button(
                label, action, icon, disabled=lambda: not sheet.can_zoom(steps), data_repeats=True
            )

        return el(
            "div",
            "icons",
            select(
                ChoiceParam("tileset", "Tileset", "", tilesets),
                lambda: stamp.tileset and stamp.tileset.first,
                show,
            ),
            zoom("Smaller tiles", -1, icon="zoom-out"),
            zoom("Larger tiles", 1, icon="zoom-in"),
            icon_button("Add a tile sheet", self._app.files.choose, icon="image-plus"),
            icon_button("Remove the tileset", self._remove, icon="trash-2"),
        )

    def _stamp_row(self) -> Js:
        stamp = self._stamp

        def is_solid() -> bool:
            return all(tile_of(self._editor.land.content.tilesets, gid).solid for gid in stamp.tiles)

        preview = rebuilt(
            el("span", "stamp-preview"),
            lambda: stamp.gids.size <= _LARGEST_PREVIEW and (stamp.gids.shape, stamp.gids.tobytes()),
            lambda: self._picture(stamp.gids) if stamp.gids.size <= _LARGEST_PREVIEW else None,
        )
        return el(
            "div",
            "icons tips-above",
            preview,
            icon_button("Flip the stamp across", partial(stamp.flip, 1), icon="flip-vertical-2", keys="X"),
            icon_button("Flip the stamp down", partial(stamp.flip, 0), icon="flip-horizontal-2", keys="Y"),
            icon_button("Rotate the stamp", stamp.rotate, icon="rotate-cw", keys="Z"),
            icon_button(
                "Random tiles", stamp.toggle_random, icon="dices", keys="D", aria_pressed=lambda: stamp.random
            ),
            icon_button(
                "Solid tiles",
                lambda: self._commands.set_tiles(stamp.tiles, solid=not is_solid()),
                icon="brick-wall",
                aria_pressed=is_solid,
            ),
            button("Fill all", self._editor.fill_all, "soft", title="Cover the whole layer with these tiles"),
            data_repeats=True,
        )

    def _weights(self) -> Child:
        """Build a field for the probability of each chosen tile, in random mode."""
        gids = self._stamp.tiles
        if not self._stamp.random:
            return None
        if not 1 < len(gids) <= _MOST_WEIGHTS:
            many = f"Choose up to {_MOST_WEIGHTS} to set their chances."
            return el("p", "note", many if gids[1:] else "Drag over several tiles to mix them.")

        def weight(number: int, gid: int) -> Js:
            field = number_field(
                FloatParam("probability", f"Probability of tile {number}", 1, 0, 1000),
                lambda: f"{tile_of(self._editor.land.content.tilesets, gid).probability:g}",
                lambda value: self._commands.set_tiles([gid], probability=value),
            )
            picture = self._picture(np.full((1, 1), gid, np.uint32))
            return el("div", "weight", picture, field, title="How often it is laid, beside the others")

        return [weight(*each) for each in enumerate(gids, 1)]

    def _picture(self, gids: Array) -> Js:
        return canvas(block_picture(self._editor.land.content, gids)[0], aria_hidden=True)

    def _remove(self) -> None:
        """Remove the tileset that is shown. If the map shows its tiles, ask first."""
        if not (tileset := self._stamp.tileset):
            return

        def remove() -> None:
            self._app.dialog.close()
            self._commands.remove_tileset(tileset)
            self._app.notices.tell(f"Removed “{tileset.name}”. Undo brings it back")

        if not (lost := counted(*uses_of(self._editor.land.content, tileset))):
            remove()
            return
        self._app.dialog.show(
            f"Remove “{tileset.name}”?",
            el("p", "note", f"That also takes {lost} off the map. Kinds keep their art."),
            el(
                "div",
                "pair",
                button("Keep it", self._app.dialog.close, "soft"),
                button("Remove it", remove, "primary"),
            ),
        )
