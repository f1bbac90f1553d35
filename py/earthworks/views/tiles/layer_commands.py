"""The commands of the list of layers and of the palette of tiles, with no browser. Each is one Undo step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from earthworks.core.errors import UserError
from earthworks.land.content import Content
from earthworks.land.edit import layer_order
from earthworks.land.edit.layer_order import LONGEST_LAYER_NAME
from earthworks.land.edit.tileset_changes import with_tiles_changed, without_tileset
from earthworks.land.stack.layers import Layer
from earthworks.land.tilesets import Tileset
from earthworks.views.tiles.editor import TileEditor


class LayerCommands:
    """Changes the stack and the tilesets. A command for a layer that has gone meanwhile does nothing."""

    def __init__(self, editor: TileEditor) -> None:
        self._editor = editor

    def add(self, wanted: type[Layer]) -> None:
        """Add a layer above the active one, and make it the active one."""
        self._add(lambda content: layer_order.with_new_layer(content, wanted, self._editor.active_layer))

    def duplicate(self, id: int) -> None:
        self._add(lambda content: layer_order.with_duplicate(content, id) if content.layer(id) else None)

    def delete(self, id: int) -> None:
        def change(content: Content, layer: Layer) -> Content:
            self._editor.tell(f"Deleted “{layer.name}”. Undo brings it back")
            return layer_order.without_layer(content, id)

        self._change_layer(id, change)

    def set(self, id: int, gesture: object = None, **changes: Any) -> None:
        """Set some fields of a layer. Calls with the same `gesture` make one step."""
        self._change_layer(id, lambda content, layer: content.with_layer(replace(layer, **changes)), gesture)

    def rename(self, id: int, name: str) -> None:
        name = " ".join(name.split())
        if not (0 < len(name) <= LONGEST_LAYER_NAME and name.isprintable()):
            raise UserError(f"A layer's name must have from 1 to {LONGEST_LAYER_NAME} printable characters.")
        self.set(id, name=name)

    def move_beside(self, id: int, other: int, *, above: bool) -> None:
        self._change_layer(id, lambda content, _: layer_order.moved_beside(content, id, other, above=above))

    def move_one_row(self, id: int, *, up: bool) -> None:
        self._change_layer(id, lambda content, _: layer_order.moved_one_row(content, id, up=up))

    def show_ground(self, shown: bool) -> None:
        self._editor.change_content(lambda content: replace(content, shows_kinds=shown))

    def set_tiles(self, gids: Sequence[int], **changes: Any) -> None:
        """Set some fields of some tiles in their tilesets, such as `solid`."""
        self._editor.change_content(lambda content: with_tiles_changed(content, gids, **changes))

    def remove_tileset(self, tileset: Tileset) -> None:
        self._editor.change_content(
            lambda content: without_tileset(content, tileset) if tileset in content.tilesets else content
        )

    def _change_layer(
        self, id: int, change: Callable[[Content, Layer], Content], gesture: object = None
    ) -> None:
        self._editor.change_content(
            lambda content: change(content, layer) if (layer := content.layer(id)) else content, gesture
        )

    def _add(self, make: Callable[[Content], tuple[Content, Layer] | None]) -> None:
        def add() -> None:
            self._editor.finish()
            if made := make(self._editor.land.content):
                self._editor.document.replace(replace(self._editor.land, content=made[0]))
                self._editor.choose_layer(made[1].id)

        self._editor.run_in_order(add)
