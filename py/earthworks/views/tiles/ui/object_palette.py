"""The palette of an object layer: what can be placed, above the inspector."""

from collections.abc import Callable

from earthworks.browser.bridge import Js
from earthworks.browser.controls import button, option
from earthworks.browser.dom import Child, canvas, el, icon, rebuilt, watch
from earthworks.core.colour import css
from earthworks.land.render2d.props import PROPS
from earthworks.land.stack.objects import MapObject
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.objects.catalogue import GROUPS, SPAWN, Placeable, built_in, from_tiles, ground_of
from earthworks.views.tiles.objects.pictures import swatch
from earthworks.views.tiles.objects.tools import PLACE
from earthworks.views.tiles.ui.inspector import inspector

_OWN = "My tiles"
_CARD = 44  # pixels


class ObjectPalette:
    """Offers the built-in sprites by group, and the user's own tiles through the tile layers' picker."""

    def __init__(self, editor: TileEditor, tile_picker: Callable[[], Js], pixel_ratio: float) -> None:
        self._editor, self._objects, self._tile_picker = editor, editor.objects, tile_picker
        self._side = round(_CARD * pixel_ratio)
        self._group = next(iter(GROUPS))
        self._taken: object = None
        """The block of tiles that was last made the choice."""

    def build(self) -> Child:
        editor = self._editor
        groups = [option(name, name, lambda: self._group, self._show) for name in (*GROUPS, _OWN)]
        choices = rebuilt(
            el("div", "object-choices", data_placing=lambda: editor.tool is PLACE),
            lambda: (self._group, editor.land.style.for_sprites),
            self._choices,
        )
        return (
            el("div", "segments", groups, role="group", aria_label="Objects"),
            choices,
            inspector(editor.objects),
        )

    def _show(self, group: str) -> None:
        self._group, self._taken = group, None

    def _choices(self) -> Js:
        if self._group == _OWN:
            picker, stamp = self._tile_picker(), self._editor.stamp
            watch(picker, lambda: (stamp.gids.shape, stamp.gids.tobytes(), stamp.tileset), self._take_tiles)
            return picker
        land, style = self._editor.land, self._editor.land.style.for_sprites
        cards = [
            self._card(
                PROPS[name].label,
                built_in(name),
                canvas(swatch(name, style, self._side)),
                css(land.colour_of(ground_of(name))),
            )
            for name in GROUPS[self._group]
        ]
        if self._group == next(iter(GROUPS)):
            cards.insert(
                0, self._card("Spawn", SPAWN, (icon("map-pin"), el("small", "", "Spawn")), "var(--raised)")
            )
        return el("div", "cards five", cards, role="group", aria_label=self._group)

    def _card(self, label: str, item: MapObject, picture: Child, backdrop: str) -> Js:
        def is_chosen() -> bool:
            choice = self._objects.state.choice.item
            return self._editor.tool is PLACE and (choice.shape, choice.sprite) == (item.shape, item.sprite)

        return button(
            el("span", "thumbnail", picture, style={"background": backdrop}),
            lambda: self._objects.choose(Placeable(item)),
            aria_label=label,
            title=label,
            aria_pressed=is_chosen,
        )

    def _take_tiles(self, block: object) -> None:
        if block != self._taken and (
            choice := from_tiles(self._editor.land.content, self._editor.stamp.gids)
        ):
            self._taken = block
            self._objects.choose(choice)
