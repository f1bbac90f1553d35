"""The palette of the ground: a card for each kind that can be painted."""

from earthworks.browser.bridge import Js, options
from earthworks.browser.controls import button
from earthworks.browser.dom import Child, el, icon, rebuilt, watch
from earthworks.land.kinds.kind import Kind
from earthworks.views.land.ui.panel import kind_icon
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.kind_choices import KindChoice
from earthworks.views.tiles.ui.add_art import add_art
from earthworks.views.tiles.ui.kinds_dialog import KindsDialog

KIND_KEYS = range(1, 10)


def kinds_palette(app: AppServices, editor: TileEditor) -> Js:
    """Build the cards of the table's kinds, and of the built-in ones that it has not used yet."""

    def card(key: int, choice: KindChoice, kind: Kind) -> Js:
        name = kind.name[0].upper() + kind.name[1:]
        picture = kind_icon(editor, lambda: editor.kind_choices.get(choice, kind), app.stage.pixel_ratio)
        return button(
            (picture, el("kbd", "", str(key)) if key in KIND_KEYS else None, el("span", "name", name)),
            lambda: editor.choose_kind(choice),
            aria_label=name,
            title=name,
            aria_pressed=lambda: editor.tool_state.kind == choice,
        )

    def cards() -> Child:
        more = button(
            (el("span", "thumbnail", icon("plus")), el("span", "name", "Edit")),
            lambda: KindsDialog(app, editor).show(),
            "edit-kinds",
            aria_label="Edit kinds",
            title="Add kinds, or change them",
        )
        art = button(
            (el("span", "thumbnail", icon("image-plus")), el("span", "name", "Add art")),
            lambda: add_art(app, editor),
            "edit-kinds",
            aria_label="Add art",
            title="Use your own tile sheet, or the art of another world",
        )
        return [card(key, *each) for key, each in enumerate(editor.kind_choices.items(), 1)], more, art

    async def reveal_chosen() -> None:
        if chosen := palette.querySelector("[aria-pressed=true]"):
            chosen.scrollIntoView(options(block="nearest", inline="nearest"))

    palette = rebuilt(
        el("div", "cards five kinds", role="group", aria_label="Kind"),
        lambda: [(choice, kind.name) for choice, kind in editor.kind_choices.items()],
        cards,
    )
    # As a task, it waits until the cards are on the page and know which of them is chosen.
    watch(palette, lambda: editor.tool_state.kind, lambda _: app.loop.spawn(reveal_chosen(), wake=False))
    return palette
