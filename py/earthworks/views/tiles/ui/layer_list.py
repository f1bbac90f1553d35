"""The list of a Land's layers, from the top one down to the ground, with the active one's controls."""

from collections.abc import Callable
from functools import partial

from earthworks.browser.bridge import Js, options
from earthworks.browser.controls import button, icon_button, slider, switch, text_field
from earthworks.browser.dom import Child, el, icon, rebuilt, refresh, watch
from earthworks.core.params import IntParam
from earthworks.land.edit.layer_order import LONGEST_LAYER_NAME, listed, moved_one_row
from earthworks.land.stack.layers import ImageLayer, Layer, ObjectLayer, TileLayer
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.layer_commands import LayerCommands
from earthworks.views.tiles.ui.drags import Drags

_OPACITY = IntParam("opacity", "Opacity", 100, 0, 100, unit="%")
_LEAST_DRAG = 5  # pixels
_SCROLL_STEP = 8


class LayerList:
    """Builds the Layers tab. Its rows are rebuilt only when layers come, go or move."""

    def __init__(self, editor: TileEditor, drags: Drags) -> None:
        self._editor, self._drags, self._commands = editor, drags, LayerCommands(editor)
        self._renaming = self._dragged = 0
        self._drop: tuple[int, bool] = 0, False
        """The layer beside which the dragged one would land, and whether above it."""
        self._rows: Js = None

    def build(self) -> Child:
        def rows() -> Child:
            return [self._row(*each) for each in listed(self._editor.land.content.stack)], self._ground_row()

        def order() -> object:
            return [
                (layer.id, layer.type, layer.group) for layer in self._editor.land.content.stack
            ], self._renaming

        self._rows = rebuilt(el("ul", "layer-rows", aria_label="Layers"), order, rows)
        watch(self._rows, lambda: (self._active_id, order()), lambda _: self._reveal())
        return (
            self._rows,
            rebuilt(el("div", "layer-settings"), lambda: self._active_id, self._settings),
            self._buttons(),
        )

    @property
    def _active_id(self) -> int:
        layer = self._editor.active_layer
        return layer.id if layer else 0

    def _layer(self, id: int) -> Layer:
        """Read a layer afresh. One that has gone has a stand-in, until its row goes too."""
        return self._editor.land.content.layer(id) or Layer(id, "")

    def _row(self, layer: Layer, depth: int) -> Js:
        id, now = layer.id, partial(self._layer, layer.id)

        def name() -> str:
            return now().name or "Unnamed"

        def clicked(event: Js) -> None:
            self._editor.choose_layer(id)
            if event.detail == 2:
                self._start_renaming(id)

        if id == self._renaming:
            label = text_field(
                "Layer name", name, partial(self._commands.rename, id), maxlength=LONGEST_LAYER_NAME
            )
        else:
            label = el(
                "button",
                "layer-name",
                el("span", "grip", _icon_of(layer)),
                el("span", "", name),
                type="button",
                title=name,
                data_repeats=True,
                aria_pressed=lambda: self._active_id == id,
                aria_keyshortcuts="Alt+ArrowUp Alt+ArrowDown F2",
                on_click=clicked,
                on_pointerdown=partial(self._press, id),
                on_keydown=partial(self._key, id),
            )
        return el(
            "li",
            "",
            label,
            _toggle(
                "lock",
                lambda: f"Lock {name()}",
                lambda: now().locked,
                lambda: self._commands.set(id, locked=not now().locked),
                (icon("lock-open"), icon("lock")),
            ),
            _eye(name, lambda: now().visible, lambda shown: self._commands.set(id, visible=shown)),
            style={"--depth": min(depth, 4)},
            data_layer=id,
            data_dragged=lambda: self._dragged == id,
            data_drop=lambda: self._drop[0] == id and ("above" if self._drop[1] else "below"),
        )

    def _ground_row(self) -> Js:
        editor = self._editor
        name = el(
            "button",
            "layer-name",
            el("span", "", icon("mountain")),
            el("span", "", "Ground"),
            type="button",
            aria_label="The ground",
            aria_pressed=lambda: editor.mode == "ground" and not self._active_id,
            on_click=lambda _: editor.choose_mode("ground"),
        )
        eye = _eye(lambda: "the ground", lambda: editor.land.content.shows_kinds, self._commands.show_ground)
        return el("li", "", name, eye)

    def _settings(self) -> Child:
        if not (id := self._active_id):
            return None

        def is_solid() -> bool:
            return isinstance(layer := self._layer(id), TileLayer) and layer.solid

        opacity = slider(
            _OPACITY,
            lambda: round(self._layer(id).opacity * 100),
            lambda value, gesture: self._commands.set(id, gesture, opacity=value / 100),
        )
        if not isinstance(self._layer(id), TileLayer):
            return opacity
        title = "Every tile of this layer blocks the way"
        return opacity, switch(
            "Solid layer", is_solid, lambda solid: self._commands.set(id, solid=solid), title=title
        )

    def _buttons(self) -> Js:
        commands = self._commands

        def on_active(label: str, action: Callable[[int], object], icon: str) -> Js:
            return icon_button(
                label, lambda: action(self._active_id), icon, disabled=lambda: not self._active_id
            )

        def move(label: str, icon: str, *, up: bool) -> Js:
            def is_stuck() -> bool:
                content = self._editor.land.content
                return not self._active_id or moved_one_row(content, self._active_id, up=up) is content

            def action() -> None:
                commands.move_one_row(self._active_id, up=up)

            return icon_button(label, action, icon, disabled=is_stuck, data_repeats=True)

        return el(
            "div",
            "icons tips-above layer-buttons",
            icon_button("Add a tile layer", partial(commands.add, TileLayer), icon="grid-2x2-plus"),
            icon_button("Add an object layer", partial(commands.add, ObjectLayer), icon="house-plus"),
            icon_button("Add a group", partial(commands.add, Layer), icon="folder-plus"),
            move("Raise the layer", icon="arrow-up", up=True),
            move("Lower the layer", icon="arrow-down", up=False),
            on_active("Rename the layer", self._start_renaming, icon="pencil"),
            on_active("Duplicate the layer", commands.duplicate, icon="copy"),
            on_active("Delete the layer", commands.delete, icon="trash-2"),
        )

    def stop_renaming(self, event: Js) -> None:
        """Put the name's button back, once its field has lost the focus."""
        if event.target.matches(".layer-rows input"):
            self._renaming = 0

    def _start_renaming(self, id: int) -> None:
        self._renaming = id
        refresh()
        if field := self._rows.querySelector("input"):
            field.focus()
            field.select()

    def _reveal(self) -> None:
        if chosen := self._rows.querySelector(f'[data-layer="{self._active_id}"]'):
            chosen.scrollIntoView(options(block="nearest"))

    def _key(self, id: int, event: Js) -> None:
        if event.key == "F2":
            self._start_renaming(id)
        elif event.altKey and event.key in ("ArrowUp", "ArrowDown"):
            event.preventDefault()
            self._editor.choose_layer(id)
            self._commands.move_one_row(id, up=event.key == "ArrowUp")
            refresh()
            self._rows.querySelector(f'[data-layer="{id}"] button').focus()

    def _press(self, id: int, press: Js) -> None:
        from_y = press.clientY

        def move(event: Js) -> None:
            if self._dragged or abs(event.clientY - from_y) >= _LEAST_DRAG:
                window = self._rows.getBoundingClientRect()
                self._rows.scrollTop += _SCROLL_STEP * (
                    (event.clientY > window.bottom) - (event.clientY < window.top)
                )
                self._dragged, self._drop = id, self._place_at(event.clientY)

        def end(event: Js | None) -> None:
            (other, above), self._dragged, self._drop = self._drop, 0, (0, False)
            if event and other:
                self._editor.choose_layer(id)
                self._commands.move_beside(id, other, above=above)

        self._drags.begin(press, move, end)

    def _place_at(self, y: float) -> tuple[int, bool]:
        """Find the row at a height in the window, and whether that is its upper half."""
        rows = list(self._rows.querySelectorAll("[data-layer]"))
        row = next((row for row in rows if y < row.getBoundingClientRect().bottom), rows[-1])
        box = row.getBoundingClientRect()
        return int(row.dataset.layer), y < box.top + box.height / 2


def _icon_of(layer: Layer) -> Js:
    if isinstance(layer, TileLayer):
        return icon("grid-2x2")
    if isinstance(layer, ObjectLayer):
        return icon("house")
    return icon("image") if isinstance(layer, ImageLayer) else icon("folder")


def _eye(name: Callable[[], str], shown: Callable[[], bool], show: Callable[[bool], object]) -> Js:
    icons = icon("eye"), icon("eye-off")
    return _toggle("eye", lambda: f"Hide {name()}", lambda: not shown(), lambda: show(not shown()), icons)


def _toggle(
    classes: str,
    label: Callable[[], str],
    pressed: Callable[[], bool],
    action: Callable[[], object],
    icons: tuple[Js, Js],
) -> Js:
    """Build a button that shows its second icon while it is pressed."""
    return button(
        icons,
        action,
        f"square toggle {classes}",
        aria_label=label,
        title=label,
        aria_pressed=pressed,
        data_repeats=True,
    )
